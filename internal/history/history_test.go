package history

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// withMatches gives a profile that has that many copies of a match.
func withMatches(t testing.TB, copies int) *store.Profile {
	t.Helper()
	p, err := store.Home(t.TempDir()).Profile("Ada")
	if err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile("../../protocol/testdata/vectors/two-players.jsonl")
	for i := 0; i < copies && err == nil; i++ {
		err = disk.Create(p.SavedAs(chain.Hash{byte(i >> 8), byte(i)}).Path, file)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func load(t testing.TB, p *store.Profile) (entries []Entry, audited int) {
	t.Helper()
	entries, err := Load(p, func(done, _ int) { audited = done })
	if err != nil {
		t.Fatal(err)
	}
	return entries, audited
}

func TestOnlyNewAndChangedFilesAreAudited(t *testing.T) {
	p := withMatches(t, 3)
	first, audited := load(t, p)
	again, reaudited := load(t, p)
	if audited != 3 || reaudited != 0 || again[0].Describe() != first[0].Describe() || again[0].Players[1] != first[0].Players[1] {
		t.Fatalf("audited %d and then %d: %+v", audited, reaudited, again[0])
	}
	file, _ := first[1].Read()
	if err := disk.Replace(first[1].Path, file[:len(file)/2]); err != nil {
		t.Fatal(err)
	}
	entries, audited := load(t, p)
	if audited != 1 || !slices.ContainsFunc(entries, func(e Entry) bool { return e.Status == protocol.Unfinished }) {
		t.Errorf("audited %d after a change", audited)
	}
}

func TestRecords(t *testing.T) {
	match := func(status protocol.Status, mine, theirs int, rival byte) Entry {
		var result *story.OutcomeJSON
		if status == protocol.Finished {
			result = &story.OutcomeJSON{Kind: protocol.BySeal, Winners: []int{0}}
		}
		return Entry{Summary: Summary{Status: status, Result: result, Game: "yahtzee", Players: []Player{
			{Total: mine, Complete: true, Won: mine >= theirs, Faces: [6]int{1, 1, 1, 1, 1, 1}},
			{Name: "Bob", Key: chain.Key{rival}, Total: theirs, Complete: true},
		}}}
	}
	s := Tally([]Entry{
		match(protocol.Finished, 200, 100, 1), match(protocol.Finished, 150, 150, 1), match(protocol.Finished, 100, 300, 2),
		match(protocol.Damaged, 999, 0, 1), match(protocol.Unfinished, 500, 0, 1),
	}, nil, identity.Circle{})
	if s.Finished != 3 || s.Won != 2 || s.Bests[0].Total != 200 || s.Bests[0].Mean != 150 || s.Faces[0] != 4 {
		t.Errorf("%+v", s)
	}
	if r := s.Rivals; len(r) != 2 || r[0].Won != 1 || r[0].Tied != 1 || r[1].Lost != 1 {
		t.Errorf("two keys under one name: %+v", r)
	}
	for x, want := range map[float64]float64{1.145: 0.95, 11.070: 0.05, 20.515: 0.001} {
		if got := chanceOfExceeding(x); math.Abs(got/want-1) > 0.001 {
			t.Errorf("chi-squared %v has chance %v, want %v", x, got, want)
		}
	}
}

func TestRecordsFollowTheOutcome(t *testing.T) {
	for file, want := range map[string][2]string{
		"two-sealed":          {"won 1/1 best 390, 1:0", "lost 0/1 best 380, 0:1"},
		"two-1-alone":         {"forfeited 0/1 best 0, 0:1", "won 1/1 best 0, 1:0"},
		"two-last-turn-alone": {"won 1/1 best 390, 1:0", "lost 0/1 best 0, 0:1"},
		"two-0-false-seal":    {"disqualified 0/1 best 0, 0:1", "won 1/1 best 380, 1:0"},
		"two-1-false-seed":    {"won 1/1 best 0, 1:0", "disqualified 0/1 best 0, 0:1"},
		"three-2-false-seed":  {"no winner 0/0 best 0, 1:0", "no winner 0/0 best 0, 1:0"},
	} {
		summary := summarize(audit.File("../../protocol/testdata/endings/"+file+".jsonl", nil))
		for seat := range want {
			e := Entry{Summary: summary, Seat: seat}
			s := Tally([]Entry{e}, nil, identity.Circle{})
			best, rival := append(s.Bests, Best{})[0], s.Rivals[0]
			if got := fmt.Sprintf("%s %d/%d best %d, %d:%d", e.Outcome(), s.Won, s.Finished, best.Total, rival.Won, rival.Lost); got != want[seat] {
				t.Errorf("%s for seat %d: %s", file, seat, got)
			}
		}
	}
}

func BenchmarkThousandMatchesOnceSeen(b *testing.B) {
	p := withMatches(b, 1000)
	load(b, p)
	for b.Loop() {
		entries, _ := load(b, p)
		Tally(entries, nil, identity.Circle{})
	}
}

func TestATrendMustStandOutFromTheNoise(t *testing.T) {
	for want, losses := range map[string][]float64{
		"You are improving: 10.0 a match in the last 3, and 30.0": {99, 28, 30, 32, 8, 10, 12},
		"You are slipping": {8, 10, 12, 28, 30, 32},
		"No clear change":  {5, 40, 20, 30, 2, 18},
		"After 6 matches":  {50, 40, 30, 20, 10},
	} {
		var trend Trend
		for _, loss := range losses {
			trend = append(trend, Skill{Skill: -loss})
		}
		if got := trend.verdict(); !strings.HasPrefix(got, want) {
			t.Errorf("%v: %s", losses, got)
		}
	}
}

func TestMatchesThatWaitForNothingAreNotReadAgainUntilOneIsReopened(t *testing.T) {
	p := withMatches(t, 3)
	if waiting := Waiting(p); len(waiting) != 0 || len(p.Unsettled()) != 1 {
		t.Fatalf("%d wait, and %d are unsettled", len(waiting), len(p.Unsettled()))
	}
	all, _ := load(t, p)
	old := all[slices.IndexFunc(all, func(e Entry) bool { return e.Path != p.Unsettled()[0].Path })]
	if err := old.SaveRecord(table.Record{}); err != nil || len(p.Unfinished()) != 2 {
		t.Errorf("%d are unfinished (%v)", len(p.Unfinished()), err)
	}
}

func TestAFetchedMatchNeverTakesThePlaceOfOurOwn(t *testing.T) {
	p := withMatches(t, 0)
	sealed := audit.File("../../protocol/testdata/vectors/two-players.jsonl", nil).Match
	missed := audit.File("../../protocol/testdata/vectors/kniffel-two-players.jsonl", nil).Match
	own := p.SavedAs(sealed.Opening.ID())
	created := own.Create(sealed.Opening)
	_, first := p.KeepResult(sealed)
	_, second := p.KeepResult(missed)
	content, err := own.Read()
	if err := errors.Join(created, first, second, err); err != nil || !bytes.Equal(content, sealed.Until(0).Format()) {
		t.Fatalf("our own file has %d bytes (%v)", len(content), err)
	}
	latest, _, _ := Find(p, "")
	results := Results(p, group.Group{Matches: []chain.Hash{sealed.Opening.ID(), missed.Opening.ID()}})
	if outcome := Look(p, p.SavedAs(missed.Opening.ID())).Outcome(); len(results) != 2 || latest.Path != own.Path || outcome != "missed" {
		t.Errorf("%d results, the latest match is %s, and the other was %s", len(results), latest.Path, outcome)
	}
}
