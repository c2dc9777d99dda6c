package tui

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// log gives the latest things that happened and were said, the oldest first.
func (s *scene) log(talk []table.Line, minor bool) (lines []notice) {
	m := s.shown()
	talk = slices.DeleteFunc(slices.Clone(talk), func(l table.Line) bool { return l.Match != m.Opening.ID() })
	for n := len(m.Steps); n >= 0 && len(lines) < maxHeight; n-- {
		for ; len(talk) > 0 && talk[len(talk)-1].Step > n; talk = talk[:len(talk)-1] {
			lines = append(lines, talkLine(talk[len(talk)-1]))
		}
		if n == 0 {
			break
		}
		if e := story.Tell(m.Opening, m.Steps[n-1]); e.Text != "" && (minor || !e.Minor) {
			if e.Feat {
				e.Text = "★ " + e.Text
			}
			lines = append(lines, notice{emphasis(e.Feat, accent), e.Text})
		}
	}
	slices.Reverse(lines)
	return lines
}

// drawLog fills the panel from top. If the board has taken all of that, the
// latest line goes under it.
func (s *scene) drawLog(c *canvas, l layout, top int, lines []notice) {
	if n := len(lines); top+1 >= l.bottom && n > 0 {
		c.put(1, l.bottom, lines[n-1].style, fit(lines[n-1].text, c.w-2))
		return
	}
	drawTail(c, l.panel, top, l.panelW-1, l.bottom, lines)
}
