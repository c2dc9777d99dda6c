package tui

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"
)

// style is how a cell is drawn. Only the terminal's own red, green and magenta
// are used, which its theme keeps legible on a light or a dark background.
// Colour never says anything that the text does not.
type style uint8

const (
	normal style = iota
	bold
	faint
	accent
	good
	bad
	selected
	festive
)

var sgr = [...]string{
	normal:   ansi.ResetStyle,
	bold:     ansi.Style{}.Reset().Bold().String(),
	faint:    ansi.Style{}.Reset().Faint().String(),
	accent:   ansi.Style{}.Reset().Bold().ForegroundColor(ansi.Magenta).String(),
	good:     ansi.Style{}.Reset().ForegroundColor(ansi.Green).String(),
	bad:      ansi.Style{}.Reset().Bold().ForegroundColor(ansi.Red).String(),
	selected: ansi.Style{}.Reset().Bold().Reverse(true).String(),
	festive:  ansi.Style{}.Reset().Bold().Reverse(true).ForegroundColor(ansi.Magenta).String(),
}

// asciiFor has a stand-in of the same width for each symbol that screens use.
var asciiFor = map[string]string{
	"─": "-", "│": "|", "╭": ".", "╮": ".", "╰": "'", "╯": "'", "┤": "|", "└": "+",
	"━": "=", "┃": "#", "┏": "#", "┓": "#", "┗": "#", "┛": "#",
	"●": "o", "○": "x", "·": ".", "▸": ">", "›": ">", "‹": "<", "…": "~", "✓": "+", "✗": "X", "★": "*", "◆": "*",
	"▲": "^", "↑": "^", "↓": "v", "←": "<", "→": ">", "█": "#", "░": ".", "×": "x", "−": "-",
}

type cell struct {
	text  string // empty for a blank, or for the right half of a wide character
	style style
	tail  bool // the right half of a wide character
}

// zone is a part of the screen that a click turns into an input.
type zone struct {
	x, y, w, h int
	input      input
}

// canvas is one frame. Nothing put on it can spill out of its place.
type canvas struct {
	w, h  int
	cells []cell
	zones []zone
	ascii bool
}

func newCanvas(w, h int) *canvas { return &canvas{w: w, h: h, cells: make([]cell, w*h)} }

// glyph takes the first character off text. Terminals disagree about the width
// of a joined emoji, so only its first part is drawn.
func glyph(text string) (drawn string, width int, rest string) {
	if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		drawn, width, rest = text[:1], 1, text[1:]
	} else {
		drawn, width = ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		rest = text[len(drawn):]
		if _, first := utf8.DecodeRuneInString(drawn); first < len(drawn) && ansi.StringWidthWc(drawn) != width {
			drawn = drawn[:first]
			width = ansi.StringWidthWc(drawn)
		}
	}
	if drawn[0] < ' ' || drawn[0] == ansi.DEL {
		width = 0
	}
	return drawn, width, rest
}

func width(text string) (cells int) {
	for text != "" {
		var w int
		_, w, text = glyph(text)
		cells += w
	}
	return cells
}

// fit cuts text to at most cells, and marks the cut.
func fit(text string, cells int) string {
	if width(text) <= cells {
		return text
	}
	for used, rest := 0, text; ; {
		_, w, after := glyph(rest)
		used += w
		if used >= cells {
			return text[:len(text)-len(rest)] + "…"
		}
		rest = after
	}
}

// put draws text from x, and returns the column after it.
func (c *canvas) put(x, y int, s style, text string) int {
	for text != "" && y >= 0 && y < c.h {
		drawn, w, rest := glyph(text)
		if x+w > c.w {
			break
		}
		if row := c.cells[y*c.w:][:c.w]; w > 0 && x >= 0 {
			// Half of a wide character cannot stay.
			if row[x].tail {
				row[x-1] = cell{}
			}
			if x+w < c.w && row[x+w].tail {
				row[x+w] = cell{}
			}
			row[x] = cell{text: drawn, style: s}
			for i := 1; i < w; i++ {
				row[x+i] = cell{style: s, tail: true}
			}
		}
		x, text = x+w, rest
	}
	return x
}

// putRight draws text so that it ends before x.
func (c *canvas) putRight(x, y int, s style, text string) { c.put(x-width(text), y, s, text) }

func wrap(text string, w int) []string { return strings.Split(ansi.Wrap(text, w, ""), "\n") }

// paragraph draws wrapped text, and returns the row after it.
func (c *canvas) paragraph(x, y, w int, s style, text string) int {
	for _, line := range wrap(text, w) {
		c.put(x, y, s, line)
		y++
	}
	return y
}

// blank erases a rectangle.
func (c *canvas) blank(x, y, w, h int) {
	for row := range h {
		c.put(x, y+row, normal, strings.Repeat(" ", w))
	}
}

// frame holds the corners, then the horizontal and the vertical edge.
type frame [6]string

var (
	light = frame{"╭", "╮", "╰", "╯", "─", "│"}
	heavy = frame{"┏", "┓", "┗", "┛", "━", "┃"}
)

func (c *canvas) box(x, y, w, h int, s style, f frame) {
	edge := strings.Repeat(f[4], w-2)
	c.put(x, y, s, f[0]+edge+f[1])
	c.put(x, y+h-1, s, f[2]+edge+f[3])
	for row := y + 1; row < y+h-1; row++ {
		c.put(x, row, s, f[5]+strings.Repeat(" ", w-2)+f[5])
	}
}

func (c *canvas) clickable(x, y, w, h int, in input) { c.zones = append(c.zones, zone{x, y, w, h, in}) }

func clicked(zones []zone, x, y int) (input, bool) {
	for _, z := range slices.Backward(zones) {
		if x >= z.x && x < z.x+z.w && y >= z.y && y < z.y+z.h {
			return z.input, true
		}
	}
	return input{}, false
}

// render gives the frame as text, moved right by margin.
func (c *canvas) render(margin int, ascii bool) string {
	var b strings.Builder
	b.Grow(2 * len(c.cells))
	for y := range c.h {
		row, blanks, current := c.cells[y*c.w:][:c.w], margin, normal
		for x, cell := range row {
			if cell.tail {
				continue
			}
			if cell.text == "" || cell.text == " " && cell.style == normal {
				blanks++
				continue
			}
			if blanks > 0 && current != normal {
				b.WriteString(sgr[normal])
				current = normal
			}
			for ; blanks > 0; blanks-- {
				b.WriteByte(' ')
			}
			if cell.style != current {
				b.WriteString(sgr[cell.style])
				current = cell.style
			}
			if ascii {
				cell.text = toASCII(cell.text, x+1 < c.w && row[x+1].tail)
			}
			b.WriteString(cell.text)
		}
		if current != normal {
			b.WriteString(sgr[normal])
		}
		if y < c.h-1 {
			b.WriteByte('\n')
		}
	}
	return b.String()
}

func toASCII(text string, wide bool) string {
	switch standIn, known := asciiFor[text]; {
	case known:
		return standIn
	case wide:
		return "??"
	case norm.NFD.String(text)[0] < utf8.RuneSelf:
		return norm.NFD.String(text)[:1] // without its accents
	}
	return "?"
}
