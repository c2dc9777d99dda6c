package tui

import (
	"context"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/p2p"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// Opener opens a table for whoever ends up playing.
type Opener func(table.Config) (*table.Table, error)

// AtTable starts at a table. If it cannot be opened, the program ends with the error.
func AtTable(open Opener) Start {
	return func(a *app) {
		a.withProfile(func() {
			a.switchTo(&tableScreen{a: a, view: &table.View{}})
			a.consent(a.Table.Network.Reach, a.quit, func() { a.sitDown(open).essential = true })
		})
	}
}

// seat is the one table at which the player can be. Opening and closing take
// time, so they run in the background, strictly one after the other.
type seat struct {
	screen *tableScreen

	table *table.Table       // belongs to the change in progress
	hurry context.CancelFunc // cuts short the wait of a table that is closing
	turn  chan struct{}      // closed when the latest change is done
}

// change closes the table and then, unless open is nil, opens another.
func (s *seat) change(a *app, open func() (*table.Table, error), then func(*table.Table, error)) {
	ctx, hurry := context.WithCancel(context.Background())
	if s.hurry != nil {
		s.hurry()
	}
	previous, done := s.turn, make(chan struct{})
	s.hurry, s.turn = hurry, done
	result := make(chan later, 1)
	go func() {
		defer close(done)
		if previous != nil {
			<-previous
		}
		if s.table != nil {
			s.table.Close(ctx)
		}
		var err error
		if s.table = nil; open != nil {
			s.table, err = open()
		}
		opened := s.table
		result <- func() { then(opened, err) }
	}()
	a.background(func() later { return <-result })
}

// last gives the table that is still open once the screens are gone. Once ctx
// has ended, one that is closing waits for nobody.
func (s *seat) last(ctx context.Context) *table.Table {
	if s.turn != nil {
		defer context.AfterFunc(ctx, s.hurry)()
		<-s.turn
	}
	return s.table
}

func (s *seat) title() string {
	if s.screen != nil && s.screen.view.Match != nil && s.screen.view.Match.MyMove() {
		return "Your turn - " + title
	}
	return title
}

// consent goes on once the player knows what going online shows. It asks only once.
func (a *app) consent(reach p2p.Reach, refused, then func()) {
	if !reach.Online || a.settings.Warned {
		then()
		return
	}
	a.dialog = &dialog{p2p.Exposure, []choice{
		{hint{"y", "go online"}, func() {
			a.change(func(s *profile.Settings) { s.Warned = true })
			then()
		}},
		{hint{"esc", "not now"}, refused},
	}}
}

// toggleOnline is the switch on the screens. It holds until the program ends.
func (a *app) toggleOnline(then func()) {
	reach := a.Table.Network.Reach
	reach.Online = !reach.Online
	a.consent(reach, func() {}, func() {
		a.Table.Network.Reach = reach
		then()
	})
}

// sitDown leaves any table for another.
func (a *app) sitDown(open Opener) *tableScreen {
	screen, config := &tableScreen{a: a, view: &table.View{}}, a.Table
	a.seat.screen = screen
	a.switchTo(screen)
	a.seat.change(a, func() (*table.Table, error) { return open(config) }, screen.opened)
	return screen
}

func (a *app) goHome() {
	home := &homeScreen{a: a}
	a.seat.screen, a.err = nil, nil
	a.switchTo(home)
	a.seat.change(a, nil, func(*table.Table, error) { home.refresh() })
	home.refresh()
}

// withProfile goes on once the player has a name that no other terminal is using.
func (a *app) withProfile(then func()) {
	if a.Table.Profile != nil {
		then()
		return
	}
	a.switchTo(nameScreen{a.Name})
	a.askName(a.Home.FreeName(a.Name), then)
	a.prompt.cancel = a.quit
}

func (a *app) askName(suggestion string, then func()) {
	a.read("Your name", suggestion, chain.MaxNameLength, func(name string) error {
		old := a.Table.Profile
		p, err := a.Home.Profile(name)
		if err != nil {
			return err
		}
		if old != nil && old.Key() == p.Key() {
			old.Unlock() // the same player, spelled another way
		}
		if err := p.Lock(); err != nil {
			return err
		}
		if a.Table.Profile = p; old != nil {
			old.Unlock()
		}
		then()
		return nil
	})
}

// nameScreen is what the second terminal on a machine sees.
type nameScreen struct{ taken string }

func (s nameScreen) draw(c *canvas) {
	drawTitle(c, "", normal, "")
	drawNotices(c, c.h-3, notice{bold, s.taken + " is already playing in another terminal."},
		notice{normal, "Each player needs a name, which comes with a key of its own. Press enter to take this one, or type another."})
}

func (nameScreen) hints() []hint { return nil }
func (nameScreen) handle(input)  {}
