package protocol

import (
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

func (r *Replica) signDuties() bool {
	automatic := r.match.State.duty().automatic
	seats := r.mine & r.open.owing()
	if r.stopped() || automatic == "" || seats == 0 {
		return false
	}
	for _, seat := range seats.List() {
		e, err := r.draft(seat, Move{Type: automatic})
		if err != nil {
			// Only an earlier entry made with this key by another program can cause this.
			r.fault = &Fault{Seat: seat, Step: r.match.State.Step, Reason: fmt.Sprintf(
				"%s's key has signed something that this program cannot honour: %v", r.match.Name(seat), err)}
			return false
		}
		r.sign(e)
	}
	return true
}

// draft makes the usual entry of one of our seats, unsigned.
func (r *Replica) draft(seat int, m Move) (chain.Entry, error) {
	s := r.match.State
	if err := s.checkDuty(chain.Entry{Seat: seat, Type: m.Type}); err != nil {
		return chain.Entry{}, err
	}
	promised := s.commitments[seat]
	own := deriveShare(r.keys[seat], s.opening.ID(), seat, promised.roll, promised.origin)
	var e chain.Entry
	if slices.Contains(s.Game.moves(), m.Type) {
		e = s.Game.draft(s, m, own)
	}
	e.Type = m.Type
	e.Seat = seat
	if e.Type.Reveals() {
		e.Seed = own.Seed
		e.Salt = own.Salt
	}
	if e.Type == chain.Seal {
		e.Totals = s.Totals()
	}
	return r.place(e, 0)
}

func (r *Replica) draftDrop(seat int, seats Seats) (chain.Entry, error) {
	return r.place(chain.Entry{Type: chain.Drop, Seat: seat, Seats: seats.List()}, seats)
}

// place fits e to the open step, and says if it is not sound there.
func (r *Replica) place(e chain.Entry, way Seats) (chain.Entry, error) {
	s := r.match.State
	key := r.keys[e.Seat]
	e.Step = s.Step
	e.Prev = s.Head
	if e.Type.Commits() {
		roll := s.nextRoll()
		e.Next = deriveShare(key, s.opening.ID(), e.Seat, roll, origin{s.Head, way}).Commitment(s.opening.ID(), roll)
	}
	return e, s.check(e)
}

func (r *Replica) sign(e chain.Entry) {
	signed := r.match.Opening.Sign(e, r.keys[e.Seat])
	r.admit(signed)
	if !r.isWitness() { // which sends all that it admits
		r.unsent = append(r.unsent, signed)
	}
}

func (r *Replica) signAsEachSeat(text func(seat int) []byte) (signers []Signer) {
	for _, seat := range r.mine.List() {
		signers = append(signers, Signer{seat, chain.Sign(r.keys[seat], text(seat))})
	}
	return signers
}
