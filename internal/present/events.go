// Package present is all that players are told, in any front end: the events of an evening, its
// sentences, and the parts of a view that a terminal and a page would otherwise each work out.
package present

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Event is one thing that happened. Its JSON without the lines is a promise, for
// the kinds that are [Kind.ForScripts].
type Event struct {
	Kind       Kind       `json:"event"`
	Code       string     `json:"code,omitzero"`
	Link       string     `json:"link,omitzero"`
	URL        string     `json:"url,omitzero"`
	Television string     `json:"tv,omitzero"`
	Match      chain.Hash `json:"match,omitzero"`
	File       string     `json:"file,omitzero"`
	Step       int        `json:"step,omitzero"`
	Reason     string     `json:"reason,omitzero"`
	games.Facts
	Totals  []int              `json:"totals,omitzero"`
	Winners []int              `json:"winners,omitzero"`
	Outcome *story.OutcomeJSON `json:"outcome,omitzero"`
	Name    string             `json:"name,omitzero"`
	Text    string             `json:"text,omitzero"`

	// Lines say it in sentences.
	Lines words.Lines `json:"lines,omitempty"`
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

// The kinds that only a standby reports.
const (
	Active  Kind = "active" // it has the profile
	Paused  Kind = "paused" // a game has it
	Serving Kind = "serving"
)

// Kinds that more than one part of the program tells of.
const (
	Talk    Kind = "talk"
	Turn    Kind = "turn"    // the match waits for a move from this machine
	Waiting Kind = "waiting" // a witness has all that this machine has to give
)

// ForScripts reports whether --json prints events of this kind.
func (k Kind) ForScripts() bool {
	return !slices.Contains([]Kind{Status, Warning, Step, YourTurn, Knock, Elsewhere}, k)
}

// StepEvent tells a closed step.
func StepEvent(m protocol.Match, step protocol.Step) Event {
	told := story.Tell(m, step)
	e := Event{Kind: cmp.Or(Kind(told.Event), Step), Facts: told.Facts}
	if told.Feat {
		e.Lines.Say("%s!", told.Text)
	} else if told.Text != "" {
		e.Lines.Say("%s.", told.Text)
	}
	before := step.Before
	after := step.After
	if after.Phase == protocol.Playing && (before.Phase != after.Phase || story.Round(before) != story.Round(after)) {
		e.Lines.Say("Round %d of %d.", story.Round(after), after.Game.Rounds())
	}
	return e
}

func startEvent(m *client.Match) Event {
	e := Event{Kind: "started", Match: m.Opening.ID(), File: m.File}
	e.Seats = m.Mine.List()
	game := games.Of(m.State.Game)
	rules := game.Rules()
	if m.Meta.Slow {
		rules += ", over days"
	}
	if m.Meta.Clock != 0 {
		rules += ", " + clockInWords(m.Meta.Clock)
	}
	e.Lines.Say("%s, %s, for %s.", game.Title, rules, names(m, m.Meta.Everyone()))
	switch {
	case m.State.Witness != 0:
		e.Lines.Say("The rolls are made with %s.", names(m, m.State.Witness))
	case m.Meta.Slow && !m.Meta.Local():
		e.Lines.Say(needsMachines)
	}
	return e
}

func endEvent(v table.View, file string) Event {
	outcome := v.Outcome()
	e := Event{Kind: "finished", Match: v.Opening.ID(), File: file, Outcome: story.ForScripts(outcome)}
	switch {
	case v.Fault != nil:
		e.Kind = "cheated"
		e.Seat = &v.Fault.Seat
		e.Text = v.Fault.Reason
		if outcome != nil {
			e.Lines = []string{v.Fault.Reason + ".", story.Outcome(outcome) + "."}
		}
	case v.Dropped:
		e.Kind = "dropped"
	default:
		e.Totals = v.State.Totals()
		e.Winners = v.State.Winners().List()
	}
	for _, place := range story.Ranking(outcome) {
		name := v.Name(place.Seat)
		if place.Rank > 0 {
			e.Lines.Say("%d. %s, %d", place.Rank, name, place.Total)
		} else {
			e.Lines.Say("%s: %s, %d", strings.TrimSuffix(words.Sentence(place.Out), "."), name, place.Total)
		}
	}
	return e
}
