package table

import (
	"cmp"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// stallPatience passes before a view says whom the match is waiting for.
const stallPatience = 500 * time.Millisecond

// View is a snapshot of a match, in play or over. It must not be changed.
type View struct {
	protocol.Standing
	Meta meta.Meta
	// Restored is how many steps had closed when we sat down.
	Restored int
	Presence []Presence // by seat
	// Human are the seats whose moves the person at this keyboard chooses.
	Human protocol.Seats
	// Phones are those of this machine that are played from one.
	Phones protocol.Seats
	// Waited is how long the step has been open, in whole seconds.
	Waited time.Duration
	Clock  Clock
	// Keep are the dice that the player on turn is picking just now.
	Keep *rules.Keep
	// Awaited are the other seats that the open step is waiting for.
	Awaited protocol.Seats
	// Unsigned is a move that has been made, and is signed once the other machines have answered.
	Unsigned *protocol.Move
	// LateMoves counts those that were given up, since another computer had moved first.
	LateMoves int
	// OpenElsewhere says that another copy of the data folder has the seat just now.
	OpenElsewhere bool
	// Left says that we have left for good, and Untold are the machines that have yet to hear it.
	Left   bool
	Untold protocol.Seats
	// Stalled says that an entry or an answer which needs nobody's choice is slow in coming.
	Stalled bool
	// Offer are the seats that VoteToDrop would name, if it is time to offer that.
	Offer protocol.Seats
	// Break is that of the Human seats.
	Break talk.Break
	// Voting says that we have voted, and that no move is wanted until the others have.
	Voting bool
	// Eager are those who have asked for a rematch, and are still here.
	Eager protocol.Seats
	// Watchers are the spectators, and Behind those of them who may lack the end.
	Watchers, Behind []chain.Key
	// Resumable says that the match can go on after the table is closed.
	Resumable bool

	// Err says why the table has ended, if it has. RecordErr is trouble that ends nothing.
	Err, RecordErr error
}

// Presence is how a seat is reached.
type Presence struct {
	Link      peernet.Link
	Away      bool
	AwayFor   time.Duration // in whole seconds
	Unseen    bool          // has had no link to us since we sat down
	Gone      bool          // has left for good
	Returning bool          // has said that they will be back
	Break     talk.Break
}

// View is the latest snapshot.
func (t *Table) View() *View { return t.view.Load() }

// Over reports whether nothing more will be played here.
func (v View) Over() bool { return over(v.Standing) }

func over(s protocol.Standing) bool {
	return s.State.Phase == protocol.Sealed || s.Fault != nil || s.Dropped
}

// Result is the outcome, also while the others' seals are days away.
func (v View) Result() *protocol.Outcome {
	if v.State.Witness != 0 && !v.Over() && v.WaitingFor&v.Mine == 0 {
		return v.Foregone()
	}
	return v.Outcome()
}

// Concluded reports whether all that is left to see is how the match ended.
func (v View) Concluded() bool { return v.Over() || v.Result() != nil }

// VisitIsOver reports whether a witness holds all that we have to give, and the match waits for other players.
func (v View) VisitIsOver() bool {
	return v.State.Witness != 0 && !v.Over() && v.Settled && v.Unheard == 0 && v.Unsigned == nil &&
		v.WaitingFor&(v.Mine|v.State.Witness) == 0
}

// MyMove reports whether the table is waiting for the person at this keyboard.
func (v View) MyMove() bool {
	return awaitsChoice(v.Standing, v.Human) && v.Unsigned == nil && !v.OpenElsewhere &&
		!v.Left && !v.Voting && !v.Break.IsStoodIn() && !v.Clock.Expired
}

// Seatless reports whether this machine hosts the match for its phones, and has no player at its keyboard.
func (v View) Seatless() bool { return v.Phones.Has(0) }

// As gives the view of one who plays other seats of this machine, or none.
func (v View) As(seats protocol.Seats) View {
	v.Human = seats
	v.Break = talk.NoBreak
	for _, seat := range seats.List() {
		v.Break = v.Presence[seat].Break
	}
	return v
}

// Private reports whether everyone is at this keyboard.
func (v View) Private() bool { return v.Meta.Local() && v.Phones == 0 && v.Mine != 0 }

func awaitsChoice(s protocol.Standing, seats protocol.Seats) bool {
	return !over(s) && !s.Mending && len(s.State.Choices()) > 0 && s.WaitingFor&seats != 0
}

func (t *Table) snapshot(now time.Time) *View {
	s := t.standing
	gone := t.goodbyes.gone()
	returning := t.goodbyes.returning()
	v := &View{
		Standing:      s,
		Meta:          t.meta,
		Restored:      t.restored,
		Human:         t.people() &^ t.Phones,
		Phones:        t.Phones,
		Waited:        t.presence.waited(s.State.Step, now).Truncate(time.Second),
		Clock:         t.clock.view(),
		Awaited:       t.awaited(s),
		LateMoves:     t.touch.lateMoves,
		OpenElsewhere: t.touch.isOpenElsewhere() && !over(s),
		Left:          t.hasLeft(),
		Untold:        protocol.SeatsOf(t.record.Untold...),
		Stalled:       t.touch.isStalled(now),
		Offer:         t.votes.offer(s, now),
		Voting:        t.votes.pending(),
		Eager:         t.notes.eager &^ t.presence.away(),
		Watchers:      slices.Clip(t.record.Watchers),
		Behind:        t.audience.behind(),
		Resumable:     !over(s) && t.record.Ending == NotEnded,
		Err:           t.err,
		RecordErr:     t.recordErr,
	}
	for seat := range t.opening.Seats() {
		p := Presence{
			Unseen:    !t.presence.seen.Has(seat),
			Gone:      gone.Has(seat),
			Returning: returning.Has(seat),
			Break:     t.presence.breaks[seat],
		}
		p.Link, _ = t.presence.link(seat)
		if since := t.presence.awaySince[seat]; !since.IsZero() {
			p.Away = true
			p.AwayFor = now.Sub(since).Truncate(time.Second)
		}
		if v.Human.Has(seat) {
			v.Break = p.Break
		}
		v.Presence = append(v.Presence, p)
	}
	if w := t.record.Waiting; w != nil {
		v.Unsigned = &w.Move
	}
	if t.notes.keep.Step == s.State.Step {
		v.Keep = new(t.notes.keep.Keep)
	}
	return v
}

// Where gives the seats still in the match whose presence passes a test.
func (v View) Where(test func(Presence) bool) (seats protocol.Seats) {
	for _, seat := range v.State.Signing().List() {
		if test(v.Presence[seat]) {
			seats |= protocol.SeatsOf(seat)
		}
	}
	return seats
}

// Gone are those of them who have left for good.
func (v View) Gone() protocol.Seats { return v.Where(func(p Presence) bool { return p.Gone }) }

// Missing are those of them who have been out of reach for a second or more. With a witness, no other is missed.
func (v View) Missing() protocol.Seats {
	return v.Where(func(p Presence) bool { return p.AwayFor > 0 }) & cmp.Or(v.State.Witness, v.State.Seated)
}

// UnservedFor is for how long a spectator of a match in play has reached no player.
func (v View) UnservedFor() time.Duration {
	if v.Mine != 0 || v.Over() {
		return 0
	}
	return slices.MinFunc(v.Presence, func(a, b Presence) int { return cmp.Compare(a.AwayFor, b.AwayFor) }).AwayFor
}
