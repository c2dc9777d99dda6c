package chart

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Pad fits text to a width in terminal cells: to the left of them, or for a
// negative width to the right.
func Pad(text string, width int) string {
	cells := max(width, -width)
	text = ansi.Truncate(text, cells, "…")
	fill := strings.Repeat(" ", cells-ansi.StringWidth(text))
	if width < 0 {
		return fill + text
	}
	return text + fill
}
