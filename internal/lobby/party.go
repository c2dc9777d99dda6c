package lobby

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// Coming is the party without the phones that are not back for a rematch.
func (l *Lobby) Coming() identity.Party { return l.Party.Without(l.notBack...) }

// borrower is the phone that has the first seat of a seatless host, if one has.
func (l *Lobby) borrower() *identity.Player {
	if phones := l.Coming().Phones(); l.Seatless && len(phones) > 0 {
		return phones[0]
	}
	return nil
}

// isVacant reports whether that seat is still waiting for one.
func (l *Lobby) isVacant() bool { return l.Seatless && l.borrower() == nil }

// ownPlayers are this machine's in the next match, with fresh nonces.
func (l *Lobby) ownPlayers() []chain.Player {
	if l.borrower() == nil {
		return l.Coming().Players()
	}
	players := l.Coming().Phones().Players()
	players[0].Key = l.owner().Key()
	return players
}

// MatchBegun takes those of this machine who play in a match, or wait for the next.
func (l *Lobby) MatchBegun(opening *chain.Opening, party identity.Party) {
	l.begun = opening
	l.Party = party
	l.notBack = nil
}

// awaitPhones has each that played a match say that it is in for the next, since its player may have gone home.
func (l *Lobby) awaitPhones(opening *chain.Opening) {
	for _, p := range meta.People(opening.Terms) {
		if l.Party.OnPhone(p.Key) {
			l.notBack = append(l.notBack, p.Key)
		}
	}
}

// Seat gives a seat in the next match to a friend on a phone, or notes that they are back for it.
func (l *Lobby) Seat(friend *identity.Player) error {
	if l.Coming().OnPhone(friend.Key()) {
		return nil
	}
	names, capacity := l.nextMatch()
	if l.isSeating() && !slices.Contains(l.notBack, friend.Key()) {
		names = append(names, l.host.awaited()...) // whose places are kept
		slices.Sort(names)
		names = slices.Compact(names)
	}
	switch {
	case l.watching:
		return fmt.Errorf("%s is only watching, so this machine has no seats", l.owner().Name)
	case l.Policy.Scripted && l.begun != nil && !l.Open():
		return errors.New("the match has begun, and this table plays no other, but you can watch")
	case slices.ContainsFunc(names, func(name string) bool { return safe.Same(name, friend.Name) }):
		return fmt.Errorf("somebody at the table is called %s: choose another name", friend.Name)
	case len(names) >= capacity:
		return errors.New("every seat is taken, but you can watch")
	}
	if !l.Party.OnPhone(friend.Key()) {
		l.Party = l.Party.With(friend)
	}
	return l.partyChanged(friend.Key())
}

// nextMatch names those who have a seat in it, as far as that is known, and says how many can.
func (l *Lobby) nextMatch() (names []string, capacity int) {
	var room Room
	switch {
	case l.isSeating():
		room = l.room(l.host.roster())
	case l.guest != nil && l.guest.roster != nil:
		room = l.room(*l.guest.roster)
	default:
		return l.likelyPlayers(), chain.MaxPlayers
	}
	for _, p := range room.People[:room.Seats] {
		names = append(names, p.Name)
	}
	return names, cmp.Or(room.Target, chain.MaxPlayers)
}

// likelyPlayers are our own, and all others of the latest match: a latecomer takes nobody's place.
func (l *Lobby) likelyPlayers() (names []string) {
	if !l.isVacant() {
		for _, p := range l.ownPlayers() {
			names = append(names, p.Name)
		}
	}
	if l.begun == nil {
		return names
	}
	m := meta.Of(l.begun.Terms)
	ours := m.With(meta.SeatOf(l.begun, l.owner().Key()))
	for seat, p := range l.begun.Players {
		if !ours.Has(seat) || m.Seats[seat].Bot != "" {
			names = append(names, p.Name)
		}
	}
	return names
}

// Unseat takes the seat of a friend on a phone away, from the next match on.
func (l *Lobby) Unseat(key chain.Key) error {
	if !l.Party.OnPhone(key) {
		return errors.New("those at your own keyboard cannot be removed")
	}
	l.Party = l.Party.Without(key)
	return l.partyChanged(key)
}

// partyChanged follows a phone's coming or going. A guest knocks again for that.
func (l *Lobby) partyChanged(phone chain.Key) error {
	l.notBack = slices.DeleteFunc(l.notBack, func(key chain.Key) bool { return key == phone })
	l.unspent = nil
	switch g := l.guest; {
	case l.host != nil:
		l.host.own = l.ownPlayers()
	case g != nil && g.hasFoundHost():
		return l.Switch(g.invite.Watch)
	case g != nil:
		l.newGuest(g.invite, g.past).startAmong(g.among)
	}
	return nil
}
