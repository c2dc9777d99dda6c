package tui

import (
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/crypto-yahtzee/yahtzee/internal/chart"
)

// frame is the layers of one picture of the screen, the lowest first.
type frame struct {
	*theme
	layers []*lipgloss.Layer
	clicks map[string]input // by the ID of a layer
}

// pane is a part of a frame that is yet to be filled. What is added to it takes its room.
type pane struct {
	*frame
	x, y, w, h int
}

// notice is a paragraph for the player's attention.
type notice struct {
	style style
	text  string
}

// put draws a block at a place in the pane, over whatever is there, and cut to the pane's height.
func (p pane) put(x, y int, block string) *lipgloss.Layer {
	if lipgloss.Height(block) > p.h-y {
		block = strings.Join(strings.Split(block, "\n")[:max(p.h-y, 0)], "\n")
	}
	layer := lipgloss.NewLayer(block).X(p.x + x).Y(p.y + y).Z(len(p.layers))
	p.layers = append(p.layers, layer)
	return layer
}

// button is put for a block that a click turns into an input.
func (p pane) button(x, y int, block string, in input) {
	id := strconv.Itoa(len(p.layers))
	p.put(x, y, block).ID(id)
	p.clicks[id] = in
}

// top takes some rows off the pane, or as many as it has.
func (p *pane) top(rows int) pane {
	rows = max(min(rows, p.h), 0)
	part := pane{p.frame, p.x, p.y, p.w, rows}
	p.y += rows
	p.h -= rows
	return part
}

func (p *pane) bottom(rows int) pane {
	rows = max(min(rows, p.h), 0)
	p.h -= rows
	return pane{p.frame, p.x, p.y + p.h, p.w, rows}
}

// side takes some columns off the left, and a gap after them.
func (p *pane) side(columns, gap int) pane {
	part := pane{p.frame, p.x, p.y, columns, p.h}
	p.x = p.x + columns + gap
	p.w = p.w - columns - gap
	return part
}

func (p pane) inset(x, y int) pane {
	return pane{p.frame, p.x + x, p.y + y, p.w - 2*x, max(p.h-2*y, 0)}
}

// within is the middle of the pane, at most so large.
func (p pane) within(w, h int) pane {
	w = min(w, p.w)
	h = min(h, p.h)
	return pane{p.frame, p.x + (p.w-w)/2, p.y + (p.h-h)/2, w, h}
}

// add draws lines at the top.
func (p *pane) add(lines ...string) {
	if len(lines) > 0 {
		p.top(len(lines)).put(0, 0, strings.Join(lines, "\n"))
	}
}

// addCentred keeps the lines aligned with each other.
func (p *pane) addCentred(lines ...string) {
	block := strings.Join(lines, "\n")
	p.top(len(lines)).put(max(p.w-lipgloss.Width(block), 0)/2, 0, block)
}

// lines wraps notices to the pane.
func (p pane) lines(notices ...notice) (lines []string) {
	for _, n := range notices {
		if n.text == "" {
			continue
		}
		for _, line := range wrap(n.text, p.w) {
			lines = append(lines, p.paint(n.style, line))
		}
	}
	return lines
}

func (p *pane) say(notices ...notice) { p.add(p.lines(notices...)...) }

func (p *pane) sayCentred(notices ...notice) {
	for _, line := range p.lines(notices...) {
		p.addCentred(line)
	}
}

// sayLast draws notices at the bottom, over whatever is there.
func (p *pane) sayLast(notices ...notice) {
	lines := p.lines(notices...)
	for i, line := range lines {
		lines[i] = left(line, p.w)
	}
	last := p.bottom(len(lines))
	last.add(lines...)
}

// box frames the pane, and gives its inside.
func (p pane) box(s style, title string) pane {
	if p.h < 2 {
		return p
	}
	b := lipgloss.RoundedBorder()
	heading := ""
	if title != "" {
		heading = p.paint(s, b.Top) + p.paint(either(s == edge, faint, s), " "+fit(title, p.w-6)+" ")
	}
	lines := slices.Repeat([]string{p.paint(s, b.Left) + spaces(p.w-2) + p.paint(s, b.Right)}, p.h)
	lines[0] = p.paint(s, b.TopLeft) + heading + p.paint(s, strings.Repeat(b.Top, max(p.w-2-width(heading), 0))+b.TopRight)
	lines[p.h-1] = p.rule(s, b.BottomLeft, b.BottomRight)
	p.put(0, 0, strings.Join(lines, "\n"))
	return p.inset(2, 1)
}

func (p pane) rule(s style, first, last string) string {
	return p.paint(s, first+strings.Repeat("─", max(p.w-2, 0))+last)
}

const fewestChartRows = 5

// chart fills the pane, if that is large enough to show anything.
func (p pane) chart(c chart.Chart) {
	if p.h < fewestChartRows {
		return
	}
	p.add(c.Lines(chart.Style{Width: p.w, Height: p.h, ASCII: p.plain, Paint: func(series int, text string) string {
		return p.paint(either(series == chart.Axis, faint, player(series)), text)
	}})...)
}
