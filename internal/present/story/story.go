// Package story puts a match into words, whatever its game. The table screen, the
// plain game, the transcript and the audit all tell it the same way.
package story

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// WhyFair says why nobody can bend a roll, with a witness or without.
func WhyFair(witnessed bool) []string {
	mixing := "3. The dice mix all the secrets, so yours alone makes them random."
	if witnessed {
		mixing = "3. The dice mix the roller's secret with the witness's. Yours makes your own dice random; " +
			"for the others' you rely on the witness."
	}
	return []string{
		"1. Before each roll, every player signs a fingerprint of a secret number.",
		"2. Only when all are bound does anyone reveal theirs.",
		mixing,
		"4. Your program checks every secret and every move. A lie is signed proof.",
		"5. It is all in the match's file, which `yahtzee audit` checks again.",
	}
}

// Tell words a step of m. Most steps only prepare another, and give no text.
func Tell(m protocol.Match, step protocol.Step) games.Telling {
	o := m.Opening
	before := step.Before
	switch {
	case step.Dropped() != 0:
		text := fmt.Sprintf("%s went on without %s", Names(o, step.After.Signing()), Names(o, step.Dropped()))
		if step.Voided() {
			text += fmt.Sprintf(", which voided roll %d", before.Roll)
		}
		return games.Telling{
			Text:  text,
			Facts: games.Facts{Event: "drop", Seats: step.Dropped().List(), Voided: new(step.Voided())},
		}
	case before.Phase == protocol.Ordering && len(step.After.Order) > 1:
		return games.Telling{Text: o.Players[step.After.Turn].Name + " won the roll to go first"}
	case before.Phase == protocol.Playing:
		return games.Of(step.After.Game).Tell(o, step)
	case step.After.Phase == protocol.Sealed:
		return games.Telling{Text: Outcome(m.Outcome())}
	}
	return games.Telling{}
}

// Round is the round being played, from 1.
func Round(s *protocol.State) int {
	if s.Phase > protocol.Playing {
		return s.Game.Rounds()
	}
	return s.Game.Played(s.Turn) + 1
}

// Order lists all seats in the order of play.
func Order(s *protocol.State) []int {
	order := slices.Clone(s.Order)
	for seat := range s.Totals() {
		if !slices.Contains(order, seat) {
			order = append(order, seat)
		}
	}
	return order
}

// LastRoll is the latest step that completed a roll.
func LastRoll(m protocol.Match) (protocol.Step, bool) {
	for _, step := range slices.Backward(m.Steps) {
		if step.Roll != nil {
			return step, true
		}
	}
	return protocol.Step{}, false
}

// LastDice are those of the latest roll, which stay on the table between turns.
func LastDice(m protocol.Match) (dice rules.Dice) {
	if step, rolled := LastRoll(m); rolled {
		y, _ := games.DiceOf(step.After.Game)
		dice = y.Turn.Dice
	}
	return dice
}

// Need says what a match's last turn takes to win, and nothing in any other.
func Need(m protocol.Match, isYours bool) string {
	y, isDice := games.DiceOf(m.State.Game)
	if !isDice || m.State.Phase != protocol.Playing {
		return ""
	}
	need := y.Need(games.TurnOf(m.State))
	switch {
	case need == "":
		return ""
	case isYours:
		return "You need " + need + "."
	}
	return m.Name(m.State.Turn) + " needs " + need + "."
}

// Rolls counts the completed rolls of a match.
func Rolls(m protocol.Match) (rolls int) {
	for _, step := range m.Steps {
		if step.Roll != nil {
			rolls++
		}
	}
	return rolls
}

// Rows gives the scorecard, down to the totals.
func Rows(s *protocol.State) []games.Row {
	totals := s.Totals()
	return append(games.Of(s.Game).Scorecard(len(totals)), games.NewRow("Total", len(totals), func(seat int) string {
		return strconv.Itoa(totals[seat])
	}))
}

// Card gives the scorecard as lines of text that fit 80 columns.
func Card(m protocol.Match) []string {
	const titleWidth, cellsWidth, widestCell = 16, 62, 12
	seats := len(m.Opening.Players)
	width := min(cellsWidth/seats, widestCell)
	var lines []string
	for _, r := range append([]games.Row{games.NewRow("", seats, m.Name)},
		Rows(m.State)...) {
		var line strings.Builder
		line.WriteString(chart.Pad(r.Title, titleWidth))
		for _, cell := range r.Cells {
			line.WriteString(" " + chart.Pad(cmp.Or(cell, "-"), 1-width))
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	return lines
}

// Draws reads the stream of the roll that step completed, and says how its words
// became the result.
func Draws(m protocol.Match, step protocol.Step, stream *fair.Stream) []string {
	if step.Before.Phase == protocol.Playing {
		return games.Of(step.After.Game).Draws(stream)
	}
	lines := []string{"The seats start in order: " + Names(m.Opening, step.After.Seated) + "."}
	for i := len(step.After.Order) - 1; i > 0; i-- {
		lines = append(lines, games.Below(stream, i+1, func(j int) string {
			return fmt.Sprintf("swap places %d and %d", i+1, j+1)
		})...)
	}
	var order []string
	for _, seat := range step.After.Order {
		order = append(order, m.Name(seat))
	}
	return append(lines, "Turn order: "+words.List(order)+".")
}
