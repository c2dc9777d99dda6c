package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// tableScreen follows a live table, and shows the page for where it has got to.
type tableScreen struct {
	a         *app
	essential bool // it is what the command line asked for

	table *table.Table
	view  *table.View
	list  list // of the search or the lobby
	play  *playPage
}

func (s *tableScreen) opened(t *table.Table, err error) {
	switch {
	case s.a.seat.screen != s:
	case err != nil && s.essential:
		s.a.err = err
		s.a.quit()
	case err != nil:
		s.show(&table.View{Err: err})
	default:
		s.table = t
		s.follow()
	}
}

func (s *tableScreen) follow() {
	if s.a.seat.screen != s {
		return
	}
	if s.show(s.table.View()); s.view.Err != nil {
		return
	}
	s.a.background(func() later {
		select {
		case <-s.table.Changed():
		case <-s.table.Done():
		}
		return s.follow
	})
}

func (s *tableScreen) show(v *table.View) {
	old := s.view
	s.view = v
	if v.Complaint.Count != old.Complaint.Count {
		s.a.report(v.Complaint.Err)
		if s.play != nil {
			s.play.sent = 0
		}
	}
	if len(v.Askers) > len(old.Askers) {
		s.a.ring()
	}
	switch {
	case v.Err != nil:
		s.a.err = v.Err
		s.a.switchTo(s)
	case v.Match == nil:
	case s.play == nil || s.play.match.Opening != v.Match.Match.Opening:
		s.play = newPlayPage(s, v.Match)
		s.a.stack, s.a.dialog = s.a.stack[:1], nil
	default:
		s.play.update(v.Match)
	}
}

func (a *app) ring() {
	if !a.settings.Quiet {
		a.do(tea.Raw("\a"))
	}
}

func (s *tableScreen) page() screen {
	switch v := s.view; {
	case v.Err != nil:
		return messagePage{s, problem(v.Err)}
	case v.Search != nil:
		return searchPage{s, v.Search}
	case v.Lobby != nil:
		return lobbyPage{s, v.Lobby}
	case v.Match != nil && v.Match.Over() && s.play.frames == 0:
		return resultPage{s.play}
	case v.Match != nil:
		return s.play
	}
	return messagePage{s, notice{normal, "Opening the table…"}}
}

func (s *tableScreen) draw(c *canvas) { s.page().draw(c) }

func (s *tableScreen) hints() []hint {
	if len(s.view.Askers) > 0 {
		return append([]hint{{"y", "let in"}, {"n", "turn away"}}, s.page().hints()...)
	}
	return s.page().hints()
}

func (s *tableScreen) handle(in input) {
	switch v := s.view; {
	case (in.key == "y" || in.key == "n") && len(v.Askers) > 0:
		s.table.Answer(v.Askers[0], in.key == "y")
	case in.key == "t" && v.Err == nil && v.Search == nil && s.table != nil:
		s.a.read("Say", "", table.MaxTalkLength, func(text string) error { s.table.Say(text); return nil })
	default:
		s.page().handle(in)
	}
}

// leave handles the two ways out, and reports whether in was one.
func (s *tableScreen) leave(in input) bool {
	switch in.key {
	case "q":
		s.a.quit()
	case "esc":
		s.a.goHome()
	default:
		return false
	}
	return true
}

var waysOut = []hint{{"esc", "home"}, {"q", "quit"}}

// notices are what every page shows at its foot.
func (s *tableScreen) notices() (notices []notice) {
	for _, text := range s.view.Notices {
		notices = append(notices, notice{faint, text})
	}
	if len(s.view.Askers) == 0 {
		return notices
	}
	p := s.view.Askers[0]
	return append(notices,
		notice{alarm(p.Person, accent), fmt.Sprintf("%s (%s) %s.", p.Name, p.Describe(p.Name), p.Wish())},
		notice{normal, "Their screen should show " + profile.Fingerprint(p.Key)})
}

// alarm is the style for a person: usual, unless they have a friend's name and another key.
func alarm(p table.Person, usual style) style {
	if p.Relation == profile.Impostor {
		return bad
	}
	return usual
}

// messagePage is a table that is not open, yet or any more.
type messagePage struct {
	*tableScreen
	message notice
}

func (p messagePage) draw(c *canvas) {
	drawTitle(c, "", normal, "")
	c.paragraph(3, 3, c.w-6, p.message.style, p.message.text)
}

func (p messagePage) hints() []hint   { return waysOut }
func (p messagePage) handle(in input) { p.leave(in) }
