package lobby

import (
	"context"
	"errors"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
)

// Nobody can be dropped from a match that not everyone has accepted. So if a guest
// vanishes at the start, the host opens the lobby again, and the others see that at its door.

// Reopen has the host call off a match that it does not hold every accept for. It
// does nothing on another machine.
func (l *Lobby) Reopen() {
	if h := l.host; h != nil && !h.seating {
		l.out.CallOff = true
		h.reopen()
		h.entered = true
	}
}

var errCalledOff = errors.New("the host is no longer at that match")

// FollowHost looks at the door of a match's host until ctx ends, and goes back to the
// lobby if the host has.
func (l *Lobby) FollowHost(ctx context.Context, opening *chain.Opening, watch bool) {
	host := opening.Players[0].Key
	if host == l.owner().Key() {
		return
	}
	s := &search{node: l.Node, tasks: &l.Loop.Tasks, host: host, knock: knock{Version: chain.Version, Purpose: toLook}}
	l.Loop.Tasks.Go(func() {
		_, err := s.run(ctx, func(time.Duration) error {
			if a, found := s.listing(host); found && a.isPast(opening.ID()) {
				return errCalledOff
			}
			return nil
		})
		if errors.Is(err, errCalledOff) {
			l.Loop.Post(ctx, func() {
				l.out.CallOff = true
				l.startJoin(invite.Invite{Host: host, Watch: watch}, opening.ID())
			})
		}
	})
}

// isPast reports whether the host is known to have moved on from a match.
func (a answer) isPast(match chain.Hash) bool {
	return !a.Started || !a.Match.IsZero() && a.Match != match
}
