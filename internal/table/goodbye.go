package table

import (
	"cmp"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// farewellTime is how long a goodbye is repeated over a new link before it counts as heard.
const farewellTime = 3 * time.Second

// goodbyes is the part of a table that knows who has left, and tells others that we have.
type goodbyes struct {
	*Table
	leaving     protocol.Seats // have said goodbye for good over the link that they have now
	repeatUntil time.Time      // our own goodbye
	lastSaid    time.Time
}

// LeaveForGood tells the others not to wait, and takes the match off the list of
// those to resume. Close the table after it.
func (t *Table) LeaveForGood() error {
	return t.doAndFlush(func() error {
		if s := t.standing; (!over(s) || s.Dropped) && s.Mine != 0 {
			t.record.Ending = Left
			t.record.Waiting = nil
			t.recordStale = true
			toTell := cmp.Or(s.State.Witness, t.meta.Machines(s.State.Seated&t.remote())) // a witness tells the rest
			t.record.Untold = (toTell & t.presence.away()).List()
			t.record.LeftAt = time.Now().UTC()
			t.goodbyes.say()
		}
		return nil
	})
}

func (t *Table) hasLeft() bool { return t.record.Ending == Left }

func (g *goodbyes) say() {
	g.notes.announce(talk.Note{Kind: talk.Leave, Step: g.standing.State.Step})
}

// bidFarewell repeats our goodbye for a machine that was off when we left, and has now linked.
func (g *goodbyes) bidFarewell(now time.Time) {
	untold := protocol.SeatsOf(g.record.Untold...)
	switch {
	case untold == 0:
		return
	case over(g.standing):
		untold = 0
	case now.Before(g.repeatUntil):
		if now.Sub(g.lastSaid) >= heartbeat {
			g.lastSaid = now
			g.say()
		}
		return
	case !g.repeatUntil.IsZero():
		untold &= g.presence.away()
		g.repeatUntil = time.Time{}
	}
	if untold != protocol.SeatsOf(g.record.Untold...) {
		g.record.Untold = untold.List()
		g.recordStale = true
	}
}

// offerTo tells a neighbour who has linked of all who have left for good.
func (g *goodbyes) offerTo(neighbour chain.Key) {
	if g.hasLeft() {
		g.repeatUntil = time.Now().Add(farewellTime)
		g.lastSaid = time.Time{}
	}
	for _, n := range g.record.Goodbyes {
		g.mesh.Send(neighbour, frame{Note: &n}.encode())
	}
}

// hear believes one that comes first hand at once. One that is passed on could be
// old, so it counts only while its author is away and has not played since, and never with a witness.
func (g *goodbyes) hear(neighbour chain.Key, n *talk.Note) {
	seat := meta.SeatOf(g.opening, n.Key) & g.remote() &^ g.meta.Witness
	switch {
	case seat == 0:
		return
	case neighbour == n.Key:
		g.leaving |= g.meta.With(seat)
	case g.isWitness(), n.Step > 0 && g.hasSignedAfter(seat, n.Step):
		return
	}
	if g.saidGone()&seat == 0 {
		g.record.Goodbyes = append(slices.Clip(g.record.Goodbyes), *n)
		g.note(g.saidGone()|seat, g.saidLater())
	}
}

func (g *goodbyes) hasSignedAfter(seat protocol.Seats, step int) bool {
	steps := g.standing.Steps
	return slices.ContainsFunc(steps[min(step, len(steps)):], func(later protocol.Step) bool {
		signed := slices.ContainsFunc(later.Entries, func(e chain.Signed) bool { return seat.Has(e.Seat) })
		return signed && len(later.Before.Choices()) > 0 // one who has left still reveals
	})
}

// What a seat said on leaving holds for its whole machine, until that is back.
func (g *goodbyes) saidGone() protocol.Seats  { return protocol.SeatsOf(g.record.Gone...) }
func (g *goodbyes) saidLater() protocol.Seats { return protocol.SeatsOf(g.record.Later...) }

func (g *goodbyes) note(gone, later protocol.Seats) {
	if gone == g.saidGone() && later == g.saidLater() {
		return
	}
	g.record.Gone = gone.List()
	g.record.Later = later.List()
	g.recordStale = true
	g.record.Goodbyes = slices.DeleteFunc(slices.Clone(g.record.Goodbyes), func(n talk.Note) bool {
		return meta.SeatOf(g.opening, n.Key)&gone == 0
	})
}

// welcomeBack forgets what some seats said on leaving.
func (g *goodbyes) welcomeBack(seats protocol.Seats) {
	g.leaving &^= seats
	g.note(g.saidGone()&^seats, g.saidLater()&^seats)
}

// gone are those who have left for good.
func (g *goodbyes) gone() protocol.Seats {
	return g.meta.With(g.saidGone()) & (g.presence.away() | g.leaving)
}

// returning are those who said that they will be back, and are not yet.
func (g *goodbyes) returning() protocol.Seats {
	return g.meta.With(g.saidLater()) & g.presence.away() &^ g.gone()
}
