// Package standby keeps a profile's unfinished matches going with no screen. It
// gives way to the game whenever that wants the profile, and carries on afterwards.
package standby

import (
	"context"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
)

// poll is how soon a standby notices that it is wanted, or that the game has ended.
const poll = 333 * time.Millisecond

// The events of the standby itself.
const (
	Active client.Kind = "active" // it has the profile
	Paused client.Kind = "paused" // a game has it
)

// Config is all that a standby is given.
type Config struct {
	client.Config
	// Show is told everything, one thing at a time.
	Show func(client.Event)
	// Alerts tell a person who is not looking of their turn, or of a match's end.
	Alerts []Alert
	// Warn is told, from any goroutine, of an alert that has failed.
	Warn func(error)
}

type standby struct {
	Config
	post   *profile.Post
	alerts *alerter
	// told is what the player was last called for in each match, so that
	// getting the profile back calls nobody twice.
	told map[chain.Hash]call
}

type call struct {
	kind client.Kind
	step int
}

// Run stands by until ctx ends or it is dismissed.
func Run(ctx context.Context, config Config) error {
	post, err := config.Profile.TakePost(config.Network)
	if err != nil {
		return err
	}
	defer post.Leave()
	s := &standby{Config: config, post: post, alerts: startAlerts(ctx, config), told: map[chain.Hash]call{}}
	defer s.alerts.stop()

	for lent := false; ctx.Err() == nil && !post.Dismissed(); s.await(ctx, func() bool { return true }) {
		claimed, err := post.Claim()
		if claimed {
			err = s.serve(ctx)
		}
		if err != nil {
			return err
		}
		if (claimed || !lent) && ctx.Err() == nil && !post.Dismissed() {
			lent = true
			s.say(Paused, "The game has taken over, and serves the matches while you are at a table.")
		}
	}
	return nil
}

// serve has the profile until a game wants it.
func (s *standby) serve(ctx context.Context) error {
	defer s.post.Yield()
	s.say(Active, "Standing by for "+s.Profile.Name+".")
	server, err := client.Serve(s.Config.Config, s.hear)
	if err != nil {
		return err
	}
	defer server.Close()
	s.await(ctx, func() bool { return s.post.Wanted() || s.post.Dismissed() })
	return nil
}

func (s *standby) await(ctx context.Context, done func() bool) {
	ticker := time.NewTicker(poll)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			if done() {
				return
			}
		case <-ctx.Done():
			return
		}
	}
}

func (s *standby) say(kind client.Kind, line string) {
	s.Show(client.Event{Kind: kind, Lines: []string{line}})
}

func (s *standby) hear(n client.News) {
	if n.Kind != client.Serving && n.View != nil {
		now := call{n.Kind, n.View.Match.State.Step}
		if s.told[n.Match] == now {
			return
		}
		s.told[n.Match] = now
		s.alerts.send(n)
	}
	s.Show(n.Event)
}
