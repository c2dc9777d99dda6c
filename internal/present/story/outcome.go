package story

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Outcome says who won, and then on what grounds.
func Outcome(o *protocol.Outcome) string {
	opening := o.Match.Opening
	state := o.Match.State
	switch o.Kind {
	case protocol.ByForfeit:
		return Win(o) + ", after going on without " + Names(opening, state.Dropped()) + whoRolledAlone(o, ". From")
	case protocol.ByDisqualification:
		is := " is"
		if o.Cheats.Len() > 1 {
			is = " are"
		}
		out := Names(opening, o.Cheats) + is + " disqualified"
		if o.Winners == 0 {
			return out + ", and the match has no winner"
		}
		return Win(o) + ", and " + out + whoRolledAlone(o, ". From")
	}
	return Win(o) + whoRolledAlone(o, ", but from")
}

// Win says who won, for an outcome that has a winner.
func Win(o *protocol.Outcome) string {
	names := Names(o.Match.Opening, o.Winners)
	game := o.Match.State.Game
	first := o.Winners.List()[0]
	verb := "wins with"
	switch {
	case o.Kind == protocol.ByDisqualification && game.Played(first) < game.Rounds():
		return names + " wins as the only one left"
	case len(o.Match.Opening.Players) == 1:
		verb = "finished with"
	case o.Winners.Len() > 1:
		verb = "share the win with"
	}
	text := fmt.Sprintf("%s %s %d", names, verb, game.Total(first))
	if o.Kind == protocol.ByForfeit {
		text += " by forfeit"
	}
	return text
}

func whoRolledAlone(o *protocol.Outcome, lead string) string {
	if o.AloneFrom == 0 {
		return ""
	}
	if o.Match.State.Witness != 0 {
		return fmt.Sprintf("%s step %d on, only the witness saw the rolls", lead, o.AloneFrom)
	}
	return fmt.Sprintf("%s step %d on, one machine rolled alone", lead, o.AloneFrom)
}

// Place is a seat's rank.
type Place struct {
	Seat, Total int
	Rank        int    // shared by a tie; 0 for one who is out
	Out         string // why, in a word
}

// Ranking orders the seats by total, with those who are out last. There is none
// where nobody has won.
func Ranking(o *protocol.Outcome) []Place {
	if o == nil || o.Winners == 0 {
		return nil
	}
	return rank(o.Match.State, o.Cheats)
}

// Standings is the ranking of a match in play.
func Standings(s *protocol.State) []Place { return rank(s, 0) }

func rank(s *protocol.State, cheats protocol.Seats) (places []Place) {
	for seat, total := range s.Totals() {
		p := Place{Seat: seat, Total: total}
		switch {
		case cheats.Has(seat):
			p.Out = "disqualified"
		case !s.Contends(seat):
			p.Out = "dropped"
		default:
			p.Rank = 1
		}
		places = append(places, p)
	}
	slices.SortStableFunc(places, func(a, b Place) int { return cmp.Or(b.Rank-a.Rank, b.Total-a.Total) })
	for i := 1; i < len(places) && places[i].Rank > 0; i++ {
		places[i].Rank = i + 1
		if places[i].Total == places[i-1].Total {
			places[i].Rank = places[i-1].Rank
		}
	}
	return places
}

// OutcomeJSON is an outcome as scripts get it. Its names are a promise.
type OutcomeJSON struct {
	Kind    protocol.OutcomeKind `json:"kind"`
	Winners []int                `json:"winners"`
}

// ForScripts gives nil for nil.
func ForScripts(o *protocol.Outcome) *OutcomeJSON {
	if o == nil {
		return nil
	}
	return &OutcomeJSON{o.Kind, o.Winners.List()}
}
