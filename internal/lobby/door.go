package lobby

import (
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
)

// visitor is one who is in line at our door, or admitted.
type visitor struct {
	knock
	conn       peernet.Conn
	admitted   bool
	provedCode bool
	ticket     int
}

func (v *visitor) has(key chain.Key) bool {
	return slices.ContainsFunc(v.Players, func(p chain.Player) bool { return p.Key == key })
}

// answerDoor serves one visit, on its own goroutine.
func (l *Lobby) answerDoor(c peernet.Conn) {
	impatience := time.AfterFunc(answerLimit, c.Close)
	k, err := receive[knock](c)
	impatience.Stop()
	if err != nil {
		c.Send(encode(answer{Version: chain.Version, Refusal: BadKnock}))
		return
	}
	v := &visitor{knock: k, conn: c}
	l.post(func() {
		switch {
		case k.Purpose == toIntroduce:
			l.hearIntroduction(v)
		case l.host == nil:
			l.sayNoTable(c)
		default:
			l.host.greet(v)
		}
	})
	for {
		f, err := receive[frame](c)
		l.post(func() {
			h := l.host
			switch {
			case h == nil:
			case err != nil:
				h.forget(v)
			case f.Note != nil && v.admitted && v.has(f.Note.Key):
				h.passOn(f.Note)
			}
		})
		if err != nil {
			return
		}
	}
}

func (l *Lobby) sayNoTable(c peernet.Conn) {
	l.out.sendLast(c, encode(answer{Version: chain.Version, Refusal: NoTable}))
}

// greet answers a knock. A visitor who proves the code gets our proof back,
// even with a refusal, so that it knows it has found the right table.
func (h *host) greet(v *visitor) {
	me := h.owner().Key()
	peer := v.conn.Peer()
	a := answer{
		Version: chain.Version, Host: h.owner().Name, Game: h.setup.Game.Name(),
		Players: h.seats(), Started: !h.seating,
	}
	if a.Started {
		a.Players = len(h.opening.Players)
	} else if h.isVacant() {
		a.Players--
	}
	if v.Proof != nil && h.secret.Proves(*v.Proof, invite.Guest, me, peer) {
		a.Proof = new(h.secret.Proof(invite.Host, me, peer))
		v.provedCode = true
	}
	invited := v.provedCode || h.regulars[peer] || h.Company.Group.Has(peer) || h.answered[peer].repeatedBy(v.knock)
	if !invited && !v.conn.Near() {
		h.sayNoTable(v.conn) // just what a player who is not hosting would say
		return
	}
	if invited && a.Started {
		a.Match = h.opening.ID()
	}
	a.Refusal = h.judge(v, invited)
	if a.Refusal == TableStarted && h.missedStart(v) {
		a.Refusal = ""
		h.out.send(v.conn, encode(a))
		h.out.send(v.conn, encode(frame{Roster: &roster{Lobby: h.id, Terms: h.opening.Terms}}))
		h.sendStart(v)
		return
	}
	if a.Refusal != "" || v.Purpose == toLook {
		h.out.sendLast(v.conn, encode(a))
		return
	}
	h.out.send(v.conn, encode(a))

	// An earlier visit by this peer is one whose process has died.
	i := slices.IndexFunc(h.visitors, func(other *visitor) bool { return other.conn.Peer() == peer })
	if i >= 0 {
		h.dismiss(h.visitors[i], frame{Refusal: KeyTaken})
	}
	h.tickets++
	v.ticket, h.visitors = h.tickets, append(h.visitors, v)
	if invited {
		h.admit(v)
	}
}

// repeatedBy reports whether again asks for just what k did, as after a lost connection.
func (k *knock) repeatedBy(again knock) bool {
	return k != nil && k.Purpose == again.Purpose && slices.Equal(k.Players, again.Players)
}

// missedStart reports whether a visitor has a seat in the match, and lost its
// connection just as that began.
func (h *host) missedStart(v *visitor) bool {
	return slices.ContainsFunc(h.opening.Players, func(p chain.Player) bool {
		return p.Key == v.conn.Peer() && p.Nonce == v.Players[0].Nonce
	})
}

func (h *host) judge(v *visitor, invited bool) Refusal {
	switch {
	case v.Version != chain.Version:
		return OtherVersion
	case v.Purpose == toLook:
		return ""
	case v.Purpose != toPlay && v.Purpose != toWatch, chain.CheckPlayers(v.Players) != nil,
		v.Players[0].Key != v.conn.Peer():
		return BadKnock
	case v.Proof != nil && !invited:
		return WrongCode
	case !v.knows(h.setup.Game):
		return OtherVersion
	case h.isBarred(v.conn.Peer()):
		return Declined
	case !invited && h.Policy.Scripted:
		return NeedsCode
	case !invited && len(h.waiting()) >= maxAskers:
		return DoorBusy
	}
	return h.checkRoom(v)
}

func (h *host) checkRoom(v *visitor) Refusal {
	seats := h.seats()
	taken := slices.Clone(h.own)
	for _, other := range h.visitors {
		if other.admitted && other.conn.Peer() != v.conn.Peer() {
			taken = append(taken, other.Players...)
		} else if other.admitted && other.Purpose == toPlay {
			seats -= len(other.Players)
		}
	}
	watchers := len(h.admitted(toWatch))
	if !h.seating {
		taken = h.opening.Players
		watchers = len(h.watchers)
	}
	switch {
	case v.Purpose == toPlay && !h.seating:
		return TableStarted
	case slices.ContainsFunc(taken, func(p chain.Player) bool { return v.has(p.Key) }),
		slices.ContainsFunc(v.Players, func(p chain.Player) bool { return h.owner().BotNumber(p.Key) >= 0 }):
		return KeyTaken
	case v.Purpose == toPlay && seats+len(v.Players) > h.capacity():
		return TableFull
	case v.Purpose == toWatch && watchers >= policy.MaxWatchers:
		return DoorBusy
	}
	return ""
}

func (h *host) admit(v *visitor) {
	if refusal := h.checkRoom(v); refusal != "" {
		h.dismiss(v, frame{Refusal: refusal})
		return
	}
	v.admitted = true
	h.Node.Remember(v.conn.Peer(), v.Addrs)
	v.conn.GoDirect()
	h.shown = nil
	if !h.seating {
		h.sendStartToWatcher(v)
	}
}

// dismiss ends a visit with one last frame.
func (h *host) dismiss(v *visitor, last frame) {
	h.out.add(letter{v.conn, encode(last), true, last.Start != nil})
	h.forget(v)
}

func (h *host) forget(v *visitor) {
	v.admitted = false
	h.visitors = slices.DeleteFunc(h.visitors, func(other *visitor) bool { return other == v })
}

// turnAway dismisses a guest for the rest of the evening.
func (h *host) turnAway(v *visitor, why Refusal) {
	h.bar(v.conn.Peer())
	h.dismiss(v, frame{Refusal: why})
}

func (l *Lobby) bar(key chain.Key) {
	l.answered[key] = nil
	delete(l.regulars, key)
}

func (l *Lobby) isBarred(key chain.Key) bool {
	letIn, answered := l.answered[key]
	return answered && letIn == nil
}

func (h *host) waiting() (askers []Asker) {
	for _, v := range h.visitors {
		if !v.admitted {
			a := Asker{Person: h.Circle.Person(v.Players[0].Name, v.conn.Peer()), Ticket: v.ticket}
			a.Watching = v.Purpose == toWatch
			a.Party = len(v.Players)
			askers = append(askers, a)
		}
	}
	return askers
}

// Answer lets an asker in, or turns them away. It counts only for the very request
// that has the ticket.
func (l *Lobby) Answer(ticket int, admit bool) {
	h := l.host
	if h == nil {
		return // the table has moved
	}
	i := slices.IndexFunc(h.visitors, func(v *visitor) bool { return !v.admitted && v.ticket == ticket })
	if i < 0 {
		return
	}
	v := h.visitors[i]
	if !admit {
		h.turnAway(v, Declined)
		return
	}
	h.answered[v.conn.Peer()] = &v.knock
	h.admit(v)
}
