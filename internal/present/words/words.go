// Package words has the small parts of sentences: lists, counts and times.
package words

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// List joins items as "a, b and c".
func List(items []string) string { return join(items, " and ") }

// Few is List for people, of whom it names at most three.
func Few(names []string) string {
	const most = 3
	if len(names) <= most {
		return List(names)
	}
	return List(append(slices.Clone(names[:most-1]), Count(len(names)-most+1, "other")))
}

// Either joins items as "a, b or c".
func Either(items []string) string { return join(items, " or ") }

func join(items []string, last string) string {
	if n := len(items); n > 1 {
		return strings.Join(items[:n-1], ", ") + last + items[n-1]
	}
	return strings.Join(items, "")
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

// Lines collects what there is to say.
type Lines []string

// Say adds a line.
func (l *Lines) Say(format string, args ...any) { *l = append(*l, fmt.Sprintf(format, args...)) }
