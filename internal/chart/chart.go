// Package chart draws each player's course through a match, as text.
package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const (
	axisWidth = 6 // a value of up to four digits, a space and the axis
	overlap   = '*'
)

// Series is one player's values, one before the first round and one after each.
type Series struct {
	Name   string
	Values []float64
}

// Chart has rounds along the bottom.
type Chart struct {
	Rounds int
	Series []Series
}

// Lines draws the chart in w by h cells, with its legend. Each series has a
// letter, so that no colour is needed.
func (c Chart) Lines(w, h int) []string {
	marks := c.marks()
	var legend []string
	for i, s := range c.Series {
		legend = append(legend, fmt.Sprintf("%c\u00a0%s", marks[i], ansi.Truncate(s.Name, 12, "…")))
	}
	key := strings.Split(strings.ReplaceAll(ansi.Wrap(strings.Join(legend, "  "), w-axisWidth, ""), "\u00a0", " "), "\n")
	rows, columns := max(h-1-len(key), 2), w-axisWidth

	low, high := c.span()
	grid := make([][]rune, rows)
	for y := range grid {
		grid[y] = slices.Repeat([]rune{' '}, columns)
	}
	for i, s := range c.Series {
		for x := range columns {
			value, ok := s.at(float64(x*c.Rounds) / float64(columns-1))
			if !ok {
				break
			}
			cell := &grid[int(math.Round((high-value)/(high-low)*float64(rows-1)))][x]
			if *cell == ' ' {
				*cell = marks[i]
			} else {
				*cell = overlap
			}
		}
	}

	var lines []string
	for y, row := range grid {
		label := "     │"
		if y == 0 || y == rows-1 || y == rows/2 {
			label = fmt.Sprintf("%4.0f ┤", high-(high-low)*float64(y)/float64(rows-1))
		}
		lines = append(lines, strings.TrimRight(label+string(row), " "))
	}
	end := fmt.Sprintf(" round %d", c.Rounds)
	lines = append(lines, "     └"+strings.Repeat("─", max(columns-len(end), 0))+end)
	for _, line := range key {
		lines = append(lines, strings.Repeat(" ", axisWidth)+strings.TrimSpace(line))
	}
	return lines
}

// at interpolates between rounds.
func (s Series) at(round float64) (float64, bool) {
	before, after := int(round), int(math.Ceil(round))
	if after >= len(s.Values) {
		return 0, false
	}
	return s.Values[before] + (s.Values[after]-s.Values[before])*(round-float64(before)), true
}

func (c Chart) span() (low, high float64) {
	const leastSpan = 10
	low, high = math.Inf(1), math.Inf(-1)
	for _, s := range c.Series {
		low, high = min(low, slices.Min(s.Values)), max(high, slices.Max(s.Values))
	}
	return low, max(high, low+leastSpan)
}

// marks gives each series the first letter of its name that is still free.
func (c Chart) marks() (marks []rune) {
	for _, s := range c.Series {
		for _, r := range strings.ToLower(s.Name) + "12345678" {
			if (r >= 'a' && r <= 'z' || r >= '1' && r <= '8') && !slices.Contains(marks, r) {
				marks = append(marks, r)
				break
			}
		}
	}
	return marks
}
