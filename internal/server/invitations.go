package server

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// A witness calls nobody, so it is asked this often: from a home screen, and by a standby.
const (
	homePoll    = 3 * time.Second
	standbyPoll = time.Minute
)

// sitters has, for each group, the members who have left word at its witness that they want to play.
type sitters map[chain.Hash][]chain.Key

// findTickets does not report a list that cannot be read, since the home screen does.
func (s *Server) findTickets() (places []peernet.Place) {
	s.tickets, _ = s.Folder().Tickets()
	for _, t := range s.tickets {
		places = append(places, peernet.Place{Reach: reachTo(t.Witness)})
	}
	return places
}

func reachTo(witness invite.Invite) peernet.Reach { return witness.Reach(peernet.Reach{}).Private() }

// followWitnesses begins the matches that all have come to, and notes who waits for the player.
func (s *Server) followWitnesses() {
	gap := standbyPoll
	if s.AtHome {
		gap = homePoll
	}
	often := func(ask func(context.Context) (done bool)) {
		s.loop.Tasks.Go(func() {
			for ctx := s.loop.Context; !ask(ctx) && ctx.Err() == nil; {
				select {
				case <-time.After(gap):
				case <-ctx.Done():
				}
			}
		})
	}
	for _, t := range s.tickets {
		often(func(ctx context.Context) bool { return s.redeem(ctx, t) })
	}
	for _, g := range s.groups {
		if !g.Witness.IsZero() && g.IsActive() {
			often(func(ctx context.Context) bool {
				s.lookFor(ctx, g)
				return false
			})
		}
	}
}

// redeem leaves any trouble for the player to find at the table, where it can be explained.
func (s *Server) redeem(ctx context.Context, t invitation.Ticket) (done bool) {
	a, err := invitation.Ask(ctx, s.node, t.Witness, reachTo(t.Witness), t.Request(invitation.Look))
	if errors.Is(err, invitation.NoTable) && !t.Closed {
		t.Closed = true
		return s.Folder().ChangeTickets(func(all *invitation.Tickets) error { return all.Keep(t) }) == nil
	}
	if err != nil || a.Invitation == nil || a.Invitation.Opening == nil || t.Confirm(*a.Invitation) != nil {
		return false
	}
	if _, err := s.Redeem(t.ID(), *a.Invitation, t.Witness.Reach(peernet.Reach{})); err != nil {
		return false
	}
	s.outdated.Store(true)
	return true
}

func (s *Server) lookFor(ctx context.Context, g group.Group) {
	request := invitation.Request{Purpose: invitation.Look, Address: invitation.For(g.Keys())}
	a, _ := invitation.Ask(ctx, s.node, g.Witness, reachTo(g.Witness), request) // then nobody is known to wait
	var keys []chain.Key
	if a.Invitation != nil && !slices.Contains(a.Invitation.Machines(), g.Self) {
		keys = a.Invitation.Machines()
	}
	s.sittersMu.Lock()
	defer s.sittersMu.Unlock()
	s.sitters[g.ID] = keys
}

// withSitters adds those who wait at a group's witness to those who are on.
func (s *Server) withSitters(id chain.Hash, on group.Around) group.Around {
	s.sittersMu.Lock()
	defer s.sittersMu.Unlock()
	all := group.Around{}
	maps.Copy(all, on)
	for _, key := range s.sitters[id] {
		all[key] = group.Status{Doing: group.Waiting}
	}
	return all
}
