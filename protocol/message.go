package protocol

import (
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
}

// Signer is one seat's signature on a receipt.
type Signer struct {
	Seat int             `json:"seat"`
	Sig  chain.Signature `json:"sig"`
}

func (p *Position) text(match chain.Hash, seat int) []byte {
	args := []string{match.String(), strconv.Itoa(seat), strconv.Itoa(p.Step), p.Head.String(), strconv.FormatBool(p.Stopped)}
	for _, id := range p.IDs {
		args = append(args, id.String())
	}
	return chain.Text("receipt", args...)
}

func (p *Position) equal(q *Position) bool {
	return p != nil && q != nil && p.Step == q.Step && p.Head == q.Head && p.Stopped == q.Stopped && slices.Equal(p.IDs, q.IDs)
}

func (m Message) checkLimits() error {
	const maxProof = 2
	if len(m.Entries) > MaxBatch || len(m.Proof) > maxProof {
		return errors.New("the message has too many entries")
	}
	if r := m.Receipt; r != nil && (r.Step < 1 || len(r.IDs) > maxReceiptIDs || len(r.Signers) > chain.MaxPlayers) {
		return errors.New("the receipt is out of range")
	}
	return nil
}
