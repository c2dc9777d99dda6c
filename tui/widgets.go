package tui

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

const title = "Crypto Yahtzee"

// heading draws the top row of a screen.
func (p *pane) heading(place string, corner notice) {
	row := p.top(1)
	room := p.w - width(corner.text) - 1
	line := p.paint(accent, title)
	if place != "" && len(title+" . ")+width(place) > room {
		line = p.paint(bold, fit(place, room))
	} else if place != "" {
		line += p.paint(faint, " · ") + p.paint(normal, place)
	}
	end := p.paint(corner.style, corner.text)
	row.add(left(line, p.w-width(end)) + end)
}

// column is the middle of a page, as wide as text reads well, and below a margin.
func (p pane) column(w int) pane {
	p.top(max(min((p.h-minHeight+4)/4, 2), 0))
	return p.within(w, p.h)
}

// hint names a key at the foot of the screen. Clicking it presses the key.
type hint struct {
	key, label string
}

const (
	wideGap   = " · "
	narrowGap = "  "
)

func hintsWidth(hints []hint, gap string) int {
	cells := -utf8.RuneCountInString(gap)
	for _, h := range hints {
		cells += utf8.RuneCountInString(gap + h.key + " " + h.label)
	}
	return cells
}

// minorHints has the least needed first. The dice show their own keys, and the help has q.
var minorHints = []hint{
	{"b", "break"}, {"w", "phones"}, {"[]", "round"}, {"↑↓", "turn"}, {"t", "talk"},
	{"1-5", "keep"}, {"esc", "home"}, {"q", "quit"}, {"↑↓", "box"},
}

// onward is what a click on a pair of keys presses.
var onward = map[string]string{"←→": "right", "↑↓": "down", "[]": "]", "←↑↓→": "right", "↑": "up"}

// arrangeHints breaks hints into at most so many rows. If they do not fit, the minor
// ones go first, and the way out last.
func arrangeHints(hints []hint, w, most int) (rows [][]hint) {
	for _, h := range hints {
		if n := len(rows) - 1; n >= 0 && hintsWidth(append(slices.Clip(rows[n]), h), narrowGap) <= w {
			rows[n] = append(rows[n], h)
		} else {
			rows = append(rows, []hint{h})
		}
	}
	if len(rows) <= most {
		return rows
	}
	spare := max(len(hints)-2, 0)
	for _, minor := range minorHints {
		i := slices.Index(hints, minor)
		if i >= 0 && (minor.key != "q" || slices.Contains(hints, hint{"?", "help"})) {
			spare = i
			break
		}
	}
	return arrangeHints(slices.Delete(slices.Clone(hints), spare, spare+1), w, most)
}

// hints draws them at the bottom.
func (p *pane) hints(hints []hint, most int) {
	rows := arrangeHints(hints, p.w, most)
	foot := p.bottom(max(len(rows), 1))
	for y, row := range rows {
		between := narrowGap
		if hintsWidth(row, wideGap) <= p.w {
			between = wideGap
		}
		x := 0
		gap := p.paint(edge, between)
		for i, h := range row {
			text := p.paint(accent, h.key) + p.paint(normal, " "+h.label)
			if i < len(row)-1 {
				text += gap
			}
			foot.button(x, y, text, input{key: cmp.Or(onward[h.key], h.key)})
			x += width(text)
		}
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

// draw adds as many rows as fit. Each is given its style, and two cells less than the pane.
func (l *list) draw(p *pane, rows int, row func(i int, s style) string) {
	l.cursor = max(min(l.cursor, rows-1), 0)
	first := max(min(l.cursor-p.h/2, rows-p.h), 0)
	shown := p.top(rows)
	for n := range shown.h {
		i := first + n
		mark := " "
		switch {
		case i == l.cursor:
			mark = p.paint(accent, "›")
		case n == 0 && first > 0:
			mark = p.paint(faint, "↑")
		case n == shown.h-1 && i < rows-1:
			mark = p.paint(faint, "↓")
		}
		shown.button(0, n, left(fitPainted(mark+" "+row(i, emphasis(i == l.cursor, accent)), p.w), p.w),
			input{key: keyPick, index: i})
	}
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
