package protocol

import (
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

func (r *Replica) signDuties() bool {
	automatic, seats := r.match.State.duty().automatic, r.mine&r.open.owing()
	if r.stopped() || automatic == "" || seats == 0 {
		return false
	}
	for _, seat := range seats.List() {
		if err := r.sign(seat, Move{Type: automatic}); err != nil {
			// Only an earlier entry made with this key by another program can cause this.
			r.fault = &Fault{Seat: seat, Step: r.match.State.Step, Reason: fmt.Sprintf(
				"%s's key has signed something that this program cannot honour: %v", r.match.Opening.Players[seat].Name, err)}
			return false
		}
	}
	return true
}

// sign makes the usual entry of one of our seats.
func (r *Replica) sign(seat int, m Move) error {
	s := r.match.State
	if err := s.checkDuty(chain.Entry{Seat: seat, Type: m.Type}); err != nil {
		return err
	}
	own := deriveShare(r.keys[seat], s.opening.ID(), seat, s.Roll, s.commitments[seat].origin)
	var e chain.Entry
	if slices.Contains(s.Game.moves(), m.Type) {
		e = s.Game.draft(s, m, own)
	}
	e.Type, e.Seat = m.Type, seat
	if e.Type.Reveals() {
		e.Seed, e.Salt = own.Seed, own.Salt
	}
	if e.Type == chain.Seal {
		e.Totals = s.Totals()
	}
	return r.signEntry(e, 0)
}

// signEntry places e in the open step, and signs it only if it is sound.
func (r *Replica) signEntry(e chain.Entry, way Seats) error {
	s, key := r.match.State, r.keys[e.Seat]
	e.Step, e.Prev = s.Step, s.Head
	if e.Type.Commits() {
		roll := s.Roll + 1
		if e.Type == chain.Accept {
			roll = 0
		}
		e.Next = deriveShare(key, s.opening.ID(), e.Seat, roll, origin{s.Head, way}).Commitment(s.opening.ID(), roll)
	}
	if err := s.check(e); err != nil {
		return err
	}
	signed := s.opening.Sign(e, key)
	r.admit(signed)
	r.unsent = append(r.unsent, signed)
	return nil
}
