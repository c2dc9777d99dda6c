package solver

import (
	"math"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

// The solver's inner loops work on several states at once, which spreads the cost of
// following the lattice's links.

const (
	lanes = 8 // as many as keep the lattice in the first-level cache
	// slots is a power of two above the number of hands and of outcomes, so that
	// a mask can stand in for a bounds check.
	slots       = 512
	vectorBytes = 8 * lanes
)

// number is the bits of a float64 that is not negative. Those are in the same order as
// their numbers, and Go finds the higher of two integers much faster.
type number uint64

func numberOf(f float64) number { return number(math.Float64bits(f)) }
func (n number) float() float64 { return math.Float64frombits(uint64(n)) }

type (
	vector  = [lanes]number
	vectors = [slots]vector
)

// links say that some vectors are each to be raised to the highest of so many others.
type links struct {
	sources int
	slots   []slot // each vector, and then its sources
}

// slot is where a vector begins, in bytes. That spares the kernels a shift for each.
type slot uint16

func slotOf(index uint16) slot { return slot(index * vectorBytes) }
func (s slot) index() uint16   { return uint16(s) / vectorBytes % slots }

// kernels are the loops in which a solve spends its time. Every kind gives the same bits.
type kernels struct {
	// raise follows links.
	raise func(to, from *vectors, links []slot, sources int)
	// average gives each keep, from the last to the first, the mean of the six hands above it.
	average func(hands *vectors, above [][6]slot, sixth float64)
	// expect sums the rolls, each times its chance.
	expect func(mean *[lanes]float64, rolls []vector, chances []float64)
}

var portable = kernels{raiseVectors, averageVectors, expectVectors}

const sixth = 1.0 / rules.NumFaces

// These are written out because the compiler unrolls no loop.

// raiseVectors takes two sources at a time, since amd64 has too few registers to hold a vector.
func raiseVectors(to, from *vectors, links []slot, sources int) {
	for i := 0; i+sources < len(links); i += 1 + sources {
		t := &to[links[i].index()]
		last := i + sources
		for j := i + 1; j < last; j += 2 {
			a := &from[links[j].index()]
			b := &from[links[j+1].index()]
			t[0] = max(t[0], a[0], b[0])
			t[1] = max(t[1], a[1], b[1])
			t[2] = max(t[2], a[2], b[2])
			t[3] = max(t[3], a[3], b[3])
			t[4] = max(t[4], a[4], b[4])
			t[5] = max(t[5], a[5], b[5])
			t[6] = max(t[6], a[6], b[6])
			t[7] = max(t[7], a[7], b[7])
		}
		if sources%2 == 1 {
			a := &from[links[last].index()]
			t[0] = max(t[0], a[0])
			t[1] = max(t[1], a[1])
			t[2] = max(t[2], a[2])
			t[3] = max(t[3], a[3])
			t[4] = max(t[4], a[4])
			t[5] = max(t[5], a[5])
			t[6] = max(t[6], a[6])
			t[7] = max(t[7], a[7])
		}
	}
}

func averageVectors(hands *vectors, above [][6]slot, sixth float64) {
	for h := len(above) - 1; h >= 0; h-- {
		up := &above[h]
		out := &hands[h%slots]
		a := &hands[up[0].index()]
		b := &hands[up[1].index()]
		c := &hands[up[2].index()]
		d := &hands[up[3].index()]
		e := &hands[up[4].index()]
		f := &hands[up[5].index()]
		mean := func(lane int) number {
			return numberOf((a[lane].float() + b[lane].float() + c[lane].float() +
				d[lane].float() + e[lane].float() + f[lane].float()) * sixth)
		}
		out[0] = mean(0)
		out[1] = mean(1)
		out[2] = mean(2)
		out[3] = mean(3)
		out[4] = mean(4)
		out[5] = mean(5)
		out[6] = mean(6)
		out[7] = mean(7)
	}
}

func expectVectors(mean *[lanes]float64, rolls []vector, chances []float64) {
	var m0, m1, m2, m3, m4, m5, m6, m7 float64
	for i, chance := range chances {
		// The conversion forbids fusing the product with the sum, which would round otherwise.
		part := func(lane int) float64 { return float64(chance * rolls[i][lane].float()) }
		m0 += part(0)
		m1 += part(1)
		m2 += part(2)
		m3 += part(3)
		m4 += part(4)
		m5 += part(5)
		m6 += part(6)
		m7 += part(7)
	}
	*mean = [lanes]float64{m0, m1, m2, m3, m4, m5, m6, m7}
}
