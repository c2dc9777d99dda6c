package client

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Update is all that a front end is told.
type Update struct {
	// Events are what has happened since the last update, each thing once.
	Events []Event
	// InFlight is a move that has been played and is not yet stored and shown.
	InFlight  *Move
	Questions []Question
	*View
}

// Event is one thing that happened. Its JSON without the lines is a promise, for
// the kinds that are [Kind.ForScripts].
type Event struct {
	Kind  Kind       `json:"event"`
	Code  string     `json:"code,omitzero"`
	Link  string     `json:"link,omitzero"`
	URL   string     `json:"url,omitzero"`
	Match chain.Hash `json:"match,omitzero"`
	File  string     `json:"file,omitzero"`
	games.Facts
	Totals  []int              `json:"totals,omitzero"`
	Winners []int              `json:"winners,omitzero"`
	Outcome *story.OutcomeJSON `json:"outcome,omitzero"`
	Name    string             `json:"name,omitzero"`
	Text    string             `json:"text,omitzero"`

	// Lines say it in sentences.
	Lines []string `json:"lines,omitempty"`
}

// Kind is the name of an event. Those of the steps of play come from each game.
type Kind string

// The kinds that are for people only.
const (
	Status    Kind = "status"  // worth knowing at the moment
	Warning   Kind = "warning" // trouble that ends nothing
	Step      Kind = "step"    // one that scripts are not told of
	YourTurn  Kind = "your-turn"
	Knock     Kind = "knock"     // someone new is at the door
	Elsewhere Kind = "elsewhere" // news of another of the player's matches
)

// The kinds that only a [Server] reports.
const (
	Serving Kind = "serving"
	Turn    Kind = "turn" // the match waits for a person at this machine
)

// Talk is a line that someone said.
const Talk Kind = "talk"

// ForScripts reports whether --json prints events of this kind.
func (k Kind) ForScripts() bool {
	return !slices.Contains([]Kind{Status, Warning, Step, YourTurn, Knock, Elsewhere}, k)
}

// Feed is one reader's place in the evening. It is for one goroutine at a time.
type Feed struct {
	client    *Client
	howToVote string
	last      *View
	link      string   // of the invite that was told
	url       string   // of the page that was told
	told      []string // the status
	events    []Event
}

// Follow gives a reader its own feed. howToVote, such as "Type drop", is for a front end
// that has only the events' lines with which to tell its player what to do.
func (c *Client) Follow(howToVote string) *Feed {
	return &Feed{client: c, howToVote: howToVote, last: &View{}}
}

// Changed is closed once Next has something new, and Next must have been called before.
func (f *Feed) Changed() <-chan struct{} { return f.last.replaced }

// Next gives what has changed since it was last called. It does not wait.
func (f *Feed) Next() Update { return f.advance(f.client.View()) }

func (f *Feed) advance(v *View) Update {
	f.events = nil
	f.followInvite(v) // even that of a rematch, since scripts take the result from the last line
	for _, line := range v.Talk {
		if said := f.last.Talk; !line.Seen && (len(said) == 0 || line.Number > said[len(said)-1].Number) {
			f.add(Event{Kind: Talk, Name: line.Name, Text: line.Text}, "%s says: %s", line.Name, line.Text)
		}
	}
	if v.warning != nil && fmt.Sprint(v.warning) != fmt.Sprint(f.last.warning) {
		f.add(Event{Kind: Warning}, "%s", words.Sentence(safe.Line(v.warning.Error())))
	}
	for _, news := range v.elsewhere[len(f.last.elsewhere):] {
		f.add(Event{Kind: Elsewhere}, "%s", news)
	}
	if v.Match != nil {
		f.followMatch(f.last.Match, v.Match)
	}
	if len(v.Askers) > len(f.last.Askers) {
		f.events = append(f.events, Event{Kind: Knock})
	}
	now := v.status(f.howToVote)
	for _, sentence := range now {
		if !slices.Contains(f.told, sentence) {
			f.add(Event{Kind: Status}, "%s", sentence)
		}
	}
	f.last, f.told = v, now
	return Update{f.events, v.inFlight, v.questions, v}
}

func (f *Feed) add(e Event, format string, args ...any) {
	e.Lines = append(e.Lines, fmt.Sprintf(format, args...))
	f.events = append(f.events, e)
}

func (f *Feed) followInvite(v *View) {
	e, first := Event{Kind: "link", URL: v.URL}, f.link == "" && f.url == ""
	if first {
		e.Kind = "invite"
	}
	if in := v.Invite; in != nil {
		e.Code, e.Link = in.Code, in.Link
		switch {
		case in.Early && v.Match == nil:
			return
		case f.link == "":
			e.Kind, e.Lines = "invite", []string{"Friends run: " + in.Command, "If that finds nothing: yahtzee join " + in.Link}
		case in.Link != f.link && v.Room != nil:
			e.Lines = []string{"The link is now: yahtzee join " + in.Link}
		}
	}
	if v.URL != f.url {
		e.Lines = append(e.Lines, "On a phone, friends open: "+v.URL, "This machine keeps their keys and reveals for them.")
	}
	if e.Lines != nil {
		f.link, f.url, f.events = e.Link, e.URL, append(f.events, e)
	}
}

func (f *Feed) followMatch(old, m *Match) {
	opening, state, from := m.Match.Opening, m.Match.State, min(m.Restored, len(m.Match.Steps))
	same := old != nil && old.Match.Opening == opening
	if same {
		// A spectator can be taken back to a drop, and a player to what another computer played.
		from = min(len(old.Match.Steps), len(m.Match.Steps))
		for from > 0 && old.Match.Steps[from-1].After != m.Match.Steps[from-1].After {
			from--
		}
	} else {
		game := games.Of(state.Game)
		f.add(Event{Kind: "started", Match: opening.ID(), File: m.File, Facts: games.Facts{Seats: m.Mine.List()}},
			"%s, %s%s, for %s.", game.Title, game.Rules(), words.If(m.Meta.Slow, ", over days", ""), words.Names(opening, m.Meta.Everyone()))
	}
	for _, step := range m.Match.Steps[from:] {
		f.events = append(f.events, StepEvent(m.Match, step))
	}
	if same && m.LateMoves > old.LateMoves || !same && m.LateMoves > 0 {
		f.add(Event{Kind: Warning}, "Your move came too late, and was not played: this seat had already moved from another computer.")
	}
	if same && m.MyMove() && (old.Match.State.Phase != protocol.Playing || !m.Human.Has(old.Match.State.Turn)) {
		f.events = append(f.events, Event{Kind: YourTurn})
	}
	if m.Over() && (!same || !old.Over()) {
		f.add(m.endEvent(), "Saved as %s", safe.Line(m.File))
	}
}

// StepEvent tells a closed step.
func StepEvent(m protocol.Match, step protocol.Step) Event {
	told := story.Tell(m, step)
	e := Event{Kind: cmp.Or(Kind(told.Event), Step), Facts: told.Facts}
	if told.Text != "" {
		e.Lines = append(e.Lines, told.Text+words.If(told.Feat, "!", "."))
	}
	if after := step.After; after.Phase == protocol.Playing && (step.Before.Phase != after.Phase || story.Round(step.Before) != story.Round(after)) {
		e.Lines = append(e.Lines, fmt.Sprintf("Round %d of %d.", story.Round(after), after.Game.Rounds()))
	}
	return e
}

func (m *Match) endEvent() Event {
	outcome := m.Outcome()
	e := Event{Kind: "finished", Match: m.Match.Opening.ID(), File: m.File, Outcome: story.ForScripts(outcome)}
	switch state := m.Match.State; {
	case m.Fault != nil:
		e.Kind, e.Seat, e.Text = "cheated", &m.Fault.Seat, m.Fault.Reason
		if outcome != nil {
			e.Lines = []string{m.Fault.Reason + ".", story.Outcome(outcome) + "."}
		}
	case m.Ousted:
		e.Kind = "dropped"
	default:
		e.Totals, e.Winners = state.Totals(), state.Winners().List()
	}
	for _, place := range story.Ranking(outcome) {
		rank := words.If(place.Rank > 0, fmt.Sprintf("%d.", place.Rank), strings.TrimSuffix(words.Sentence(place.Out), ".")+":")
		e.Lines = append(e.Lines, fmt.Sprintf("%s %s, %d", rank, m.names(protocol.SeatsOf(place.Seat)), place.Total))
	}
	return e
}
