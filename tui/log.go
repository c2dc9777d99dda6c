package tui

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// log gives the latest things that happened and were said, the oldest first.
func (s *scene) log(said []talk.Line, minor bool) (lines []notice) {
	m := s.shown()
	said = slices.DeleteFunc(slices.Clone(said), func(l talk.Line) bool { return l.Match != m.Opening.ID() })
	for n := len(m.Steps); n >= 0 && len(lines) < maxHeight; n-- {
		for ; len(said) > 0 && said[len(said)-1].Step > n; said = said[:len(said)-1] {
			lines = append(lines, talkLine(said[len(said)-1]))
		}
		if n == 0 {
			break
		}
		if e := story.Tell(m, m.Steps[n-1]); e.Text != "" && (minor || !e.Minor) {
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
