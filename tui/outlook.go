package tui

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// outlookPoll is how soon the home screen notices that another process has changed the data folder.
const outlookPoll = time.Second

// outlook is what the data folder says is going on: what waits, and who is on. Whichever
// process has the profile writes it there, so it is the same with a standby as without.
type outlook struct {
	waiting  []history.Entry
	groups   group.List // the active ones
	tickets  invitation.Tickets
	circle   identity.Circle // if there are tickets
	seen     store.Sightings
	troubles []store.Trouble // of a standby
	err      error

	mark    string
	watched []store.Saved
}

func readOutlook(p *store.Profile, watched []store.Saved) (o outlook) {
	o.mark = p.Mark(watched) // first, so that no change after it is missed
	var reading sync.WaitGroup
	reading.Go(func() { o.waiting = history.Waiting(p) })
	o.groups, o.err = p.Groups()
	o.groups = o.groups.Active()
	var ticketsErr error
	if o.tickets, ticketsErr = p.Tickets(); len(o.tickets) > 0 {
		o.circle, _ = p.Circle() // then they are shown without names
	}
	o.err = cmp.Or(o.err, ticketsErr)
	o.seen = p.Sightings()
	o.troubles = p.StandbyTroubles()
	reading.Wait()
	o.watched = watched
	return o
}

// next waits until there may be something new, and reports false if ctx ends first.
func (o outlook) next(ctx context.Context, p *store.Profile, wake <-chan struct{}) (outlook, bool) {
	var files []store.Saved
	for _, e := range o.waiting[:min(len(o.waiting), maxWaitingRows)] {
		files = append(files, store.Saved{Path: e.Path})
	}
	for tick := time.Tick(outlookPoll); slices.Equal(files, o.watched) && p.Mark(files) == o.mark; {
		select {
		case <-tick:
		case <-wake:
		case <-ctx.Done():
			return o, false
		}
	}
	return readOutlook(p, files), ctx.Err() == nil
}

// waitsIn reports whether a friend is at a group's table, or on the way to it.
func (o outlook) waitsIn(g group.Group) bool {
	return o.seen[g.ID].Around.Who(g, group.Waiting, group.Looking) != nil
}

// isBeingPlayed reports whether friends sit at an unfinished match, and so need us back there.
func (o outlook) isBeingPlayed(e history.Entry) bool {
	return e.Ending == table.NotEnded && slices.ContainsFunc(o.groups, func(g group.Group) bool {
		return g.Latest.ID() == e.Match && o.seen[g.ID].Around.Who(g, group.Playing) != nil
	})
}

// hasAsked reports whether the player waits for a group at its witness.
func (o outlook) hasAsked(g group.Group) bool {
	return slices.ContainsFunc(o.tickets, func(t invitation.Ticket) bool { return t.Is(invitation.For(g.Keys())) })
}

func (o outlook) someoneWaits() bool { return slices.ContainsFunc(o.groups, o.waitsIn) }
