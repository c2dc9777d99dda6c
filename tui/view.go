package tui

import (
	"fmt"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// display is what is known of the terminal, and the last frame on it.
type display struct {
	w, h     int
	detected look
	theme    *theme
	canvas   *lipgloss.Canvas
	shown    *lipgloss.Compositor
	clicks   map[string]input
	// fingerprints says that keys are shown as those, and not as words.
	fingerprints bool
}

// newDisplay goes by the environment until the terminal answers, which some never do.
func newDisplay() display {
	d := display{detected: look{profile: colorprofile.TrueColor}, canvas: lipgloss.NewCanvas(0, 0)}
	if colours := strings.Split(os.Getenv("COLORFGBG"), ";"); len(colours) > 1 {
		d.detected.background = map[string]background{"0": dark, "8": dark, "7": light, "15": light}[colours[len(colours)-1]]
	}
	return d
}

func (a *app) look() look {
	l := a.detected
	if chosen := background(a.settings.Background); chosen == dark || chosen == light {
		l.background = chosen
	}
	l.ascii = a.ASCII || a.settings.ASCII
	l.plain = l.ascii || symbolsAreWide
	return l
}

func (a *app) View() tea.View {
	view := tea.View{AltScreen: true, WindowTitle: a.sitting.title(), MouseMode: tea.MouseModeCellMotion}
	if a.settings.NoMouse {
		view.MouseMode = tea.MouseModeNone
	}
	if a.w == 0 {
		return view
	}
	if a.theme == nil || a.theme.look != a.look() {
		a.theme = newTheme(a.look())
	}
	f := &frame{theme: a.theme, clicks: map[string]input{}}
	a.draw(pane{f, 0, 0, a.w, a.h})
	a.shown = lipgloss.NewCompositor(f.layers...)
	a.clicks = f.clicks
	a.canvas.Resize(a.w, a.h)
	a.canvas.Clear()
	view.Content = a.canvas.Compose(a.shown).Render()
	if a.theme.ascii {
		view.Content = toASCII(view.Content)
	}
	return view
}

func (a *app) draw(window pane) {
	if a.tooSmall() {
		window.say(notice{normal, fmt.Sprintf("This window is %d×%d, and the game needs %d×%d. "+
			"Make it larger, or press q and start again with --plain.", a.w, a.h, minWidth, minHeight)})
		return
	}
	whole := window.within(maxWidth, maxHeight)
	if a.w >= minWidth+2 {
		whole = whole.inset(1, 0)
	}
	body := whole
	body.hints(a.top().hints(), a.hintRows())
	a.top().draw(body)
	switch {
	case a.dialog != nil:
		clear(window.clicks)
		a.dialog.draw(whole, body)
	case a.prompt != nil:
		clear(window.clicks)
		a.prompt.draw(whole, a.flash)
	default:
		body.sayLast(a.flash)
	}
}

// hintRows is one where a scorecard or a code needs all the others.
func (a *app) hintRows() int {
	top := a.top()
	if table, ok := top.(*tableScreen); ok {
		top = table.page()
	}
	if lobby, ok := top.(lobbyPage); ok && lobby.showsQR() && a.h < minHeight+2 {
		return 1
	}
	if _, ok := top.(interface{ shown() protocol.Match }); ok {
		return 1
	}
	return 2
}

func (d *display) clicked(x, y int) (input, bool) {
	if d.shown == nil {
		return input{}, false
	}
	in, ok := d.clicks[d.shown.Hit(x, y).ID()]
	return in, ok
}

func (d *display) tooSmall() bool { return d.w < minWidth || d.h < minHeight }

// keyOf shows a key as words, or after f as its fingerprint.
func (d *display) keyOf(key chain.Key) string {
	if d.fingerprints {
		return identity.Fingerprint(key)
	}
	return invite.KeyWords(key)
}

func (d *display) keyHint() hint {
	if d.fingerprints {
		return hint{"f", "words"}
	}
	return hint{"f", "fingerprint"}
}
