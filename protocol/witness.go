package protocol

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// A witness stands between players who are never on together. Each sends it their entries and
// listens to it alone, and it passes on what it has stored.

func (r *Replica) isWitness() bool { return r.mine&WitnessOf(r.match.Opening.Terms) != 0 }

// vouching are the other seats whose word we need that they hold nothing else of ours: the
// witness alone, unless it is among those to be dropped.
func (r *Replica) vouching(dropped Seats) Seats {
	s := r.match.State
	if witness := s.Witness &^ dropped &^ r.mine; witness != 0 {
		return witness
	}
	return s.Signing() &^ dropped &^ r.mine
}

func (r *Replica) unvouched() Seats { return r.outOfTouch() & r.vouching(0) }

// goesThrough is the witness, for as long as it must have each entry of ours before any player
// does. Otherwise a player could hold a move of ours that another copy of us never hears of.
func (r *Replica) goesThrough() Seats {
	witness := r.match.State.Witness &^ r.mine
	isOurVote := func(w Way) bool { return w.Drops&witness != 0 && w.Signers&r.mine != 0 }
	if r.match.State.Phase == Sealed || slices.ContainsFunc(r.open.ways(), isOurVote) {
		return 0
	}
	return witness
}

// Agreed gives the seats of each drop that lacks only the witness's signature.
func (s Standing) Agreed() (drops []Seats) {
	for _, vote := range s.Votes {
		if witness := s.State.Witness; witness != 0 && s.State.signers(vote.Drops)&^vote.Signers == witness {
			drops = append(drops, vote.Drops)
		}
	}
	return drops
}

// SetAbsent says which seats cannot be reached just now, so that no receipt is repeated for their
// sake. With a witness that is most of them, for days.
func (r *Replica) SetAbsent(seats Seats) { r.delivery.absent = seats }

// passOn has a witness send an entry that it has admitted, with a receipt that lets its author go.
func (r *Replica) passOn(e chain.Signed) {
	if r.isWitness() && r.repair == nil {
		r.unsent = append(r.unsent, e)
		r.delivery.answerWanted = true
	}
}

func (r *Replica) keepToPassOn(p *Position, signer Signer) {
	if r.isWitness() {
		r.delivery.toPass[signer.Seat] = &Receipt{Position: *p, Signers: []Signer{signer}}
	}
}

// toPassOn leaves out a receipt for more than we hold, since what it stands on may yet be withdrawn.
func (r *Replica) toPassOn() (receipts []Receipt) {
	for _, receipt := range r.delivery.toPass {
		if receipt != nil && r.isOnChain(&receipt.Position) {
			receipts = append(receipts, *receipt)
		}
	}
	return receipts
}

// receivePassed takes what shows a player further on than we knew. That can end the hold of a vote.
func (r *Replica) receivePassed(receipts []Receipt) error {
	if r.match.Opening.Witness == nil || len(receipts) == 0 {
		return nil
	}
	for _, receipt := range receipts {
		p := &receipt.Position
		for _, signer := range receipt.Signers {
			latest := r.delivery.receipts[signer.Seat]
			isNews := latest == nil || p.Step > latest.Step || p.Stopped && !latest.Stopped && p.Step == latest.Step
			if !isNews || r.mine.Has(signer.Seat) {
				continue
			}
			if err := r.verifyReceipt(p, signer); err != nil {
				return err
			}
			r.delivery.receipts[signer.Seat] = p
			r.keepToPassOn(p, signer)
		}
	}
	r.advance()
	return nil
}
