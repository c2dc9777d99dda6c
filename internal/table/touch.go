package table

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// longestDelay is how late a flush can be before it counts as a sleep, in which the
// player may have used another computer.
const longestDelay = 3 * time.Second

// ErrOpenElsewhere refuses a move while another copy of the data folder has the seat.
var ErrOpenElsewhere = errors.New("this seat is open on another computer: quit the game there, " +
	"or resume the match here to take it back")

// touch is the part of a table that holds moves back until the other machines have answered.
type touch struct {
	*Table
	flushDue     time.Time
	unheardSince time.Time
	lostAt       time.Time // with any seat, the last time
	lateMoves    int       // that gave way to another computer's
}

// noticeSleep goes by the wall clock, since Go's other one stops while a lid is closed.
func (t *touch) noticeSleep(now time.Time) {
	if !t.flushDue.IsZero() && now.Round(0).Sub(t.flushDue.Round(0)) > longestDelay {
		t.replica.LoseTouch(t.remote())
		t.lostAt = now
	}
}

// seatsAt are those of the machine that has key.
func (t *Table) seatsAt(key chain.Key) protocol.Seats {
	return t.meta.With(meta.SeatOf(t.opening, key))
}

// lose is for each link that comes or goes. A spectator's only asks for a receipt.
func (t *touch) lose(key chain.Key) {
	if seats := t.seatsAt(key); seats != 0 {
		t.replica.LoseTouch(seats)
		t.lostAt = time.Now()
	} else {
		t.replica.Prod()
	}
}

// isOpenElsewhere reports whether a seated player's machine is talking to another copy of ours.
func (t *touch) isOpenElsewhere() bool {
	return t.mesh != nil && slices.ContainsFunc(t.mesh.Displaced(), func(key chain.Key) bool {
		return t.seatsAt(key)&t.standing.State.Signing() != 0
	})
}

// Move plays the move that the player chose while step was open. Until the other
// machines have answered, it is kept unsigned.
func (t *Table) Move(step int, move protocol.Move) error {
	return t.do(func() error {
		state := t.replica.Standing().State
		switch {
		case t.touch.isOpenElsewhere():
			return ErrOpenElsewhere
		case t.record.Waiting != nil:
			return errors.New("your move is made, and is waiting to be sent")
		}
		err := t.replica.Play(step, move)
		if errors.Is(err, protocol.ErrOutOfTouch) {
			err = t.touch.keepWaiting(WaitingMove{Step: step, Prev: state.Head, Seat: state.Turn, Move: move})
		}
		if err == nil {
			t.computers.noteMover(state, false)
		}
		return err
	})
}

func (t *touch) keepWaiting(move WaitingMove) error {
	record := t.record
	record.Waiting = &move
	if err := t.Store.SaveRecord(record); err != nil {
		t.fail(t.notSaved(err))
		return t.err
	}
	t.record = record
	return nil
}

// playWaiting signs the move that was kept, once it may be, or gives it up if the match
// has gone on from another computer.
func (t *touch) playWaiting() {
	w := t.record.Waiting
	if w == nil {
		return
	}
	s := t.replica.Standing()
	if s.Mending || s.State.Step < w.Step || t.isOpenElsewhere() {
		return
	}
	since := s.Steps[w.Step-1:]
	sameChain := s.Until(w.Step-1).State.Head == w.Prev
	// A drop leaves the player on turn with the same dice and the same choice.
	made := slices.IndexFunc(since, func(step protocol.Step) bool { return step.Dropped() == 0 })
	switch {
	case over(s) && made < 0:
	case sameChain && made < 0 && s.State.Turn == w.Seat:
		if errors.Is(t.replica.Play(s.State.Step, w.Move), protocol.ErrOutOfTouch) {
			return
		}
	case !sameChain || made < 0 || !since[made].Plays(w.Move):
		t.record.TooLate = true
	}
	t.record.Waiting = nil
	t.recordStale = true
}

// noteTouch keeps what the replica has learnt for the next run, and tells the player
// of a move that gave way to another computer's.
func (t *touch) noteTouch(before protocol.Standing, now time.Time) {
	if before.Unheard == 0 || t.unheardSince.IsZero() {
		t.unheardSince = now
	}
	if t.standing.Echoing != protocol.SeatsOf(t.record.Echoing...) {
		t.record.Echoing = t.standing.Echoing.List()
		t.recordStale = true
	}
	isChoice := func(e chain.Signed) bool { return e.Type != chain.Reveal && e.Type != chain.Drop }
	if slices.ContainsFunc(t.standing.Withdrawn[len(before.Withdrawn):], isChoice) {
		t.record.TooLate = true
		t.recordStale = true
	}
	if t.record.TooLate && !t.Policy.Unattended {
		t.record.TooLate = false
		t.recordStale = true
		t.lateMoves++
	}
}

// awaited are the other seats that the open step is waiting for: for their entries, or
// for their word before we sign ours.
func (t *Table) awaited(s protocol.Standing) protocol.Seats {
	state := s.State
	playsUnasked := len(state.Choices()) == 0 || t.record.Waiting != nil || t.computers.of(state.Turn) != nil
	if s.WaitingFor&s.Mine != 0 && !playsUnasked {
		return 0
	}
	// Those who are here sign nothing either while one is away, and that is not their fault.
	seats := (s.WaitingFor | s.Unheard) &^ s.Mine
	return cmp.Or(seats&t.presence.away(), seats)
}

func (t *touch) isStalled(now time.Time) bool {
	s := t.standing
	if s.Unheard != 0 {
		return now.Sub(t.unheardSince) >= stallPatience
	}
	return len(s.State.Choices()) == 0 && t.presence.waited(s.State.Step, now) >= stallPatience
}
