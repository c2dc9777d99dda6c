// Package chart draws each player's course through a match, as lines of text.
package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const (
	axisWidth    = 6 // a value of up to four digits, a space and the axis
	maxNameWidth = 10
)

// Point is a value after some rounds.
type Point struct{ Round, Value float64 }

// Series is one player's line.
type Series struct {
	Name   string
	Points []Point
}

// ByRound takes one value before the first round, and one after each.
func ByRound(name string, values []float64) Series {
	s := Series{Name: name}
	for round, value := range values {
		s.Points = append(s.Points, Point{float64(round), value})
	}
	return s
}

// Chart has rounds along the bottom. Each line is named at its end, so that no colour is needed.
type Chart struct {
	Rounds  int
	Series  []Series
	Percent bool
	Mark    float64 // a round to point at, if above 0
}

// Style is how a chart is drawn.
type Style struct {
	Width, Height int
	ASCII         bool
	// Paint may colour some text of a series, or of the [Axis].
	Paint func(series int, text string) string
}

// Axis stands for all that belongs to no series.
const Axis = -1

// Lines draws the chart.
func (c Chart) Lines(style Style) []string {
	if style.Paint == nil {
		style.Paint = func(_ int, text string) string { return text }
	}
	nameWidth := 0
	for _, s := range c.Series {
		nameWidth = max(nameWidth, min(ansi.StringWidth(s.Name), maxNameWidth, style.Width/5))
	}
	low, high := c.span()
	c.Rounds = c.roundsPlayed()
	p := newPlot(max(style.Width-axisWidth-nameWidth-1, 2), max(style.Height-1, 2))
	ends := make([]end, len(c.Series))
	for i, s := range c.Series {
		var last dot
		for n, point := range s.Points {
			next := p.dotAt(point.Round/float64(c.Rounds), (high-point.Value)/(high-low))
			if n == 0 {
				last = next
			}
			p.line(last, next, i)
			last = next
		}
		ends[i] = end{i, last.y, s.Points[len(s.Points)-1].Value}
	}
	names := spreadOut(ends, p.height)

	var lines []string
	for y := range p.height {
		line := style.Paint(Axis, c.label(y, p.height, low, high)) + p.row(y, style)
		if i, named := names[y]; named {
			line += " " + style.Paint(i, ansi.Truncate(c.Series[i].Name, nameWidth, "…"))
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	lines = append(lines, style.Paint(Axis, c.roundsAxis(p.width)))
	if style.ASCII {
		for i := range lines {
			lines[i] = asciiAxes.Replace(lines[i])
		}
	}
	return lines
}

var asciiAxes = strings.NewReplacer("│", "|", "┤", "|", "└", "+", "─", "-", "▲", "^", "…", "~")

func (c Chart) label(y, height int, low, high float64) string {
	if y != 0 && y != height-1 && 2*y != height-1 {
		return "     │"
	}
	value := high - (high-low)*float64(y)/float64(height-1)
	if c.Percent {
		return fmt.Sprintf("%3.0f%% ┤", value)
	}
	return fmt.Sprintf("%4.0f ┤", value)
}

// roundsAxis numbers as many rounds as there is room for.
func (c Chart) roundsAxis(width int) string {
	const spacing = 4
	axis := slices.Repeat([]rune{'─'}, width)
	column := func(round float64) int { return int(round / float64(c.Rounds) * float64(width*dotsWide-1) / dotsWide) }
	every := (spacing*c.Rounds + width - 1) / width
	for round := c.Rounds; round > 0; round -= every {
		number := []rune(strconv.Itoa(round))
		at := column(float64(round)) + 1 - len(number)
		if at >= 0 && (c.Mark == 0 || abs(column(c.Mark)-at) > 1) {
			copy(axis[at:], number)
		}
	}
	if c.Mark > 0 {
		axis[column(c.Mark)] = '▲'
	}
	return "     └" + string(axis)
}

func (c Chart) span() (low, high float64) {
	const leastSpan = 10
	if c.Percent {
		return 0, 100
	}
	low = math.Inf(1)
	high = math.Inf(-1)
	for _, s := range c.Series {
		for _, p := range s.Points {
			low = min(low, p.Value)
			high = max(high, p.Value)
		}
	}
	return low, max(high, low+leastSpan)
}

// roundsPlayed is how far the axis goes, so that the lines end at their names.
func (c Chart) roundsPlayed() int {
	rounds := 1.0
	for _, s := range c.Series {
		for _, p := range s.Points {
			rounds = max(rounds, p.Round)
		}
	}
	return min(int(math.Ceil(rounds-1e-9)), c.Rounds)
}

// end is where a series ends.
type end struct {
	series, y int // in dots from the top
	value     float64
}

// spreadOut gives each name a row of its own near its line's end. If there are too few,
// the lowest go without.
func spreadOut(ends []end, rows int) (seriesAt map[int]int) {
	slices.SortStableFunc(ends, func(a, b end) int { return cmp.Compare(b.value, a.value) })
	ends = ends[:min(len(ends), rows)]
	seriesAt = map[int]int{}
	row := -1
	for i, e := range ends {
		row = min(max(e.y/dotsHigh, row+1), rows-len(ends)+i)
		seriesAt[row] = e.series
	}
	return seriesAt
}

// Text gives a chart the size that a page of text has room for.
func Text(ascii bool) func(Chart) []string {
	return func(c Chart) []string { return c.Lines(Style{Width: 78, Height: 12, ASCII: ascii}) }
}

// None is for a screen reader, to which a chart is noise.
func None(Chart) []string { return nil }
