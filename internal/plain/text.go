package plain

import (
	"fmt"
	"io"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Text is a Listener that writes sentences.
type Text struct{ Out io.Writer }

func (t Text) say(format string, args ...any) { fmt.Fprintf(t.Out, format+"\n", args...) }

func (t Text) lines(lines []string) {
	for _, line := range lines {
		t.say("%s", line)
	}
}

func (t Text) Status(sentence string) { t.say("%s", sentence) }
func (t Text) Said(line table.Line)   { t.say("%s says: %s", line.Name, line.Text) }

func (t Text) Invited(in *table.Invite) {
	t.say("Friends run: %s\nIf that finds nothing: yahtzee join %s", in.Command, in.Link)
}

func (t Text) Relinked(in *table.Invite) { t.say("The link is now: yahtzee join %s", in.Link) }

func (t Text) Started(m *table.MatchView) {
	state := m.Match.State
	t.say("%s, %s, for %s.", story.Title(state.Game), story.Rules(state.Game), story.Names(m.Match.Opening, m.Meta.Everyone()))
}

func (t Text) Stepped(m *table.MatchView, step protocol.Step) { t.step(m.Match.Opening, step) }

func (t Text) step(o *chain.Opening, step protocol.Step) {
	if e := story.Tell(o, step); e.Text != "" {
		t.say("%s%s", e.Text, map[bool]string{true: "!", false: "."}[e.Feat])
	}
	if after := step.After; after.Phase == protocol.Playing && (step.Before.Phase != after.Phase || story.Round(step.Before) != story.Round(after)) {
		t.say("Round %d of %d.", story.Round(after), after.Game.Rounds())
	}
}

func (t Text) Ended(m *table.MatchView) {
	if m.Ending() == nil {
		for _, place := range story.Ranking(m.Match.State) {
			rank := fmt.Sprintf("%d.", place.Rank)
			if place.Rank == 0 {
				rank = "Dropped:"
			}
			t.say("%s %s, %d", rank, m.Seats[place.Seat].Name, place.Total)
		}
	}
	t.say("Saved as %s", safe.Line(m.File))
}

// Transcript tells the sound part of a file, and then the verdict.
func Transcript(out io.Writer, r audit.Report) {
	t := Text{out}
	if m := r.Match; m.Opening != nil {
		t.say("%s, %s, match %s", story.Title(m.State.Game), story.Rules(m.State.Game), m.Opening.ID())
		for _, step := range m.Steps {
			t.step(m.Opening, step)
		}
		t.lines(slices.Concat([]string{""}, story.Card(m), []string{""}))
	}
	t.lines(r.Summary())
}
