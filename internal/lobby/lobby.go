// Package lobby gets people to a match: the host's door and roster, and a guest's
// search and wait.
//
// A Lobby calls nobody. Its methods run on the loop that it is given, to which it also posts
// what the network brings, and [Lobby.Advance] returns what is to be started and sent.
package lobby

import (
	"cmp"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/loop"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// Config is all that a lobby is given.
type Config struct {
	Loop   *loop.Loop
	Node   peernet.Node // nil if everyone is at this keyboard
	Reach  peernet.Reach
	Policy policy.Policy
	// Stretch is [invite.Code.Stretch], unless a test is in a hurry.
	Stretch func(invite.Code) invite.Secret

	// Party are those who take the seats of this machine in the next match.
	Party identity.Party
	// Seatless says that the machine hosts for its phones, and has no player at its keyboard.
	Seatless bool
	// Leader is the name of the phone that decides in its place.
	Leader  string
	Circle  identity.Circle
	Company Company
	// Tickets are those that the player has stored.
	Tickets invitation.Tickets
	Talk    *talk.Log
}

// Lobby is one machine's way into each match of an evening.
type Lobby struct {
	Config

	host   *host   // if we are the host
	guest  *guest  // if we are looking for a table, or are in another's lobby
	waiter *waiter // if our table is at a witness
	out    Output
	err    error

	// These outlast a table, since its host can change.
	gathering
	last     *chain.Opening       // of the latest match that was decided
	begun    *chain.Opening       // of the latest match
	notBack  []chain.Key          // the phones of our party that have yet to say that they are in for a rematch
	wentHome []chain.Key          // its players who are not worth waiting for
	watching bool                 // we have asked for no seat
	regulars map[chain.Key]bool   // those of an earlier match or lobby, who need no code
	answered map[chain.Key]*knock // what the host said yes to; nil for one turned away
}

// New gives a lobby that is neither a host's nor a guest's yet.
func New(config Config) *Lobby {
	l := &Lobby{Config: config, regulars: map[chain.Key]bool{}, answered: map[chain.Key]*knock{}}
	if l.Node != nil {
		l.Node.OpenDoor(l.answerDoor)
	}
	return l
}

func (l *Lobby) owner() *identity.Player { return l.Party[0] }
func (l *Lobby) post(job func())         { l.Loop.Post(l.Loop.Context, job) }
func (l *Lobby) fail(err error)          { l.err = cmp.Or(l.err, err) }

// Advance gives what the latest jobs have led to. An error ends the evening.
func (l *Lobby) Advance() (Output, error) {
	if l.err == nil {
		l.gather()
	}
	if l.host != nil && l.err == nil {
		l.host.advance()
	}
	if l.waiter != nil && l.err == nil {
		l.waiter.advance()
	}
	out := l.out
	l.out = Output{}
	return out, l.err
}

// Close tells the guests that the host has left.
func (l *Lobby) Close() {
	if l.host != nil {
		l.host.close(HostLeft)
	}
	l.out.Send(true)
}
