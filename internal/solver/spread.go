package solver

import "github.com/crypto-yahtzee/yahtzee/rules"

// numTotals is a power of two above any total, so that a mask can stand in for a bounds check.
const numTotals = 2048

// Spread is the chance of each total.
type Spread struct {
	chances [numTotals]float64
	end     int // above the highest
}

// add mixes in, with a chance, some points and the quantiles of those to come.
func (s *Spread) add(chance float64, points int, q *quantiles) {
	total := uint(points)
	for i, rise := range q {
		total += uint(rise)
		s.chances[total%numTotals] += chance * widths[i]
	}
	s.end = max(s.end, min(int(total)+1, numTotals))
}

// AtLeast is the chance of a total or more.
func (s *Spread) AtLeast(total int) (chance float64) {
	for t := max(total, 0); t < s.end; t++ {
		chance += s.chances[t]
	}
	return min(chance, 1)
}

// Spread gives the final totals of a card under the best play for points. The turn at
// hand is worked out exactly, and only those after it come from the quantiles.
func (o *Odds) Spread(card rules.Card, turn rules.Turn) *Spread {
	var (
		s = new(Spread)
		q quantiles
	)
	if card.Filled() == o.numLines {
		s.chances[card.Total()] = 1
		s.end = card.Total() + 1
		return s
	}
	for _, e := range o.Plan(card).endingsFrom(heldIn(turn)) {
		o.read(o.stateOf(e.After), &q)
		s.add(e.Chance, e.After.Total(), &q)
	}
	return s
}

// heldIn gives the dice of a turn, and how many rolls are left once there are five.
func heldIn(turn rules.Turn) (held hand, left int) {
	if turn.Rolls == 0 {
		return 0, rules.RollsPerTurn - 1
	}
	return handOf(turn.Dice[:]), rules.RollsPerTurn - turn.Rolls
}

// shares gives, for each total below end, the share of the win that it can expect
// against rivals. Those who tie divide it.
func shares(rivals []*Spread, end int) []float64 {
	var (
		shares = make([]float64, end)
		below  = make([]float64, len(rivals))
		ties   = make([]float64, len(rivals)+1) // the chance that so many tie and the others are below
	)
	for total := range shares {
		clear(ties)
		ties[0] = 1
		for i, rival := range rivals {
			equal := rival.chances[total]
			for n := i + 1; n > 0; n-- {
				ties[n] = ties[n]*below[i] + ties[n-1]*equal
			}
			ties[0] *= below[i]
			below[i] += equal
		}
		for n, chance := range ties {
			shares[total] += chance / float64(n+1)
		}
	}
	return shares
}

// Against is the chance of winning, in which a tie of two counts as half.
func (s *Spread) Against(rivals []*Spread) (chance float64) {
	for total, share := range shares(rivals, s.end) {
		chance += s.chances[total] * share
	}
	return min(chance, 1)
}
