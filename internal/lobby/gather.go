package lobby

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
)

// Nobody is a group's host. A member looks for the group's table, and opens one if there is none.
// Of two tables the later closes, and whoever loses their table looks again.

// Company is what a lobby is told of the player's groups.
type Company struct {
	Groups group.List
	// Group is the one whose table this is. Its ID is zero until there is one.
	Group  group.Group
	Around group.Around
}

// gathering is the part of a lobby that finds a group's table.
type gathering struct {
	// forGroup says that the player came for the group's table, and not for one that became a group's.
	forGroup bool
	// ownSetup is that of a table that we open.
	ownSetup Setup
	// lookingSince is zero while we have a table, or are not after one.
	lookingSince time.Time
	// passedOver are the matches in play that the player does not want to watch.
	passedOver []group.Table
	// departed is the host who has last left us.
	departed string
	// unspent are our players at that host's table, with nonces that are in no match that we have accepted.
	unspent     []chain.Player
	introducing bool
}

// Gather looks for the table of the lobby's group, and opens it with setup if there is none.
func (l *Lobby) Gather(setup Setup) error {
	l.ownSetup = setup
	l.look()
	return l.checkSeats(setup)
}

func (l *Lobby) hasGroup() bool  { return l.Company.Group.IsShared() }
func (l *Lobby) isLooking() bool { return !l.lookingSince.IsZero() }

func (l *Lobby) look() {
	l.leaveGuest()
	l.forGroup = true
	l.lookingSince = time.Now()
	time.AfterFunc(lookTime, l.Loop.Wake)
}

// Status is what the group is to be told.
func (l *Lobby) Status() group.Status {
	status := group.Status{Doing: group.Playing}
	if l.Open() || l.waiter != nil {
		status.Doing = group.Waiting
	} else if l.isLooking() || l.guest != nil {
		status.Doing = group.Looking
	}
	if h := l.host; h != nil {
		status.Table = h.table()
	}
	return status
}

// beforeAll is when a table at a forwarded port counts as opened, since only that one can be reached by everyone.
const beforeAll = 1

func (h *host) table() group.Table {
	if h.Reach.Address != "" {
		return group.Table{Opened: beforeAll, Started: !h.seating}
	}
	return group.Table{Opened: h.opened.UnixMilli(), Started: !h.seating}
}

// offer is a member's table.
type offer struct {
	host chain.Key
	group.Table
}

func (o offer) compare(other offer) int {
	return cmp.Or(cmp.Compare(o.Opened, other.Opened), bytes.Compare(o.host[:], other.host[:]))
}

// firstOffer gives the earliest of the others' tables that have started, or of those that have not.
func (l *Lobby) firstOffer(started bool) (first offer, found bool) {
	for key, status := range l.Company.Around {
		o := offer{key, status.Table}
		if o.Opened == 0 || o.Started != started || l.isBarred(key) || slices.Contains(l.passedOver, o.Table) {
			continue
		}
		if l.Reach.Address != "" && !started && o.Opened != beforeAll {
			continue // its host will come to ours
		}
		if !found || o.compare(first) < 0 {
			first, found = o, true
		}
	}
	return first, found
}

// ErrOutOfGroup ends the wait for a group's match.
var ErrOutOfGroup = errors.New("you are no longer in this group")

// isOut reports whether someone has left the group that the player came for, or has been removed.
func (l *Lobby) isOut(key chain.Key) bool {
	g := l.Company.Group
	return l.forGroup && g.Had(key) && !g.Has(key)
}

func (l *Lobby) gather() {
	if l.isOut(l.owner().Key()) && l.Status().Doing != group.Playing {
		l.fail(ErrOutOfGroup)
		return
	}
	if g := l.guest; g != nil && (g.isStranded() || l.isOut(g.wantedHost())) {
		l.carryOn(g)
	}
	if h := l.host; h != nil && h.seating {
		h.unseatRemoved()
		h.giveWay()
	}
	if l.isLooking() {
		l.chooseTable()
	}
	l.introduceUs()
}

func (l *Lobby) chooseTable() {
	o, found := l.firstOffer(false)
	if !found && !l.Policy.Scripted {
		o, found = l.firstOffer(true)
	}
	switch {
	case found:
		l.lookingSince = time.Time{}
		l.knockAgain(invite.Invite{Host: o.host, Watch: l.watching}, chain.Hash{}, nil)
	case time.Since(l.lookingSince) >= l.timeToLook():
		l.lookingSince = time.Time{}
		l.fail(l.Host(l.ownSetup))
	}
}

// knockAgain keeps the nonces of a visit that was cut off, since its host may have started a match with them.
func (l *Lobby) knockAgain(in invite.Invite, past chain.Hash, doors []chain.Key) {
	g := l.newGuest(in, past)
	if l.unspent != nil {
		g.players = l.unspent
	}
	g.startAmong(doors)
}

// timeToLook is longer while a member with a lower key is looking too, so that seldom both open a table.
func (l *Lobby) timeToLook() time.Duration {
	me := l.owner().Key()
	for key, status := range l.Company.Around {
		if status.Doing == group.Looking && bytes.Compare(key[:], me[:]) < 0 {
			return deferTime
		}
	}
	return lookTime
}

// unseatRemoved leaves only those who have been let in anew, by the code or by a yes.
func (h *host) unseatRemoved() {
	for _, v := range slices.Clone(h.visitors) {
		if v.admitted && h.isOut(v.conn.Peer()) && !v.provedCode && h.answered[v.conn.Peer()] == nil {
			h.dismiss(v, frame{Refusal: Removed})
		}
	}
}

// giveWay closes our table for an earlier one, or if its guests wait for a host who stays at the last result.
func (h *host) giveWay() {
	now := time.Now().Round(0) // by the wall clock, which alone runs while a machine sleeps
	if !h.awake.IsZero() && now.Sub(h.awake) > lanPatience {
		h.opened = time.Now() // the others have carried on
	}
	h.awake = now
	other, found := h.firstOffer(false)
	if !found || other.compare(offer{h.owner().Key(), h.table()}) > 0 {
		h.wasFirst = now
	}
	isLater := now.Sub(h.wasFirst) >= yieldTime
	isAbandoned := !h.entered && len(h.admitted(toPlay)) > 0 && time.Since(h.reopened) >= h.Policy.Thinking
	if !h.hasGroup() || h.Seatless || !isLater && !isAbandoned {
		return
	}
	h.close(Moved)
	if h.entered {
		h.ownSetup = h.setup
		h.look()
	}
}

// DeclineToWatch is a latecomer's no. One who came for a group opens another table for it.
func (l *Lobby) DeclineToWatch() {
	if g := l.guest; g != nil && l.hasGroup() {
		g.passOver()
	} else {
		l.fail(TableStarted)
	}
}

func (g *guest) passOver() {
	table := g.Company.Around[g.wantedHost()].Table
	table.Started = true
	g.passedOver = append(g.passedOver, table)
	g.look()
}

// absent names the members of the group who are not at our table.
func (l *Lobby) absent(r roster) (names []string) {
	for _, m := range l.Company.Group.Others() {
		if !slices.ContainsFunc(r.people(), func(p chain.Player) bool { return p.Key == m.Key }) && !l.isBarred(m.Key) {
			names = append(names, m.Name)
		}
	}
	return names
}

// groupAmong gives the group and the season of a match between some machines at our table. Only a
// table that was opened for a group takes newcomers into it, who will then see all its matches.
func (l *Lobby) groupAmong(machines []chain.Player, spare chain.Hash) (id chain.Hash, season int) {
	switch g := l.Company.Group; {
	case len(machines) < 2 && len(l.Coming().Phones()) > 0:
		return l.Company.Groups.ForHousehold(l.owner().Key())
	case len(machines) < 2:
		return chain.Hash{}, 0
	case g.HasAll(machines), l.forGroup && g.Has(l.owner().Key()):
		return g.ID, g.Season
	}
	return l.Company.Groups.For(machines, spare)
}
