// Package solver solves the solitaire games of five dice exactly: what any card is worth
// under the best play, and so what any move is worth. It opens no file and words nothing.
package solver

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

// unit is one point in a table. The most that a card can gain, 1,575, fits in the other 11 bits.
const unit = 1 << 21

// Table knows, for every card, what the rest of the game is worth under the
// play that makes that highest.
type Table struct {
	*scoresheet
	values []uint32 // by row and upper subtotal
}

func newTable(set *rules.Set) *Table {
	sheet := scoresheetOf(set)
	return &Table{sheet, make([]uint32, sheet.numRows()*numUppers)}
}

func (t *Table) valuesOf(st state) *[numUppers]uint32 {
	return (*[numUppers]uint32)(t.values[t.row(st)*numUppers:])
}

// toCome is what the turns after a state are worth.
func (t *Table) toCome(st state) float64 { return float64(t.valuesOf(st)[st.upper]) / unit }

// Expected is the final total to expect from a card, before its next roll.
func (t *Table) Expected(c rules.Card) float64 { return float64(c.Total()) + t.toCome(t.stateOf(c)) }

// Solve works back from the full card. It calls progress from several goroutines,
// with the percentage done.
func Solve(ctx context.Context, set *rules.Set, progress func(percent int)) (*Table, error) {
	return solveWith(ctx, set, bestKernels(), progress)
}

func solveWith(ctx context.Context, set *rules.Set, k kernels, progress func(percent int)) (*Table, error) {
	t := newTable(set)
	workers := make([]*worker, runtime.GOMAXPROCS(0))
	for i := range workers {
		workers[i] = &worker{Table: t, kernels: k} // apart, so that the vectors of each are aligned
	}
	for count := t.numLines - 1; count >= 0; count-- {
		inParallel(ctx, t.layer(count), len(workers), func(i int, row state) { workers[i].solveRow(row) })
		progress(t.percentDone(count))
	}
	return t, ctx.Err()
}

// inParallel shares out one layer, whose states need only those with one more box filled.
func inParallel(ctx context.Context, rows []state, workers int, do func(worker int, row state)) {
	var (
		next    atomic.Int64
		running sync.WaitGroup
	)
	for worker := range workers {
		running.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(rows)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				do(worker, rows[i])
			}
		})
	}
	running.Wait()
}

// percentDone is the share of all cards that have at least that many boxes filled.
func (s *space) percentDone(count int) int {
	cards, ways := 0, 1
	for open := range s.numLines - count + 1 {
		cards += ways
		ways = ways * (s.numLines - open) / (open + 1)
	}
	return max(100*cards>>s.numLines, 1)
}

// worker is one core's scratch space.
type worker struct {
	worth vectors // by outcome
	hands vectors
	mean  [lanes]float64
	*Table
	kernels
	jokerMoves []outcome
}

func (w *worker) solveRow(row state) {
	w.jokerMoves = w.jokersIn(row, w.jokerMoves[:0])
	values := w.valuesOf(row)
	mask := row.filled % numUpperMasks
	for uppers := range slices.Chunk(w.distinct[mask], lanes) {
		w.scoreRolls(row, uppers)
		for range rules.RollsPerTurn - 1 {
			w.average(&w.hands, slotsAbove[:], sixth)
			for _, l := range parts {
				w.raise(&w.hands, &w.hands, l.slots, l.sources)
			}
		}
		w.expect(&w.mean, w.hands[numKeeps:numHands], thrown[numKeeps:])
		for lane, upper := range uppers {
			values[upper] = uint32(w.mean[lane]*unit + 0.5)
		}
	}
	for upper, twin := range w.twins[mask] {
		values[upper] = values[twin]
	}
}

// scoreRolls gives each roll the worth of its best box, with an upper subtotal in each lane.
func (w *worker) scoreRolls(row state, uppers []int) {
	// Any open box will take a roll for at least what a zero there is worth.
	var floor vector
	for i := range w.lines {
		if !row.has(i) {
			w.weighLine(row, uppers, &w.lines[i], &floor)
		}
	}
	for roll := numKeeps; roll < numHands; roll++ {
		w.hands[roll] = floor
	}
	for i := range w.lines {
		if !row.has(i) {
			w.raise(&w.hands, &w.worth, w.lines[i].scoring, 1)
		}
	}

	for _, o := range w.jokerMoves {
		w.hands[o.roll] = vector{} // a joker may be barred from the boxes counted above
	}
	for i := range w.jokerMoves {
		var worth vector
		w.weigh(&worth, row, uppers, &w.jokerMoves[i])
		raiseVector(&w.hands[w.jokerMoves[i].roll], &worth)
	}
}

// weighLine weighs the outcomes of a box, and raises floor to that of a zero.
func (w *worker) weighLine(row state, uppers []int, l *line, floor *vector) {
	first := &w.outcomes[l.first]
	sameFuture := !first.box.IsUpper() && first.line != w.fiftyLine
	for id := l.first; id < l.end; id++ {
		o := &w.outcomes[id]
		worth := &w.worth[id]
		if sameFuture && o != first {
			more := float64(o.points - first.points)
			for lane, base := range &w.worth[l.first] {
				worth[lane] = numberOf(base.float() + more)
			}
		} else {
			w.weigh(worth, row, uppers, o)
		}
		if o.points == 0 {
			raiseVector(floor, worth)
		}
	}
}

// weigh works out what an outcome gains, now and in the turns to come.
func (w *worker) weigh(worth *vector, row state, uppers []int, o *outcome) {
	row.upper = rules.UpperTarget // which leaves the bonus to the loop below
	next, gain := w.after(row, o)
	values := w.valuesOf(next)
	rise := 0
	if o.box.IsUpper() {
		rise = o.points
	}
	for lane := range worth {
		upper := uppers[min(lane, len(uppers)-1)]
		points := gain
		if upper < rules.UpperTarget && upper+rise >= rules.UpperTarget {
			points += w.upperBonus
		}
		worth[lane] = numberOf(float64(int64(points)*unit+
			int64(values[uint(min(upper+rise, rules.UpperTarget))%numUppers])) * (1.0 / unit))
	}
}

func raiseVector(to, from *vector) {
	for lane := range to {
		to[lane] = max(to[lane], from[lane])
	}
}
