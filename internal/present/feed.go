package present

import (
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Feed is one reader's place in the evening. It is for one goroutine at a time.
type Feed struct {
	client    *client.Client
	howToVote string
	changed   <-chan struct{}

	last   *client.View
	link   string   // of the invite that was told
	url    string   // of the page that was told
	status []string // that was told
	events []Event
	rested *protocol.State // in which the end of a visit was told
}

// Follow gives a reader its own feed. howToVote, such as "Type drop", is for a front end
// that has only the events' lines with which to tell its player what to do.
func Follow(c *client.Client, howToVote string) *Feed {
	return &Feed{client: c, howToVote: howToVote, last: &client.View{}}
}

// Next gives the latest view, and each thing that has happened since the one before. It does not wait.
func (f *Feed) Next() (*client.View, []Event) {
	v, changed := f.client.Watch()
	f.changed = changed
	return v, f.eventsUntil(v)
}

// Changed is closed once Next has something new, and Next must have been called before.
func (f *Feed) Changed() <-chan struct{} { return f.changed }

func (f *Feed) eventsUntil(v *client.View) []Event {
	f.events = nil
	f.followInvite(v) // even that of a rematch, since scripts take the result from the last line
	f.followTalk(v.Talk)
	if v.Warning != nil && fmt.Sprint(v.Warning) != fmt.Sprint(f.last.Warning) {
		f.tell(Warning, Problem(v.Warning))
	}
	for _, news := range v.Elsewhere[len(f.last.Elsewhere):] {
		f.tell(Elsewhere, News(news).Lines...)
	}
	if v.Match != nil {
		f.followMatch(f.last.Match, v.Match)
	}
	if v.Room.IsAtWitness() && !f.last.Room.IsAtWitness() {
		f.tell(Waiting)
	}
	if len(v.Askers) > len(f.last.Askers) {
		f.tell(Knock)
	}
	now := status(v, f.howToVote)
	for _, sentence := range now {
		if !slices.Contains(f.status, sentence) {
			f.tell(Status, sentence)
		}
	}
	f.last = v
	f.status = now
	return f.events
}

func (f *Feed) add(e Event)                     { f.events = append(f.events, e) }
func (f *Feed) tell(kind Kind, lines ...string) { f.add(Event{Kind: kind, Lines: lines}) }

func (f *Feed) followTalk(lines []talk.Line) {
	told := 0
	if n := len(f.last.Talk); n > 0 {
		told = f.last.Talk[n-1].Number
	}
	for _, line := range lines {
		if !line.Seen && line.Number > told {
			e := Event{Kind: Talk, Name: line.Name, Text: line.Text}
			e.Lines.Say("%s says: %s", line.Name, line.Text)
			f.add(e)
		}
	}
}

func (f *Feed) followInvite(v *client.View) {
	in := v.Invite
	e := Event{Kind: "link", Code: in.Code, Link: in.Link, URL: v.URL, Television: v.Television}
	if f.link == "" && (f.url == "" || in.Link != "") {
		e.Kind = "invite"
	}
	switch {
	case in.Early && v.Match == nil:
		return
	case in.Link == f.link:
	case in.AtWitness:
		e.Kind = "invite"
		e.Lines.Say("Friends run: %s", JoinCommand(in))
	case f.link == "":
		e.Lines.Say("Friends run: %s", JoinCommand(in))
		e.Lines.Say("If that finds nothing: yahtzee join %s", in.Link)
	case v.Stage == lobby.InRoom:
		e.Lines.Say("The link is now: yahtzee join %s", in.Link)
	}
	if v.URL != f.url {
		e.Lines.Say("On a phone, friends open: %s", v.URL)
		e.Lines.Say("For a television: %s", v.Television)
		e.Lines.Say("This machine keeps their keys and reveals for them.")
	}
	if e.Lines != nil {
		f.link = e.Link
		f.url = e.URL
		f.add(e)
	}
}

func (f *Feed) followMatch(old, m *client.Match) {
	isNew := old == nil || old.Opening != m.Opening
	told := min(m.Restored, len(m.Steps))
	lateMoves := 0
	if isNew {
		f.add(startEvent(m))
	} else {
		told = commonSteps(old.Steps, m.Steps)
		lateMoves = old.LateMoves
	}
	for _, step := range m.Steps[told:] {
		f.add(StepEvent(m.Match, step))
	}
	if m.LateMoves > lateMoves {
		f.tell(Warning, "Your move came too late, and was not played: this seat had already moved from another computer.")
	}
	if !isNew && m.MyMove() && (old.State.Phase != protocol.Playing || !m.Human.Has(old.State.Turn)) {
		f.tell(YourTurn)
	}
	if m.VisitIsOver() && f.rested != m.State {
		f.rested = m.State
		f.add(visitEvent(m))
	}
	if m.Over() && (isNew || !old.Over()) {
		end := endEvent(m.View, m.File)
		end.Lines.Say("Saved as %s", safe.Line(m.File))
		f.add(end)
	}
}

// commonSteps is not always all the old ones: a spectator can be taken back to a drop, and a
// player to what another computer played.
func commonSteps(old, now []protocol.Step) int {
	n := min(len(old), len(now))
	for n > 0 && old[n-1].After != now[n-1].After {
		n--
	}
	return n
}
