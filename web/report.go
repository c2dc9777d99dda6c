package web

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	dom "maragu.dev/gomponents"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonfile"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
)

//go:embed page/look.css page/dom.js page/dice.js page/pieces.js report/*.js report/*.css verifier
var reportFiles embed.FS

//go:embed report/report.html
var reportLayout string

// reportModules become the page's one script, each after those that it needs at once.
var reportModules = strings.Fields(`
	verifier/audit.js verifier/crypto.js verifier/json.js verifier/entries.js
	verifier/stream.js verifier/state.js verifier/dicegames.js verifier/sidegames.js
	verifier/tree.js verifier/outcome.js verifier/records.js verifier/files.js verifier/check.js verifier/pause.js
	page/dom.js page/dice.js page/pieces.js
	report/phrases.js report/caveats.js report/verdict.js report/cards.js report/boards.js report/proof.js
	report/replay.js report/charts.js report/rounds.js report/main.js`)

// moduleSyntax is what a module needs only as a file of its own: imports, exports, and
// comments that hold nothing but a type.
var moduleSyntax = regexp.MustCompile(`(?m)^(export |import .*\n| */\*\* @\w+ \{.*\}( \w+| from \S+)? \*/\n)`)

// report is what differs between pages.
type report struct {
	title    string
	view     dom.Node
	chain    string // as HTML
	analysis *analysis
}

// MatchPage is one file that holds a match and checks it in any browser. It fails only
// if ctx ends.
func MatchPage(ctx context.Context, r audit.Report, c *coach.Coach) ([]byte, error) {
	analysis, err := analyse(ctx, r, c)
	if err != nil {
		return nil, err
	}
	claim := claimOf(r)
	return report{claim.subject + " · Crypto Yahtzee", claim.view(), jsonfile.ForPage(r.Lines), analysis}.fill()
}

// VerifierPage is that page with no match in it.
func VerifierPage() ([]byte, error) { return report{title: "Crypto Yahtzee", view: welcome()}.fill() }

// fill does without html/template, which makes the linker keep every method of every
// library: 7 MB more in the binary, and 4 MB in memory.
func (r report) fill() ([]byte, error) {
	style, err := join("/* %s */", "page/look.css", "report/report.css")
	if err != nil {
		return nil, err
	}
	script, err := join("// ======== %s", reportModules...)
	if err != nil {
		return nil, err
	}
	script = moduleSyntax.ReplaceAllString(script, "")
	analysis, err := json.Marshal(r.analysis) // which escapes "<", so nothing in it ends its script
	if err != nil {
		return nil, err
	}
	return []byte(strings.NewReplacer(
		"{{policy}}", fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; img-src data:; base-uri 'none'; form-action 'none'", pinned(script), pinned(style)),
		"{{title}}", dom.Group{dom.Text(r.title)}.String(),
		"{{style}}", style,
		"{{view}}", dom.Group{r.view}.String(),
		"{{another}}", words.If(r.chain == "", "a", "another"),
		"{{hidden}}", words.If(r.chain == "", " hidden", ""),
		"{{chain}}", r.chain,
		"{{words}}", strings.Join(invite.Words(), " "),
		"{{analysis}}", string(analysis),
		"{{script}}", script,
	).Replace(reportLayout)), nil
}

func join(heading string, names ...string) (text string, err error) {
	for _, name := range names {
		content, err := fs.ReadFile(reportFiles, name)
		if err != nil {
			return "", err
		}
		text += fmt.Sprintf("\n"+heading+"\n%s", name, content)
	}
	return text, nil
}

// pinned names the one script or style that a content policy allows.
func pinned(text string) string {
	hash := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}
