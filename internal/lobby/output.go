package lobby

import (
	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// Output is what a lobby wants done, in the order of the fields.
type Output struct {
	// CallOff says that the latest match never began, and is given up.
	CallOff bool
	// Begin is a new match to store, durably, and to play in place of any other.
	Begin *Begin
	// Keep is a ticket to store durably, and Discard the ID of one to give up.
	Keep    *invitation.Ticket
	Discard chain.Hash
	// Redeem is a table at a witness that all have come to, to check and to play like Begin.
	Redeem *Redeem
	// Watchers are new spectators of the latest match.
	Watchers []chain.Key
	// Newcomers have shown that a member let them into the table's group.
	Newcomers []group.Member

	letters []letter
}

// Begin is a match that has been agreed on.
type Begin struct {
	Opening *chain.Opening
	Code    string // of a host, for spectators who come later
	Watch   bool   // we have no seat in it
}

// Redeem is a table that has opened, and the ID of our ticket to it.
type Redeem struct {
	Ticket chain.Hash
	invitation.Invitation
}

// letter is a frame on its way out.
type letter struct {
	to   peernet.Conn
	data []byte
	// last says that it ends its visit, and opening that it does so with a match's opening.
	last, opening bool
}

func (o *Output) add(l letter)                      { o.letters = append(o.letters, l) }
func (o *Output) send(to peernet.Conn, data []byte) { o.add(letter{to: to, data: data}) }
func (o *Output) sendLast(to peernet.Conn, data []byte) {
	o.add(letter{to: to, data: data, last: true})
}

// Send sends the frames. It comes last, so that an opening is on the host's disk before anyone has it.
// If the evening has failed, those who were to get an opening are told that the table is closed.
func (o *Output) Send(failed bool) {
	for _, l := range o.letters {
		if failed && l.opening {
			l.data = encode(frame{Refusal: HostLeft})
		}
		l.to.Send(l.data)
		if l.last {
			l.to.Close()
		}
	}
}
