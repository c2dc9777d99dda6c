package main

import (
	"bytes"
	"crypto/ed25519"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

var forgeries = flag.Int("forgeries", 200, "how many seeded files both verifiers are given")

// harness is the verifier's modules in a browser, beside testdata/harness.js.
type harness struct {
	tab
	cases *atomic.Pointer[[]byte]
}

func (l lab) harness() harness {
	cases, routes := new(atomic.Pointer[[]byte]), http.NewServeMux()
	routes.Handle("/verifier/", http.FileServer(http.Dir("../../web")))
	routes.Handle("/harness.js", http.FileServer(http.Dir("testdata")))
	routes.HandleFunc("/cases", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(*cases.Load()) })
	routes.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><script type="module">import * as all from '/harness.js'; window.harness = all; document.title = 'ready'</script>`)
	})
	server := httptest.NewServer(routes)
	l.t.Cleanup(server.Close)
	p := l.tab(server.URL)
	p.until("document.title === 'ready'") // WebKit's driver does not always wait for modules
	return harness{p, cases}
}

func ask[Answer, Case any](h harness, call string, cases []Case) Answer {
	h.t.Helper()
	data, err := json.Marshal(cases)
	if err != nil {
		h.t.Fatal(err)
	}
	h.cases.Store(&data)
	return evaluate[Answer](h.tab, "window.harness."+call)
}

// finding is all that the two verifiers must agree on.
type finding struct {
	Status     string `json:"status"`
	Head       string `json:"head"`
	Totals     []int  `json:"totals"`
	Cheat      int    `json:"cheat"`
	Step       int    `json:"step"`
	WaitingFor []int  `json:"owing"`
	Kind       string `json:"kind"`
	Winners    []int  `json:"winners"`
	Cheats     []int  `json:"cheats"`
	DecidedAt  string `json:"decidedAt"`
	AloneFrom  int    `json:"aloneFrom"`
}

func findingOf(r audit.Report) finding {
	f := finding{Status: string(r.Status), Cheat: protocol.NoSeat, WaitingFor: r.WaitingFor.List()}
	if s := r.State; s != nil {
		f.Head, f.Totals = s.Head.String(), s.Totals()
	}
	if p := r.Problem; p != nil {
		f.Cheat, f.Step = p.Seat, p.Step
	}
	if o := r.Outcome; o != nil {
		f.Kind, f.Winners, f.Cheats, f.DecidedAt, f.AloneFrom = string(o.Kind), o.Winners.List(), o.Cheats.List(), o.Match.State.Head.String(), o.AloneFrom
	}
	return f
}

// agree gives each set of files to the browser, while the program's own findings are made.
func (h harness) agree(name string, cases [][][]byte, find func(i int) finding) (want []finding) {
	h.t.Helper()
	done := make(chan struct{})
	go func() {
		defer close(done)
		for i := range cases {
			want = append(want, find(i))
		}
	}()
	got := ask[[]finding](h, "verdicts()", cases)
	<-done
	for i, files := range cases {
		if fmt.Sprint(got[i]) != fmt.Sprint(want[i]) {
			h.t.Fatalf("%s, case %d:\nthe page    %+v\nthe program %+v\n%q", name, i, got[i], want[i], files)
		}
	}
	return want
}

func TestBothVerifiersAgree(t *testing.T) {
	needBrowser(t)
	isolated(t, func(l lab) {
		h := l.harness()
		h.agreeOnVectors()
		h.agreeOnScores()
		h.agreeOnRecords()
		h.agreeOnOddSignatures()
		h.agreeOnForgeries()
	})
}

func (h harness) agreeOnVectors() {
	var endings map[string]struct {
		Files []string `json:"files"`
	}
	dir := filepath.Dir(vectors(h.t))
	if err := json.Unmarshal(mustRead(h.t, dir+"/endings/expected.json"), &endings); err != nil {
		h.t.Fatal(err)
	}
	alone, _ := filepath.Glob(dir + "/*/*") // the pattern is sound
	sets := slices.Collect(slices.Chunk(alone, 1))
	for _, ending := range endings {
		for i, name := range ending.Files {
			ending.Files[i] = filepath.Join(dir, "endings", name)
		}
		sets = append(sets, ending.Files)
	}
	cases := make([][][]byte, len(sets))
	for i, paths := range sets {
		for _, path := range paths {
			cases[i] = append(cases[i], mustRead(h.t, path))
		}
	}
	h.agree("vectors", cases, func(i int) finding { return findingOf(audit.Merge(sets[i], nil)) })
}

func mustRead(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func (h harness) agreeOnOddSignatures() {
	f := seededForger(h.t, 1)
	f.open(protocol.Plinko{Rows: 8}, 2)
	file := f.playOn(protocol.Match{Opening: f.opening}, 0, 0).Format()
	last := bytes.LastIndex(file, []byte("{"))
	cases := make([][][]byte, 30)
	for i := range cases {
		cases[i] = [][]byte{slices.Concat(file[:last], f.oddlySigned(file[last:]))}
	}
	h.agree("odd signatures", cases, func(i int) finding { return findingOf(audit.File("-", bytes.NewReader(cases[i][0]))) })
}

func (h harness) agreeOnForgeries() {
	const perMatch = 25
	seen := map[string]int{}
	for seed := range uint64(*forgeries / perMatch) {
		f, cases := newForger(h.t, seed), make([][][]byte, perMatch)
		for i := range cases {
			cases[i] = [][]byte{f.file()}
		}
		for _, found := range h.agree(fmt.Sprint("seed ", seed), cases, func(i int) finding { return findingOf(audit.File("-", bytes.NewReader(cases[i][0]))) }) {
			seen[strings.TrimSpace(found.Status+" "+found.Kind)]++
		}
	}
	h.t.Log(seen)
	for _, verdict := range []string{
		"finished sealed", "finished forfeit", "unfinished", "cheated sealed", "cheated disqualified",
		"disputed", "disputed sealed", "damaged", "damaged sealed", "unsupported", "unreadable",
	} {
		if seen[verdict] == 0 {
			h.t.Errorf("no file was %s", verdict)
		}
	}
}

// agreeOnScores covers what random play seldom meets: every roll, jokers, and every payout.
func (h harness) agreeOnScores() {
	type score struct {
		Points int `json:"points"`
		Total  int `json:"total"`
	}
	type position struct {
		Game   string           `json:"game"`
		Card   map[string]int   `json:"card"`
		Dice   rules.Dice       `json:"dice"`
		Scores map[string]score `json:"scores"`
	}
	var positions []position
	random := rand.New(rand.NewPCG(1, 1))
	for _, game := range []protocol.Yahtzee{{}, {Joker: rules.FreeJoker}, {Joker: rules.NoJoker}, {Kin: rules.Yatzy}, {Kin: rules.Kniffel}, {Kin: rules.Yacht}} {
		named, _ := games.DiceOf(game)
		set := game.Set()
		add := func(card rules.Card, dice rules.Dice) {
			p := position{named.ID, map[string]int{}, dice, map[string]score{}}
			for _, box := range set.Boxes() {
				if after, err := set.Score(card, dice, box); err == nil {
					p.Scores[set.BoxName(box)] = score{after.Points(box), after.Total()}
				} else if !card.IsOpen(box) {
					p.Card[set.BoxName(box)] = card.Points(box)
				}
			}
			positions = append(positions, p)
		}
		for n := range 6 * 6 * 6 * 6 * 6 {
			if dice := (rules.Dice{n%6 + 1, n/6%6 + 1, n/36%6 + 1, n/216%6 + 1, n/1296 + 1}); slices.IsSorted(dice[:]) {
				add(rules.Card{}, dice)
			}
		}
		for range 300 {
			var card rules.Card
			face, share := 1+random.IntN(6), random.Float64()
			for i, box := range set.Boxes() {
				if f := min(i+1, 6); random.Float64() < share {
					dice := rules.Dice{f, f, f, f, max(f-random.IntN(2), 1)}
					if box != rules.Yahtzee && dice.IsYahtzee() {
						dice[0] = f%6 + 1 // no joker, whose bonus the card would have to tell
					}
					card, _ = set.Score(card, dice, box) // the box is open
				}
			}
			add(card, rules.Dice{face, face, face, face, face})
		}
	}
	if wrong := ask[[]string](h, "wrongScores()", positions); len(wrong) > 0 {
		h.t.Errorf("%d positions are scored otherwise, such as %s", len(wrong), wrong[0])
	}

	for rows := 8; rows <= 16; rows++ {
		for bucket, points := range ask[[]int, int](h, fmt.Sprintf("buckets(%d)", rows), nil) {
			if want := rules.PlinkoPoints(rows, bucket); points != want {
				h.t.Errorf("bucket %d of %d rows pays %d, not %d", bucket, rows, points, want)
			}
		}
	}
	for mines := 1; mines < fair.Tiles; mines++ {
		for picks, points := range ask[[]int, int](h, fmt.Sprintf("cashOut && Array.from({length: 26 - %d}, (_, picks) => window.harness.cashOut(%[1]d, picks))", mines), nil) {
			if want := rules.MinesPoints(mines, picks); points != want {
				h.t.Errorf("%d picks among %d mines pay %d, not %d", picks, mines, points, want)
			}
		}
	}
}

func (h harness) agreeOnRecords() {
	changes := [][2]string{
		{`^`, ``}, {`GFS/1.0`, `GFS/2.0`}, {`"profile":"[^"]*",`, ``}, {`single-player`, `crash`}, {`single-player`, `other`}, {`"single-player"`, `null`},
		{`"game":"\w+"`, `"game":"dice"`}, {`"game":"\w+"`, `"game":"constructor"`}, {`"game":"\w+",`, ``}, {`"profile":"[^"]*","game":"\w+"`, `"game":"crash"`},
		{`"params":\{[^}]*\}`, `"params":null`}, {`"params":\{[^}]*\}`, `"params":[]`}, {`"params":\{`, `"params":{"risk":1,`}, {`("rows|"mines)":(\d+)`, `$1":$2.0`}, {`("rows|"mines)":(\d+)`, `$1":${2}0`},
		{`"serverSeed":"\w+"`, `"serverSeed":""`}, {`"serverSeed":"5c`, `"serverSeed":"5C`}, {`"commitment":".`, `"commitment":"x`}, {`"clientSeed":"`, `"clientSeed":":`},
		{`"nonce":42`, `"nonce":4.2e1`}, {`"nonce":42`, `"nonce":"42"`}, {`"nonce":42`, `"nonce":43`}, {`"nonce":42`, `"nonce":42,"nonce":42`}, {`"cursor":`, `"cursor":1`},
		{`\[(\d+),`, `[$1.0,`}, {`\[(\d+),`, `[`}, {`\[(\d+),`, `[7$1,`}, {`"bucket":`, `"x":0,"bucket":`}, {`"bucket":`, `"bucket":1`}, {`"result":`, `"was":`},
		{`^\{`, `{"beacon":{"round":1},`}, {`^\{`, `{"beacon":"","signer":"","signature":"",`}, {`^\{`, `{"signer":"00",`},
		{`"spec":"[^"]*",`, ``}, {`"single-player"`, `7`}, {`"game":"\w+"`, `"game":""`}, {`"cursor":\d+,`, ``}, {`"clientSeed":"[^"]*"`, `"clientSeed":7`},
		{`\[(\d+),`, `["$1",`}, {`\[(\d+),(\d+)`, `["$1",7$2`}, {`"bucket":`, `"was":`}, {`("rows|"mines)":(\d+)`, `$1":"$2"`}, {`"nonce":42`, `"nonce":-1`},
	}
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	var cases [][][]byte
	for game, value := range map[string]int{"plinko": 16, "mines": 3} {
		record, err := fair.Play(game, value, fair.Seeds{Server: strings.Repeat("5c1f", 16), Client: "Zoë 😀", Nonce: 42})
		line, marshalErr := json.Marshal(record)
		body := jsontext.Value(line).Clone()
		if err != nil || marshalErr != nil || body.Canonicalize() != nil {
			h.t.Fatal(err, marshalErr)
		}
		signed := fmt.Appendf(nil, `{"signer":"%X","signature":"%v",%s`, key.Public(), chain.Sign(key, body), line[1:])
		for _, change := range changes {
			for _, line := range [][]byte{line, signed} {
				cases = append(cases, [][]byte{regexp.MustCompile(change[0]).ReplaceAll(line, []byte(change[1]))})
			}
		}
	}
	h.agree("records", cases, func(i int) finding {
		switch v := fair.Verify(cases[i][0]); {
		case v.Unreadable:
			return finding{Status: "unreadable"}
		case v.Unsupported:
			return finding{Status: "unsupported"}
		case v.Reasons != nil:
			return finding{Status: "failed"}
		}
		return finding{Status: "verified"}
	})
}
