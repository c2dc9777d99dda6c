package chart

import (
	"math"
	"strings"
)

// A braille character has this many dots.
const (
	dotsWide = 2
	dotsHigh = 4
	braille  = '\u2800'
)

var dotBits = [dotsHigh][dotsWide]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

type dot struct{ x, y int }

type cell struct {
	dots   rune
	series int // the last to pass through
}

// plot is the area inside the axes.
type plot struct {
	width, height int
	cells         []cell
}

func newPlot(width, height int) *plot { return &plot{width, height, make([]cell, width*height)} }

// dotAt takes shares of the width and the height.
func (p *plot) dotAt(x, y float64) dot {
	scale := func(share float64, dots int) int { return int(math.Round(min(max(share, 0), 1) * float64(dots-1))) }
	return dot{scale(x, p.width*dotsWide), scale(y, p.height*dotsHigh)}
}

func (p *plot) line(from, to dot, series int) {
	steps := max(abs(to.x-from.x), abs(to.y-from.y), 1)
	for i := range steps + 1 {
		between := func(a, b int) int { return (2*(a*(steps-i)+b*i) + steps) / (2 * steps) }
		x := between(from.x, to.x)
		y := between(from.y, to.y)
		c := &p.cells[y/dotsHigh*p.width+x/dotsWide]
		c.dots |= dotBits[y%dotsHigh][x%dotsWide]
		c.series = series
	}
}

func (p *plot) row(y int, style Style) string {
	var row, run strings.Builder
	cells := p.cells[y*p.width:][:p.width]
	for x, c := range cells {
		if c.dots == 0 {
			row.WriteByte(' ')
			continue
		}
		run.WriteRune(c.glyph(style.ASCII))
		if x+1 == len(cells) || cells[x+1].dots == 0 || cells[x+1].series != c.series {
			row.WriteString(style.Paint(c.series, run.String()))
			run.Reset()
		}
	}
	return row.String()
}

func (c cell) glyph(ascii bool) rune {
	inRow := func(y int) bool { return c.dots&(dotBits[y][0]|dotBits[y][1]) != 0 }
	switch {
	case !ascii:
		return braille + c.dots
	case inRow(0) && inRow(3):
		return '|'
	case inRow(0):
		return '\''
	case inRow(3):
		return '.'
	}
	return '-'
}

func abs(n int) int { return max(n, -n) }
