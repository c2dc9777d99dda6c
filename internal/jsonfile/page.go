package jsonfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"html"
	"io"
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

// withoutPage gives the chain in a match's page, and any other text as it is.
func withoutPage(in *bufio.Reader) (*bufio.Reader, error) {
	start, _ := in.Peek(sniffBytes) // an error comes again with the next read
	if !bytes.HasPrefix(bytes.TrimLeft(start, "\ufeff \t\r\n"), []byte("<")) {
		return in, nil
	}
	text, err := io.ReadAll(in)
	if _, rest, isPage := bytes.Cut(text, []byte(pageMark)); isPage {
		content, _, _ := bytes.Cut(rest, []byte("<"))
		if len(content) == 0 {
			return nil, errors.New("it is a page with no match in it")
		}
		text = []byte(html.UnescapeString(string(content)))
	}
	return bufio.NewReader(bytes.NewReader(text)), err
}
