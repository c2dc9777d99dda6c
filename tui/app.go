// Package tui is the game's screens, on Bubble Tea and Lip Gloss. Each draws a snapshot
// and turns keys into intents; none knows a rule that another package does not tell
// it. It serves the yahtzee command, which calls [Run].
package tui

import (
	"context"
	"errors"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/atotto/clipboard"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// The smallest terminal that the game can be played in, and the most that it uses.
const (
	minWidth  = 50
	minHeight = 20
	maxWidth  = 180
	maxHeight = 54
)

// Options are what the command line decides.
type Options struct {
	Home store.Home
	// Config is that of every table. Its profile is locked only while at one.
	client.Config
	// ASCII and Still hold for this run, whatever the settings say.
	ASCII, Still bool
	// Notice is shown on the first screen.
	Notice string

	// StartStandby leaves one running for the player of a config.
	StartStandby func(client.Config) error

	// CheckNetwork says what is wrong with an address that the player has typed.
	CheckNetwork func(peernet.Config) error
	// OpenBrowser shows an address in the desktop's.
	OpenBrowser func(address string) error
	// MatchPage makes the page that is saved in PageFolder.
	MatchPage  func(context.Context, audit.Report, *coach.Coach) ([]byte, error)
	PageFolder string

	// The first screen is the match to Resume, or the table that Open gives, or else the replay of Replay
	// as Circle knows its players, or else home.
	Open     client.Opener
	Resume   *store.Saved // in place of Open
	Replay   *audit.Report
	Circle   identity.Circle
	Practice *history.Practice // in place of all those
}

// Run shows screens until the player quits or ctx ends. It gives the last table,
// if any, for the caller to close, and what to say now that the screen is gone.
func Run(ctx context.Context, options Options) (*client.Client, error) {
	work, stop := context.WithCancel(ctx)
	defer stop()
	a := newApp(work, options)
	program := tea.NewProgram(a, tea.WithContext(ctx), tea.WithoutSignalHandler())
	a.send = func(then later) { program.Send(then) }
	_, err := program.Run()
	if err != nil && !errors.Is(err, context.Canceled) {
		a.err = err
	}
	return a.sitting.last(ctx), a.err
}

// input is a key by Bubble Tea's name for it, or a click that stands for one.
type input struct {
	key   string
	index int    // of what was clicked, for keyPick
	text  string // for keyPaste
}

const (
	keyPick  = "pick"
	keyPaste = "paste"
)

// app is the root model. It routes to the screen on top of the stack.
type app struct {
	Options
	ctx      context.Context // of work in the background
	settings store.Settings
	now      func() time.Time
	err      error

	display
	layers
	runner
	// witness is where the tables that are hosted in this run wait, if anywhere.
	witness  invite.Invite
	keyboard keyReader
	sitting  sitting
}

func newApp(ctx context.Context, options Options) *app {
	a := &app{Options: options, ctx: ctx, now: time.Now, display: newDisplay()}
	if options.Notice != "" {
		a.flash = notice{accent, options.Notice}
	}
	var err error
	a.settings, err = options.Home.Settings()
	a.report(err)
	return a
}

func (a *app) Init() tea.Cmd {
	a.do(tea.RequestBackgroundColor)
	switch {
	case a.Resume != nil:
		a.switchTo(a.newTableScreen(nil))
		a.consent(a.Network.Reach, a.quit, func() { a.resume(*a.Resume, true) })
	case a.Open != nil:
		a.switchTo(a.newTableScreen(nil))
		a.consent(a.Network.Reach, a.quit, func() { a.sitDown(a.Open).essential = true })
	case a.Practice != nil:
		a.practise(a.Practice.Exercises, a.Practice.Solved)
	case a.Replay != nil:
		a.replay(*a.Replay)
	default:
		a.goHome()
	}
	return a.pending()
}

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case later:
		msg()
	case tea.ResumeMsg:
		if _, atHome := a.stack[0].(*homeScreen); atHome {
			a.bePresent()
		}
	case tea.WindowSizeMsg:
		a.w = msg.Width
		a.h = msg.Height
	case tea.KeyPressMsg:
		a.press(msg)
	case tea.BackgroundColorMsg:
		a.detected.background = light
		if msg.IsDark() {
			a.detected.background = dark
		}
	case tea.ColorProfileMsg:
		a.detected.profile = msg.Profile
	case tea.PasteMsg:
		a.paste(msg.Content)
	case tea.ClipboardMsg:
		a.paste(msg.Content)
	case tea.MouseClickMsg:
		if in, ok := a.clicked(msg.X, msg.Y); ok && msg.Button == tea.MouseLeft {
			a.handle(in)
		}
	case tea.MouseWheelMsg:
		a.handle(input{key: map[tea.MouseButton]string{tea.MouseWheelUp: "up", tea.MouseWheelDown: "down"}[msg.Button]})
	}
	return a, a.pending()
}

func (a *app) press(msg tea.KeyPressMsg) {
	key := msg.Keystroke()
	switch {
	case key == "ctrl+c":
		a.quit()
	case key == "ctrl+z":
		a.suspend()
	case key == "ctrl+l":
		a.do(tea.ClearScreen)
	case key == "ctrl+v":
		a.pasteClipboard()
	case a.prompt != nil && key != "enter" && key != "esc" && key != "up":
		a.prompt.edit(msg)
	default:
		a.handle(input{key: a.keyboard.name(msg)})
	}
}

func (a *app) paste(text string) {
	a.flash = notice{}
	if a.prompt != nil {
		a.prompt.edit(tea.PasteMsg{Content: text})
	} else {
		a.handle(input{key: keyPaste, text: text})
	}
}

// pasteClipboard asks the terminal where the desktop has no clipboard, as over SSH.
func (a *app) pasteClipboard() {
	a.background(func() later {
		text, err := clipboard.ReadAll()
		return func() {
			if err == nil {
				a.paste(text)
				return
			}
			a.flash = notice{normal, "If nothing was pasted, use your terminal's own key for that."}
			a.do(tea.ReadClipboard)
		}
	})
}

func (a *app) handle(in input) {
	a.flash = notice{}
	switch {
	case a.tooSmall() && in.key == "q":
		a.quit()
	case a.tooSmall(): // a key pressed blind could cost a turn
	case a.dialog != nil:
		a.dialog.handle(&a.layers, in)
	case a.prompt != nil:
		a.prompt.handle(&a.layers, in)
	case in.key == "f" && slices.Contains(a.top().hints(), a.keyHint()):
		a.fingerprints = !a.fingerprints
	default:
		a.top().handle(in)
	}
}

func (a *app) animated() bool { return !a.Still && !a.settings.Still }

// back leaves the top screen, or the program if there is no other.
func (a *app) back() {
	if len(a.stack) == 1 {
		a.quit()
		return
	}
	a.stack = a.stack[:len(a.stack)-1]
}

// change edits the settings, and remembers them.
func (a *app) change(edit func(*store.Settings)) {
	edit(&a.settings)
	a.report(a.Home.Change(edit))
}
