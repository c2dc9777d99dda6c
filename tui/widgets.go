package tui

import (
	"slices"
)

const title = "Crypto Yahtzee"

// hint names a key at the foot of the screen. Clicking it presses the key.
type hint struct {
	key, label string
}

func drawHints(c *canvas, x, y int, hints []hint) {
	// The gaps give way first, and then all but the last two, which are the ways out.
	gap := " · "
	if x+hintsWidth(hints, gap) > c.w {
		gap = "  "
	}
	hints = slices.Clone(hints)
	for len(hints) > 2 && x+hintsWidth(hints, gap) > c.w {
		hints = slices.Delete(hints, len(hints)-3, len(hints)-2)
	}
	for i, h := range hints {
		if i > 0 {
			x = c.put(x, y, faint, gap)
		}
		end := c.put(c.put(x, y, bold, h.key), y, normal, " "+h.label)
		c.clickable(x, y, end-x, 1, input{key: h.key})
		x = end
	}
}

func hintsWidth(hints []hint, gap string) int {
	cells := -width(gap)
	for _, h := range hints {
		cells += width(gap + h.key + " " + h.label)
	}
	return cells
}

func drawTitle(c *canvas, place string, s style, corner string) {
	x := c.put(1, 0, accent, title)
	if place != "" {
		c.put(x, 0, normal, fit(" · "+place, c.w-x-width(corner)-2))
	}
	c.putRight(c.w-1, 0, s, corner)
}

// notice is a paragraph for the player's attention.
type notice struct {
	style style
	text  string
}

// drawNotices stacks notices above a row, over whatever is there, and returns
// the first row that they took.
func drawNotices(c *canvas, below int, notices ...notice) int {
	for _, n := range slices.Backward(notices) {
		height := len(wrap(n.text, c.w-2))
		below -= height
		c.blank(0, below, c.w, height)
		c.paragraph(1, below, c.w-2, n.style, n.text)
	}
	return below
}

// drawTail fills rows top to bottom-1 with as many of the latest lines as fit.
func drawTail(c *canvas, x, top, w, bottom int, lines []notice) {
	var rows []notice
	for _, line := range slices.Backward(lines) {
		var wrapped []notice
		for _, text := range wrap(line.text, w) {
			wrapped = append(wrapped, notice{line.style, text})
		}
		if len(rows)+len(wrapped) > bottom-top {
			break
		}
		rows = append(wrapped, rows...)
	}
	for i, row := range rows {
		c.put(x, top+i, row.style, row.text)
	}
}

// list is a cursor among rows, of which a window is shown.
type list struct{ cursor int }

// move follows an input, and reports whether it chose the row under the cursor.
func (l *list) move(in input, rows int) (chosen bool) {
	const page = 10
	if rows == 0 {
		return false
	}
	switch in.key {
	case "up":
		l.cursor = (l.cursor + rows - 1) % rows
	case "down", "tab":
		l.cursor = (l.cursor + 1) % rows
	case "pgup":
		l.cursor -= page
	case "pgdown":
		l.cursor += page
	case keyPick:
		l.cursor = in.index
	}
	l.cursor = max(min(l.cursor, rows-1), 0)
	return in.key == "enter" || in.key == keyPick
}

// draw shows up to height rows from top, and returns the row after them.
func (l *list) draw(c *canvas, x, top, height, rows int, drawRow func(i, y int, s style)) int {
	l.cursor = max(min(l.cursor, rows-1), 0)
	first := max(min(l.cursor-height/2, rows-height), 0)
	shown := min(rows, height)
	for n := range shown {
		i, y, s := first+n, top+n, normal
		switch {
		case i == l.cursor:
			s = accent
			c.put(x, y, accent, "›")
		case n == 0 && first > 0:
			c.put(x, y, faint, "↑")
		case n == shown-1 && i < rows-1:
			c.put(x, y, faint, "↓")
		}
		drawRow(i, y, s)
		c.clickable(x, y, c.w-x, 1, input{key: keyPick, index: i})
	}
	return top + shown
}

// cycle gives the item after current, or before it for a negative step.
func cycle[T comparable](items []T, current T, step int) T {
	return items[(max(slices.Index(items, current), 0)+step+len(items))%len(items)]
}

// horizontal is -1 for left, and otherwise 1.
func horizontal(in input) int {
	if in.key == "left" {
		return -1
	}
	return 1
}

func emphasis(on bool, s style) style {
	if on {
		return s
	}
	return normal
}
