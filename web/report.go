package web

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	dom "maragu.dev/gomponents"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonfile"
)

//go:generate -command bundle go run github.com/evanw/esbuild/cmd/esbuild@v0.28.2 --bundle --charset=utf8 --log-level=warning
//go:generate bundle report/main.js --format=esm --outdir=bundle
//go:generate bundle report/report.css --minify --outdir=bundle

var (
	//go:embed bundle/main.js
	bundle string
	//go:embed bundle/report.css
	style string
)

// script is indented by tabs, which keeps a page for two under 200 kB.
var script = sync.OnceValue(func() string {
	return strings.NewReplacer("\n      ", "\n\t\t\t", "\n    ", "\n\t\t", "\n  ", "\n\t").Replace(bundle)
})

//go:embed report/report.html
var reportLayout string

// report is what differs between pages.
type report struct {
	title    string
	view     dom.Node
	chain    string // as HTML
	analysis analysis
}

// MatchPage is one file that holds a match and checks it in a browser. It fails only
// if ctx ends.
func MatchPage(ctx context.Context, r audit.Report, c *coach.Coach) ([]byte, error) {
	analysis, err := analyse(ctx, r, c)
	if err != nil {
		return nil, err
	}
	claim := claimOf(r, analysis.Decider)
	return report{claim.subject() + " · Crypto Yahtzee", claim.view(), jsonfile.ForPage(r.Lines), analysis}.fill()
}

// VerifierPage is that page with no match in it.
func VerifierPage() ([]byte, error) { return report{title: "Crypto Yahtzee", view: welcome()}.fill() }

// fill does without html/template, which makes the linker keep every method of every
// library: 7 MB more in the binary, and 4 MB in memory.
func (r report) fill() ([]byte, error) {
	analysis, err := json.Marshal(r.analysis) // which escapes "<", so nothing in it ends its script
	if err != nil {
		return nil, err
	}
	policy := fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; img-src data:; "+
		"base-uri 'none'; form-action 'none'", pinned(script()), pinned(style))
	another := "another"
	hidden := ""
	if r.chain == "" {
		another = "a"
		hidden = " hidden"
	}
	return []byte(strings.NewReplacer(
		"{{policy}}", policy,
		"{{title}}", dom.Group{dom.Text(r.title)}.String(),
		"{{style}}", style,
		"{{view}}", dom.Group{r.view}.String(),
		"{{another}}", another,
		"{{hidden}}", hidden,
		"{{chain}}", r.chain,
		"{{words}}", strings.Join(invite.Words(), " "),
		"{{analysis}}", string(analysis),
		"{{script}}", script(),
	).Replace(reportLayout)), nil
}

// pinned names the one script or style that a content policy allows.
func pinned(text string) string {
	hash := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}
