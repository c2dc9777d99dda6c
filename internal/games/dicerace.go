package games

import (
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// contenders are the seats that can still win.
func (d Dice) contenders(turn Turn) (seats []int) {
	for seat := range chain.MaxPlayers {
		if turn.Seated.Has(seat) || d.Played(seat) == d.Rounds() {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (d Dice) rivals(turn Turn) []int {
	return slices.DeleteFunc(d.contenders(turn), func(seat int) bool { return seat == turn.Seat })
}

// leadOf is the highest total of some seats. It is final once none has a turn left.
func (d Dice) leadOf(seats []int) (lead int, final bool) {
	final = len(seats) > 0
	for _, seat := range seats {
		lead = max(lead, d.Total(seat))
		final = final && d.Played(seat) == d.Rounds()
	}
	return lead, final
}

// PlanToBeat is the play for the win in a match's last turn, and nil in any other.
func (d Dice) PlanToBeat(turn Turn) *solver.Plan {
	if lead, final := d.leadOf(d.rivals(turn)); final && d.Played(turn.Seat) == d.Rounds()-1 {
		return solver.PlanToBeat(d.Set(), d.Cards[turn.Seat], lead)
	}
	return nil
}

func (d Dice) spreads(odds *solver.Odds, turn Turn, seats []int) (spreads []*solver.Spread) {
	for _, seat := range seats {
		var own rules.Turn
		if seat == turn.Seat {
			own = d.Turn
		}
		spreads = append(spreads, odds.Spread(d.Cards[seat], own))
	}
	return spreads
}

// Chances gives each seat's chance of winning, if all play their best for points.
// Those who tie divide the win.
func (d Dice) Chances(odds *solver.Odds, turn Turn) (chances [chain.MaxPlayers]float64) {
	seats := d.contenders(turn)
	spreads := d.spreads(odds, turn, seats)
	for i, seat := range seats {
		chances[seat] = spreads[i].Against(slices.Delete(slices.Clone(spreads), i, i+1))
	}
	return chances
}

// Need says, as "23 to win", what a last turn must add. It is empty for other turns, for
// one who leads, and if no dice would do.
func (d Dice) Need(turn Turn) string {
	card := d.Cards[turn.Seat]
	lead, final := d.leadOf(d.rivals(turn))
	if card.Filled() != d.Rounds()-1 || card.Total() > lead {
		return ""
	}
	need := lead + 1 - card.Total()
	most := solver.MostGain(d.Set(), card)
	switch {
	case need <= most:
		if final {
			return fmt.Sprint(need, " to win")
		}
		return fmt.Sprint(need, " to lead")
	case need-1 == most:
		return fmt.Sprintf("%d to tie", most)
	}
	return ""
}
