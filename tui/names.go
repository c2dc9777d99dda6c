package tui

import (
	"errors"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// named asks for a name before friends first see one that the player never chose.
func (a *app) named(then func()) {
	a.catchUpOnName()
	if a.settings.Name == "" && !a.Profile.Lent() {
		a.rename(then)
	} else {
		then()
	}
}

// catchUpOnName takes a name that the player has given in another terminal.
func (a *app) catchUpOnName() {
	a.Profile = a.Profile.Current()
	if settings, err := a.Home.Settings(); err == nil { // the next change reports what cannot be read
		a.settings.Name = settings.Name
	}
}

// rename keeps the player. One who is at a table in another terminal is not the person who asks here.
func (a *app) rename(then func()) {
	a.catchUpOnName()
	if a.Profile.Lent() {
		a.flash = notice{normal, a.Profile.Name + " is playing in another terminal, so this is for another player."}
		a.askName("Their name", a.Home.FreeName(a.Profile.Name), func(name string) error { return a.playAs(name, then) })
		return
	}
	a.askName("Your name", a.Profile.Name, func(name string) error {
		renamed, err := a.Profile.Rename(name)
		switch {
		case errors.Is(err, store.ErrAnotherPlayer):
			a.confirmPlayer(name, then)
		case err != nil:
			return err
		default:
			a.Profile = renamed
			a.catchUpOnName()
			then()
		}
		return nil
	})
}

func (a *app) askPlayer() {
	a.askName("Play as", "", func(name string) error {
		if err := chain.CheckName(name); err != nil {
			return err
		}
		a.confirmPlayer(name, func() {})
		return nil
	})
}

// confirmPlayer says what becoming another player means, and makes them the default.
func (a *app) confirmPlayer(name string, then func()) {
	if safe.Same(name, a.Profile.Name) {
		return
	}
	question := name + " would be a new player, with a new key and no matches or friends."
	if a.Home.Has(name) {
		question = name + " is another player on this computer, with their own key, matches and friends."
	}
	a.ask(question+" Yours stay with "+a.Profile.Name+".", "cancel", choice{hint{"y", "play as " + name}, func() {
		a.report(a.playAs(name, func() {
			a.change(func(s *store.Settings) { s.Name = name })
			then()
		}))
	}})
}

func (a *app) playAs(name string, then func()) error {
	p, err := a.Home.Profile(name)
	if err != nil {
		return err
	}
	a.Profile = p
	if home, ok := a.stack[0].(*homeScreen); ok {
		home.refresh()
		a.bePresent()
	}
	then()
	return nil
}

// askOtherName is for when the player's is at a table in another terminal.
func (a *app) askOtherName(cancel, then func()) {
	taken := a.Profile.Name
	a.switchTo(nameScreen{taken})
	a.askName("Your name", a.Home.FreeName(taken), func(name string) error { return a.playAs(name, then) })
	a.prompt.cancel = cancel
}

// askName offers a name that enter takes, and that typing replaces.
func (a *app) askName(label, suggestion string, submit func(name string) error) {
	a.read(label, suggestion, chain.MaxNameLength, func(name string) error { return submit(strings.TrimSpace(name)) })
	a.prompt.selected = true
}

// nameScreen is what the second terminal on a machine sees.
type nameScreen struct{ taken string }

func (s nameScreen) draw(body pane) {
	body.heading("", notice{})
	page := body.within(textWidth, 8)
	page.sayCentred(notice{bold, s.taken + " is already playing in another terminal."},
		notice{normal, "This one needs another player, with a key of their own. Press enter to take this name, " +
			"or type another."})
}

func (nameScreen) hints() []hint { return nil }
func (nameScreen) handle(input)  {}
