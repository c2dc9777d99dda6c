package table

import (
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// farewellTime is how long a goodbye is repeated over a new link before it counts as heard.
const farewellTime = 3 * time.Second

// LeaveForGood tells the others not to wait, and takes the match off the list of
// those to resume. Close the table after it.
func (t *Table) LeaveForGood() error {
	return t.doAndFlush(func() error {
		if s := t.standing; (!over(s) || s.Ousted) && s.Mine != 0 {
			t.record.Ending, t.record.Waiting, t.recordStale = profile.Left, nil, true
			t.record.Untold = (t.meta.Machines(s.Match.State.Seated&t.remote()) & t.away()).List()
			t.record.LeftAt = t.config.Clock().UTC()
			t.sayGoodbye()
		}
		return nil
	})
}

func (t *Table) hasLeft() bool { return t.record.Ending == profile.Left }

func (t *Table) sayGoodbye() {
	t.announce(talk.Note{Kind: talk.Leave, Step: t.standing.Match.State.Step})
}

// bidFarewell repeats our goodbye for a machine that was off when we left, and has now linked.
func (t *Table) bidFarewell(now time.Time) {
	p, untold := &t.presence, protocol.SeatsOf(t.record.Untold...)
	switch {
	case untold == 0:
		return
	case over(t.standing):
		untold = 0
	case now.Before(p.farewellUntil):
		if now.Sub(p.lastFarewell) >= heartbeat {
			p.lastFarewell = now
			t.sayGoodbye()
		}
		return
	case !p.farewellUntil.IsZero():
		untold, p.farewellUntil = untold&t.away(), time.Time{}
	}
	if untold != protocol.SeatsOf(t.record.Untold...) {
		t.record.Untold, t.recordStale = untold.List(), true
	}
}

// offerGoodbyes tells a neighbour who has linked of all who have left for good.
func (t *Table) offerGoodbyes(neighbour chain.Key) {
	if t.hasLeft() {
		t.presence.farewellUntil, t.presence.lastFarewell = t.config.Clock().Add(farewellTime), time.Time{}
	}
	for _, n := range t.record.Goodbyes {
		t.mesh.Send(neighbour, frame{Note: &n}.encode())
	}
}

// hearGoodbye believes one that comes first hand at once. One that is passed on could be
// old, so it counts only while its author is away and has not played since.
func (t *Table) hearGoodbye(neighbour chain.Key, n *talk.Note) {
	seat := meta.SeatOf(t.opening, n.Key) & t.remote()
	switch {
	case seat == 0:
		return
	case neighbour == n.Key:
		t.presence.leaving |= t.meta.With(seat)
	case n.Step > 0 && t.hasSignedAfter(seat, n.Step):
		return
	}
	if t.saidGone()&seat == 0 {
		t.record.Goodbyes = append(slices.Clip(t.record.Goodbyes), *n)
		t.noteGoodbyes(t.saidGone()|seat, t.saidLater())
	}
}

func (t *Table) hasSignedAfter(seat protocol.Seats, step int) bool {
	steps := t.standing.Match.Steps
	return slices.ContainsFunc(steps[min(step, len(steps)):], func(later protocol.Step) bool {
		signed := slices.ContainsFunc(later.Entries, func(e chain.Signed) bool { return seat.Has(e.Seat) })
		return signed && len(later.Before.Choices()) > 0 // one who has left still reveals
	})
}

// What a seat said on leaving holds for its whole machine, until that is back.
func (t *Table) saidGone() protocol.Seats  { return protocol.SeatsOf(t.record.Gone...) }
func (t *Table) saidLater() protocol.Seats { return protocol.SeatsOf(t.record.Later...) }

func (t *Table) noteGoodbyes(gone, later protocol.Seats) {
	if gone == t.saidGone() && later == t.saidLater() {
		return
	}
	t.record.Gone, t.record.Later, t.recordStale = gone.List(), later.List(), true
	t.record.Goodbyes = slices.DeleteFunc(slices.Clone(t.record.Goodbyes), func(n talk.Note) bool {
		return meta.SeatOf(t.opening, n.Key)&gone == 0
	})
}

// welcomeBack forgets what some seats said on leaving.
func (t *Table) welcomeBack(seats protocol.Seats) {
	t.presence.leaving &^= seats
	t.noteGoodbyes(t.saidGone()&^seats, t.saidLater()&^seats)
}

// gone are those who have left for good.
func (t *Table) gone() protocol.Seats {
	return t.meta.With(t.saidGone()) & (t.away() | t.presence.leaving)
}

// returning are those who said that they will be back, and are not yet.
func (t *Table) returning() protocol.Seats { return t.meta.With(t.saidLater()) & t.away() &^ t.gone() }
