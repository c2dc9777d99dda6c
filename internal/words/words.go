// Package words has the small parts of sentences: lists, counts and padding.
package words

import (
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// List joins items as "a, b and c".
func List(items []string) string { return join(items, " and ") }

// Either joins items as "a, b or c".
func Either(items []string) string { return join(items, " or ") }

func join(items []string, last string) string {
	if n := len(items); n > 1 {
		return strings.Join(items[:n-1], ", ") + last + items[n-1]
	}
	return strings.Join(items, "")
}

// Names lists the players in seats.
func Names(o *chain.Opening, seats protocol.Seats) string {
	var names []string
	for _, seat := range seats.List() {
		names = append(names, o.Players[seat].Name)
	}
	return List(names)
}

// Count gives "1 roll" or "2 rolls".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "x"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Sentence gives an error's text a capital and a full stop.
func Sentence(text string) string {
	if text == "" {
		return ""
	}
	if first := text[0]; first >= 'a' && first <= 'z' {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	if strings.ContainsAny(text[len(text)-1:], ".?!") {
		return text
	}
	return text + "."
}

// Span words a duration, more coarsely as it grows.
func Span(d time.Duration) string {
	switch {
	case d < time.Minute:
		return fmt.Sprintf("%d s", d/time.Second)
	case d < 2*time.Hour:
		return fmt.Sprintf("%d min", d/time.Minute)
	}
	return fmt.Sprintf("%d h", d/time.Hour)
}

// Numbers joins numbers with spaces.
func Numbers(numbers []int) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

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

// If picks between two wordings.
func If(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
