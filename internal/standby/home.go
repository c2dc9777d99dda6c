package standby

import (
	"context"

	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// Home is a home screen.
type Home interface {
	// ShowTroubles is told all that keeps matches from being served, whenever that changes.
	ShowTroubles([]store.Trouble)
	ShowEvent(present.Event)
	// LookAgain says that the profile's sightings have changed.
	LookAgain()
}

// AtHome is a standby for as long as a home screen is open, until ctx ends. It gives way to a
// standby as well as to a game, and never uses the public network.
func AtHome(ctx context.Context, m machine.Machine, home Home) {
	post, err := m.Profile.TakeHomePost()
	if err != nil {
		home.ShowTroubles([]store.Trouble{{Problem: present.Problem(err)}})
		return
	}
	defer post.Leave()
	s := newStandby(ctx, Config{Machine: m, Show: home.ShowEvent}, post)
	defer s.alerts.stop()
	s.home = home
	s.keep(ctx)
}
