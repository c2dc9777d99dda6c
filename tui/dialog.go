package tui

import (
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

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
func (a *app) ask(question, cancel string, choices ...choice) {
	a.dialog = &dialog{question, append(choices, choice{hint{"esc", cancel}, func() {}})}
}

func (d *dialog) handle(a *app, in input) {
	if in.key == "n" {
		in.key = "esc"
	}
	for _, c := range d.choices {
		if c.key == in.key {
			a.dialog = nil
			c.do()
		}
	}
}

// draw puts the dialog at the foot of the screen, where it hides no dice.
func (d *dialog) draw(c *canvas) {
	const padding = 3
	lines := wrap(d.question, c.w-2*padding)
	top := c.h - len(lines) - 3
	c.blank(0, top, c.w, c.h-top)
	c.box(1, top, c.w-2, c.h-top, accent, light)
	c.paragraph(padding, top+1, c.w-2*padding, bold, d.question)
	var hints []hint
	for _, choice := range d.choices {
		hints = append(hints, choice.hint)
	}
	drawHints(c, padding, c.h-2, hints)
}

// prompt is a line of text being typed at the foot of the screen.
type prompt struct {
	label  string
	field  textinput.Model
	submit func(text string) error // an error keeps the prompt open
	cancel func()
	err    error
}

func (a *app) read(label, text string, limit int, submit func(string) error) {
	field := textinput.New()
	field.CharLimit = limit
	field.KeyMap.Paste.Unbind()
	field.SetVirtualCursor(false)
	field.SetValue(text)
	field.Focus()
	a.prompt = &prompt{label: label, field: field, submit: submit, cancel: func() {}}
}

func (p *prompt) edit(msg tea.Msg) {
	p.field, _ = p.field.Update(msg)
	p.err = nil
}

func (p *prompt) handle(a *app, in input) {
	switch in.key {
	case "esc":
		a.prompt = nil
		p.cancel()
	case "enter":
		a.prompt = nil
		p.err = p.submit(p.field.Value())
		if p.err != nil {
			a.prompt = p
		}
	}
}

func (p *prompt) draw(c *canvas) {
	y := c.h - 2
	if p.err != nil {
		drawNotices(c, y, problem(p.err))
	}
	c.blank(0, y, c.w, 2)
	x := c.put(1, y, accent, p.label+": ")
	text := append([]rune(safe.Line(p.field.Value())), ' ')
	at := min(p.field.Position(), len(text)-1)
	first := at
	for first > 0 && x+width(string(text[first-1:at+1])) < c.w {
		first--
	}
	x = c.put(x, y, normal, string(text[first:at]))
	x = c.put(x, y, selected, string(text[at]))
	c.put(x, y, normal, string(text[at+1:]))
	drawHints(c, 1, y+1, []hint{{"enter", "done"}, {"esc", "cancel"}})
}
