package web

import (
	"html"
	"regexp"
	"slices"
	"strings"

	dom "maragu.dev/gomponents"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
)

// fact marks a part of the result that a page shows before any check, and that the check
// holds it to. Later versions compare it too: if its wording changes, so must the tag.
func fact(children ...dom.Node) dom.Node { return dom.El("match-fact", children...) }

var (
	factElement = regexp.MustCompile(`(?s)<match-fact\b.*?</match-fact>`)
	tag         = regexp.MustCompile(`<[^>]*>`)
)

// factsIn leaves out spaces, which a mail program or a browser may change.
func factsIn(page string) (facts []string) {
	view, _, _ := strings.Cut(page, "</main>")
	for _, element := range factElement.FindAllString(view, -1) {
		facts = append(facts, strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(element, ""))), ""))
	}
	return facts
}

// WasEdited reports whether r came from a page that shows another result than its match gives.
func WasEdited(r audit.Report) bool {
	shown := factsIn(string(r.Page))
	return shown != nil && !slices.Equal(shown, factsIn(dom.Group{claimOf(r, "").view()}.String()))
}
