package lobby

import (
	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// Output is what a lobby wants done, in the order of the fields.
type Output struct {
	// CallOff says that the latest match never began, and is given up.
	CallOff bool
	// Begin is a new match to store, durably, and to play in place of any other.
	Begin *Begin
	// Watchers are new spectators of the latest match.
	Watchers []chain.Key

	letters []letter
}

// Begin is a match that has been agreed on.
type Begin struct {
	Opening *chain.Opening
	Code    string // of a host, for spectators who come later
	Watch   bool   // we have no seat in it
}

// letter is a frame on its way out.
type letter struct {
	to   peernet.Conn
	data []byte
	last bool // of its visit
}

func (o *Output) send(to peernet.Conn, data []byte) {
	o.letters = append(o.letters, letter{to, data, false})
}

func (o *Output) sendLast(to peernet.Conn, data []byte) {
	o.letters = append(o.letters, letter{to, data, true})
}

// Send sends the frames. It comes last, so that an opening is on the host's disk before anyone has it.
func (o *Output) Send() {
	for _, l := range o.letters {
		l.to.Send(l.data)
		if l.last {
			l.to.Close()
		}
	}
}

// Abandon tells those whom the frames were for that the table is closed.
func (o *Output) Abandon() {
	for _, l := range o.letters {
		l.to.Send(encode(frame{Refusal: HostLeft}))
		l.to.Close()
	}
}
