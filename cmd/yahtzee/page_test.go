package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
	"github.com/crypto-yahtzee/yahtzee/web"
)

func pageOf(t *testing.T, r audit.Report) []byte {
	t.Helper()
	page, err := web.MatchPage(t.Context(), r, coach.New(store.Home(os.Getenv(sharedHome)).Cache()))
	if err != nil {
		t.Fatal(err)
	}
	return page
}

// open shows a page as a file, and gives its verdict.
func (p tab) open(page []byte) string {
	p.t.Helper()
	p.load(page)
	return p.verdict()
}

func (p tab) load(page []byte) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), "page.html")
	if err := os.WriteFile(path, page, 0o600); err != nil {
		p.t.Fatal(err)
	}
	p.visit("file://" + path)
}

func (p tab) verdict() string { return p.until("document.documentElement.dataset.verdict") }

// give drops texts on the page as files, or pastes one.
func (p tab) give(event string, texts ...[]byte) string {
	p.t.Helper()
	var script strings.Builder
	script.WriteString("const data = new DataTransfer();")
	for _, text := range texts {
		if event == "paste" {
			fmt.Fprintf(&script, "data.setData('text', %+q);", text)
		} else {
			fmt.Fprintf(&script, "data.items.add(new File([Uint8Array.fromHex('%x')], 'copy'));", text)
		}
	}
	p.run(script.String() + `document.dispatchEvent(Object.assign(new Event('` + event + `'), {dataTransfer: data, clipboardData: data}))`)
	return p.verdict()
}

// expect checks a verdict and what is said with it, and that the page is fit for a player with a phone.
func (p tab) expect(got, want string, patterns ...string) {
	p.t.Helper()
	if got != want {
		p.t.Fatalf("%s, not %s:\n%s", got, want, p.text())
	}
	for _, pattern := range patterns {
		p.see(pattern)
	}
	if evaluate[bool](p, "document.documentElement.scrollWidth > Math.max(360, document.documentElement.clientWidth)") {
		p.t.Errorf("the page is too wide, with %v", patterns)
	}
	if word := jargon.FindString(p.text()); word != "" {
		p.t.Errorf("%q is said before any proof is opened:\n%s", word, p.text())
	}
}

var jargon = regexp.MustCompile(`(?i)\b(sound|sealed|steps?|nonce)[ .,]`)

func vectorFile(t *testing.T, name string) []byte {
	return mustRead(t, filepath.Join(vectors(t), name+".jsonl"))
}

func pageOfFile(t *testing.T, file []byte) []byte {
	return pageOf(t, audit.File("-", bytes.NewReader(file)))
}

func (p tab) openWithoutScript(page []byte) (verdict string) {
	p.load(bytes.Replace(page, []byte(`<script type="module">`), []byte(`<script type="text/plain">`), 1))
	return evaluate[string](p, "document.documentElement.dataset.verdict ?? 'none'")
}

func (p tab) openVerifier() []byte {
	verifier, err := web.VerifierPage()
	if err != nil {
		p.t.Fatal(err)
	}
	p.load(verifier)
	p.see("Check a file")
	return verifier
}

func TestAPageChecksItself(t *testing.T) {
	needBrowser(t)
	needPrograms(t, "openssl", "sha256sum")
	isolated(t, func(l lab) {
		l.timePages()
		p := l.tab("about:blank")
		p.answersOnItsFirstScreen()
		p.tellsOfEdits()
		p.savesNoVerdict()
		p.callsNoTruePageEdited()
		p.keepsNamesAsText()
		p.showsMines()
		p.takesOtherMatches()
		p.takesRecords()
	})
}

func (p tab) answersOnItsFirstScreen() {
	sound := audit.File(filepath.Join(vectors(p.t), "two-players.jsonl"), nil)
	page := pageOf(p.t, sound)
	p.expect(p.open(page), "finished", `Zoë <3 & co wins with 219`, `Skill decided it: `, `Could anyone have cheated\?\s+✓\s+No`,
		`Total\s+172\s+219`, `Worked out when this page was exported`, invite.KeyWords(sound.Match.Opening.Players[1].Key))
	if bottom := evaluate[float64](p, "document.querySelector('.verdict').getBoundingClientRect().bottom"); bottom > 640 {
		p.t.Errorf("the answers end %.0f pixels down", bottom)
	}
	if side := evaluate[float64](p, "Math.min(...[...document.querySelectorAll('.cards button')].flatMap((b) => [b.offsetWidth, b.offsetHeight]))"); side < 44 {
		p.t.Errorf("a score has a side of %.0f pixels", side)
	}
	p.tap(".cards tbody tr:nth-child(2) button")
	p.see(`Ada scored \d+ in Twos`)
	p.redoProofs(3)
	p.expect(p.open(bytes.ReplaceAll(page, []byte("\n"), []byte("\r\n"))), "finished")
	p.expect(p.openWithoutScript(page), "none", `Not checked`, `wins with 219`, `Skill decided it: `, `Total\s+172\s+219`)

	lastSealMissing := vectorFile(p.t, "two-players")
	lastSealMissing = lastSealMissing[:bytes.LastIndex(lastSealMissing, []byte("{"))]
	p.expect(p.open(pageOfFile(p.t, lastSealMissing)), "unfinished", `to sign the final totals`)
	p.expect(p.open(pageOfFile(p.t, vectorFile(p.t, "too-many-points"))), "cheated",
		`Zoë <3 & co signed a score that breaks the rules: the dice 5 3 2 1 2 are worth 13`, `in \d turns?`)
	p.expect(p.open(pageOfFile(p.t, []byte("hello"))), "unreadable", `not a chain file`)
}

func (p tab) tellsOfEdits() {
	page := pageOfFile(p.t, vectorFile(p.t, "two-players"))
	p.expect(p.open(bytes.Replace(page, []byte(`"points":50`), []byte(`"points":40`), 1)), "damaged", `its signature fails`)
	if text := p.text(); strings.Contains(text, "219") || strings.Contains(text, "Luck") {
		p.t.Errorf("what the sender claimed is still shown:\n%s", text)
	}
	p.expect(p.open(regexp.MustCompile(`(<pre id="chain">)[^<]*`).ReplaceAll(page, []byte("$1"))), "unreadable", `has lost its match`)
	if strings.Contains(p.text(), "wins") {
		p.t.Error("a page without its match still names a winner")
	}
	edited := bytes.Replace(page, []byte("wins with 219"), []byte("wins with 319"), 1)
	p.expect(p.open(edited), "finished", `This page was edited`, `wins with 219`)
	p.expect(p.give("drop", []byte("a wrong file")), "unreadable", `This page was edited`)
	p.openVerifier()
	p.expect(p.give("drop", page, edited), "finished", `copy was edited`, `wins with 219`)
	if p.expect(p.give("drop", page[:50_000]), "unfinished"); strings.Contains(p.text(), "was edited") {
		p.t.Error("a download that was cut short passes for an edit")
	}
}

func (p tab) savesNoVerdict() {
	p.open(pageOfFile(p.t, vectorFile(p.t, "two-players")))
	p.expect(p.give("drop", vectorFile(p.t, "../endings/two-sealed")), "finished", `This is another match`, `P0 wins`)
	saved := []byte(evaluate[string](p, "'<!doctype html>' + document.documentElement.outerHTML"))
	if p.expect(p.open(saved), "finished", `wins with 219`); strings.Contains(p.text(), "was edited") {
		p.t.Error("a page that the browser saved passes for an edit")
	}
	if p.openWithoutScript(saved); !strings.Contains(p.text(), "Not checked") || strings.Contains(p.text(), "✓") {
		p.t.Errorf("without its script, a saved page says:\n%s", p.text())
	}
}

func (p tab) callsNoTruePageEdited() {
	paths, _ := filepath.Glob(filepath.Dir(vectors(p.t)) + "/*/*.jsonl") // the pattern is sound
	for _, path := range paths {
		r := audit.File(path, nil)
		if p.expect(p.open(pageOf(p.t, r)), string(r.Status)); strings.Contains(p.text(), "was edited") {
			p.t.Errorf("%s:\n%s", path, p.text())
		}
	}
}

func (p tab) keepsNamesAsText() {
	for i, game := range []protocol.Game{protocol.Yahtzee{}, protocol.Plinko{Rows: 16}, protocol.Mines{Count: 3}} {
		f := seededForger(p.t, uint64(i))
		f.open(game, chain.MaxPlayers)
		hostile := pageOfFile(p.t, f.playOn(protocol.Match{Opening: f.opening}, 0, 40).Format())
		p.expect(p.openWithoutScript(hostile), "none", `</script><b>`, `&amp; "Dan"`)
		if bytes.Contains(hostile, []byte(`</script><b>`)) {
			p.t.Error("a name stands in the page as markup")
		}
		p.expect(p.open(hostile), "unfinished", `</script><b>`, `&amp; "Dan"`)
		p.redoProofs(1)
		if p.expect(p.give("drop", hostile), "unfinished"); strings.Contains(p.text(), "was edited") {
			p.t.Error("odd names pass for an edit")
		}
	}
}

func (p tab) showsMines() {
	unfinished, lie := minesWithALie(p.t)
	p.expect(p.open(pageOfFile(p.t, unfinished)), "unfinished", `It is waiting for`)
	p.until(`document.querySelector('.tiles[aria-label="Picked D2."] .safe')`)
	p.expect(p.open(pageOfFile(p.t, lie)), "cheated", `called D2 safe, and it hides a mine`)
	p.until(`document.querySelector('.tile.hit')?.textContent.startsWith('D2') && document.querySelectorAll('.tile.mine').length === 23`)
}

// minesWithALie gives a board on which the dealer has called the mine at D2 safe, and then the same with the dealer's secret.
func minesWithALie(t *testing.T) (unfinished, exposed []byte) {
	const d2 = 8
	f := seededForger(t, 1)
	f.open(protocol.Mines{Count: 24}, 2)
	r, err := protocol.Restore(f.opening, chain.Format(f.opening, nil), f.keys...)
	for _, move := range []protocol.Move{{Type: chain.Stake}, {Type: chain.Pick, Tile: d2}} {
		if err != nil || r.Play(r.Standing().State.Step, move) != nil {
			t.Fatal(move, err)
		}
	}
	m := r.Standing().Match
	last := len(m.Steps) - 1
	answer, reveal := m.Steps[last-1].Entries[0].Entry, m.Steps[last].Entries[0].Entry
	if !answer.Mine {
		t.Fatal("D2 is the one safe tile")
	}
	answer.Mine = false
	file, head := m.Until(last-1).Format(), answer.Prev
	for i, e := range []chain.Entry{answer, {Type: chain.Cash, Seat: 1 - answer.Seat}, reveal} {
		e.Step, e.Prev = answer.Step+i, head
		signed := f.opening.Sign(e, f.keys[e.Seat])
		unfinished, file, head = file, chain.Append(file, signed), chain.Head([]chain.Signed{signed})
	}
	return unfinished, file
}

func (p tab) takesOtherMatches() {
	vector := func(name string) []byte { return vectorFile(p.t, name) }
	verifier := p.openVerifier()
	p.expect(p.give("paste", vector("two-players")[:20_000]), "unfinished", `It is waiting for`, `cut off`)
	p.expect(p.give("paste", fmt.Appendf(nil, "Bob: %sSee you Friday!\n", vector("two-players"))), "finished", `wins with 219`, `they agree`)
	p.expect(p.give("paste", []byte("a slip of the hand")), "finished", `wins with 219`)
	p.expect(p.give("drop", verifier), "unreadable", `a page with no match in it`, `wins with 219`)
	p.expect(p.give("drop", mustRead(p.t, "testdata/home-v1/players/_2752b88686847fa5/matches/1239daa48b00.table")), "unreadable", `not a chain file`, `wins with 219`)
	p.expect(p.give("drop", vector("two-players"), vector("yacht-two-players")), "damaged", `different matches`)
	p.expect(p.give("drop", vector("solo-no-joker")), "finished", `played on one machine`)
	p.expect(p.give("drop", vector("../endings/three-bot-of-1-false-seed")), "cheated", `P2’s seat cheated`, `P1’s machine holds P2’s key`)

	p.expect(p.give("drop", vector("../endings/witness-three-players")), "finished", `Not unless the witness helped`, `P3’s witness`)
	p.expect(p.give("drop", vector("../endings/witness-false-seed")), "cheated", `P2’s witness cheated`, `No winner`)
	p.expect(p.give("drop", vector("../endings/two-1-alone")), "finished", `by forfeit`, `one machine made the last \d+ rolls by itself`)
	p.expect(p.give("drop", []byte("a wrong file")), "unreadable")
	p.expect(p.give("drop", vector("../endings/two-0-alone")), "disputed", `copies of one match, and they part`,
		`P0 signed to go on without P1`, `P1 signed to go on without P0`)
	p.expect(p.give("drop", vector("../endings/two-1-alone")), "disputed")
	p.expect(p.give("drop", vector("../endings/two-sealed")), "cheated", `still stands`, `on two branches`)
}

func (p tab) takesRecords() {
	p.openVerifier()
	for _, c := range savedRecords() {
		if got := p.give("paste", []byte(c.text)); got != c.status || !strings.Contains(p.text(), c.says) {
			p.t.Errorf("%s is %s:\n%s", c.text, got, p.text())
		}
	}
	p.run("document.querySelector('#pasted').value = ''")
	p.write("#pasted", trueRecord)
	p.tap("#check")
	p.expect(p.verdict(), "verified")
	p.expect(p.give("paste", []byte(falseRecord)), "failed")
	p.tap("#check")
	p.expect(p.verdict(), "failed", `result\[2\] is 23, but the seeds give 22`)
	p.write("#pasted", "x")
	p.until("!document.documentElement.dataset.verdict && /has changed/.test(document.body.innerText)")
}

// redoProofs goes back to the first turn, and runs the commands that the page gives for its rolls.
func (p tab) redoProofs(fewest int) {
	p.t.Helper()
	p.run(`const slider = document.querySelector('[type=range]');
		slider.value = 1;
		slider.dispatchEvent(new Event('input', {bubbles: true}))`)
	if !evaluate[bool](p, "[...document.querySelectorAll('.proof')].every((proof) => /^So the .*\\w\\.$/.test(proof.lastChild.textContent))") {
		p.t.Error("a proof does not end in its result")
	}
	proofs := evaluate[[]string](p, "[...document.querySelectorAll('.proof pre')].map((pre) => pre.textContent)")
	commands := regexp.MustCompile(`(?m)^\$ (.*)\n(\w{64})$`).FindAllStringSubmatch(strings.Join(proofs, "\n"), -1)
	if len(proofs) < fewest || len(commands) < 4*len(proofs) {
		p.t.Fatalf("the proofs are %q", proofs)
	}
	for _, command := range commands {
		if out, err := exec.Command("sh", "-c", command[1]).Output(); !bytes.Contains(out, []byte(command[2])) {
			p.t.Errorf("%s gives %s (%v), and the page says %s", command[1], out, err, command[2])
		}
	}
}

var timePages = flag.Int("pages", 0, "how often TestAPageChecksItself times a match of eight")

func (l lab) timePages() {
	for range *timePages {
		p, page := l.tab("about:blank"), pageOf(l.t, audit.File("-", bytes.NewReader(longestMatch(l.t, protocol.Yahtzee{}, chain.MaxPlayers))))
		l.t.Logf("a page of %d kB is %s: %s", len(page)/1000, p.open(page), evaluate[string](p, `(() => {
			const checked = Math.round(performance.now()), tasks = new PerformanceObserver(() => {});
			tasks.observe({type: 'longtask', buffered: true});
			return 'checked after ' + checked + ' ms; busy for at most ' + Math.max(50, ...tasks.takeRecords().map((task) => task.duration)) + ' ms' })()`))
	}
}

// longestMatch has three rolls in every turn.
func longestMatch(t *testing.T, game protocol.Yahtzee, seats int) []byte {
	f := seededForger(t, 1)
	f.open(game, seats)
	r, err := protocol.Restore(f.opening, chain.Format(f.opening, nil), f.keys...)
	if err != nil {
		t.Fatal(err)
	}
	for s := r.Standing().State; s.Phase == protocol.Playing; s = r.Standing().State {
		if r.Play(s.Step, protocol.Move{Type: chain.Roll}) != nil {
			_ = r.Play(s.Step, protocol.Move{Type: chain.Score, Box: pick(f, game.Set().Boxes()...)}) // a filled box is tried again
		}
	}
	return r.Standing().Format()
}

func TestAPageHoldsWhatWasAudited(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		f := seededForger(t, seed)
		f.open(protocol.Mines{Count: 20}, 3)
		f.branches = []protocol.Match{f.playOn(protocol.Match{Opening: f.opening}, 0, 8)}
		for range 25 {
			r := audit.File("-", bytes.NewReader(f.file()))
			page := pageOf(t, r)
			if got := audit.File("-", bytes.NewReader(page)); fmt.Sprint(findingOf(got)) != fmt.Sprint(findingOf(r)) || web.WasEdited(got) {
				t.Fatalf("seed %d: the file is %+v, and its page %+v", seed, findingOf(r), findingOf(got))
			}
		}
	}
}

func TestAuditTellsOfAnEditedPage(t *testing.T) {
	t.Parallel()
	page := pageOfFile(t, vectorFile(t, "two-players"))
	for _, edit := range [][2]string{{"", ""}, {"wins with 219", "wins with 319"}, {">Ada<", ">Eve<"}, {">50<", ">0<"}} {
		path := filepath.Join(t.TempDir(), "page.html")
		if err := os.WriteFile(path, bytes.Replace(page, []byte(edit[0]), []byte(edit[1]), 1), 0o600); err != nil {
			t.Fatal(err)
		}
		if out := newPlayer(t, "Ada", "").expect(0, "wins with 219", "audit", path); strings.Contains(out, "was edited") != (edit[0] != "") {
			t.Errorf("%q:\n%s", edit, out)
		}
	}
}

func TestAPageForTwoIsSmall(t *testing.T) {
	t.Parallel()
	const limit = 199_000 // which leaves room for Yatzy's longer charts
	file := mustRead(t, filepath.Join(vectors(t), "two-players.jsonl"))
	beside := len(pageOf(t, audit.File("-", bytes.NewReader(file)))) - len(file)
	size := beside + len(longestMatch(t, protocol.Yahtzee{Kin: rules.Yatzy}, 2))
	if t.Logf("a page for two has at most %d kB", size/1000+1); size > limit {
		t.Fail()
	}
}
