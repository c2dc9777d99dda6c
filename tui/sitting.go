package tui

import (
	"context"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// sitting is the one table at which the player can be, and the lock on their
// profile. Opening and closing take time, so they run in the background, strictly
// one after the other.
type sitting struct {
	screen *tableScreen

	// These two belong to the change in progress.
	client *client.Client
	locked *store.Profile

	hurry context.CancelFunc // cuts short the wait of a table that is closing
	done  chan struct{}      // closed when the latest change is done
}

// change closes the table and then, unless open is nil, opens another.
func (s *sitting) change(a *app, open client.Opener, then func(*client.Client, error)) {
	ctx, hurry := context.WithCancel(context.Background())
	if s.hurry != nil {
		s.hurry()
	}
	config := a.Config
	previous := s.done
	done := make(chan struct{})
	s.hurry = hurry
	s.done = done
	result := make(chan later, 1)
	go func() {
		defer close(done)
		if previous != nil {
			<-previous
		}
		s.standUp(ctx)
		err := s.sit(config, open)
		opened := s.client
		result <- func() { then(opened, err) }
	}()
	a.background(func() later { return <-result })
}

func (s *sitting) standUp(ctx context.Context) {
	if s.client != nil {
		s.client.Close(ctx)
	}
	if s.locked != nil {
		s.locked.Unlock()
	}
	s.client = nil
	s.locked = nil
}

func (s *sitting) sit(config client.Config, open client.Opener) (err error) {
	if open == nil {
		return nil
	}
	if err := config.Profile.Lock(); err != nil {
		return err
	}
	s.locked = config.Profile
	s.client, err = open(config)
	return err
}

// last gives the table that is still open once the screens are gone. Once ctx has
// ended, one that is closing waits for nobody.
func (s *sitting) last(ctx context.Context) *client.Client {
	if s.done != nil {
		defer context.AfterFunc(ctx, s.hurry)()
		<-s.done
	}
	return s.client
}

func (s *sitting) title() string {
	if s.screen != nil && s.screen.view.Match != nil && s.screen.view.Match.MyMove() {
		return "Your turn - " + title
	}
	return title
}

// consent goes on once the player knows what going online shows. It asks only once.
func (a *app) consent(reach peernet.Reach, refused, then func()) {
	if !reach.Online || a.settings.Warned {
		then()
		return
	}
	a.dialog = &dialog{peernet.Exposure, []choice{
		{hint{"y", "go online"}, func() {
			a.change(func(s *store.Settings) { s.Warned = true })
			then()
		}},
		{hint{"esc", "not now"}, refused},
	}}
}

// toggleOnline is the switch on the screens. It holds until the program ends.
func (a *app) toggleOnline(then func()) {
	reach := a.Network.Reach
	reach.Online = !reach.Online
	a.consent(reach, func() {}, func() {
		a.Network.Reach = reach
		then()
	})
}

// sitDown leaves any table for another.
func (a *app) sitDown(open client.Opener) *tableScreen {
	screen := a.newTableScreen(open)
	a.sitting.screen = screen
	a.switchTo(screen)
	a.sitting.change(a, open, screen.opened)
	return screen
}

func (a *app) goHome() {
	home := &homeScreen{a: a, loading: true}
	a.sitting.screen = nil
	a.err = nil
	a.switchTo(home)
	a.sitting.change(a, nil, func(*client.Client, error) { home.refresh() })
	home.refresh()
}
