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
	slots = 512
)

type (
	vector  = [lanes]float64 // none of which is negative
	vectors = [slots]vector
)

// link says that one vector is to be raised to another.
type link struct{ to, from uint16 }

// kernels are the two loops in which a solve spends its time. Every kind gives the same bits.
type kernels struct {
	// raise follows links in order.
	raise func(to, from *vectors, links []link)
	// average gives each keep, from the last to the first, the mean of the six hands above it.
	average func(hands *vectors)
}

var portable = kernels{raiseVectors, averageVectors}

func bestKernels() kernels { return portable }

const sixth = 1.0 / rules.NumFaces

// higher needs no branch, since numbers that are not negative are ordered as their bits are.
func higher(a, b float64) float64 {
	return math.Float64frombits(max(math.Float64bits(a), math.Float64bits(b)))
}

// These are written out because the compiler unrolls no loop.

func raiseVector(t, f *vector) {
	t[0], t[1], t[2], t[3] = higher(t[0], f[0]), higher(t[1], f[1]), higher(t[2], f[2]), higher(t[3], f[3])
	t[4], t[5], t[6], t[7] = higher(t[4], f[4]), higher(t[5], f[5]), higher(t[6], f[6]), higher(t[7], f[7])
}

func raiseVectors(to, from *vectors, links []link) {
	for _, l := range links {
		raiseVector(&to[l.to%slots], &from[l.from%slots])
	}
}

func averageVectors(hands *vectors) {
	for h := numKeeps - 1; h >= 0; h-- {
		up, out := &above[h], &hands[h]
		a, b, c := &hands[up[0]%slots], &hands[up[1]%slots], &hands[up[2]%slots]
		d, e, f := &hands[up[3]%slots], &hands[up[4]%slots], &hands[up[5]%slots]
		out[0] = (a[0] + b[0] + c[0] + d[0] + e[0] + f[0]) * sixth
		out[1] = (a[1] + b[1] + c[1] + d[1] + e[1] + f[1]) * sixth
		out[2] = (a[2] + b[2] + c[2] + d[2] + e[2] + f[2]) * sixth
		out[3] = (a[3] + b[3] + c[3] + d[3] + e[3] + f[3]) * sixth
		out[4] = (a[4] + b[4] + c[4] + d[4] + e[4] + f[4]) * sixth
		out[5] = (a[5] + b[5] + c[5] + d[5] + e[5] + f[5]) * sixth
		out[6] = (a[6] + b[6] + c[6] + d[6] + e[6] + f[6]) * sixth
		out[7] = (a[7] + b[7] + c[7] + d[7] + e[7] + f[7]) * sixth
	}
}
