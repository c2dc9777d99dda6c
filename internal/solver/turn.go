package solver

import (
	"math"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

// ending is one way in which a turn can end, and what it is worth.
type ending struct {
	*outcome // nil if its box is filled
	worth    float64
}

// turn is the best play of one turn, given the worth of its endings.
type turn struct {
	// endings are the scoresheet's outcomes, and then any jokers.
	endings []ending
	// best is the ending of each roll.
	best [numRolls]uint16
	// values[n] holds the worth of each roll with n rolls left, and of each keep
	// that leads to such a roll.
	values [rules.RollsPerTurn][numHands]float64
	// kept[n] is what to keep of each hand with n rolls left. A roll that keeps itself is scored.
	kept [rules.RollsPerTurn][numHands]hand
}

// solve asks worth about each outcome that is open in a state.
func (t *turn) solve(sheet *scoresheet, st state, jokers []outcome, worth func(*outcome) float64) {
	t.endings = slices.Grow(t.endings[:0], len(sheet.outcomes)+len(jokers))
	for i := range sheet.outcomes {
		var e ending
		if o := &sheet.outcomes[i]; !st.has(o.line) {
			e = ending{o, worth(o)}
		}
		t.endings = append(t.endings, e)
	}
	for i := range jokers {
		t.endings = append(t.endings, ending{&jokers[i], worth(&jokers[i])})
	}
	t.scoreRolls(sheet, st)
	for left := range t.values {
		if left > 0 {
			t.chooseKeeps(left)
		}
		values := &t.values[left]
		for h := numKeeps - 1; h >= 0; h-- {
			up := &above[h]
			values[h] = (values[up[0]] + values[up[1]] + values[up[2]] + values[up[3]] + values[up[4]] + values[up[5]]) * sixth
		}
	}
}

func (t *turn) scoreRolls(sheet *scoresheet, st state) {
	values := t.values[0][numKeeps:]
	offer := func(roll int, id uint16) {
		if worth := t.endings[id].worth; worth > values[roll] {
			values[roll] = worth
			t.best[roll] = id
		}
	}
	for roll := range values {
		values[roll] = math.Inf(-1)
		t.kept[0][numKeeps+roll] = hand(numKeeps + roll)
	}
	for i := range sheet.lines {
		if st.has(i) {
			continue
		}
		for roll, id := range &sheet.lines[i].outcomeOf {
			offer(roll, id)
		}
	}
	jokers := t.endings[len(sheet.outcomes):]
	for _, e := range jokers {
		values[e.roll-numKeeps] = math.Inf(-1) // a joker may be barred from the boxes counted above
	}
	for i, e := range jokers {
		offer(int(e.roll-numKeeps), uint16(len(sheet.outcomes)+i))
	}
}

// chooseKeeps gives each roll the best of scoring it now and rolling any part again.
func (t *turn) chooseKeeps(left int) {
	values := &t.values[left]
	kept := &t.kept[left]
	copy(values[:numKeeps], t.values[left-1][:])
	copy(values[numKeeps:], t.values[0][numKeeps:])
	for h, below := range &below {
		best := hand(h)
		most := values[h]
		for _, part := range below {
			if values[part] > most+noise {
				best = kept[part]
				most = values[part]
			}
		}
		kept[h] = best
		values[h] = most
	}
}

// noise is what summing sixths may be off by.
const noise = 1e-12

// chances gives the chance of each ending, once all but a hand has been thrown with
// that many more rolls left. It appends to chances[:0].
func (t *turn) chances(held hand, left int, chances []float64) []float64 {
	chances = slices.Grow(chances[:0], len(t.endings))[:len(t.endings)]
	clear(chances)
	var now, next [numHands]float64
	for now[held] = 1; left >= 0; left-- {
		for h := range numKeeps {
			if share := now[h] * sixth; share > 0 {
				for _, up := range &above[h] {
					now[up] += share
				}
			}
		}
		for roll := hand(numKeeps); roll < numHands; roll++ {
			if keep := t.kept[left][roll]; keep == roll {
				chances[t.best[roll-numKeeps]] += now[roll]
			} else {
				next[keep] += now[roll]
			}
		}
		now = next
		next = [numHands]float64{}
	}
	return chances
}
