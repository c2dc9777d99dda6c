package solver

import (
	"cmp"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

// In a plan for the win, a point of the final total counts for this much chance.
const (
	// exactWeight only chooses among equal chances, whose smallest step in one turn is 6^-10.
	exactWeight = 1e-11
	// roughWeight has a match that is as good as decided played for points.
	roughWeight = 1e-4
)

// PlanToBeat gives the play of a last turn with the best chance against a final total.
// A tie counts as half.
func PlanToBeat(set *rules.Set, card rules.Card, total int) *Plan {
	return NewPlan(set, card, func(after rules.Card) float64 {
		return float64(cmp.Compare(after.Total(), total)+1)/2 + exactWeight*float64(after.Total()-total)
	})
}

// PlanToWin gives the play of a turn with the best chance against rivals, supposing
// that all later turns are played for points.
func (o *Odds) PlanToWin(card rules.Card, rivals []*Spread) *Plan {
	certain := 0
	weight := roughWeight
	for _, rival := range rivals {
		certain = max(certain, rival.end)
	}
	if card.Filled() == o.numLines-1 {
		weight = exactWeight
	}
	var q quantiles
	shares := shares(rivals, min(certain+1, numTotals))
	return NewPlan(o.set, card, func(after rules.Card) (chance float64) {
		o.read(o.stateOf(after), &q)
		total := after.Total()
		for i, rise := range &q {
			total += int(rise)
			chance += widths[i] * shares[min(total, len(shares)-1)]
		}
		return chance + weight*o.Expected(after)
	})
}

// MostGain is the most that one turn can add to a card, with its bonuses.
func MostGain(set *rules.Set, card rules.Card) (most int) {
	for roll := hand(numKeeps); roll < numHands; roll++ {
		for _, after := range LegalBoxes(set, card, diceOf(roll)) {
			most = max(most, after.Total()-card.Total())
		}
	}
	return most
}
