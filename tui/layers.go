package tui

import (
	"slices"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// screen is one page of the game.
type screen interface {
	draw(p pane)
	hints() []hint
	handle(in input)
}

// layers are the screens that are open, and what lies over the top one.
type layers struct {
	stack  []screen
	dialog *dialog
	prompt *prompt
	flash  notice // shown until the next key
}

func (l *layers) top() screen   { return l.stack[len(l.stack)-1] }
func (l *layers) push(s screen) { l.stack = append(l.stack, s) }

func (l *layers) switchTo(s screen) {
	if len(l.stack) > 0 {
		if home, leaving := l.stack[0].(*homeScreen); leaving {
			home.leave()
		}
	}
	l.stack = []screen{s}
	l.dialog = nil
	l.prompt = nil
}

// report shows an error until the next key.
func (l *layers) report(err error) {
	if err != nil {
		l.flash = problem(err)
	}
}

func problem(err error) notice { return notice{bad, present.Problem(err)} }

// dialog is a question over the screen. It takes only its own keys, so that
// none pressed for the screen beneath can answer it.
type dialog struct {
	question string
	choices  []choice
}

type choice struct {
	hint
	do func()
}

// ask opens a dialog, which esc closes with no effect.
func (l *layers) ask(question, cancel string, choices ...choice) {
	l.dialog = &dialog{question, append(choices, choice{hint{"esc", cancel}, func() {}})}
}

func (d *dialog) handle(l *layers, in input) {
	if in.key == "n" {
		in.key = "esc"
	}
	for _, c := range d.choices {
		if c.key == in.key {
			l.dialog = nil
			c.do()
		}
	}
}

// draw puts the dialog at the foot of the screen, where it hides no dice.
func (d *dialog) draw(whole, body pane) {
	const widest = 78
	var hints []hint
	for _, choice := range d.choices {
		hints = append(hints, choice.hint)
	}
	foot := whole
	foot.top(body.h)
	foot.add(slices.Repeat([]string{spaces(foot.w)}, foot.h)...)

	area := whole.within(widest, whole.h)
	inside := area.inset(2, 0)
	lines := inside.lines(notice{bold, d.question})
	inside = area.bottom(len(lines)+len(arrangeHints(hints, inside.w, len(hints)))+2).box(accent, "")
	inside.add(lines...)
	inside.hints(hints, len(hints))
}

// prompt is a line of text being typed at the foot of the screen.
type prompt struct {
	label  string
	field  textinput.Model
	submit func(text string) error // an error keeps the prompt open
	cancel func()
	// For talk, earlier draws the latest above it, and up shows all.
	earlier func(pane)
	up      func()
	err     error
	// selected says that the text is a suggestion, which the first character replaces.
	selected bool
}

func (l *layers) read(label, text string, limit int, submit func(string) error) {
	field := textinput.New()
	field.CharLimit = limit
	field.KeyMap.Paste.Unbind()
	field.SetVirtualCursor(false)
	field.SetValue(text)
	field.Focus()
	l.prompt = &prompt{label: label, field: field, submit: submit, cancel: func() {}}
}

func (p *prompt) edit(msg tea.Msg) {
	key, isKey := msg.(tea.KeyPressMsg)
	if p.selected && (!isKey || key.Text != "" || key.Code == tea.KeyBackspace) {
		p.field.Reset()
	}
	p.field, _ = p.field.Update(msg)
	p.err = nil
	p.selected = false
}

func (p *prompt) handle(l *layers, in input) {
	switch in.key {
	case "esc":
		l.prompt = nil
		p.cancel()
	case "up":
		if p.up != nil {
			p.up()
		}
	case "enter":
		l.prompt = nil
		p.err = p.submit(p.field.Value())
		if p.err != nil {
			l.prompt = p
		}
	}
}

func (p *prompt) draw(whole pane, flash notice) {
	const widest, height = 78, 4
	blank := whole
	blank.sayLast(blankLine)
	area := whole.within(widest, whole.h)
	inside := area.bottom(height).box(accent, "")
	if p.err != nil {
		flash = problem(p.err)
	}
	area.sayLast(flash)

	label := inside.paint(accent, p.label+": ")
	text := append([]rune(safe.Line(p.field.Value())), ' ')
	at := min(p.field.Position(), len(text)-1)
	first := at
	for first > 0 && width(label+string(text[first-1:at+1])) < inside.w {
		first--
	}
	line := label + inside.paint(either(p.selected, solid, normal), string(text[first:at])) +
		inside.paint(bold|solid, string(text[at])) + inside.paint(normal, string(text[at+1:]))
	inside.add(fitPainted(line, inside.w))
	hints := []hint{{"enter", "done"}, {"esc", "cancel"}}
	if p.up != nil {
		hints = append(hints, hint{"↑", "all talk"})
		p.earlier(area)
	}
	inside.hints(hints, 1)
}
