package audit

import (
	"fmt"
	"html"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonfile"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const vectors = "../../protocol/testdata/vectors/"

func vector(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(vectors + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func auditText(text string) Report { return File("-", strings.NewReader(text)) }

func TestFilesAsPeoplePassThemOn(t *testing.T) {
	encode := func(e encoding.Encoding) func(string) string {
		return func(s string) string { s, _ = e.NewEncoder().String(s); return s }
	}
	eachLine := func(edit func(line string) string) func(string) string {
		return func(s string) (edited string) {
			for line := range strings.Lines(s) {
				edited += edit(strings.TrimSpace(line)) + "\n"
			}
			return edited
		}
	}
	indent := func(s string) string {
		v := jsontext.Value(s)
		_ = v.Indent()
		return string(v)
	}
	array := func(s string) string { return "[" + strings.ReplaceAll(strings.TrimSpace(s), "\n", ",") + "]" }
	forms := map[string]func(string) string{
		"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
		"CR":               strings.NewReplacer("\n", "\r").Replace,
		"blank lines":      strings.NewReplacer("\n", "\n \t\n").Replace,
		"escapes":          strings.NewReplacer("ë", `\u00eb`, "<", `\u003c`, `"seat"`, `"s\u0065at"`).Replace,
		"no final newline": strings.TrimSpace,
		"byte-order mark":  encode(unicode.UTF8BOM),
		"UTF-16":           encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"pretty":           eachLine(indent),
		"array":            array,
		"pretty array":     func(s string) string { return indent(array(s)) },
		"keys reordered": eachLine(func(line string) string {
			return regexp.MustCompile(`^\{(.*),("step":\d+)(.*)`).ReplaceAllString(line, "{$2,$1$3")
		}),
		"quoted": eachLine(func(line string) string { return "> " + line }),
	}
	amongText := map[string]func(string) string{
		"title and fence": func(s string) string { return "[Friday] the final\n```json\n" + s + "```\nSee?" },
		"a greeting":      func(s string) string { return "Bob: " + s + "See you Friday!\n" },
		"a chat":          eachLine(func(line string) string { return `[21:04] Bob "B": :-{ ` + line + " (edited)" }),
		"a quotation":     func(s string) string { return `Is the "sig": "5c1f…" the signature?` + "\n" + s },
		"a program":       func(s string) string { return "if (ok) { const match = " + array(s) + "; }" },
		"other JSON":      func(s string) string { return `{"from": {"name": "Bob"}, "lines": ` + array(s) + "}" },
		"a mailed page":   func(s string) string { return "From: Bob\n\n<pre id=\"chain\">" + html.EscapeString(s) + "Bye</pre>" },
	}
	maps.Copy(forms, amongText)
	for _, name := range []string{"shuffled-and-repeated.jsonl", "too-many-points.jsonl", "edited-score.jsonl"} {
		clean := auditText(vector(t, name))
		for form, save := range forms {
			if form == "a quotation" && clean.Status != protocol.Cheated {
				continue // in a chain that lacks something, it may be the line that is missing
			}
			got := auditText(save(vector(t, name)))
			if got.Headline() != clean.Headline() || got.State.Head != clean.State.Head || len(got.Notes) > 0 != (amongText[form] != nil) {
				t.Errorf("%s with %s: %s %v", name, form, got.Headline(), got.Notes)
			}
		}
	}
}

func TestLeniencyHidesNoDamage(t *testing.T) {
	lines := strings.SplitAfter(vector(t, "straight-with-a-pair.jsonl"), "\n")
	for i, line := range lines[:len(lines)-1] {
		for _, spoiled := range []string{line[1:], line[:len(line)-2] + "\n", line[:40] + "\n", strings.Replace(line, ":", ":junk", 1), strings.ReplaceAll(line, `"`, "”")} {
			if r := auditText(strings.Join(lines[:i], "") + spoiled + strings.Join(lines[i+1:], "")); r.Status != protocol.Damaged {
				t.Errorf("line %d as %q: %s", i+1, spoiled, r.Headline())
			}
		}
	}
}

// endless is input that never ends.
type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestWhatIsNoChainFileIsRefusedForItsCause(t *testing.T) {
	sound := vector(t, "two-players.jsonl")
	opening, _, _ := strings.Cut(sound, "\n")
	for _, c := range [][2]string{
		{"", "empty"}, {" \n", "empty"}, {"\x89PNG\r\n\x1a\n…", "a picture"}, {"PK\x03\x04…", "archive"},
		{`{"a": 1}`, "not a chain file"}, {"[]", "not a chain file"}, {"Dear Bob,\n", "not a chain file"},
		{`{"format": 1, "data": {"opening": ` + opening + `, "goodbyes": [{"sig": "00"}]}}`, "not a chain file"},
		{strings.Repeat(`{"a":`, 10_000), "not a chain file"},
		{strings.Repeat("{}\n", 200_001), "limit of 200000 objects"},
		{`{"sig":"` + strings.Repeat("a", chain.MaxLineBytes) + `"}`, "longer than"},
		{strings.ReplaceAll(sound, `"`, "”"), "line 1 cannot be read: its quotation marks are curly"},
		{regexp.MustCompile(".{72}").ReplaceAllString(sound, "$0\r\n"), "a line break"},
	} {
		if r := auditText(c[0]); r.Status != Unreadable || !strings.Contains(r.Problem.Reason, c[1]) {
			t.Errorf("%.80q: %s", c[0], r.Headline())
		}
	}
	if r := File("-", endless{}); !strings.Contains(r.Headline(), "larger than") {
		t.Errorf("endless input: %s", r.Headline())
	}
}

func TestMergeShowsWhereCopiesPart(t *testing.T) {
	lines := strings.SplitAfter(vector(t, "both-dropped-and-present.jsonl"), "\n")
	last := len(lines) - 2
	var paths []string
	for _, leftOut := range []int{last, last - 1} {
		paths = append(paths, filepath.Join(t.TempDir(), "copy"))
		if err := os.WriteFile(paths[len(paths)-1], []byte(strings.Join(slices.Delete(slices.Clone(lines), leftOut, leftOut+1), "")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if r := Merge(paths, nil); r.Status != protocol.Disputed || !strings.Contains(r.Notes[0], "at step 13: it has a drop by Ada") {
		t.Errorf("%s %v", r.Headline(), r.Notes)
	}
}

func TestTheLinesForAChat(t *testing.T) {
	for name, want := range map[string]string{
		"two-players.jsonl":     "🎲 Yahtzee: Zoë <3 & co wins with 219\n1. Zoë <3 & co 219\n2. Ada 172\nLuck decided it.\nMatch ac1b9c7a: its 72 rolls check out.",
		"too-many-points.jsonl": "🎲 Yahtzee: Ada wins as the only one left, and Zoë <3 & co is disqualified\n1. Ada 26\nZoë <3 & co, disqualified\nLuck decided it.\nMatch ac1b9c7a: the audit says cheated.",
	} {
		if got := auditText(vector(t, name)).ForChat("Luck decided it."); got != want {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestTheShellCommandsRedoARoll(t *testing.T) {
	for _, program := range []string{"sh", "sha256sum", "openssl"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
			t.Skipf("this test needs %s", program)
		}
	}
	redoRolls(t, "four-players-free-joker.jsonl", map[int]int{0: 6, 1: 6, 2: 6, 50: 6})
	redoRolls(t, "../endings/witness-three-players.jsonl", map[int]int{0: 6, 1: 5, 2: 5, 9: 5})
}

// redoRolls takes the numbers of some rolls, each with how many commands its proof has.
func redoRolls(t *testing.T, file string, rolls map[int]int) {
	m := auditText(vector(t, file)).Match
	for number, commands := range rolls {
		proof, err := Prove(m, number)
		if err != nil {
			t.Fatal(err)
		}
		lines, ran, digest := proof.Lines(true), 0, ""
		for i, line := range lines {
			if command, ok := strings.CutPrefix(line, "  $ "); ok {
				out, err := exec.Command("sh", "-c", command).Output()
				digest = regexp.MustCompile("[0-9a-f]{64}").FindString(string(out))
				if ran++; err != nil || digest == "" || !strings.HasSuffix(lines[i+1], digest) {
					t.Errorf("%s printed %q (%v), and the proof says %s", command, out, err, lines[i+1])
				}
			}
		}
		if ran != commands {
			t.Errorf("roll %d has %d commands", number, ran)
		}
		if game, isDice := proof.step.After.Game.(protocol.Yahtzee); isDice && number == 1 {
			for i, face := range game.Turn.Dice {
				if word, _ := strconv.ParseInt(digest[8*i:][:8], 16, 64); int(word/715827882)+1 != face {
					t.Errorf("die %d shows %d, but its word is %x", i, face, word)
				}
			}
		}
	}
}

func FuzzPassedOnFile(f *testing.F) {
	f.Add("title\n```\n" + vector(f, "entry-from-another-match.jsonl") + "```\n")
	f.Add("[{\"sig\": \"\\\"}\"},\n{}]")
	f.Add(`<!doctype html><pre id="chain">{"sig":"&#60;&amp;"}` + "\n</pre>")
	f.Fuzz(func(t *testing.T, text string) {
		r := auditText(text)
		if again := auditText(`<pre id="chain">` + jsonfile.ForPage(r.Lines)); again.Status != r.Status {
			t.Errorf("it is %s, and as a page %s", r.Status, again.Status)
		}
		for _, line := range append(r.Summary(), r.Details(identity.Circle{})...) {
			if strings.ContainsAny(line, "\x1b\a\n\u009b\u202e") {
				t.Errorf("the report holds %q", line)
			}
		}
	})
}

// BenchmarkAudit reports the cost of auditing files over that of their bare
// signature checks, both on all cores, and the most memory in use.
func BenchmarkAudit(b *testing.B) {
	const name = "two-players.jsonl"
	m := auditText(vector(b, name)).Match
	entry := m.Steps[10].Entries[0]
	body := regexp.MustCompile(`"sig":"\w+",`).ReplaceAllString(strings.TrimSpace(string(chain.Append(nil, entry))), "")
	text, key := chain.Text("entry", m.Opening.ID().String(), body), m.Opening.Players[entry.Seat].Key
	signatures, cores := strings.Count(vector(b, name), "\n"), runtime.GOMAXPROCS(0)

	for _, files := range []int{100, 1000} {
		b.Run(fmt.Sprint(files, "-files"), func(b *testing.B) {
			var audits, bare time.Duration
			var peak uint64
			for b.Loop() {
				began, done := time.Now(), 0
				for r := range Files(slices.Repeat([]string{vectors + name}, files), nil) {
					if done++; r.Status != protocol.Finished {
						b.Fatal(r.Headline())
					} else if done%20 == 0 {
						var stats runtime.MemStats
						runtime.ReadMemStats(&stats)
						peak = max(peak, stats.HeapInuse)
					}
				}
				audits += time.Since(began)

				began = time.Now()
				var wg sync.WaitGroup
				for range cores {
					wg.Go(func() {
						for range files * signatures / cores {
							if !key.Verify(text, entry.Sig) {
								b.Error("the signature fails")
							}
						}
					})
				}
				wg.Wait()
				bare += time.Since(began)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(audits.Seconds()*1000/float64(b.N*files), "ms/file")
			b.ReportMetric(float64(audits)/float64(bare), "x-signatures")
			b.ReportMetric(float64(peak)/1e6, "peak-heap-MB")
		})
	}
}
