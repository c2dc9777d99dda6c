package tui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"
)

// plainSymbols has a stand-in of the same width for each symbol that screens use.
var plainSymbols = strings.NewReplacer(
	"─", "-", "│", "|", "╭", ".", "╮", ".", "╰", "'", "╯", "'", "┤", "+", "├", "+", "└", "+", "━", "=",
	"●", "o", "○", "x", "·", ".", "•", "*", "▸", ">", "›", ">", "‹", "<", "…", "~", "✓", "+", "✗", "X", "★", "*", "◆", "*",
	"▲", "^", "↑", "^", "↓", "v", "←", "<", "→", ">", "×", "x", "±", "+", "▀", " ",
)

// symbolsAreWide holds where the environment says that a pip takes two cells.
var symbolsAreWide = ansi.StringWidth("●") > 1

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

// steady leaves out control characters. Terminals disagree about the width of a joined
// emoji, so it keeps only the first part of one.
func steady(text string) string {
	if isASCII(text) {
		return text
	}
	var b strings.Builder
	for text = strings.Join(strings.FieldsFunc(text, unicode.IsControl), ""); text != ""; {
		glyph, cells := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		text = text[len(glyph):]
		_, first := utf8.DecodeRuneInString(glyph)
		if first < len(glyph) && ansi.StringWidthWc(glyph) != cells {
			glyph = glyph[:first]
		}
		b.WriteString(glyph)
	}
	return b.String()
}

// toASCII takes accents off, and has a question mark for each cell of any other letter.
func toASCII(frame string) string {
	var b strings.Builder
	for _, r := range frame {
		if r < utf8.RuneSelf {
			b.WriteRune(r)
		} else if r == '…' {
			b.WriteByte('~')
		} else if base := norm.NFD.String(string(r))[0]; base < utf8.RuneSelf {
			b.WriteByte(base)
		} else {
			b.WriteString(strings.Repeat("?", width(string(r))))
		}
	}
	return b.String()
}

// width counts a symbol as its stand-in, if it will be drawn as that.
func width(text string) int {
	if symbolsAreWide {
		text = plainSymbols.Replace(text)
	}
	return ansi.StringWidth(text)
}

// fit cuts text to at most cells, and marks the cut.
func fit(text string, cells int) string { return fitPainted(steady(text), cells) }

func fitPainted(text string, cells int) string {
	dots := "…"
	if symbolsAreWide {
		dots = "~"
	}
	return ansi.Truncate(text, max(cells, 0), dots)
}

func wrap(text string, cells int) []string {
	return strings.Split(ansi.Wrap(steady(text), max(cells, 1), ""), "\n")
}

func spaces(cells int) string { return strings.Repeat(" ", max(cells, 0)) }

// left, right and centred fill text out to some cells.
func left(text string, cells int) string  { return text + spaces(cells-width(text)) }
func right(text string, cells int) string { return spaces(cells-width(text)) + text }
func centred(text string, cells int) string {
	return left(spaces((cells-width(text))/2)+text, cells)
}

// blankLine takes up a row, as an empty notice does not.
var blankLine = notice{normal, " "}
