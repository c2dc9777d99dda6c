package protocol

import (
	"cmp"
	"errors"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Receive takes in a message. The neighbour is the key of the peer that wrote
// it, and is where anything that it lacks will be sent; for a message that a
// third peer passed on, give the zero key.
//
// An error means that the sender wrote what no honest program does. It blames
// nobody, and the match goes on.
func (r *Replica) Receive(neighbour chain.Key, m Message) error {
	if err := m.checkLimits(r.match.Opening.Seats()); err != nil {
		return err
	}
	for _, e := range m.Entries {
		if err := r.receiveEntry(e); err != nil {
			return err
		}
	}
	if err := cmp.Or(r.receiveProof(m.Proof), r.receivePassed(m.Passed)); err != nil || m.Receipt == nil {
		return err
	}
	return r.receiveReceipt(neighbour, m.Receipt)
}

// over reports whether the file is final, so that no entry can change it.
func (r *Replica) over() bool { return r.fault != nil || r.match.State.Phase == Sealed }

func (r *Replica) receiveEntry(e chain.Entry) error {
	id := r.match.Opening.EntryID(e)
	if r.over() || r.holdsEntry(e.Step, id) {
		return nil
	}
	signed, err := r.match.State.verify(e)
	if err != nil {
		return err
	}
	r.doubtUnseenDrop(signed)
	if r.mine.Has(e.Seat) {
		r.yieldTo(signed)
	}
	s := r.match.State
	switch {
	case !s.Signing().Has(e.Seat):
	case e.Step < s.Step:
		r.reviewClosed(signed)
	case e.Step == s.Step:
		r.admit(signed)
	default:
		r.early.add(signed)
	}
	if e.Step <= r.match.State.Step {
		r.touch.noteSeen(id)
	}
	r.advance()
	return nil
}

// reviewClosed looks at an entry for a closed step, which can only be news if
// it proves cheating, or if it drops us or one whom we watch.
func (r *Replica) reviewClosed(e chain.Signed) {
	if e.Step < 1 {
		return
	}
	step := r.match.Steps[e.Step-1]
	closed := ballot{step.Before, slices.Clone(step.Entries)}
	if !closed.concerns(e) {
		return
	}
	fault := closed.add(e)
	switch {
	case fault != nil:
		r.stop(fault)
	case wayOf(e)&r.mine != 0:
		r.noteVoteAgainst(e)
	case wayOf(e) != 0 && r.mine == 0 && r.repair == nil:
		r.followDrop(e)
	}
}

func (r *Replica) receiveProof(proof []chain.Entry) error {
	if len(proof) == 0 || r.over() {
		return nil
	}
	b := ballot{state: r.match.stateAt(proof[0].Step)}
	for _, e := range proof {
		signed, err := r.match.State.verify(e)
		if err != nil {
			return err
		}
		if b.state == nil || !b.concerns(signed) || !r.match.State.Signing().Has(e.Seat) {
			return nil // not on our chain, or not yet
		}
		if fault := b.add(signed); fault != nil {
			r.stop(fault)
			return nil
		}
	}
	return errors.New("the proof of cheating shows none")
}

func (r *Replica) receiveReceipt(neighbour chain.Key, receipt *Receipt) error {
	if err := r.listen(neighbour, receipt); err != nil {
		return err
	}
	p := &receipt.Position
	news := false
	for _, signer := range receipt.Signers {
		latest := &r.delivery.receipts[signer.Seat]
		if p.equal(*latest) || *latest != nil && p.Step < (*latest).Step {
			continue
		}
		if err := r.verifyReceipt(p, signer); err != nil {
			return err
		}
		*latest = p
		news = true
		r.keepToPassOn(p, signer)
	}
	if receipt.Ask&r.mine != 0 || news && (r.lacks(p) || r.forked(p)) {
		r.delivery.answerWanted = true
	}
	if !neighbour.IsZero() {
		r.delivery.request(neighbour, p)
	}
	r.advance() // a receipt can end a hold or a repair, and bring us in touch
	return nil
}

func (r *Replica) verifyReceipt(p *Position, signer Signer) error {
	if !r.match.Opening.At(signer.Seat).Key.Verify(p.text(r.match.Opening.ID(), signer.Seat), signer.Sig) {
		return errors.New("the receipt's signature fails")
	}
	return nil
}

// lacks reports whether p shows something that we do not hold.
func (r *Replica) lacks(p *Position) bool {
	step := r.match.State.Step
	return p.Stopped && r.fault == nil || p.Step > step ||
		p.Step == step && slices.ContainsFunc(p.IDs, func(id chain.Hash) bool { return !r.open.has(id) })
}
