package protocol

import (
	"crypto/rand"
	"errors"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// ErrOutOfTouch refuses a sound move or vote for now: see [Standing.Unheard].
var ErrOutOfTouch = errors.New("nothing is signed until the other players' machines have answered")

// touch is what keeps a copy of a data folder from signing what another copy has signed
// differently. A replica listens before it signs: each other seat must first show, by a
// fresh receipt, that it holds nothing which this copy lacks.
type touch struct {
	with    Seats
	answers [chain.MaxPlayers]*answer // from those that we are not in touch with yet

	challenge chain.Nonce                   // that a fresh receipt echoes
	heard     [chain.MaxPlayers]chain.Nonce // the challenges that we echo
	echoing   Seats                         // known to answer challenges
}

// answer is a fresh receipt.
type answer struct {
	*Position
	unseen []chain.Hash // those of its IDs that have not come to us since
}

// LoseTouch says that another copy of our seats may have been playing with those seats.
// Call it when a link ends or comes up, and after a sleep.
func (r *Replica) LoseTouch(seats Seats) {
	if r.isWitness() {
		seats = 0 // no other copy of it plays meanwhile, and its players answer one at a time
	}
	r.touch.with &^= seats
	for _, seat := range seats.List() {
		r.touch.answers[seat] = nil
	}
	rand.Read(r.touch.challenge[:])
	r.Prod()
}

// ExpectEchoes takes the [Standing.Echoing] of an earlier run. No receipt of those
// seats that a third passes on then counts as fresh without an echo.
func (r *Replica) ExpectEchoes(seats Seats) { r.touch.echoing |= seats }

// outOfTouch are the seats that may hold an entry of ours which we lack.
func (r *Replica) outOfTouch() Seats {
	s := r.match.State
	seats := s.Signing() &^ r.mine &^ r.touch.with
	switch {
	case r.mine == 0 || s.Phase == Sealed:
		return 0
	case r.isWitness() && r.repair == nil:
		return 0 // it chooses nothing, so every copy of it signs the same
	case s.Phase == Sealing:
		return seats & (r.open.owing() | s.Witness) // nothing comes after a seal, and its signer may have gone home
	}
	return seats
}

// unheard are the seats that must answer before we sign a usual entry.
func (r *Replica) unheard() Seats {
	switch {
	case r.match.State.Phase == Accepting:
		return 0 // every copy signs the same accept
	case r.dropIsUnseen():
		return r.vouching(0)
	}
	return r.unvouched()
}

// UnheardWithout are the seats that must answer before we sign a drop of others. One
// that has stopped will do here, since it may be waiting for that very drop.
func (r *Replica) UnheardWithout(dropped Seats) Seats {
	seats := r.outOfTouch() & r.vouching(dropped)
	for _, seat := range seats.List() {
		if r.covers(r.touch.answers[seat]) {
			seats &^= SeatsOf(seat)
		}
	}
	return seats
}

// covers reports whether an answer shows nothing that we have not seen.
func (r *Replica) covers(a *answer) bool {
	if a == nil || !r.isOnChain(a.Position) {
		return false
	}
	return !slices.ContainsFunc(a.unseen, func(id chain.Hash) bool { return !r.holdsEntry(a.Step, id) })
}

// regainTouch counts the answers that we have caught up with.
func (r *Replica) regainTouch() {
	if r.outOfTouch() == 0 {
		return
	}
	withheld := r.withheld()
	for seat, a := range r.touch.answers {
		if r.covers(a) && !a.Stopped {
			r.touch.with |= SeatsOf(seat)
			r.touch.answers[seat] = nil
		}
	}
	if len(withheld) > 0 && r.unvouched() == 0 {
		r.unsent = withheld
		r.Prod()
	}
}

// noteSeen takes an entry that has been judged, and may be no part of our chain: a
// vote in a step that we have closed, or one that names us.
func (t *touch) noteSeen(id chain.Hash) {
	for _, a := range t.answers {
		if a != nil {
			a.unseen = slices.DeleteFunc(a.unseen, func(other chain.Hash) bool { return other == id })
		}
	}
}

// takeAnswer notes a receipt that is known to be fresh.
func (t *touch) takeAnswer(seat int, p *Position) {
	if old := t.answers[seat]; old == nil || !p.equal(old.Position) {
		t.answers[seat] = &answer{p, slices.Clone(p.IDs)}
	}
}
