package protocol

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strconv"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Message is what replicas send each other. It may be lost, late or doubled.
type Message struct {
	Entries []chain.Entry `json:"entries,omitempty"`
	// Proof is the one or two entries that show cheating, to be judged together.
	Proof   []chain.Entry `json:"proof,omitempty"`
	Receipt *Receipt      `json:"receipt,omitzero"`
	// Passed are the latest receipts of players, which a witness passes on. They are never fresh.
	Passed []Receipt `json:"passed,omitempty"`
}

// Position is what a replica has stored.
type Position struct {
	Step    int          `json:"step"` // the open one
	Head    chain.Hash   `json:"head"`
	IDs     []chain.Hash `json:"ids"`     // of its entries in the open step
	Stopped bool         `json:"stopped"` // by proof of cheating, or by being dropped
}

// Receipt reports a position. Unsigned, as from a spectator, it acknowledges
// nothing and only asks for what it shows to be missing.
type Receipt struct {
	Position
	Signers []Signer `json:"signers,omitempty"`
	// Ask are the seats from which the sender wants a receipt in return.
	Ask Seats `json:"ask,omitzero"`
	// Fresh is absent only if the sender takes no challenges.
	Fresh *Freshness `json:"fresh,omitzero"`
}

// Freshness tells a new receipt from an old one that someone passes on again.
type Freshness struct {
	// Challenge is set while the sender waits for fresh receipts.
	Challenge chain.Nonce `json:"challenge,omitzero"`
	// Echoes are the latest challenges that the sender has heard.
	Echoes []chain.Nonce `json:"echoes,omitempty"`
	// Signers sign both with the position, if there is either.
	Signers []Signer `json:"signers,omitempty"`
}

func (f *Freshness) text(match chain.Hash, seat int, p *Position) []byte {
	args := []string{chain.Hash(sha256.Sum256(p.text(match, seat))).String(), hex.EncodeToString(f.Challenge[:])}
	for _, echo := range f.Echoes {
		args = append(args, hex.EncodeToString(echo[:]))
	}
	return chain.Text("fresh", args...)
}

// Signer is one seat's signature on a receipt.
type Signer struct {
	Seat int             `json:"seat"`
	Sig  chain.Signature `json:"sig"`
}

func (p *Position) text(match chain.Hash, seat int) []byte {
	args := []string{match.String(), strconv.Itoa(seat), strconv.Itoa(p.Step),
		p.Head.String(), strconv.FormatBool(p.Stopped)}
	for _, id := range p.IDs {
		args = append(args, id.String())
	}
	return chain.Text("receipt", args...)
}

func (p *Position) equal(q *Position) bool {
	return p != nil && q != nil && p.Step == q.Step && p.Head == q.Head &&
		p.Stopped == q.Stopped && slices.Equal(p.IDs, q.IDs)
}

func (m Message) checkLimits(seats int) error {
	const maxProof = 2
	if len(m.Entries) > MaxBatch || len(m.Proof) > maxProof || len(m.Passed) > seats {
		return errors.New("the message has too many entries")
	}
	for _, passed := range m.Passed {
		if err := passed.checkLimits(seats); err != nil {
			return err
		}
	}
	if m.Receipt == nil {
		return nil
	}
	return m.Receipt.checkLimits(seats)
}

func (r *Receipt) checkLimits(seats int) error {
	fresh := cmp.Or(r.Fresh, &Freshness{})
	if r.Step < 1 || len(r.IDs) > maxReceiptIDs ||
		max(len(r.Signers), len(fresh.Signers), len(fresh.Echoes)) > chain.MaxPlayers {
		return errors.New("the receipt is out of range")
	}
	for _, signer := range slices.Concat(r.Signers, fresh.Signers) {
		if signer.Seat < 0 || signer.Seat >= seats {
			return errors.New("the receipt is from no seat")
		}
	}
	return nil
}
