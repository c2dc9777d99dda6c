package lobby

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
)

// This file is what a guest does whose host has gone.

// isStranded reports whether a guest waits for a host who has gone.
func (g *guest) isStranded() bool {
	host := g.wantedHost()
	isThere := g.hasFoundHost() && g.lostSince.IsZero() && !g.tooLate
	if isThere || host.IsZero() || g.Company.Around[host].Table.Opened != 0 {
		return false
	}
	if g.tooLate {
		return g.hasGroup()
	}
	waited := time.Since(cmp.Or(g.lostSince, g.began))
	// One who has left the last match may only have gone on to the next, and then answers at once.
	return slices.Contains(g.wentHome, host) && waited >= searchPause || g.mayCarryOn() && waited >= lanPatience
}

func (g *guest) wantedHost() chain.Key { return cmp.Or(g.hostPerson.Key, g.invite.Host) }

// mayCarryOn reports whether a guest has others to go on with, if the host goes.
func (g *guest) mayCarryOn() bool { return g.hasGroup() || len(g.heirs()) > 0 }

// heirsAmong are the members at our table, and those of its last match.
func (h *host) heirsAmong(machines []chain.Player) (keys []chain.Key) {
	for _, m := range h.Company.Group.Others() {
		isHere := slices.ContainsFunc(machines, func(p chain.Player) bool { return p.Key == m.Key })
		if isHere || h.last != nil && meta.SeatOf(h.last, m.Key) != 0 {
			keys = append(keys, m.Key)
		}
	}
	return keys
}

// heirs are the players who may open the next table, for a guest who is not in their group.
func (g *guest) heirs() (keys []chain.Key) {
	if g.roster != nil {
		keys = slices.Clone(g.roster.Heirs)
	} else if g.last != nil {
		for _, p := range group.Machines(g.last.Terms) {
			keys = append(keys, p.Key)
		}
	}
	return slices.DeleteFunc(keys, func(key chain.Key) bool { return key == g.wantedHost() || key == g.owner().Key() })
}

// end takes the error with which a guest's way has ended, if any.
func (g *guest) end(err error) {
	phones := g.Coming().Phones()
	hostIsGone := slices.ContainsFunc([]error{HostLeft, Moved, NoTable, ErrHostLost, ErrNoHost}, func(cause error) bool {
		return errors.Is(err, cause)
	})
	switch {
	case errors.Is(err, TableFull) && len(phones) > 0: // the last to come makes room for the rest
		g.fail(g.Unseat(phones[len(phones)-1].Key()))
	case g.hasGroup() && errors.Is(err, TableStarted):
		g.passOver()
	case hostIsGone && g.mayCarryOn() && !g.wantedHost().IsZero():
		g.carryOn(g)
		if errors.Is(err, Moved) {
			g.departed = ""
		}
	default:
		g.fail(err)
	}
}

// carryOn leaves a table that has lost its host for the next, with the same game and the same people.
func (l *Lobby) carryOn(g *guest) {
	l.unspent = g.players
	l.departed = g.hostPerson.Name
	if l.last != nil {
		l.departed = cmp.Or(l.departed, story.Names(l.last, meta.SeatOf(l.last, g.wantedHost())))
	}
	if r := g.roster; r != nil {
		l.ownSetup.Rules = l.room(*r).Rules
		for _, p := range r.people() {
			l.regulars[p.Key] = true
		}
	}
	heirs := g.heirs()
	switch {
	case l.hasGroup():
		l.look()
	case len(heirs) > 0:
		l.knockAgain(invite.Invite{Watch: g.invite.Watch}, g.past, append(heirs, g.wantedHost())) // who may only have slept
	default:
		l.fail(HostLeft)
	}
}
