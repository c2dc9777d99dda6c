package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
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
	p.do(chromedp.Navigate("file://" + path))
}

func (p tab) verdict() string { return p.until("document.documentElement.dataset.verdict") }

// give drops texts on the page as files, or pastes one.
func (p tab) give(event string, texts ...[]byte) string {
	p.t.Helper()
	var script strings.Builder
	script.WriteString("{ const data = new DataTransfer();")
	for _, text := range texts {
		if event == "paste" {
			fmt.Fprintf(&script, "data.setData('text', %+q);", text)
		} else {
			fmt.Fprintf(&script, "data.items.add(new File([Uint8Array.fromHex('%x')], 'copy'));", text)
		}
	}
	evaluate[bool](p, script.String()+`document.dispatchEvent(Object.assign(new Event('`+event+`'), {dataTransfer: data, clipboardData: data})) }`)
	return p.verdict()
}

func TestAPageChecksItself(t *testing.T) {
	needPrograms(t, "chromium", "openssl", "sha256sum")
	isolated(t, func(l lab) {
		browser := l.chromium()
		l.timePages(browser)
		p := l.tab(browser, "about:blank")
		expect := func(got, want string, patterns ...string) {
			t.Helper()
			if got != want {
				t.Fatalf("%s, not %s:\n%s", got, want, evaluate[string](p, "document.body.innerText"))
			}
			for _, pattern := range patterns {
				p.see(pattern)
			}
			if width := evaluate[int](p, "document.documentElement.scrollWidth"); width > 360 {
				t.Errorf("%d pixels wide, with %v", width, patterns)
			}
		}
		vector := func(name string) []byte { return mustRead(t, filepath.Join(vectors(t), name+".jsonl")) }
		page := func(file []byte) []byte { return pageOf(t, audit.File("-", bytes.NewReader(file))) }

		sound := audit.File(filepath.Join(vectors(t), "two-players.jsonl"), nil)
		soundPage := pageOf(t, sound)
		expect(p.open(soundPage), "finished", `Zoë <3 & co wins with 219`, `Total\s+172\s+219`, `Worked out when this page was exported`,
			invite.KeyWords(sound.Match.Opening.Players[1].Key))
		p.redoProofs(3)
		expect(p.open(bytes.ReplaceAll(soundPage, []byte("\n"), []byte("\r\n"))), "finished")
		expect(p.open(bytes.Replace(soundPage, []byte(`"points":50`), []byte(`"points":40`), 1)), "damaged", `its signature fails`)
		if text := evaluate[string](p, "document.body.innerText"); strings.Contains(text, "219") || strings.Contains(text, "Luck") {
			t.Errorf("what the sender claimed is still shown:\n%s", text)
		}
		expect(p.open(page(vector("too-many-points"))), "cheated", `Zoë <3 & co signed a score that breaks the rules: the dice 5 3 2 1 2 are worth 13`)
		expect(p.open(page(vector("newer-version"))), "unsupported")
		expect(p.open(page([]byte("hello"))), "unreadable", `not a chain file`)

		withoutScript := func(page []byte) (verdict string) {
			p.load(bytes.Replace(page, []byte(`<script type="module">`), []byte(`<script type="text/plain">`), 1))
			return evaluate[string](p, "document.documentElement.dataset.verdict ?? 'none'")
		}
		expect(withoutScript(soundPage), "none", `Not checked`, `wins with 219`, `Total\s+172\s+219`)

		verifier, err := web.VerifierPage()
		if err != nil {
			t.Fatal(err)
		}
		p.load(verifier)
		p.see("Check a file")
		expect(p.give("drop", soundPage), "finished", `wins with 219`)
		expect(p.give("paste", vector("waiting-for-a-reveal")), "unfinished", `It is waiting for`)
		expect(p.give("drop", vector("../endings/two-sealed"), vector("../endings/two-1-alone")), "cheated", `The sealed result stands`, `on two branches`)
		expect(p.give("drop", vector("../endings/two-1-alone")), "finished", `by forfeit, after going on without P0. From step 12 on, no roll had a witness`)
		expect(p.give("paste", []byte("a slip of the hand")), "finished", `by forfeit`)
		expect(p.give("drop", vector("../endings/two-0-alone"), vector("../endings/two-1-alone")), "disputed", `P0 signed to go on without P1`, `P1 signed to go on without P0`)
		expect(p.give("drop", vector("../endings/three-bot-of-1-false-seed")), "cheated", `P2’s seat cheated`, `P1’s machine holds P2’s key`)
		expect(p.give("drop", vector("solo-no-joker")), "finished", `played on one machine`)
		expect(p.give("drop", vector("two-players"), vector("yacht-two-players")), "damaged", `different matches`)
		expect(p.give("drop", verifier), "unreadable", `a page with no match in it`)
		record, _ := fair.Play("mines", 3, fair.Seeds{Server: strings.Repeat("5c1f", 16), Client: "lucky", Nonce: 42}) // the seeds are sound
		expect(p.give("paste", fmt.Appendf(nil, `{"spec":"GFS/1.0","game":"mines","serverSeed":%q,"commitment":%q,"clientSeed":"lucky","nonce":42,"cursor":2,"result":[30,31,32]}`,
			record.ServerSeed, record.Commitment)), "failed", `result\[2\] is 32, but the seeds give \d+`)

		for i, game := range []protocol.Game{protocol.Yahtzee{}, protocol.Plinko{Rows: 16}, protocol.Mines{Count: 3}} {
			f := seededForger(t, uint64(i))
			f.open(game, chain.MaxPlayers)
			m := f.playOn(protocol.Match{Opening: f.opening}, 0, 40)
			hostile := page(m.Format())
			expect(withoutScript(hostile), "none", `</script><b>`, `&amp; "Dan"`)
			if bytes.Contains(hostile, []byte(`</script><b>`)) {
				t.Error("a name stands in the page as markup")
			}
			expect(p.open(hostile), "unfinished", `</script><b>`, `&amp; "Dan"`)
			p.redoProofs(1)
			expect(p.give("drop", hostile), "unfinished")
		}
	})
}

// redoProofs goes back to the first turn, and runs the commands that the page gives for its rolls.
func (p tab) redoProofs(fewest int) {
	p.t.Helper()
	proofs := evaluate[[]string](p, `{
		const slider = document.querySelector('[type=range]');
		slider.value = 1;
		slider.dispatchEvent(new Event('input', {bubbles: true}));
		[...document.querySelectorAll('.proof pre')].map((pre) => pre.textContent) }`)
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

func (l lab) timePages(browser context.Context) {
	for range *timePages {
		p, page := l.tab(browser, "about:blank"), pageOf(l.t, audit.File("-", bytes.NewReader(longestMatch(l.t, protocol.Yahtzee{}, chain.MaxPlayers))))
		l.t.Logf("a page of %d kB is %s: %s", len(page)/1000, p.open(page), evaluate[string](p, `{
			const checked = Math.round(performance.now()), tasks = new PerformanceObserver(() => {});
			tasks.observe({type: 'longtask', buffered: true});
			'checked after ' + checked + ' ms; busy for at most ' + Math.max(50, ...tasks.takeRecords().map((task) => task.duration)) + ' ms' }`))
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
			if got := audit.File("-", bytes.NewReader(page)); fmt.Sprint(findingOf(got)) != fmt.Sprint(findingOf(r)) {
				t.Fatalf("seed %d: the file is %+v, and its page %+v", seed, findingOf(r), findingOf(got))
			}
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
