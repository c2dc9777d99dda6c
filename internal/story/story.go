package story

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Event is one closed step in words.
type Event struct {
	Text string
	// Minor marks a step within a turn, which a table shows and need not log.
	Minor bool
	// Feat marks something to celebrate.
	Feat bool
}

// Row is one line of a scorecard, with a cell for each seat.
type Row struct {
	Title string
	Cells []string
}

// teller words one game.
type teller interface {
	title() string
	rules() string
	tell(o *chain.Opening, step protocol.Step) Event
	rows(seats int) []Row
	// draws says how a roll's numbers became its result, a line for each.
	draws(stream *fair.Stream) []string
	howToPlay() []string
}

func tellerOf(game protocol.Game) teller {
	switch game := game.(type) {
	case protocol.Plinko:
		return plinko{game}
	case protocol.Mines:
		return mines{game}
	}
	return yahtzee{game.(protocol.Yahtzee)}
}

// Title names a game.
func Title(game protocol.Game) string { return tellerOf(game).title() }

// Rules names a game's options.
func Rules(game protocol.Game) string { return tellerOf(game).rules() }

// HowToPlay gives a game's rules, a paragraph at a time.
func HowToPlay(game protocol.Game) []string { return tellerOf(game).howToPlay() }

// WhyFair says why nobody can bend a roll.
var WhyFair = []string{
	"1. Before each roll, every player signs a fingerprint of a secret number.",
	"2. Only when all are bound does anyone reveal theirs.",
	"3. The dice come from all the secrets mixed, so yours alone makes them random.",
	"4. Your program checks every secret and every move. A lie is signed proof.",
	"5. It is all in the match's file, which `yahtzee audit` checks again.",
}

// Tell words a step. Most steps only prepare another, and give no text.
func Tell(o *chain.Opening, step protocol.Step) Event {
	switch before := step.Before; {
	case step.Dropped() != 0:
		text := fmt.Sprintf("%s went on without %s", Names(o, step.After.Seated), Names(o, step.Dropped()))
		if step.Voided() {
			text += fmt.Sprintf(", which voided roll %d", before.Roll)
		}
		return Event{Text: text}
	case before.Phase == protocol.Ordering && len(step.After.Order) > 1:
		return Event{Text: o.Players[step.After.Turn].Name + " won the roll to go first"}
	case before.Phase == protocol.Playing:
		return tellerOf(step.After.Game).tell(o, step)
	case step.After.Phase == protocol.Sealed:
		return Event{Text: Outcome(o, step.After)}
	}
	return Event{}
}

// Gain is the points that the player on turn made in a step.
func Gain(step protocol.Step) int {
	return step.After.Game.Total(step.Before.Turn) - step.Before.Game.Total(step.Before.Turn)
}

// Outcome says who won a sealed match.
func Outcome(o *chain.Opening, s *protocol.State) string {
	winners := s.Winners()
	verb := "wins with"
	if len(o.Players) == 1 {
		verb = "finished with"
	} else if winners.Len() > 1 {
		verb = "share the win with"
	}
	return fmt.Sprintf("%s %s %d", Names(o, winners), verb, s.Game.Total(winners.List()[0]))
}

// Round is the round being played, from 1.
func Round(s *protocol.State) int {
	if s.Phase > protocol.Playing {
		return s.Game.Rounds()
	}
	return s.Game.Played(s.Turn) + 1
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

// Place is a seat's rank.
type Place struct {
	Seat, Total int
	Rank        int // shared by a tie; 0 for one who was dropped before the end
}

// Ranking orders the seats by total. Those who did not play it out come last.
func Ranking(s *protocol.State) []Place {
	var places []Place
	for seat, total := range s.Totals() {
		p := Place{Seat: seat, Total: total}
		if s.Contends(seat) {
			p.Rank = 1
		}
		places = append(places, p)
	}
	slices.SortStableFunc(places, func(a, b Place) int { return cmp.Or(b.Rank-a.Rank, b.Total-a.Total) })
	for i := 1; i < len(places) && places[i].Rank > 0; i++ {
		if places[i].Rank = i + 1; places[i].Total == places[i-1].Total {
			places[i].Rank = places[i-1].Rank
		}
	}
	return places
}

// Rows gives the scorecard, down to the totals.
func Rows(s *protocol.State) []Row {
	totals := s.Totals()
	return append(tellerOf(s.Game).rows(len(totals)), row("Total", len(totals), func(seat int) string { return strconv.Itoa(totals[seat]) }))
}

func row(title string, seats int, cell func(seat int) string) Row {
	r := Row{Title: title, Cells: make([]string, seats)}
	for seat := range r.Cells {
		r.Cells[seat] = cell(seat)
	}
	return r
}

// ledgerRows is the scorecard of a game in which each round gives some points.
func ledgerRows(title string, game protocol.Game, seats int, points func(seat, round int) int) (rows []Row) {
	for round := range game.Rounds() {
		rows = append(rows, row(fmt.Sprint(title, " ", round+1), seats, func(seat int) string {
			if round >= game.Played(seat) {
				return ""
			}
			return strconv.Itoa(points(seat, round))
		}))
	}
	return rows
}

// Card gives the scorecard as lines of text that fit 80 columns.
func Card(m protocol.Match) []string {
	const titleWidth, cellsWidth, widestCell = 16, 62, 12
	seats := len(m.Opening.Players)
	width := min(cellsWidth/seats, widestCell)
	var lines []string
	for _, r := range append([]Row{row("", seats, func(seat int) string { return m.Opening.Players[seat].Name })}, Rows(m.State)...) {
		line := Pad(r.Title, titleWidth)
		for _, cell := range r.Cells {
			line += " " + Pad(cmp.Or(cell, "-"), 1-width)
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines
}
