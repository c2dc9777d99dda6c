package protocol

import (
	"errors"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// freshness is our challenge, if we need answers, and our echo of the others'.
func (r *Replica) freshness(p *Position) *Freshness {
	f := &Freshness{}
	if r.outOfTouch() != 0 {
		f.Challenge = r.touch.challenge
	}
	for _, challenge := range r.touch.heard {
		if challenge != (chain.Nonce{}) && !slices.Contains(f.Echoes, challenge) {
			f.Echoes = append(f.Echoes, challenge)
		}
	}
	if f.Challenge != (chain.Nonce{}) || f.Echoes != nil {
		f.Signers = r.signAsEachSeat(func(seat int) []byte { return f.text(r.match.Opening.ID(), seat, p) })
	}
	return f
}

// listen takes a receipt's challenge, and the receipt as an answer if it is fresh.
func (r *Replica) listen(neighbour chain.Key, receipt *Receipt) error {
	f := receipt.Fresh
	p := &receipt.Position
	if f == nil {
		return r.listenWithoutEcho(neighbour, receipt)
	}
	if f.Challenge == (chain.Nonce{}) {
		for _, signer := range receipt.Signers {
			r.touch.heard[signer.Seat] = chain.Nonce{} // it needs no more echoes
		}
	}
	for _, signer := range f.Signers {
		seat := signer.Seat
		challenges := f.Challenge != (chain.Nonce{}) && f.Challenge != r.touch.heard[seat]
		answers := r.outOfTouch().Has(seat) && slices.Contains(f.Echoes, r.touch.challenge)
		if r.mine.Has(seat) || !challenges && !answers {
			continue
		}
		if !r.match.Opening.At(seat).Key.Verify(f.text(r.match.Opening.ID(), seat, p), signer.Sig) {
			return errors.New("the signature of the receipt's challenge fails")
		}
		r.touch.echoing |= SeatsOf(seat)
		if challenges {
			r.takeChallenge(seat, f.Challenge)
		}
		if answers {
			r.touch.takeAnswer(seat, p)
		}
	}
	return nil
}

// takeChallenge has a challenge echoed. Our answer shows only what is in our chain, so we
// forget the rest of what that seat has told us: it may be another copy's word.
func (r *Replica) takeChallenge(seat int, challenge chain.Nonce) {
	r.touch.heard[seat] = challenge
	r.early[seat] = nil
	r.against[seat] = nil
	r.delivery.receipts[seat] = nil
	r.delivery.answerWanted = true
}

// listenWithoutEcho is for a program that takes no challenges. Its receipt is fresh
// if it comes straight from there, and otherwise on the word of whoever passed it on.
func (r *Replica) listenWithoutEcho(neighbour chain.Key, receipt *Receipt) error {
	terms := r.match.Opening.Terms
	if terms.Witness != nil {
		return nil // every program that knows witnesses takes challenges
	}
	for _, signer := range receipt.Signers {
		direct := terms.Players[MachineOf(terms, signer.Seat)].Key == neighbour
		if !r.outOfTouch().Has(signer.Seat) || !direct && r.touch.echoing.Has(signer.Seat) {
			continue
		}
		if err := r.verifyReceipt(&receipt.Position, signer); err != nil {
			return err
		}
		r.touch.takeAnswer(signer.Seat, &receipt.Position)
	}
	return nil
}
