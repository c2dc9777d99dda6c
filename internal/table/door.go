package table

import (
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/p2p"
)

// guest is a visitor who is in line or admitted.
type guest struct {
	knock
	conn     *p2p.Conn
	admitted bool
	ticket   int
}

func (g *guest) has(key chain.Key) bool {
	return slices.ContainsFunc(g.Players, func(p chain.Player) bool { return p.Key == key })
}

// answerDoor serves one visit, on its own goroutine.
func (t *Table) answerDoor(c *p2p.Conn) {
	impatience := time.AfterFunc(answerLimit, c.Close)
	k, err := receive[knock](c)
	impatience.Stop()
	if err != nil {
		c.Send(encode(answer{Version: chain.Version, Refusal: badKnock}))
		return
	}
	g := &guest{knock: k, conn: c}
	t.post(func() {
		if t.lobby == nil {
			sayNoTable(c)
			return
		}
		t.lobby.greet(g)
	})
	for {
		f, err := receive[lobbyFrame](c)
		t.post(func() {
			switch l := t.lobby; {
			case l == nil:
			case err != nil:
				l.forget(g)
			case f.Note != nil && g.admitted && f.Note.Key == c.Peer && t.hearInLobby(f.Note, l.roster()):
				l.tell(encode(lobbyFrame{Note: f.Note}))
			}
		})
		if err != nil {
			return
		}
	}
}

func sayNoTable(c *p2p.Conn) {
	c.Send(encode(answer{Version: chain.Version, Refusal: noTable}))
	c.Close()
}

// greet answers a knock. A visitor who proves the code gets our proof back,
// even with a refusal, so that it knows it has found the right table.
func (l *lobby) greet(g *guest) {
	host, peer := l.t.config.Profile.Key(), g.conn.Peer
	a := answer{
		Version: chain.Version, Host: l.own[0].Name, Game: l.setup.Game.Name(),
		Players: l.seats(), Started: !l.seating,
	}
	if a.Started {
		a.Players = len(l.t.match.standing.Match.Opening.Players)
	}
	if g.Proof != nil && l.secret.Proves(*g.Proof, invite.Guest, host, peer) {
		a.Proof = new(l.secret.Proof(invite.Host, host, peer))
	}
	_, regular := l.regulars[peer]
	invited := a.Proof != nil || regular || l.answered[peer].repeatedBy(g.knock)
	if !invited && !g.conn.Near {
		sayNoTable(g.conn) // just what a player who is not hosting would say
		return
	}
	a.Refusal = l.judge(g, invited)
	if a.Refusal == tableStarted && l.missedStart(g) {
		a.Refusal = ""
		g.conn.Send(encode(a))
		g.conn.Send(encode(lobbyFrame{Roster: &roster{Lobby: l.id, Terms: l.t.match.standing.Match.Opening.Terms}}))
		l.deal(g)
		return
	}
	g.conn.Send(encode(a))
	if a.Refusal != "" || g.Purpose == toLook {
		g.conn.Close()
		return
	}

	// An earlier visit by this peer is one whose process has died.
	if i := slices.IndexFunc(l.guests, func(other *guest) bool { return other.conn.Peer == peer }); i >= 0 {
		l.dismiss(l.guests[i], lobbyFrame{Refusal: keyTaken})
	}
	l.tickets++
	g.ticket, l.guests = l.tickets, append(l.guests, g)
	if invited {
		l.admit(g)
	}
}

// repeatedBy reports whether again asks for just what k did, as after a lost connection.
func (k *knock) repeatedBy(again knock) bool {
	return k != nil && k.Purpose == again.Purpose && slices.Equal(k.Players, again.Players)
}

// missedStart reports whether a visitor has a seat in the match, and lost its
// connection just as that began.
func (l *lobby) missedStart(g *guest) bool {
	return slices.ContainsFunc(l.t.match.standing.Match.Opening.Players, func(p chain.Player) bool {
		return p.Key == g.conn.Peer && p.Nonce == g.Players[0].Nonce
	})
}

func (l *lobby) judge(g *guest, invited bool) refusal {
	letIn, answered := l.answered[g.conn.Peer]
	switch {
	case g.Version != chain.Version:
		return otherVersion
	case g.Purpose == toLook:
		return ""
	case g.Purpose != toPlay && g.Purpose != toWatch, chain.CheckPlayers(g.Players) != nil, g.Players[0].Key != g.conn.Peer:
		return badKnock
	case g.Proof != nil && !invited:
		return wrongCode
	case answered && letIn == nil:
		return declined
	case !invited && l.t.config.Auto:
		return needsCode
	case !invited && len(l.waiting()) >= maxAskers:
		return doorBusy
	}
	return l.checkRoom(g)
}

func (l *lobby) checkRoom(g *guest) refusal {
	seats, taken := l.seats(), slices.Clone(l.own)
	for _, other := range l.guests {
		if other.admitted && other.conn.Peer != g.conn.Peer {
			taken = append(taken, other.Players...)
		} else if other.admitted && other.Purpose == toPlay {
			seats -= len(other.Players)
		}
	}
	watchers := len(l.admitted(toWatch))
	if !l.seating {
		taken, watchers = l.t.match.standing.Match.Opening.Players, len(l.t.match.record.Watchers)
	}
	switch {
	case g.Purpose == toPlay && !l.seating:
		return tableStarted
	case slices.ContainsFunc(taken, func(p chain.Player) bool { return g.has(p.Key) }),
		slices.ContainsFunc(g.Players, func(p chain.Player) bool { return l.t.botNumber(p.Key) >= 0 }):
		return keyTaken
	case g.Purpose == toPlay && seats+len(g.Players) > l.capacity():
		return tableFull
	case g.Purpose == toWatch && watchers >= maxWatchers:
		return doorBusy
	}
	return ""
}

func (l *lobby) admit(g *guest) {
	if refusal := l.checkRoom(g); refusal != "" {
		l.dismiss(g, lobbyFrame{Refusal: refusal})
		return
	}
	g.admitted = true
	l.t.node.Remember(g.conn.Peer, g.Addrs)
	l.t.node.GoDirect(g.conn)
	l.shown = nil
	if !l.seating {
		l.showMatch(g)
	}
}

// dismiss ends a visit with one last frame.
func (l *lobby) dismiss(g *guest, last lobbyFrame) {
	g.conn.Send(encode(last))
	g.conn.Close()
	l.forget(g)
}

func (l *lobby) forget(g *guest) {
	g.admitted = false
	l.guests = slices.DeleteFunc(l.guests, func(other *guest) bool { return other == g })
}

// turnAway dismisses a guest for the rest of the evening.
func (l *lobby) turnAway(g *guest, why refusal) {
	l.answered[g.conn.Peer] = nil
	delete(l.regulars, g.conn.Peer)
	l.dismiss(g, lobbyFrame{Refusal: why})
}

func (l *lobby) waiting() (askers []Asker) {
	for _, g := range l.guests {
		if !g.admitted {
			a := Asker{Person: l.t.person(g.Players[0].Name, g.conn.Peer), ticket: g.ticket}
			a.Watching, a.Party = g.Purpose == toWatch, len(g.Players)
			askers = append(askers, a)
		}
	}
	return askers
}

// Answer lets an asker in, or turns them away. It counts only for the very
// request that the host was shown.
func (t *Table) Answer(asker Asker, admit bool) {
	t.post(func() {
		l := t.lobby
		if l == nil {
			return
		}
		switch i := slices.IndexFunc(l.guests, func(g *guest) bool { return !g.admitted && g.ticket == asker.ticket }); {
		case i < 0:
		case admit:
			l.answered[asker.Key] = &l.guests[i].knock
			l.admit(l.guests[i])
		default:
			l.turnAway(l.guests[i], declined)
		}
	})
}
