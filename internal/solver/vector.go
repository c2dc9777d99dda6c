package solver

import (
	"math/bits"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

// The solver's inner loops. They work on several states at once, which spreads
// the cost of following the lattice's links, and are written out because the
// compiler unrolls no loop.

const (
	lanes = 8 // as many as keep the lattice in the first-level cache
	// slots is a power of two above the number of hands and of outcomes, so that
	// a mask can stand in for a bounds check.
	slots = 512
)

type (
	vector  = [lanes]uint64
	vectors = [slots]vector
)

// link says that one vector is to be raised to another.
type link struct{ to, from uint16 }

// raise follows links in order. One flat loop has no branch to mispredict.
func raise(to, from *vectors, links []link) {
	for _, l := range links {
		t, f := &to[l.to%slots], &from[l.from%slots]
		t[0] = max(t[0], f[0])
		t[1] = max(t[1], f[1])
		t[2] = max(t[2], f[2])
		t[3] = max(t[3], f[3])
		t[4] = max(t[4], f[4])
		t[5] = max(t[5], f[5])
		t[6] = max(t[6], f[6])
		t[7] = max(t[7], f[7])
	}
}

// averageKeeps gives each keep the mean over all throws of the other dice.
func (w *worker) averageKeeps() {
	// Dividing by multiplication is exact for sums of this size.
	mean := func(sum uint64) uint64 { high, _ := bits.Mul64(sum, 1<<64/rules.NumFaces+1); return high }
	for h := numKeeps - 1; h >= 0; h-- {
		up, out := &above[h], &w.hands[h]
		a, b, c := &w.hands[up[0]%slots], &w.hands[up[1]%slots], &w.hands[up[2]%slots]
		d, e, f := &w.hands[up[3]%slots], &w.hands[up[4]%slots], &w.hands[up[5]%slots]
		out[0] = mean(a[0] + b[0] + c[0] + d[0] + e[0] + f[0])
		out[1] = mean(a[1] + b[1] + c[1] + d[1] + e[1] + f[1])
		out[2] = mean(a[2] + b[2] + c[2] + d[2] + e[2] + f[2])
		out[3] = mean(a[3] + b[3] + c[3] + d[3] + e[3] + f[3])
		out[4] = mean(a[4] + b[4] + c[4] + d[4] + e[4] + f[4])
		out[5] = mean(a[5] + b[5] + c[5] + d[5] + e[5] + f[5])
		out[6] = mean(a[6] + b[6] + c[6] + d[6] + e[6] + f[6])
		out[7] = mean(a[7] + b[7] + c[7] + d[7] + e[7] + f[7])
	}
}

// averageRolls gives the mean over a turn's first throw.
func (w *worker) averageRolls() (mean vector) {
	const throws = 7776
	for roll := numKeeps; roll < numHands; roll++ {
		v, n := &w.hands[roll], ways[roll]
		mean[0], mean[1], mean[2], mean[3] = mean[0]+n*v[0], mean[1]+n*v[1], mean[2]+n*v[2], mean[3]+n*v[3]
		mean[4], mean[5], mean[6], mean[7] = mean[4]+n*v[4], mean[5]+n*v[5], mean[6]+n*v[6], mean[7]+n*v[7]
	}
	for lane := range mean {
		mean[lane] /= throws
	}
	return mean
}
