// Package solver solves solitaire Yahtzee exactly: what any card is worth under the
// best play, and so what any move is worth. It touches no file and words nothing.
package solver

import (
	"context"
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

// All that matters of a card for the turns to come: which boxes are filled,
// whether the Yahtzee box holds 50, and the upper subtotal up to 63.
type state struct {
	filled uint16
	fifty  bool
	upper  int
}

const (
	numMasks  = 1 << rules.NumBoxes
	numUppers = rules.UpperTarget + 1
	numStates = numMasks * 2 * numUppers

	// Values are fixed-point, since integer max needs no branch and gives every
	// machine the same table. The most that a card can gain, 1,575, fits in 11 bits.
	fractionBits = 21
	// guardBits more are carried through a turn, to absorb its divisions.
	guardBits = 12
)

func stateOf(c rules.Card) state {
	s := state{fifty: c.Points(rules.Yahtzee) > 0, upper: min(c.Upper(), rules.UpperTarget)}
	for box := range rules.NumBoxes {
		if !c.IsOpen(box) {
			s.filled |= 1 << box
		}
	}
	return s
}

func (s state) index() int {
	i := int(s.filled) * 2
	if s.fifty {
		i++
	}
	return i*numUppers + s.upper
}

// Table knows, for every card, what the rest of the game is worth under the
// play that makes that highest.
type Table struct {
	joker  rules.Joker
	values []uint32 // by state
}

// Expected is the final total to expect from a card, before its next roll.
func (s *Table) Expected(c rules.Card) float64 {
	return float64(c.Total()) + float64(s.values[stateOf(c).index()])/(1<<fractionBits)
}

// Solve works back from the full card. A state needs only those with one more
// box filled, so all masks with the same count are solved side by side.
// It calls progress from several goroutines, with the percentage done.
func Solve(ctx context.Context, joker rules.Joker, progress func(percent int)) (*Table, error) {
	s := &Table{joker, make([]uint32, numStates)}
	sheet := newScoresheet(joker)
	var solved atomic.Int64
	for count := int(rules.NumBoxes) - 1; count >= 0; count-- {
		var (
			next    atomic.Uint32
			workers sync.WaitGroup
		)
		for range runtime.GOMAXPROCS(0) {
			workers.Go(func() {
				w := &worker{Table: s, sheet: sheet}
				for mask := next.Add(1) - 1; mask < numMasks && ctx.Err() == nil; mask = next.Add(1) - 1 {
					if bits.OnesCount32(mask) == count {
						w.solveMask(uint16(mask))
						progress(int(100 * solved.Add(1) / numMasks))
					}
				}
			})
		}
		workers.Wait()
	}
	return s, ctx.Err()
}

// worker is one core's scratch space.
type worker struct {
	*Table
	sheet *scoresheet

	states  []state
	options []link         // to each roll from the outcomes that it can choose among
	jokers  [2][]jokerMove // by whether the Yahtzee box holds 50
	worth   vectors        // by outcome
	hands   vectors        // by hand
}

func (w *worker) solveMask(filled uint16) {
	w.options = w.sheet.options(filled, w.options[:0])
	w.states = w.states[:0]
	twins := w.sheet.twins(filled)
	for i, fifty := range []bool{false, true} {
		if fifty && filled>>rules.Yahtzee&1 == 0 {
			break
		}
		w.jokers[i] = w.sheet.jokerMoves(filled, fifty, w.jokers[i][:0])
		for upper, twin := range twins {
			if twin == upper {
				w.states = append(w.states, state{filled, fifty, upper})
			}
		}
	}

	for batch := range slices.Chunk(w.states, lanes) {
		w.scoreRolls(batch)
		for range rules.RollsPerTurn - 1 {
			w.averageKeeps()
			raise(&w.hands, &w.hands, parts)
		}
		worth := w.averageRolls()
		for lane, s := range batch {
			w.values[s.index()] = uint32((worth[lane] + 1<<(guardBits-1)) >> guardBits)
		}
	}
	for _, fifty := range []bool{false, true} {
		row := w.values[state{filled, fifty, 0}.index():]
		for upper, twin := range twins {
			row[upper] = row[twin]
		}
	}
}

// after is what s is worth with an outcome written into it.
func (w *worker) after(s state, o outcome) uint64 {
	gain := o.points
	s.filled |= 1 << o.box
	if o.box.IsUpper() && s.upper < rules.UpperTarget {
		s.upper = min(s.upper+o.points, rules.UpperTarget)
		if s.upper == rules.UpperTarget {
			gain += rules.UpperBonusPoints
		}
	}
	s.fifty = s.fifty || o.box == rules.Yahtzee && o.points > 0
	return (uint64(gain)<<fractionBits + uint64(w.values[s.index()])) << guardBits
}

// scoreRolls gives each roll the worth of its best box.
func (w *worker) scoreRolls(batch []state) {
	// Any open box will take a roll for at least what a zero there is worth.
	var floor vector
	for id, o := range w.sheet.outcomes {
		if batch[0].filled>>o.box&1 == 1 {
			continue
		}
		for lane, s := range batch {
			w.worth[id][lane] = w.after(s, o)
			if o.points == 0 {
				floor[lane] = max(floor[lane], w.worth[id][lane])
			}
		}
	}
	for roll := numKeeps; roll < numHands; roll++ {
		w.hands[roll] = floor
	}
	raise(&w.hands, &w.worth, w.options)

	for lane, s := range batch {
		moves := w.jokers[0]
		if s.fifty {
			moves = w.jokers[1]
		}
		for _, m := range moves {
			w.hands[m.roll][lane] = 0 // a joker may be barred from the boxes counted above
		}
		for _, m := range moves {
			w.hands[m.roll][lane] = max(w.hands[m.roll][lane], w.after(s, m.outcome)+uint64(m.bonus)<<(fractionBits+guardBits))
		}
	}
}
