package web

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io/fs"
	"regexp"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonfile"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

//go:embed page/look.css page/dom.js page/dice.js page/pieces.js report verifier
var reportFiles embed.FS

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

// report is what report.html is filled with.
type report struct {
	Policy, Words string
	Style         template.CSS
	Script        template.JS
	Claim         *claim
	Chain         template.HTML
	Analysis      *analysis
}

// claim is what the page shows until it has checked its match, or if it cannot.
type claim struct {
	Status  protocol.Status
	Subject string
	Summary []string
	Names   []string
	Rows    []games.Row
}

// MatchPage is one file that holds a match and checks it in any browser. It fails only
// if ctx ends.
func MatchPage(ctx context.Context, r audit.Report, c *coach.Coach) ([]byte, error) {
	page := report{Claim: &claim{Status: r.Status, Subject: "A match", Summary: r.Summary()}}
	page.Chain = template.HTML(jsonfile.ForPage(r.Lines)) //nolint:gosec // it is escaped
	if m := r.Decisive(); m.Opening != nil {
		for _, p := range m.Opening.Players {
			page.Claim.Names = append(page.Claim.Names, p.Name)
		}
		page.Claim.Subject, page.Claim.Rows = games.Of(m.State.Game).Title+": "+words.List(page.Claim.Names), story.Rows(m.State)
	}
	var err error
	if page.Analysis, err = analyse(ctx, r, c); err != nil {
		return nil, err
	}
	return page.fill()
}

// VerifierPage is that page with no match in it.
func VerifierPage() ([]byte, error) { return report{}.fill() }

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
	r.Style, r.Script = template.CSS(style), template.JS(script) //nolint:gosec // they are our own
	r.Words = strings.Join(invite.Words(), " ")
	r.Policy = fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; img-src data:; base-uri 'none'; form-action 'none'", pinned(script), pinned(style))

	layout, err := template.ParseFS(reportFiles, "report/report.html")
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, r)
	return page.Bytes(), err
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
