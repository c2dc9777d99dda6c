package protocol

import (
	"maps"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Twins are entries that one seat signed for one way of one step. Any of them may be
// the one with which the others closed it, and only the next step's prev tells which.

// followTwins adds the branches on which twins closed a step in place of its first
// entries, if some entry goes on from there.
func (t *tree) followTwins(n *node, first Step, twins map[chain.Hash]chain.Signed) {
	tried := map[chain.Hash]bool{first.After.Head: true}
	sound := func(e chain.Signed) bool { _, twin := twins[e.ID()]; return twin || n.has(e.ID()) }
	together := writtenTogether(t.byPrev[n.state.Head], first.Entries, sound)
	for _, closers := range append(together, combinations(first.Entries, twins)...) {
		if head := chain.Head(closers); !tried[head] && len(t.byPrev[head]) > 0 {
			tried[head] = true
			t.addChild(n, n.state.close(closers))
		}
	}
}

func sameSlot(a, b chain.Signed) bool { return a.Seat == b.Seat && wayOf(a) == wayOf(b) }

// writtenTogether gives each run of lines that could take the place of closers. A
// finished file holds every step so, and no flood of twins beside it can hide that.
func writtenTogether(entries []located, closers []chain.Signed, sound func(chain.Signed) bool) (runs [][]chain.Signed) {
	var inOrder []chain.Signed
	for _, e := range slices.SortedFunc(slices.Values(entries), func(a, b located) int { return a.line - b.line }) {
		if sound(e.Signed) {
			inOrder = append(inOrder, e.Signed)
		}
	}
	for ; len(inOrder) >= len(closers); inOrder = inOrder[1:] {
		if run := slices.Clip(inOrder[:len(closers)]); slices.EqualFunc(run, closers, sameSlot) {
			runs = append(runs, run)
		}
	}
	return runs
}

// combinations gives the ways to put twins in the place of closers: all of them if
// one seat has twins, and otherwise a bounded number.
func combinations(closers []chain.Signed, twins map[chain.Hash]chain.Signed) (all [][]chain.Signed) {
	choices := make([][]chain.Signed, len(closers))
	count := 1
	ids := slices.SortedFunc(maps.Keys(twins), compareIDs)
	for i, closer := range closers {
		choices[i] = []chain.Signed{closer}
		for _, id := range ids {
			if sameSlot(twins[id], closer) {
				choices[i] = append(choices[i], twins[id])
			}
		}
		count = min(count*len(choices[i]), len(twins)+maxSpareCombinations)
	}
	for number := range count {
		picked := make([]chain.Signed, len(closers))
		for i, entries := range choices {
			picked[i] = entries[number%len(entries)]
			number /= len(entries)
		}
		all = append(all, picked)
	}
	return all
}
