package jsonfile

import (
	"bytes"
	"fmt"
	"html"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// pageMark is what comes before the chain in a match's page.
const pageMark = `<pre id="chain">`

// ForPage gives lines as the HTML that follows the mark. They stay readable, and mean
// what they meant.
func ForPage(lines []chain.Line) string {
	var b strings.Builder
	for _, line := range lines {
		for _, r := range strings.TrimRight(string(line.Data), "\r\n") {
			switch {
			case r == '\n' || r == '\t':
				b.WriteRune(r)
			case r < ' ' || r == '<' || r == '&':
				fmt.Fprintf(&b, "&#%d;", max(r, 1)) // HTML would make a NUL into what JSON allows
			default:
				b.WriteRune(r)
			}
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// chainInPage gives the chain that a match's page holds, and whether the page goes on after it.
func chainInPage(text []byte) (held []byte, isPage, isWhole bool) {
	_, rest, isPage := bytes.Cut(text, []byte(pageMark))
	held, _, isWhole = bytes.Cut(rest, []byte("<"))
	return []byte(html.UnescapeString(string(held))), isPage, isWhole
}
