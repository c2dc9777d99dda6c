package tui

import (
	"strings"
)

// picture draws w by h pixels, two to a cell. For both it uses a solid blank, which fills
// its cell in any font.
func (t *theme) picture(s style, w, h int, on func(x, y int) bool) (lines []string) {
	for y := 0; y < h; y += 2 {
		var line, run strings.Builder
		halves := func(x int) (upper, lower bool) { return on(x, y), y+1 < h && on(x, y+1) }
		for x := range w {
			upper, lower := halves(x)
			switch {
			case upper == lower:
				run.WriteString(" ")
			case upper:
				run.WriteString("▀")
			default:
				run.WriteString("▄")
			}
			nextUpper, nextLower := halves(min(x+1, w-1))
			if x+1 == w || (upper && lower) != (nextUpper && nextLower) {
				line.WriteString(t.paint(either(upper && lower, s|solid, s), run.String()))
				run.Reset()
			}
		}
		lines = append(lines, line.String())
	}
	return lines
}

const letterHeight = 5

// letters are rows of pixels, from the top.
var letters = map[rune]string{
	'A': ".#. #.# ### #.# #.#", 'B': "##. #.# ##. #.# ##.", 'C': ".## #.. #.. #.. .##", 'D': "##. #.# #.# #.# ##.",
	'E': "### #.. ##. #.. ###", 'F': "### #.. ##. #.. #..", 'G': ".### #... #.## #..# .##.", 'H': "#.# #.# ### #.# #.#",
	'I': "### .#. .#. .#. ###", 'J': "..# ..# ..# #.# .#.", 'K': "#..# #.#. ##.. #.#. #..#", 'L': "#.. #.. #.. #.. ###",
	'M': "#...# ##.## #.#.# #...# #...#",
	'N': "#..# ##.# #.## #..# #..#",
	'O': ".##. #..# #..# #..# .##.",
	'P': "##. #.# ##. #.. #..",
	'Q': ".##. #..# #..# #.#. .#.#", 'R': "##. #.# ##. #.# #.#", 'S': ".## #.. .#. ..# ##.", 'T': "### .#. .#. .#. .#.",
	'U': "#..# #..# #..# #..# .##.",
	'V': "#...# #...# .#.#. .#.#. ..#..",
	'W': "#...# #...# #.#.# ##.## #...#",
	'X': "#.# #.# .#. #.# #.#",
	'Y': "#.# #.# .#. .#. .#.", 'Z': "### ..# .#. #.. ###", '0': "### #.# #.# #.# ###", '1': ".#. ##. .#. .#. ###",
	'2': "##. ..# .#. #.. ###", '3': "##. ..# .#. ..# ##.", '4': "#.# #.# ### ..# ..#", '5': "### #.. ##. ..# ##.",
	'6': ".## #.. ### #.# ###", '7': "### ..# .#. .#. .#.", '8': "### #.# ### #.# ###", '9': "### #.# ### ..# ##.",
	' ': ".. .. .. .. ..", '!': "# # # . #",
}

// large draws text in letters of three rows times scale. It gives nil if that takes more
// than w cells, or a letter that there is none of.
func (t *theme) large(s style, text string, scale, w int) []string {
	var rows [letterHeight]string
	for _, r := range strings.ToUpper(text) {
		if letters[r] == "" || t.plain {
			return nil
		}
		for y, pixels := range strings.Fields(letters[r]) {
			rows[y] += pixels + "."
		}
	}
	cells := (len(rows[0]) - 1) * scale
	if cells > w {
		return nil
	}
	return t.picture(s, cells, letterHeight*scale, func(x, y int) bool { return rows[y/scale][x/scale] == '#' })
}
