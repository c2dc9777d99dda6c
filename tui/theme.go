package tui

import (
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// style is how some text is drawn. Colour never says anything that the text does not.
type style uint8

const (
	normal style = iota
	bold
	faint
	edge // of a frame
	accent
	good
	bad
	ivory // of a die
	keycap
	paper // white on black, for a code that a camera reads
	firstPlayer
	numStyles = firstPlayer + chain.MaxPlayers

	// solid swaps a style's colour with the background.
	solid style = 1 << 7
)

func player(seat int) style { return firstPlayer + style(seat%chain.MaxPlayers) }

// background is the terminal's, as the settings name it.
type background string

const (
	unknown background = ""
	dark    background = "dark"
	light   background = "light"
)

// palette has a colour for each style. The players' stay apart under the three kinds of
// colour blindness, and the first four most of all.
type palette [numStyles]string

var palettes = map[background]palette{
	dark: {
		faint:       "#8B90A8",
		edge:        "#4F546B",
		accent:      "#F2CD6B",
		good:        "#7BD88F",
		bad:         "#FF6B7A",
		ivory:       "#F1EBDD",
		keycap:      "#3A3E52",
		firstPlayer: "#54B1ED", "#FFAD21", "#D55C9A", "#65FCC4", "#FFFC7F", "#E95947", "#887CFF", "#B9D5EA",
	},
	light: {
		faint:       "#686D80",
		edge:        "#B4B8C8",
		accent:      "#8F5F00",
		good:        "#17793A",
		bad:         "#C0182C",
		ivory:       "#33384F",
		keycap:      "#DFE2EC",
		firstPlayer: "#1851C2", "#BD5900", "#A7418D", "#018662", "#73632A", "#7C0400", "#481A93", "#55555F",
	},
	// These can be read on black and on white.
	unknown: {
		faint: "#808390", edge: "#777A88", accent: "#B8860B", good: "#2A9D4A", bad: "#E0404F",
		firstPlayer: "#2270D0", "#DA6600", "#CD53A1", "#04A479", "#989423", "#D9453B", "#9A70FF", "#7F7C82",
	},
}

// With 16 colours the terminal's theme decides, and bright ones suit only a dark background.
var (
	basicOnDark  = palette{accent: "11", good: "10", bad: "9", firstPlayer: "14", "3", "13", "2", "12", "1", "5", "6"}
	basicOnLight = palette{accent: "5", good: "2", bad: "1", firstPlayer: "4", "1", "5", "2", "6", "3", "12", "8"}
)

// look is all that a theme follows from.
type look struct {
	background background
	profile    colorprofile.Profile
	// plain has ASCII stand in for the screens' symbols, and ascii for letters too.
	plain, ascii bool
}

// maxPainted is how many pieces of text a theme remembers. Most of a frame is as in the last.
const maxPainted = 1 << 13

type theme struct {
	look
	styles  [numStyles]lipgloss.Style
	painted map[notice]string
}

func newTheme(l look) *theme {
	t := &theme{look: l, painted: map[notice]string{}}
	colours := palettes[l.background]
	if l.profile < colorprofile.ANSI256 {
		colours = basicOnLight
		if l.background == dark {
			colours = basicOnDark
		}
	}
	for s := range numStyles {
		st := lipgloss.NewStyle().Bold(s == bold || s == accent || s == bad || s >= firstPlayer)
		colour := colours[s]
		switch {
		case s == paper:
			st = st.Foreground(lipgloss.Color("#FFFFFF")).Background(lipgloss.Color("#000000"))
		case colour == "":
			st = st.Faint(s == faint || s == edge)
		case s == keycap:
			st = st.Background(lipgloss.Color(colour))
		default:
			st = st.Foreground(lipgloss.Color(colour))
		}
		t.styles[s] = st
	}
	return t
}

// paint styles one line of text, which may be anybody's.
func (t *theme) paint(s style, text string) string {
	painted, known := t.painted[notice{s, text}]
	if known {
		return painted
	}
	if len(t.painted) >= maxPainted {
		clear(t.painted)
	}
	painted = steady(text)
	if t.plain {
		painted = plainSymbols.Replace(painted)
	}
	painted = t.styles[s&^solid].Reverse(s&solid != 0).Render(painted)
	t.painted[notice{s, text}] = painted
	return painted
}

// key draws one as on a keyboard.
func (t *theme) key(name string) string {
	if t.background == unknown || t.profile < colorprofile.ANSI256 {
		return t.paint(faint, "[") + t.paint(bold, name) + t.paint(faint, "]")
	}
	return t.paint(keycap, " "+name+" ")
}

func emphasis(on bool, s style) style {
	if on {
		return s
	}
	return normal
}

func either(first bool, a, b style) style {
	if first {
		return a
	}
	return b
}
