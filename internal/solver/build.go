package solver

import (
	"bufio"
	"context"
	"hash/crc32"
	"io"
	"math"
	"runtime"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

const maxRise = math.MaxUint8

// WriteOdds works the odds out, and calls progress with the percentage done. It keeps only
// two layers in memory.
func (t *Table) WriteOdds(ctx context.Context, w io.Writer, progress func(percent int)) error {
	o := newOdds(t)
	sum := crc32.NewIEEE()
	out := bufio.NewWriter(io.MultiWriter(w, sum)) // which keeps its first error for Flush
	_, _ = out.Write(o.header)

	largest := 0
	for filled := range t.numLines + 1 {
		largest = max(largest, o.layerOf(t.layer(filled)).count)
	}
	var later layer
	buffers := [2][]quantiles{make([]quantiles, largest), make([]quantiles, largest)}
	builders := make([]builder, runtime.GOMAXPROCS(0))
	for filled := t.numLines; filled >= 0 && ctx.Err() == nil; filled-- {
		rows := t.layer(filled)
		now := o.layerOf(rows)
		now.states = buffers[filled%2][:now.count]
		if filled < t.numLines {
			inParallel(ctx, rows, len(builders), func(i int, row state) { builders[i].buildRow(o, row, &now, &later) })
		}
		for i := range now.states {
			_, _ = out.Write(now.states[i][:])
		}
		if err := out.Flush(); err != nil {
			return err
		}
		later = now
		progress(t.percentDone(filled))
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	_, err := w.Write(sum.Sum(nil))
	return err
}

// layer is the quantiles of all cards with one number of boxes filled.
type layer struct {
	first  int // the index of the first in the whole table
	count  int
	states []quantiles
}

func (o *Odds) layerOf(rows []state) layer {
	first := int(o.firsts[o.row(rows[0])])
	last := rows[len(rows)-1]
	return layer{first: first, count: int(o.firsts[o.row(last)]) + len(o.distinct[last.filled%numUpperMasks]) - first}
}

// builder is one core's scratch space.
type builder struct {
	turn
	jokers  []outcome
	chances []float64
	spread  Spread
}

func (b *builder) buildRow(o *Odds, row state, now, later *layer) {
	b.jokers = o.jokersIn(row, b.jokers[:0])
	for _, upper := range o.distinct[row.filled%numUpperMasks] {
		st := state{row.filled, row.fifty, upper}
		b.solve(o.scoresheet, st, b.jokers, func(out *outcome) float64 {
			next, gain := o.after(st, out)
			return float64(gain) + o.toCome(next)
		})
		b.chances = b.turn.chances(0, rules.RollsPerTurn-1, b.chances)
		for i, chance := range b.chances {
			if chance > 0 {
				next, gain := o.after(st, b.endings[i].outcome)
				b.spread.add(chance, gain, &later.states[o.index(next)-later.first])
			}
		}
		b.spread.drainInto(&now.states[o.index(st)-now.first])
	}
	runtime.Gosched() // this runs behind a game, whose screen comes first
}

// drainInto cuts the spread into slices, takes the mean of each, and leaves it empty.
func (s *Spread) drainInto(q *quantiles) {
	total := 0
	last := 0
	left := s.chances[0] // of that total's chance, for the next slice
	for i, width := range &widths {
		sum := 0.0
		for needed := width; ; left = s.chances[total%numTotals] {
			if left >= needed || total+1 >= s.end {
				sum += needed * float64(total)
				left -= needed
				break
			}
			sum += left * float64(total)
			needed -= left
			total++
		}
		q[i] = uint8(min(int(sum/width+0.5)-last, maxRise))
		last += int(q[i])
	}
	clear(s.chances[:s.end])
	s.end = 0
}
