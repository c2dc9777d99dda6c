package lobby

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// Seat gives a seat in the next match to a friend on a phone, or notes that they are
// back for it. A guest knocks again for that.
func (l *Lobby) Seat(friend *identity.Player) error {
	h := l.host
	g := l.guest
	hosting := l.isSeating()
	if hosting && h.rematch != nil && !slices.Contains(h.rematch.phones, friend.Key()) {
		h.rematch.phones = append(h.rematch.phones, friend.Key())
	}
	var room Room
	switch {
	case l.Party.Find(friend.Key()) != nil:
		return nil
	case hosting:
		room = l.room(h.roster())
	case g != nil && g.roster != nil && !g.invite.Watch:
		room = l.room(*g.roster)
	default:
		return fmt.Errorf("seats are given while %s is in a lobby. Until then you can watch", l.owner().Name)
	}
	switch {
	case slices.ContainsFunc(room.People, func(p identity.Person) bool { return safe.Same(p.Name, friend.Name) }):
		return fmt.Errorf("somebody at the table is called %s: choose another name", friend.Name)
	case room.Seats >= cmp.Or(room.Target, chain.MaxPlayers):
		return errors.New("every seat is taken, but you can watch")
	}
	l.Party = append(slices.Clip(l.Party), friend)
	return l.partyChanged()
}

// Unseat takes the seat of a friend on a phone away, from the next match on.
func (l *Lobby) Unseat(key chain.Key) error {
	if !l.Party.OnPhone(key) {
		return errors.New("those at your own keyboard cannot be removed")
	}
	l.Party = slices.DeleteFunc(slices.Clone(l.Party), func(p *identity.Player) bool { return p.Key() == key })
	return l.partyChanged()
}

func (l *Lobby) partyChanged() error {
	l.unspent = nil
	if l.host != nil {
		l.host.own = l.Party.Players()
	}
	if l.guest != nil && l.guest.hasFoundHost() {
		return l.Switch(l.guest.invite.Watch)
	}
	return nil
}
