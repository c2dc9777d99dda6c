// Package safe keeps other people's text from being anything but text.
package safe

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Text gives at most limit characters of s on one line, with whatever a
// terminal would obey replaced by a visible mark.
func Text(s string, limit int) string {
	var b strings.Builder
	for _, r := range s {
		if limit <= 0 {
			b.WriteRune('…')
			break
		}
		limit--
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			r = ' '
		case obeyed(r):
			r = unicode.ReplacementChar
		}
		b.WriteRune(r)
	}
	return b.String()
}

// Line is Text for a path or an error, which is shown whole within reason.
func Line(s string) string {
	const maxLineLength = 2000
	return Text(s, maxLineLength)
}

// Fold gives the form in which names are compared, so that neither letter case
// nor spacing nor invisible characters tell two apart.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, Plain(name))
}

// Plain gives typed or pasted text as it reads: without invisible characters, and
// with the usual form of those that have several, such as wide digits.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, norm.NFKC.String(text))
}

// Cell keeps a spreadsheet from reading s as a formula.
func Cell(s string) string {
	if trimmed := strings.TrimSpace(s); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") {
		return "'" + s
	}
	return s
}

// JSON escapes, in valid JSON, the control characters that JSON itself lets pass.
func JSON(data []byte) []byte {
	if !bytes.ContainsFunc(data, obeyed) {
		return data
	}
	var escaped []byte
	for _, r := range string(data) {
		if obeyed(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped
}

func obeyed(r rune) bool {
	return (r < ' ' || r > '~') && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// Same reports whether people would take two names for one.
func Same(a, b string) bool { return Fold(a) == Fold(b) }
