package invitation

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// AnswerLimit is for a request, and for the answer to one.
const AnswerLimit = 5 * time.Second

// Purpose is what a visitor wants of a witness.
type Purpose string

// The purposes. Each can be repeated.
const (
	Look     Purpose = "look"
	Sit      Purpose = "sit"
	Withdraw Purpose = "withdraw"
)

// Request is the one frame that a visitor sends.
type Request struct {
	Version int        `json:"version"`
	Purpose Purpose    `json:"purpose"`
	Pass    chain.Hash `json:"pass,omitzero"`
	Address
	Terms  Terms  `json:"terms,omitzero"`
	Party  Party  `json:"party,omitzero"`
	Claims Claims `json:"claims,omitzero"`
}

// Answer is the one frame that it gets.
type Answer struct {
	Version int     `json:"version"`
	Refusal Refusal `json:"refusal,omitempty"`
	// Name is that of whoever runs the witness, by its own word.
	Name       string      `json:"name,omitempty"`
	Invitation *Invitation `json:"invitation,omitzero"`
}

// Refusal is a word, so that no witness chooses what a player's screen says.
type Refusal string

// The refusals. Only Busy is worth another try.
const (
	NoTable   Refusal = "no-table"
	NeedsLink Refusal = "needs-link"
	Started   Refusal = "started"
	NoRoom    Refusal = "full"
	AtLimit   Refusal = "limit"
	Busy      Refusal = "busy"
	Malformed Refusal = "malformed"
)

func (r Refusal) Error() string { return fmt.Sprintf("the witness refused us (%.20q)", string(r)) }

// ErrNoAnswer says that a witness could not be reached.
var ErrNoAnswer = errors.New("the witness does not answer")

// Request asks about the ticket's table.
func (t Ticket) Request(purpose Purpose) Request {
	return Request{Purpose: purpose, Pass: t.Pass, Address: t.Address, Terms: t.Terms, Party: t.Party}
}

// Ask knocks at a witness's door. An answer without an error has been checked.
func Ask(ctx context.Context, node peernet.Node, witness invite.Invite, reach peernet.Reach, r Request) (Answer, error) {
	node.Remember(witness.Host, witness.Addrs)
	conn, err := node.KnockWithin(ctx, witness.Host, reach)
	if err != nil {
		return Answer{}, ErrNoAnswer // the node's notices have the cause
	}
	defer conn.Finish()
	ctx, cancel := context.WithTimeout(ctx, AnswerLimit)
	defer cancel()
	defer context.AfterFunc(ctx, conn.Close)()

	r.Version = chain.WitnessedVersion
	if r.Purpose == Sit {
		r.Party.Addrs = conn.OwnAddrs()
	}
	request, err := json.Marshal(r)
	if err != nil {
		return Answer{}, err
	}
	conn.Send(request)
	data, err := conn.Receive()
	if err != nil {
		return Answer{}, ErrNoAnswer
	}
	var a Answer
	switch {
	case json.Unmarshal(data, &a) != nil:
		return Answer{}, Malformed
	case a.Refusal != "":
		return Answer{}, a.Refusal
	case chain.CheckName(a.Name) != nil, a.Invitation != nil && a.Invitation.Check() != nil:
		return Answer{}, Malformed
	}
	return a, nil
}
