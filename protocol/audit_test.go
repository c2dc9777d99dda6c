package protocol

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

func vector(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "vectors", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func auditFile(file []byte) Verdict {
	lines, _ := chain.Split(file)
	return Audit(lines)
}

func TestVectors(t *testing.T) {
	var expected map[string]struct {
		Status                   Status
		Match                    *chain.Hash
		Totals, Winners, Dropped []int
		Problem                  struct{ Seat, Step *int }
	}
	if err := json.Unmarshal(vector(t, "expected.json"), &expected, json.MatchCaseInsensitiveNames(true)); err != nil {
		t.Fatal(err)
	}
	if files, _ := filepath.Glob("testdata/vectors/*.jsonl"); len(files) != len(expected) {
		t.Fatalf("%d files but %d verdicts", len(files), len(expected))
	}
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			got := auditFile(vector(t, name))
			if got.Status != want.Status {
				t.Fatalf("status %s (%+v), want %s", got.Status, got.Problem, want.Status)
			}
			if want.Match != nil && got.Opening.ID() != *want.Match {
				t.Errorf("match %v", got.Opening.ID())
			}
			if s := got.State; want.Totals != nil && (!slices.Equal(s.Totals(), want.Totals) ||
				!slices.Equal(s.Winners().List(), want.Winners) || !slices.Equal(s.Dropped().List(), want.Dropped)) {
				t.Errorf("totals %v, winners %v, dropped %v", s.Totals(), s.Winners().List(), s.Dropped().List())
			}
			if p := want.Problem; p.Step != nil && *p.Step != got.Problem.Step || p.Seat != nil && *p.Seat != got.Problem.Seat {
				t.Errorf("problem %+v", got.Problem)
			}
			if got.Status == Finished && !bytes.Equal(got.Format(), vector(t, name)) {
				t.Error("written again, the file differs")
			}
		})
	}
}

func TestSpoiledFilesAreDamagedAndBlameNobody(t *testing.T) {
	file := vector(t, "straight-with-a-pair.jsonl")
	for i := 0; i < len(file)-1; i += stride() {
		spoiled := bytes.Clone(file)
		spoiled[i] ^= 1
		v := auditFile(spoiled)
		if v.Status != Damaged && v.Status != Unsupported || v.Problem.Seat != NoSeat {
			t.Fatalf("byte %d changed: %s, %+v", i, v.Status, v.Problem)
		}
	}
	if v := auditFile(slices.Concat(file, vector(t, "two-players.jsonl"))); v.Status != Damaged {
		t.Errorf("two matches in one file: %s", v.Status)
	}
}

func FuzzFile(f *testing.F) {
	for _, name := range []string{"joker-in-full-house.jsonl", "echoed-commitment.jsonl", "newer-version.jsonl"} {
		f.Add(vector(f, name))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		v := auditFile(file)
		if sound := v.Status == Finished || v.Status == Unfinished; sound != (v.Problem == nil) {
			t.Fatalf("%s with problem %+v", v.Status, v.Problem)
		}
		if v.Opening == nil {
			return
		}
		if again := auditFile(v.Format()); again.Problem != nil || again.State.Head != v.State.Head {
			t.Fatalf("the sound part is not sound: %+v", again.Problem)
		}
	})
}
