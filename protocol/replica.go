package protocol

import (
	"crypto/ed25519"
	"errors"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Replica is one machine's part in a live match: its copy of the chain, and
// the seats that it signs for. With no seats it is a spectator.
//
// Feed it with [Replica.Receive], [Replica.Play] and [Replica.Drop], then call
// [Replica.Flush] and carry out the result before showing anything. It is not
// safe for concurrent use.
type Replica struct {
	match Match
	open  ballot
	keys  [chain.MaxPlayers]ed25519.PrivateKey
	mine  Seats

	early   buffer // entries for later steps
	against buffer // drops that name us, which are stored only once they are complete
	fault   *Fault
	ouster  *Step   // by which the others went on without us
	repair  *repair // set while the file is not whole

	touch     touch
	spare     spare
	withdrawn []chain.Signed
	doubted   chain.Hash // the head before a drop that we have gone back behind

	unstored  []chain.Signed
	savedStep int // that was open when all was last stored
	rewrite   bool
	unsent    []chain.Signed
	delivery  delivery
}

// Standing is what a replica knows, for showing to its player.
type Standing struct {
	Match
	Mine Seats
	// WaitingFor are the seats whose entry the open step is waiting for.
	WaitingFor Seats
	// Votes are the drops that have been signed in the open step.
	Votes []Way
	// Forked are seats whose receipts show another chain than ours.
	Forked Seats
	// Fault is set once someone has cheated. The match is then over.
	Fault *Fault
	// Dropped says that the others have gone on without us.
	Dropped bool
	// DroppedBy is the step by which they did. It stays set until we have dropped them in turn.
	DroppedBy *Step
	// Stopped are the other seats that say they have stopped: over proof of
	// cheating, or because they were dropped.
	Stopped Seats
	// Mending says that the file was damaged, and that nothing will be signed
	// until what it lost has been fetched from the others.
	Mending bool
	// Unheard are the seats that must show what they hold before anything is signed,
	// since another copy of our seats may have played with them.
	Unheard Seats
	// Echoing are the seats that are known to answer a challenge, for [Replica.ExpectEchoes].
	Echoing Seats
	// Withdrawn are entries of ours that nobody had acknowledged, and that have given
	// way to another copy's.
	Withdrawn []chain.Signed
	// Firm counts the steps that may be sent to a spectator: those before any entry of
	// ours that no other seat has acknowledged.
	Firm int
	// Settled says that every other seat, or for a player the witness, has acknowledged all that we hold.
	Settled bool
	// Receipts are the players' latest, which a witness keeps for its next run: see [Message.Passed].
	Receipts []Receipt
}

// Restore starts a replica from the content of its chain file, which for a new
// match is just the opening. The keys are those of the seats to sign for.
func Restore(opening *chain.Opening, file []byte, keys ...ed25519.PrivateKey) (*Replica, error) {
	return restore(opening, file, spare{}, keys)
}

func restore(opening *chain.Opening, file []byte, own spare, keys []ed25519.PrivateKey) (*Replica, error) {
	state, err := newState(opening)
	if err != nil {
		return nil, err
	}
	r := &Replica{match: Match{Opening: opening, State: state}, open: ballot{state: state}, spare: own}
	for _, key := range keys {
		seat := opening.SeatOf(chain.KeyOf(key))
		if seat < 0 {
			return nil, errors.New("this key has no seat in the match")
		}
		r.keys[seat] = key
		r.mine |= SeatsOf(seat)
	}
	if err := r.load(file); err != nil {
		return nil, err
	}
	r.LoseTouch(state.Signing())
	r.advance()
	return r, nil
}

// Standing gives a snapshot that later calls do not change.
func (r *Replica) Standing() Standing {
	votes := ballot{entries: slices.Concat(r.open.entries, r.against.at(r.match.State.Step))}
	return Standing{
		Match:      r.match,
		Mine:       r.mine,
		WaitingFor: r.open.owing(),
		Votes:      slices.DeleteFunc(votes.ways(), func(w Way) bool { return w.Drops == 0 }),
		Forked:     r.others(r.forked),
		Fault:      r.fault,
		Dropped:    r.ousted(),
		DroppedBy:  r.ouster,
		Stopped:    r.others(func(p *Position) bool { return p.Stopped }),
		Mending:    r.repair != nil,
		Unheard:    r.unheard(),
		Echoing:    r.touch.echoing,
		Withdrawn:  r.withdrawn,
		Firm:       r.firm(),
		Settled:    r.unacknowledged() == 0,
		Receipts:   r.toPassOn(),
	}
}

// Play signs a move for the seat on turn. The step is the one in which the
// player chose it, so that a move that arrives twice or late does nothing.
// A move that is refused with [ErrOutOfTouch] is sound, and can be played later.
func (r *Replica) Play(step int, m Move) error {
	s := r.match.State
	switch {
	case r.stopped():
		return errStopped
	case step != s.Step || len(s.Choices()) == 0 || !(r.mine & r.open.owing()).Has(s.Turn):
		return errors.New("it is not your move")
	}
	e, err := r.draft(s.Turn, m)
	if err != nil {
		return err
	}
	if r.unheard() != 0 {
		return ErrOutOfTouch
	}
	r.sign(e)
	r.advance()
	return nil
}

// Drop signs, for each of our seats, the vote to go on without others. A
// player on turn need not move first. One who has been ousted may still go on
// without all those who did that, so that each side has an ending of its own.
func (r *Replica) Drop(seats Seats) error {
	switch {
	case r.fault != nil || r.repair != nil || r.ousted() && r.droppers()&^seats != 0:
		return errStopped
	case r.mine == 0 || seats&r.mine != 0:
		return errors.New("only players can drop, and only other players")
	}
	if _, err := r.draftDrop(r.mine.List()[0], seats); err != nil {
		return err
	}
	if r.UnheardWithout(seats) != 0 {
		return ErrOutOfTouch
	}
	// What we owe unasked comes first. It may have been waiting for the very seats that go.
	for r.signDuties() {
		r.advance()
	}
	if r.over() || r.match.State.Signing()&seats != seats {
		return nil // that has left nothing to vote on
	}
	for _, seat := range r.mine.List() {
		vote, err := r.draftDrop(seat, seats)
		if err != nil {
			return err
		}
		r.sign(vote)
	}
	r.advance()
	return nil
}

var errStopped = errors.New("the match has stopped")

func (r *Replica) stopped() bool { return r.fault != nil || r.ousted() || r.repair != nil }

// advance does all that needs nobody's choice: it takes in what was waiting,
// signs what is owed, and closes steps, until one stays open.
func (r *Replica) advance() {
	for r.fault == nil && r.match.State.Phase != Sealed {
		step := r.match.State.Step
		waiting := r.waiting(step)
		r.early.forget(step)
		for _, e := range waiting {
			r.admit(e)
		}
		if r.ouster != nil && r.isAbandoned(r.ouster) {
			r.forgetOuster()
		}
		r.regainTouch()
		r.finishRepair()
		if r.closeStep() {
			continue
		}
		if r.unheard() != 0 || !r.signDuties() {
			return
		}
	}
	r.finishRepair()
}

// waiting lists the entries for a step that are known but not yet in the chain.
func (r *Replica) waiting(step int) []chain.Signed {
	return append(r.repair.strandedAt(step), r.early.at(step)...)
}

// admit takes an entry for the open step.
func (r *Replica) admit(e chain.Signed) {
	switch {
	case r.fault != nil || !r.open.concerns(e) || r.open.has(e.ID()):
	case wayOf(e)&r.mine != 0:
		r.noteVoteAgainst(e)
	default:
		if fault := r.open.add(e); fault != nil {
			r.stop(fault)
			return
		}
		r.store(e)
		if r.mine.Has(e.Seat) {
			r.spare.add(e)
		}
		r.passOn(e)
	}
}

// store queues an entry for the file.
func (r *Replica) store(e chain.Signed) {
	if !r.repair.holds(e) {
		r.unstored = append(r.unstored, e)
		r.delivery.progress()
	}
}

// stop ends the match over proof of cheating, which is stored and passed on.
func (r *Replica) stop(fault *Fault) {
	r.fault = fault
	for _, e := range fault.Proof {
		if !r.holdsEntry(e.Step, e.ID()) {
			r.store(e)
		}
	}
	r.finishRepair()
	r.Prod()
}

// holdsEntry reports whether an entry is in the chain or in the open step.
func (r *Replica) holdsEntry(step int, id chain.Hash) bool { return holds(r.entriesOf(step), id) }

// entriesOf gives those that closed a step, or those of the open one so far.
func (r *Replica) entriesOf(step int) []chain.Signed {
	switch {
	case step == r.match.State.Step:
		return r.open.entries
	case step >= 1 && step < r.match.State.Step:
		return r.match.Steps[step-1].Entries
	}
	return nil
}

func (r *Replica) closeStep() bool {
	if r.fault != nil {
		return false
	}
	for _, way := range r.open.complete() {
		step := r.open.close(way)
		if r.heldBack(step) || !r.repair.allows(r, step) {
			continue
		}
		// A file never holds a closed step in two ways, and a sealed one is canonical.
		r.rewrite = r.rewrite || len(step.Entries) < len(r.open.entries) || step.After.Phase == Sealed
		if r.spare.hasVoteAfter(step.Before.Head) && len(step.Entries) < len(r.open.entries) {
			r.spare.rewrite = true // it may be the only trace of our vote, and so must be durable
		}
		r.match.push(step)
		r.open = ballot{state: step.After}
		r.delivery.progress()
		if r.ouster != nil && (r.droppers() == 0 || step.After.Phase == Sealed) {
			r.forgetOuster()
		}
		if step.After.Phase == Sealed {
			r.Prod()
		}
		return true
	}
	return false
}
