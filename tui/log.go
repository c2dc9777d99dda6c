package tui

import (
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// entry is a line of the log or of talk. It may begin with a player's name.
type entry struct {
	notice
	said bool
}

func talkEntry(line talk.Line) entry { return entry{notice{bold, line.Name + ": " + line.Text}, true} }

// talkOf gives what was said in a match, or for none in a lobby, from a step on.
func talkOf(lines []talk.Line, match chain.Hash, from int) (entries []entry) {
	for _, line := range lines {
		if line.Match == match && line.Step >= from {
			entries = append(entries, talkEntry(line))
		}
	}
	return entries
}

// log gives as many of the latest things that happened and were said, the oldest first.
func (s *scene) log(said []talk.Line, minor bool, most int) (entries []entry) {
	m := s.shown()
	said = slices.DeleteFunc(slices.Clone(said), func(l talk.Line) bool { return l.Match != m.Opening.ID() })
	for n := len(m.Steps); n >= 0 && len(entries) < most; n-- {
		for ; len(said) > 0 && said[len(said)-1].Step > n; said = said[:len(said)-1] {
			entries = append(entries, talkEntry(said[len(said)-1]))
		}
		if n == 0 {
			break
		}
		if e := story.Tell(m, m.Steps[n-1]); e.Text != "" && (minor || !e.Minor) {
			told := notice{faint, e.Text}
			if e.Feat {
				told = notice{accent, e.Text + " ★"}
			}
			entries = append(entries, entry{notice: told})
		}
	}
	slices.Reverse(entries)
	return entries
}

func (s *scene) drawEntries(p pane, entries []entry) {
	var names []string
	for _, player := range s.Opening.Players {
		names = append(names, player.Name)
	}
	p.tail(names, entries)
}

func (s *scene) drawTalk(p pane, entries []entry) {
	if len(entries) == 0 {
		p.say(notice{faint, "Press t to say something."})
	}
	s.drawEntries(p, entries)
}

// tail fills the pane with as many of the latest entries as fit, with the names of seats
// in their colours.
func (p pane) tail(names []string, entries []entry) {
	var rows []string
	for _, e := range slices.Backward(entries) {
		if !e.said && width(e.text) > p.w {
			e.text = shorterTitles.Replace(e.text)
		}
		lines := wrap(e.text, p.w)
		if len(rows) > 0 && len(rows)+len(lines) > p.h {
			break
		}
		name := ""
		colour := e.style
		for seat, known := range names {
			after := " "
			if e.said {
				after = ":"
			}
			known = steady(known)
			if len(known) > len(name) && strings.HasPrefix(lines[0], known+after) {
				name = known
				colour = player(seat)
			}
		}
		lines[0] = p.paint(colour, name) + p.paint(e.style, lines[0][len(name):])
		for i := 1; i < len(lines); i++ {
			lines[i] = p.paint(e.style, lines[i])
		}
		rows = append(lines, rows...)
	}
	p.add(rows...)
}
