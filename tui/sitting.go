package tui

import (
	"context"

	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/standby"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// sitting is the one table at which the player can be, or else their presence at home, and the
// lock on their profile. Opening and closing take time, so they run in the background, strictly
// one after the other.
type sitting struct {
	screen *tableScreen

	// These three belong to the change in progress.
	leaveHome func() // ends the presence, if there is one
	client    *client.Client
	locked    *store.Profile

	hurry context.CancelFunc // cuts short the wait of a table that is closing
	done  chan struct{}      // closed when the latest change is done
}

// change leaves wherever the player is, and then does what arrive says.
func (s *sitting) change(a *app, arrive func() later) {
	ctx, hurry := context.WithCancel(context.Background())
	if s.hurry != nil {
		s.hurry()
	}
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
		result <- arrive()
	}()
	a.background(func() later { return <-result })
}

func (s *sitting) standUp(ctx context.Context) {
	s.endPresence()
	if s.client != nil {
		s.client.Close(ctx)
	}
	if s.locked != nil {
		s.locked.Unlock()
	}
	s.client = nil
	s.locked = nil
}

func (s *sitting) endPresence() {
	if s.leaveHome != nil {
		s.leaveHome()
		s.leaveHome = nil
	}
}

func (s *sitting) sit(config client.Config, open client.Opener) (err error) {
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
	s.endPresence()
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

// setOnline is the switch of a guest who has only the four words. It holds until the program ends.
func (a *app) setOnline(online bool, then func()) {
	reach := a.Network.Reach
	reach.Online = online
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
	config := a.Config
	a.sitting.change(a, func() later {
		err := a.sitting.sit(config, open)
		opened := a.sitting.client
		return func() { screen.opened(opened, err) }
	})
	return screen
}

func (a *app) goHome() {
	home := &homeScreen{a: a, loading: true, wake: make(chan struct{}, 1)}
	a.sitting.screen = nil
	a.err = nil
	a.switchTo(home)
	a.sitting.change(a, func() later { return func() {} })
	home.refresh()
}

// bePresent leaves any table. The home screen then serves the player's matches and groups, as a standby would.
func (a *app) bePresent() {
	home := a.stack[0].(*homeScreen)
	m := a.Machine
	a.sitting.change(a, func() later {
		ctx, stop := context.WithCancel(a.ctx)
		var serving sync.WaitGroup
		serving.Go(func() { standby.AtHome(ctx, m, home) })
		a.sitting.leaveHome = func() {
			stop()
			serving.Wait()
		}
		return func() {}
	})
}

// suspend lets go of the profile first, since a stopped process could not give way.
func (a *app) suspend() {
	if _, atHome := a.stack[0].(*homeScreen); !atHome {
		a.do(tea.Suspend)
		return
	}
	a.sitting.change(a, func() later { return func() { a.do(tea.Suspend) } })
}
