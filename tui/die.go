package tui

import (
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

// dieSize is one of the sizes in which a die is drawn.
type dieSize struct {
	w, h, gap int
	// pip is the width of one in a die of pixels. In the others, a pip is a character.
	pip int
}

// dieSizes has the largest first.
var (
	dieSizes = []dieSize{{w: 18, h: 9, gap: 2, pip: 4}, {w: 14, h: 7, gap: 2, pip: 2},
		{w: 11, h: 5, gap: 2}, {w: 7, h: 5, gap: 2}, mediumDie, smallDie}
	mediumDie = dieSize{w: 7, h: 5, gap: 1}
	smallDie  = dieSize{w: 5, h: 3, gap: 1}
)

func (d dieSize) rowWidth() int { return rules.NumDice*(d.w+d.gap) - d.gap }

// largestDie is that of which five fit in the pane's width, and one in some rows.
func (p pane) largestDie(rows int) dieSize {
	for _, d := range dieSizes {
		if d.rowWidth() <= p.w && d.h <= rows && (d.pip == 0 || !p.plain) {
			return d
		}
	}
	return smallDie
}

// pips gives the spots of each face on a grid of three by three, row by row.
var pips = [...][]int{1: {4}, 2: {2, 6}, 3: {2, 4, 6}, 4: {0, 2, 6, 8}, 5: {0, 2, 4, 6, 8}, 6: {0, 2, 3, 5, 6, 8}}

// draw shows a face, or a blank die for face 0.
func (d dieSize) draw(t *theme, face int, s style) (lines []string) {
	if d.pip > 0 {
		return t.picture(s, d.w, d.w, func(x, y int) bool { return inRounded(x, y, d.w) && !d.inPip(face, x, y) })
	}
	outlined := t.plain && d.h > smallDie.h
	for row := range 3 {
		cells := slices.Repeat([]string{" "}, d.w)
		for _, spot := range pips[face] {
			if spot/3 == row {
				cells[d.w/2+(spot%3-1)*((d.w+1)/4)] = "●"
			}
		}
		if outlined {
			lines = append(lines, t.paint(s, "|"+strings.Join(cells[1:d.w-1], "")+"|"))
		} else {
			lines = append(lines, t.paint(s|solid, strings.Join(cells, "")))
		}
	}
	switch {
	case outlined:
		rim := strings.Repeat("-", d.w-2)
		return slices.Concat([]string{t.paint(s, "."+rim+".")}, lines, []string{t.paint(s, "'"+rim+"'")})
	case d.h == smallDie.h:
		return lines
	case d.w == mediumDie.w:
		return slices.Concat([]string{t.paint(s, strings.Repeat("▄", d.w))},
			lines, []string{t.paint(s, strings.Repeat("▀", d.w))})
	}
	blank := []string{t.paint(s|solid, spaces(d.w))}
	return slices.Concat(blank, lines, blank)
}

func (d dieSize) inPip(face, x, y int) bool {
	const margin = 2
	step := (d.w - 2*margin - d.pip) / 2
	return slices.ContainsFunc(pips[face], func(spot int) bool {
		return inRounded(x-margin-spot%3*step, y-margin-spot/3*step, d.pip)
	})
}

// inRounded tests a square at the origin. One that is large enough has no corners.
func inRounded(x, y, size int) bool {
	x = min(x, size-1-x)
	y = min(y, size-1-y)
	return x >= 0 && y >= 0 && (x+y > 0 || size <= 2)
}
