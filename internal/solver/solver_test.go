package solver

import (
	"flag"
	"io"
	"maps"
	"slices"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

var sets = map[string]*rules.Set{"yahtzee": rules.ForcedJoker.Set(), "yatzy": rules.Yatzy, "kniffel": rules.Kniffel, "yacht": rules.Yacht}

func solved(t testing.TB, set *rules.Set, k kernels) *Table {
	table, err := solveWith(t.Context(), set, k, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestTheKernelsGiveTheSameTable(t *testing.T) {
	for name, set := range sets {
		if !*full && set != rules.Yacht {
			continue
		}
		if !slices.Equal(solved(t, set, bestKernels()).values, solved(t, set, portable).values) {
			t.Errorf("%s: the tables differ", name)
		}
	}
}

func BenchmarkColdSolve(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		for kind, k := range map[string]kernels{"best": bestKernels(), "portable": portable} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					scoresheets.Clear()
					solved(b, sets[name], k)
				}
			})
		}
	}
}

func BenchmarkWriteOdds(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		b.Run(name, func(b *testing.B) {
			table := solved(b, sets[name], bestKernels())
			b.ReportAllocs()
			for b.Loop() {
				if err := table.WriteOdds(b.Context(), io.Discard, func(int) {}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(newOdds(table).count*numQuantiles)/1e6, "file-MB")
		})
	}
}

var full = flag.Bool("full", false, "compare the kernels on every rule set, as CI does")
