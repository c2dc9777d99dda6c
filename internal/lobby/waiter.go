package lobby

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
)

// How a wait at a witness can end, besides an [invitation.Refusal].
var (
	ErrWithdrawn = errors.New("you have withdrawn from that table")
	errUntold    = errors.New("the witness could not be told, so tell your friends")
	ErrDeclined  = errors.New("you chose not to play with that witness")
)

// waiter is our way into a match at a witness. It looks at the table, has its ticket stored,
// sits down, and then asks again and again whether all have come.
type waiter struct {
	*Lobby
	ticket invitation.Ticket
	ctx    context.Context
	cancel context.CancelFunc
	began  time.Time

	agreed  bool // to the witness
	kept    bool // the ticket is stored
	leaving bool
	asking  bool
	due     time.Time

	witness  identity.Person
	table    *invitation.Invitation // as last heard
	obstacle error                  // since the last answer
}

func (l *Lobby) wait(t invitation.Ticket, agreed bool) {
	l.leaveGuest()
	w := &waiter{Lobby: l, ticket: t, agreed: agreed, began: time.Now()}
	if earlier := l.Tickets.Find(t.ID()); earlier != nil {
		w.ticket = *earlier
		w.ticket.Witness.Addrs = t.Witness.Addrs
		w.agreed = true
		w.kept = true
	}
	w.ctx, w.cancel = context.WithCancel(l.Loop.Context)
	if t.Witness.Online {
		l.Node.Seek(w.ctx, t.Witness.Point)
	}
	l.waiter = w
}

func (w *waiter) end(err error) {
	w.cancel()
	w.waiter = nil
	w.fail(err)
}

// giveUp ends the wait for good.
func (w *waiter) giveUp(err error) {
	if w.kept {
		w.out.Discard = w.ticket.ID()
	}
	w.end(err)
}

func (w *waiter) isOffering() bool { return w.table != nil && !w.agreed }

func (w *waiter) advance() {
	if w.out.Keep != nil {
		w.Loop.Wake() // no nonce leaves before it is stored
		return
	}
	if w.asking || w.isOffering() || time.Now().Before(w.due) {
		return
	}
	request := w.request()
	witness := w.ticket.Witness
	w.asking = true
	w.Loop.Tasks.Go(func() {
		answer, err := invitation.Ask(w.ctx, w.Node, witness, w.Reach, request)
		w.Loop.Post(w.ctx, func() { w.hear(request.Purpose, answer, err) })
	})
}

func (w *waiter) request() invitation.Request {
	switch {
	case w.leaving:
		return w.ticket.Request(invitation.Withdraw)
	case !w.kept:
		r := w.ticket.Request(invitation.Look)
		if !w.agreed {
			r.Party = invitation.Party{}
		}
		return r
	}
	r := w.ticket.Request(invitation.Sit)
	r.Claims.Follows = w.ticket.Follows
	seated := cmp.Or(w.table, &invitation.Invitation{}).With(w.ticket.Party)
	r.Claims.Among = seated.Machines()
	r.Claims.Group, r.Claims.Season = w.groupAmong(group.Machines(seated.Roster(r.Claims)), w.ticket.ID())
	return r
}

func (w *waiter) hear(asked invitation.Purpose, a invitation.Answer, err error) {
	w.asking = false
	w.due = time.Now().Add(witnessPoll)
	w.obstacle = err
	isPassing := errors.Is(err, invitation.ErrNoAnswer) || errors.Is(err, invitation.Busy)
	switch {
	case err == nil && a.Invitation != nil && a.Invitation.Opening != nil:
		w.out.Redeem = &Redeem{w.ticket.ID(), *a.Invitation}
		w.end(nil)
	case asked == invitation.Withdraw && isPassing:
		w.giveUp(fmt.Errorf("%w, but %w", ErrWithdrawn, errUntold))
	case asked == invitation.Withdraw:
		w.giveUp(ErrWithdrawn)
	case isPassing && w.Policy.Scripted && !w.isSeated() && time.Since(w.began) >= witnessPatience(w.Reach):
		w.end(err)
	case isPassing:
	case err != nil:
		w.giveUp(err)
	default:
		w.witness = identity.Person{Name: a.Name, Key: w.ticket.Witness.Host}
		w.table = a.Invitation
		w.consider()
	}
	if w.leaving {
		w.due = time.Time{}
	}
}

// consider takes the terms of a table that is there already, and has the ticket stored.
func (w *waiter) consider() {
	isNews := w.table != nil && w.table.Terms != w.ticket.Terms
	switch {
	case w.kept && !isNews:
		return
	case w.kept && len(w.ticket.For) == 0, w.table == nil && w.ticket.Terms.Game == "":
		w.giveUp(invitation.Malformed)
		return
	case !w.agreed && w.Policy.Scripted:
		w.end(fmt.Errorf("that table has a witness. %s To agree, add --witness with the same link",
			story.Trust(chain.WitnessName(w.witness.Name))))
		return
	case !w.agreed:
		return
	case isNews:
		w.ticket.Terms = w.table.Terms
	}
	w.kept = true
	w.out.Keep = new(w.ticket)
	w.due = time.Time{}
}

func (w *waiter) isSeated() bool { return w.table != nil && w.table.Seats(w.ticket.Party) }

// AnswerWitness is a guest's yes or no to playing with one.
func (l *Lobby) AnswerWitness(yes bool) {
	switch w := l.waiter; {
	case w == nil || !w.isOffering():
	case yes:
		w.agreed = true
		w.consider()
	default:
		w.end(ErrDeclined)
	}
}

// Withdraw gives up a seat at a witness. A host's table closes.
func (l *Lobby) Withdraw() error {
	w := l.waiter
	if w == nil {
		return errors.New("you are not waiting at a witness")
	}
	w.leaving = true
	w.due = time.Time{}
	return nil
}

func (w *waiter) view() View {
	var v View
	if w.isSeated() && !w.leaving {
		v.Stage = InRoom
		v.Room = w.waitingRoom()
		if link := w.ticket.Link(); link != "" {
			v.Invite = Invite{Code: w.ticket.Code.String(), Link: link, AtWitness: true}
		}
		return v
	}
	v.Stage = Searching
	v.Search = Search{Direct: true, Far: true, AtWitness: true, Elapsed: time.Since(w.began)}
	if v.Search.Elapsed >= lanPatience {
		v.Search.Obstacle = w.obstacle
	}
	if w.isOffering() {
		v.Search.Offer = new(w.waitingRoom())
	}
	return v
}

func (w *waiter) waitingRoom() Room {
	room := w.room(roster{Terms: w.table.Roster(invitation.Claims{}), Target: w.table.Terms.Seats})
	room.Witness = w.witness
	room.Absent = w.Circle.Names(slices.DeleteFunc(slices.Clone(w.table.For), func(key chain.Key) bool {
		return slices.Contains(w.table.Machines(), key)
	}))
	return room
}
