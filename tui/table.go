package tui

import (
	"errors"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
)

// linesAtAGlance is how much new talk the table has room for.
const linesAtAGlance = 3

// tableScreen follows a live table, and shows the page for where it has got to.
type tableScreen struct {
	a         *app
	open      client.Opener // to try again under another name; nil if no other will do
	essential bool          // it is what the command line asked for

	client   *client.Client
	feed     *client.Feed
	view     client.Update
	list     list // of the search or the lobby
	play     *playPage
	qrHidden bool
	asked    int     // the latest question that has been put
	asking   *dialog // that puts it
}

func (a *app) newTableScreen(open client.Opener) *tableScreen {
	return &tableScreen{a: a, open: open, view: client.Update{View: &client.View{}}}
}

func (s *tableScreen) opened(c *client.Client, err error) {
	leave := s.a.goHome
	if s.essential {
		leave = s.a.quit
	}
	switch {
	case s.a.sitting.screen != s:
	case errors.Is(err, profile.ErrInUse) && s.open != nil:
		s.a.askOtherName(leave, func() { s.a.sitDown(s.open).essential = s.essential })
	case err != nil && s.essential:
		s.a.err = err
		leave()
	case err != nil:
		s.show(client.Update{View: &client.View{Err: err}})
	default:
		s.client, s.feed = c, c.Follow("")
		s.follow()
	}
}

// follow shows each update, for as long as this is the table.
func (s *tableScreen) follow() {
	if s.a.sitting.screen != s {
		return
	}
	s.show(s.feed.Next())
	if changed := s.feed.Changed(); s.view.Err == nil {
		s.a.background(func() later {
			<-changed
			return s.follow
		})
	}
}

// did shows what came of an intent.
func (s *tableScreen) did(err error) {
	s.a.report(err)
	s.show(s.feed.Next())
}

func (s *tableScreen) inLobby(intent func(*lobby.Lobby) error) { s.did(s.client.InLobby(intent)) }

func (s *tableScreen) show(u client.Update) {
	s.view = u
	var said []notice
	for _, e := range u.Events {
		switch e.Kind {
		case client.Warning:
			s.a.flash = notice{bad, e.Lines[0]}
		case client.YourTurn, client.Knock:
			s.a.ring()
		case client.Elsewhere:
			s.a.flash = notice{accent, "Elsewhere: " + e.Lines[0]}
			s.a.ring()
		case client.Talk:
			said = append(said, notice{normal, e.Name + ": " + e.Text})
		}
	}
	switch {
	case u.Err != nil:
		s.a.err = u.Err
		s.a.switchTo(s)
	case u.Match == nil:
	case s.play == nil || s.play.match.Opening != u.Match.Match.Opening:
		s.play = newPlayPage(s, u.Match)
		s.a.stack, s.a.dialog = s.a.stack[:1], nil
	default:
		s.play.update(u.Match)
	}
	if len(said) > linesAtAGlance && s.a.top() == screen(s) {
		s.a.page("talk that you missed", said)
	}
	s.ask(u.Confirmation())
}

// ask shows a question for as long as it is open. One that comes unbidden waits
// until the player has finished typing or answering.
func (s *tableScreen) ask(q *client.Question) {
	if s.a.dialog == s.asking && (q == nil || q.ID != s.asked) {
		s.a.dialog = nil
	}
	if q == nil || s.a.dialog != nil || s.a.prompt != nil {
		return
	}
	answer := func(yes bool) func() { return func() { s.did(s.client.Answer(q.ID, yes)) } }
	s.asked, s.asking = q.ID, &dialog{q.Text, []choice{{hint{"y", q.Yes}, answer(true)}, {hint{"esc", q.No}, answer(false)}}}
	s.a.dialog = s.asking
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
	case v.Room != nil:
		return lobbyPage{s, v.Room}
	case v.Match != nil && v.Match.Over() && s.play.frames == 0:
		return resultPage{s.play}
	case v.Match != nil:
		return s.play
	}
	return messagePage{s, notice{normal, "Opening the table…"}}
}

func (s *tableScreen) draw(p pane) { s.page().draw(p) }

func (s *tableScreen) hints() []hint {
	if q := s.view.Door(); q != nil {
		others := slices.DeleteFunc(s.page().hints(), func(h hint) bool { return h == s.a.keyHint() })
		return append([]hint{{"y", q.Yes}, {"n", q.No}, s.a.keyHint()}, others...)
	}
	return s.page().hints()
}

func (s *tableScreen) handle(in input) {
	switch v := s.view; {
	case v.Err == nil && v.Room == nil && v.Search == nil && v.Match != nil && v.Match.Break != talk.NoBreak && !v.Match.Over():
		s.did(s.client.SetBreak(talk.NoBreak)) // and the key does nothing else
	case (in.key == "y" || in.key == "n") && v.Door() != nil:
		s.did(s.client.Answer(v.Door().ID, in.key == "y"))
	case in.key == "t" && v.Err == nil && v.Search == nil && s.client != nil:
		s.a.read("Say", "", talk.MaxLength, func(text string) error { s.did(s.client.Say(text)); return nil })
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
	if s.view.Door() == nil {
		return notices
	}
	p := s.view.Door().Asker
	return append(notices,
		notice{alarm(p.Person, accent), fmt.Sprintf("%s (%s) %s.", p.Name, relation(p.Person), p.Wish())},
		notice{normal, "Their screen should show: " + s.a.keyOf(p.Key)})
}

// relation says who a person is to the player. Family is no stranger, so it says new.
func relation(p profile.Person) string {
	return words.If(p.Relation == profile.Stranger, "new", p.Describe(p.Name))
}

// alarm is the style for a person: usual, unless they have a friend's name and another key.
func alarm(p profile.Person, usual style) style {
	if p.Relation == profile.Impostor && !p.Phone {
		return bad
	}
	return usual
}

// messagePage is a table that is not open, yet or any more.
type messagePage struct {
	*tableScreen
	message notice
}

func (p messagePage) draw(body pane) {
	body.heading("", notice{})
	page := body.within(textWidth, body.h/2)
	page.sayCentred(p.message)
}

func (p messagePage) hints() []hint   { return waysOut }
func (p messagePage) handle(in input) { p.leave(in) }
