// Package lobby gets people to a match: the host's door and roster, and a guest's
// search and wait. It hands each match that they agree on to whoever plays it.
//
// A Lobby has no goroutine of its own. Its methods are called on the loop that it
// is given, to which it also posts what the network brings.
package lobby

import (
	"cmp"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/loop"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// Config is all that a lobby is given.
type Config struct {
	Loop   *loop.Loop
	Node   peernet.Node // nil if everyone is at this keyboard
	Reach  peernet.Reach
	Clock  func() time.Time
	Policy policy.Policy
	// Stretch is [invite.Code.Stretch].
	Stretch func(invite.Code) invite.Secret

	Party  *profile.Party
	Circle *profile.Circle
	Talk   *talk.Log
	Matches
}

// Matches is where a lobby's people go on to.
type Matches interface {
	// Begin stores a new match, durably, and plays it in place of any other.
	Begin(*chain.Opening, profile.Record) error
	// CallOff gives up the latest match, which never began.
	CallOff()
	// AddWatcher has the latest match serve a spectator.
	AddWatcher(chain.Key)
	// HasSaved reports whether there is a saved match with that ID.
	HasSaved(chain.Hash) bool
}

// Lobby is one machine's way into each match of an evening.
type Lobby struct {
	Config
	host  *host  // if we are the host
	guest *guest // if we are looking for a table, or are in another's lobby
	err   error
}

// New gives a lobby that is neither a host's nor a guest's yet.
func New(config Config) *Lobby {
	l := &Lobby{Config: config}
	if l.Node != nil {
		l.Node.OpenDoor(l.answerDoor)
	}
	return l
}

func (l *Lobby) owner() *profile.Profile { return (*l.Party)[0] }
func (l *Lobby) post(job func())         { l.Loop.Post(l.Loop.Context, job) }
func (l *Lobby) fail(err error)          { l.err = cmp.Or(l.err, err) }

// Flush sends what the latest jobs led to, and gives a snapshot. An error ends the evening.
func (l *Lobby) Flush() (v View, err error) {
	if l.guest != nil {
		v = l.guest.view()
	}
	if h := l.host; h != nil && l.err == nil {
		h.flush()
		v.Invite, v.Askers = h.invite(), h.waiting()
		if h.entered {
			v.Room = l.room(h.roster())
			v.Room.Hosting, v.Notice = true, h.versionNotice()
		}
	}
	return v, l.err
}

// Close tells the guests that the host has left.
func (l *Lobby) Close() {
	for l.host != nil && len(l.host.visitors) > 0 {
		l.host.dismiss(l.host.visitors[0], frame{Refusal: hostLeft})
	}
}
