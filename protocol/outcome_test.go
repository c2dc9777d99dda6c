package protocol

import (
	"bytes"
	"crypto/ed25519"
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

var update = flag.Bool("update", false, "rewrite the files of testdata/endings")

const endingsDir = "testdata/endings"

// playOn has seats drop all others from m, if there are any, and play to the end.
func playOn(t *testing.T, m Match, seats ...int) Match {
	t.Helper()
	var keys []ed25519.PrivateKey
	for _, seat := range seats {
		keys = append(keys, seatKey(seat))
	}
	r, err := Restore(m.Opening, m.Format(), keys...)
	if others := m.State.Signing() &^ SeatsOf(seats...); err == nil && others != 0 {
		err = r.Drop(others)
	}
	for err == nil && r.match.State.Phase != Sealed {
		err = r.Play(r.match.State.Step, Move{Type: chain.Ball})
	}
	if err != nil {
		t.Fatal(err)
	}
	return r.match
}

func plinkoFor(t *testing.T, seats int, meta map[string]string) Match {
	terms := openMatch(Plinko{Rows: 16}, seats, 1).Terms
	terms.Meta = meta
	opening, err := chain.Open(terms, seatKey(0))
	if err != nil {
		t.Fatal(err)
	}
	state, _ := newState(opening)
	return playOn(t, Match{Opening: opening, State: state}, state.Seated.List()...)
}

// forge gives m up to the seat's first entry from a step on, and that entry as edit leaves it.
func forge(m Match, from, seat int, edit func(*chain.Entry)) []byte {
	for _, step := range m.Steps[from-1:] {
		if i := slices.IndexFunc(step.Entries, func(e chain.Signed) bool { return e.Seat == seat }); i >= 0 {
			e := step.Entries[i].Entry
			edit(&e)
			others := slices.Delete(slices.Clone(step.Entries), i, i+1)
			return chain.Append(m.Until(step.Before.Step-1).Format(), append(others, m.Opening.Sign(e, seatKey(seat)))...)
		}
	}
	return nil
}

func endingFiles(t *testing.T) map[string][]byte {
	const round3, round3of3 = 10, 14 // closed steps, with two seats and with three
	two, three, withBot := plinkoFor(t, 2, nil), plinkoFor(t, 3, nil), plinkoFor(t, 3, map[string]string{"at.2": "1", "bot.2": "easy"})
	falseTotals := func(e *chain.Entry) { e.Totals = slices.Repeat([]int{999999}, len(e.Totals)) }
	falseSeed := func(e *chain.Entry) { e.Seed[0]++ }
	without2 := playOn(t, three.Until(round3of3), 0, 1)
	lastTurn := two.Until(len(two.Steps) - 3)
	lastBall := len(three.Steps) - 2
	last := three.Steps[lastBall-1].Before.Turn
	twin := auditFile(forge(three, lastBall, last, func(e *chain.Entry) { e.Next[0]++ })).Match
	files := map[string][]byte{
		"three-last-ball":           chain.Append(three.Until(lastBall).Format(), three.Steps[lastBall].Entries[0]),
		"three-another-last-ball":   chain.Append(twin.Format(), playOn(t, twin, 0, 1, 2).Steps[lastBall].Entries[1]),
		"three-1-alone":             playOn(t, three.Until(round3of3+2), 1).Format(),
		"three-without-2-0-votes":   playOn(t, without2.Until(round3of3+5), 0).Until(round3of3 + 6).Format(),
		"two-0-seals-alone":         playOn(t, two.Until(len(two.Steps)-1), 0).Format(),
		"two-sealed":                two.Format(),
		"two-in-round-3":            two.Until(round3 + 1).Format(),
		"two-in-round-4":            two.Until(round3 + 4).Format(),
		"two-0-alone":               playOn(t, two.Until(round3), 0).Format(),
		"two-1-alone":               playOn(t, two.Until(round3), 1).Format(),
		"two-1-alone-then-cheats":   forge(playOn(t, two.Until(round3), 1), round3+2, 1, falseSeed),
		"two-last-turn-alone":       playOn(t, lastTurn, lastTurn.State.Turn).Format(),
		"two-1-seals-alone":         playOn(t, two.Until(len(two.Steps)-1), 1).Format(),
		"two-0-false-seal":          forge(two, len(two.Steps), 0, falseTotals),
		"two-1-false-seed":          forge(two, round3, 1, falseSeed),
		"two-1-signs-twice":         forge(two, round3, 1, func(e *chain.Entry) { e.Next[0]++ }),
		"three-2-false-seal":        forge(three, len(three.Steps), 2, falseTotals),
		"three-2-false-seed":        forge(three, round3of3, 2, falseSeed),
		"three-without-2":           without2.Format(),
		"three-without-2-then-0":    playOn(t, without2.Until(round3of3+5), 1).Format(),
		"three-bot-of-1-false-seed": forge(withBot, round3of3, 2, falseSeed),
		"three-1-and-its-bot-go-on": playOn(t, withBot.Until(round3of3), 1, 2).Format(),
	}
	maps.Copy(files, witnessedEndings(t))
	return files
}

// witnessedEndings are of two players, and a witness in seat 2.
func witnessedEndings(t *testing.T) map[string][]byte {
	const round3, witness = 10, 2
	whole := func(o *chain.Opening) Match {
		state, _ := newState(o)
		return playOn(t, Match{Opening: o, State: state}, state.Signing().List()...)
	}
	m := whole(openWitnessed(Plinko{Rows: 16}, 3, 1))
	with := func(m Match, e chain.Entry) []byte {
		e.Step, e.Prev = m.State.Step, m.State.Head
		return chain.Append(m.Format(), m.Opening.Sign(e, seatKey(e.Seat)))
	}
	falseSeed := func(e *chain.Entry) { e.Seed[0]++ }
	forfeit := playOn(t, m.Until(round3), 0, witness)
	rolling := m.Until(round3 + 1)
	bystander := m.Steps[round3+2].Entries[0].Entry // has the share that the other player has ready
	bystander.Type = chain.Reveal
	return map[string][]byte{
		"witness-sealed":                     m.Format(),
		"witness-three-players":              whole(openWitnessed(Plinko{Rows: 16}, 4, 1)).Format(),
		"witness-owes-a-reveal":              rolling.Format(),
		"witness-dropped":                    playOn(t, m.Until(round3), 0, 1).Format(),
		"witness-and-0-go-on":                forfeit.Format(),
		"witness-and-0-go-on-then-it-cheats": forge(forfeit, round3+2, witness, falseSeed),
		"witness-false-seed":                 forge(m, round3+1, witness, falseSeed),
		"witness-seals":                      with(m.Until(len(m.Steps)-1), chain.Entry{Type: chain.Seal, Seat: witness, Totals: m.State.Totals()}),
		"witness-drops-all":                  with(rolling, chain.Entry{Type: chain.Drop, Seat: witness, Seats: []int{0, 1}}),
		"witness-and-a-bystander-reveals":    with(rolling, bystander),
		"witness-at-mines":                   chain.Format(openWitnessed(Mines{Count: 3}, 3, 1), nil),
	}
}

func TestTheEndingsAreMadeAsTheirNamesSay(t *testing.T) {
	for name, file := range endingFiles(t) {
		path := filepath.Join(endingsDir, name+".jsonl")
		if *update {
			if err := os.WriteFile(path, file, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if stored, err := os.ReadFile(path); !bytes.Equal(stored, file) {
			t.Errorf("%s differs (%v)", path, err)
		}
	}
}

func TestEndings(t *testing.T) {
	type outcome struct {
		Kind    OutcomeKind `json:"kind"`
		Winners []int       `json:"winners"`
	}
	var cases map[string]struct {
		Files     []string `json:"files"`
		Status    Status   `json:"status"`
		Cheat     *int     `json:"cheat"`
		AloneFrom int      `json:"aloneFrom"`
		Outcome   *outcome `json:"outcome"`
	}
	expected, err := os.ReadFile(filepath.Join(endingsDir, "expected.json"))
	if err != nil || json.Unmarshal(expected, &cases, json.RejectUnknownMembers(true)) != nil {
		t.Fatal("expected.json cannot be read", err)
	}
	files := endingFiles(t)
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		t.Run(name, func(t *testing.T) {
			want := cases[name]
			var lines []chain.Line
			for _, file := range want.Files {
				more, _ := chain.Split(files[file[:len(file)-len(".jsonl")]])
				lines = append(lines, more...)
			}
			for order := range uint64(4) {
				v := Audit(lines)
				if v.Status != want.Status || want.Cheat != nil && v.Problem.Seat != *want.Cheat {
					t.Fatalf("%s: %+v", v.Status, v.Problem)
				}
				if o := v.Outcome; (o == nil) != (want.Outcome == nil) {
					t.Fatalf("the outcome is %+v", o)
				} else if o != nil && (o.Kind != want.Outcome.Kind || !slices.Equal(o.Winners.List(), want.Outcome.Winners) || o.AloneFrom != want.AloneFrom) {
					t.Fatalf("%s, won by %v, alone from %d", o.Kind, o.Winners.List(), o.AloneFrom)
				}
				rand.New(rand.NewPCG(order, 0)).Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
			}
		})
	}
}

func TestNothingThatLosersAddAnnulsASealedEnding(t *testing.T) {
	sealed := plinkoFor(t, 3, nil)
	flood := func(seat int) (file []byte) {
		for i := range 2 * maxSpareCombinations {
			twin := sealed.Steps[1].Entries[seat].Entry
			twin.Next = chain.Hash{byte(i), byte(i >> 8)}
			file = chain.Append(file, sealed.Opening.Sign(twin, seatKey(seat)))
		}
		return file
	}
	backwards := bytes.SplitAfter(sealed.Format(), []byte("\n"))
	slices.Reverse(backwards)
	for name, file := range map[string][]byte{
		"a flood by two":                     slices.Concat(flood(0), flood(2), sealed.Format()),
		"a flood by one, in a shuffled file": slices.Concat(flood(2), bytes.Join(backwards, nil)),
		"junk":                               slices.Concat([]byte("junk\n"), sealed.Format()),
	} {
		if v := auditFile(file); v.Problem == nil || v.Outcome == nil || v.Outcome.Kind != BySeal || v.Outcome.Winners != sealed.State.Winners() {
			t.Errorf("%s: %s, with the outcome %+v", name, v.Status, v.Outcome)
		}
	}
}
