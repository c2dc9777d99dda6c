package standby

import (
	"context"

	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// AtHome is a standby for as long as a home screen is open, until ctx ends. It gives way to a
// standby as well as to a game, and never uses the public network. It tells report all that
// keeps matches from being served whenever that changes, and show the rest.
func AtHome(ctx context.Context, m machine.Machine, report func([]store.Trouble), show func(present.Event)) {
	post, err := m.Profile.TakeHomePost()
	if err != nil {
		report([]store.Trouble{{Problem: present.Problem(err)}})
		return
	}
	defer post.Leave()
	s := newStandby(ctx, Config{Machine: m, Show: show}, post)
	defer s.alerts.stop()
	s.atHome = true
	s.report = report
	s.keep(ctx)
}
