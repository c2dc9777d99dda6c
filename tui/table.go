package tui

import (
	"errors"
	"fmt"
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// linesAtAGlance is how much new talk the table has room for.
const linesAtAGlance = 3

// tableScreen follows a live table, and shows the page for where it has got to.
type tableScreen struct {
	a         *app
	open      client.Opener // to try again under another name; nil if no other will do
	essential bool          // it is what the command line asked for

	client     *client.Client
	feed       *present.Feed
	view       *client.View
	list       list // of the search or the lobby
	play       *playPage
	qrHidden   bool
	season     seasons
	seasonAsOf string  // what it was last worked out from
	asked      int     // the latest question that has been put
	asking     *dialog // that puts it
}

func (a *app) newTableScreen(open client.Opener) *tableScreen {
	return &tableScreen{a: a, open: open, view: &client.View{}}
}

func (s *tableScreen) opened(c *client.Client, err error) {
	leave := s.a.goHome
	if s.essential {
		leave = s.a.quit
	}
	switch {
	case s.a.sitting.screen != s:
	case errors.Is(err, store.ErrInUse) && s.open != nil:
		s.a.askOtherName(leave, func() { s.a.sitDown(s.open).essential = s.essential })
	case err != nil && s.essential:
		s.a.err = err
		leave()
	case err != nil:
		s.show(&client.View{Err: err}, nil)
	default:
		s.client = c
		s.feed = present.Follow(c, "")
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

// do carries out an intent, and shows what came of it.
func (s *tableScreen) do(intent client.Intent) {
	s.a.report(s.client.Do(intent))
	s.show(s.feed.Next())
}

func (s *tableScreen) show(v *client.View, events []present.Event) {
	s.view = v
	var said []notice
	for _, e := range events {
		switch e.Kind {
		case present.Warning:
			s.a.flash = notice{bad, e.Lines[0]}
		case present.YourTurn, present.Knock:
			s.a.ring()
		case present.Elsewhere:
			s.a.flash = notice{accent, "Elsewhere: " + e.Lines[0]}
			s.a.ring()
		case present.Talk:
			said = append(said, notice{normal, e.Name + ": " + e.Text})
		}
	}
	switch {
	case errors.Is(v.Err, lobby.ErrWithdrawn), errors.Is(v.Err, lobby.ErrDeclined):
		s.a.goHome()
		s.a.flash = notice{normal, present.Problem(v.Err)}
		return
	case v.Err != nil:
		s.a.err = v.Err
		s.a.switchTo(s)
	case v.Match == nil:
	case s.play == nil || s.play.Opening != v.Match.Opening:
		s.play = newPlayPage(s, v.Match)
		s.a.stack = s.a.stack[:1]
		s.a.dialog = nil
	default:
		s.play.update(v.Match)
	}
	s.followSeason()
	if len(said) > linesAtAGlance && s.a.top() == screen(s) {
		s.a.page("talk that you missed", said)
	}
	s.ask()
}

// followSeason has the group's table ready for a result, and works it out again when that may have changed.
func (s *tableScreen) followSeason() {
	g := s.view.Group
	if s.play == nil || !s.play.over || !g.IsActive() || s.season.running {
		return
	}
	if now := fmt.Sprint(s.play.Opening.ID(), g.Results, len(g.Members)); now != s.seasonAsOf {
		s.seasonAsOf = now
		s.season.load(s.a, g.Group, s.followSeason)
	}
}

// ask shows a question for as long as it is open. One that comes unbidden waits
// until the player has finished typing or answering.
func (s *tableScreen) ask() {
	q := s.view.Questions.Confirmation()
	if s.a.dialog == s.asking && q.ID != s.asked {
		s.a.dialog = nil
	}
	if q.ID == 0 || s.a.dialog != nil || s.a.prompt != nil {
		return
	}
	answer := func(yes bool) func() {
		return func() { s.do(client.Answer{ID: q.ID, Yes: yes}) }
	}
	asked := present.Ask(s.view, q)
	s.asked = q.ID
	s.asking = &dialog{asked.Text, []choice{{hint{"y", asked.Yes}, answer(true)}, {hint{"esc", asked.No}, answer(false)}}}
	s.a.dialog = s.asking
}

func (a *app) ring() {
	if !a.settings.Quiet {
		a.do(tea.Raw("\a"))
	}
}

func (s *tableScreen) page() screen {
	v := s.view
	switch {
	case v.Err != nil:
		return messagePage{s, problem(v.Err)}
	case v.Stage != lobby.AtMatch && v.HasWitness():
		return invitationPage{s}
	case v.Stage == lobby.Searching:
		return searchPage{s, v.Search}
	case v.Stage == lobby.InRoom:
		return lobbyPage{s, v.Room}
	case v.Match != nil && v.Match.Concluded() && s.play.frames == 0:
		return resultPage{s.play}
	case v.Match != nil:
		return s.play
	}
	return messagePage{s, notice{normal, "Opening the table…"}}
}

func (s *tableScreen) draw(p pane) { s.page().draw(p) }

func (s *tableScreen) hints() []hint {
	if q := s.view.Questions.Door(); q.ID != 0 {
		asked := present.Ask(s.view, q)
		others := slices.DeleteFunc(s.page().hints(), func(h hint) bool { return h == s.a.keyHint() })
		return append([]hint{{"y", asked.Yes}, {"n", asked.No}, s.a.keyHint()}, others...)
	}
	return s.page().hints()
}

func (s *tableScreen) handle(in input) {
	v := s.view
	door := v.Questions.Door()
	playing := v.Stage == lobby.AtMatch && v.Match != nil && !v.Match.Concluded()
	switch {
	case v.Err != nil || s.client == nil:
		s.page().handle(in)
	case playing && v.Match.Break != talk.NoBreak:
		s.do(client.TakeBreak{Break: talk.NoBreak}) // and the key does nothing else
	case door.ID != 0 && (in.key == "y" || in.key == "n"):
		s.do(client.Answer{ID: door.ID, Yes: in.key == "y"})
	case in.key == "g" && v.Group.IsActive() && !playing:
		s.a.showSeason(v.Group.ID)
	case in.key == "t" && v.Seatless:
		s.openTelevision()
	case in.key == "t" && v.Stage != lobby.Searching && !v.Room.IsAtWitness():
		s.askTalk()
	default:
		s.page().handle(in)
	}
}

// talkHint is for the television at a keyboard that has no seat to talk from.
func (s *tableScreen) talkHint() hint {
	if s.view.Seatless {
		return hint{"t", "television"}
	}
	return hint{"t", "talk"}
}

// askTalk shows what has been said, since the log of a small window soon pushes it away.
func (s *tableScreen) askTalk() {
	s.a.read("Say", "", talk.MaxLength, func(text string) error {
		s.do(client.Say{Text: text})
		return nil
	})
	if len(s.view.Talk) > 0 {
		s.a.prompt.earlier = s.drawLatestTalk
		s.a.prompt.up = s.showAllTalk
	}
}

func (s *tableScreen) drawLatestTalk(above pane) {
	const mostRows = 6
	var said []entry
	rows := 0
	for _, line := range s.view.Talk {
		said = append(said, talkEntry(line))
		rows += len(wrap(said[len(said)-1].text, above.inset(2, 0).w))
	}
	above.bottom(min(rows, mostRows)+2).box(edge, "Talk").tail(nil, said)
}

func (s *tableScreen) showAllTalk() {
	var said []notice
	for _, line := range s.view.Talk {
		said = append(said, notice{normal, line.Name + ": " + line.Text})
	}
	s.a.prompt = nil
	s.a.push(&pager{a: s.a, place: "talk", lines: said, offset: math.MaxInt})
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
	for _, text := range present.Notices(s.view) {
		notices = append(notices, notice{faint, text})
	}
	q := s.view.Questions.Door()
	if q.ID == 0 {
		return notices
	}
	p := q.Asker
	return append(notices,
		notice{alarm(p.Person, accent), fmt.Sprintf("%s (%s) %s.", p.Name, present.Relation(p.Person), present.Wish(p))},
		notice{normal, "Their screen should show: " + s.a.keyOf(p.Key)})
}

// alarm is the style for a person: usual, unless they have a friend's name and another key.
func alarm(p identity.Person, usual style) style {
	if present.Alarming(p) {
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
