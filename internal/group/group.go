// Package group is people who have played together: who they are, what they call themselves, and
// how this machine meets them. It has no files and no network.
package group

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// Group is one member's copy. All but its Details are that member's own.
type Group struct {
	ID   chain.Hash `json:"id"`
	Self chain.Key  `json:"self"`
	Details

	// Latest opens the last match that we played with them, which says what they play.
	Latest *chain.Opening `json:"latest"`
	Played time.Time      `json:"played"`
	// Introduction opens our first match with them, unless we were its host. It shows who let us in.
	Introduction *chain.Opening `json:"introduction,omitzero"`
	// Matches are those of the group that this machine has a file of.
	Matches []chain.Hash `json:"matches"`

	// Left is when we did, until another member is known to have heard of it.
	Left time.Time `json:"left,omitzero"`

	Way Way `json:"way"`
	// Witness is the link to that of the latest match, if it had one.
	Witness invite.Invite          `json:"witness,omitzero"`
	Addrs   map[chain.Key][]string `json:"addrs,omitempty"`
}

// Way is how this machine meets a group. No other member can set it, or they could send us anywhere.
type Way struct {
	Reach  peernet.Reach `json:"reach,omitzero"`
	Listen []string      `json:"listen,omitempty"`
	NoLAN  bool          `json:"no-lan,omitzero"`
	Port   int           `json:"port,omitzero"` // where the others will look for us first
}

// WayOf is that of a node which listens on a port.
func WayOf(c peernet.Config, port int) Way { return Way{c.Reach, c.Listen, c.NoLAN, port} }

// Onto gives a node's config that goes this way.
func (w Way) Onto(c peernet.Config) peernet.Config {
	c.Reach = w.Reach
	c.Listen = w.Listen
	c.NoLAN = w.NoLAN
	c.Port = w.Port
	return c
}

// Explain adds to a failure to listen that the address is one that the group remembers, if it is.
func (w Way) Explain(err error) error {
	if err == nil || len(w.Listen) == 0 {
		return err
	}
	return fmt.Errorf("%w. Your group remembers that address, and `yahtzee again --listen \"\"` forgets it", err)
}

// Words says how far the way goes, and with which flags.
func (w Way) Words() string {
	text := w.Reach.Words()
	for _, addr := range w.Listen {
		text += ", listening at " + addr
	}
	if w.NoLAN {
		text += ", with mDNS off"
	}
	return safe.Line(text)
}

// NoteAddrs keeps where a member was last reached, if that is known.
func (g *Group) NoteAddrs(key chain.Key, addrs []string) {
	if len(addrs) == 0 {
		return
	}
	all := map[chain.Key][]string{}
	maps.Copy(all, g.Addrs) // since copies of a group share the map
	all[key] = addrs
	g.Addrs = all
}

// Others are the members besides ourselves.
func (g Group) Others() []Member {
	return slices.DeleteFunc(slices.Clone(g.Members), func(m Member) bool { return m.Removed || m.Key == g.Self })
}

// Keys are those of all its members.
func (g Group) Keys() []chain.Key {
	keys := []chain.Key{g.Self}
	for _, m := range g.Others() {
		keys = append(keys, m.Key)
	}
	return keys
}

// UseWitness remembers a link, or with a zero one none. The witness's own is not given up for an invitation's.
func (g *Group) UseWitness(link invite.Invite) {
	if link.Host == g.Witness.Host && link.Kind == invite.AtWitness && g.Witness.Kind == invite.OfWitness {
		link.Kind = g.Witness.Kind
		link.Code = g.Witness.Code
	}
	g.Witness = link
	g.Way.Reach.Witness = !link.IsZero()
}

// IsActive reports whether we are in the group, and have someone to play with.
func (g Group) IsActive() bool { return g.IsShared() || g.Has(g.Self) && g.IsHousehold() }

// IsShared reports whether we are in the group, with another machine.
func (g Group) IsShared() bool { return g.Has(g.Self) && len(g.Others()) > 0 }

// IsHousehold reports whether it is those who play on our machine's phones.
func (g Group) IsHousehold() bool { return g.ID == Household(g.Self) }

// Household is the ID of that group, for the machine with a key.
func Household(machine chain.Key) chain.Hash { return foundingID([]chain.Player{{Key: machine}}) }

// IsSeatless reports whether we hosted its latest match with nobody at the keyboard.
func (g Group) IsSeatless() bool {
	_, isLent := meta.LoanOf(g.Latest.Terms)
	return isLent && g.Latest.Players[0].Key == g.Self
}

// OwesGoodbye reports whether we have left, and no member has heard of it yet.
func (g Group) OwesGoodbye() bool {
	const patience = 30 * 24 * time.Hour // they may never be on again
	return !g.Has(g.Self) && !g.IsHousehold() && time.Since(g.Left) < patience
}

// Title is the group's name, or else its company. A household's company changes from night to night.
func (g Group) Title() string {
	if g.Name == "" && g.IsHousehold() && g.Had(g.Self) {
		return g.Members[g.index(g.Self)].Name + "'s table"
	}
	return cmp.Or(g.Name, g.Company())
}

// Company names the others, or the first of many.
func (g Group) Company() string {
	var names []string
	for _, m := range g.Others() {
		names = append(names, m.Name)
	}
	if g.IsHousehold() {
		seats := meta.Of(g.Latest.Terms).Seats
		for seat, p := range meta.People(g.Latest.Terms) {
			if p.Key != g.Self && seats[seat].Bot == "" {
				names = append(names, p.Name)
			}
		}
	}
	return cmp.Or(words.Few(names), "the phones")
}

// Newcomer gives the owner of a key as a member, if they are new to us and a member has signed
// the opening of a match of the group with them. One with a witness is signed by no member.
func (g Group) Newcomer(key chain.Key, o *chain.Opening) (Member, bool) {
	if o == nil || o.Witness != nil || g.Had(key) || !g.Has(o.Players[0].Key) {
		return Member{}, false
	}
	players := Machines(o.Terms)
	i := slices.IndexFunc(players, func(p chain.Player) bool { return p.Key == key })
	if id, _ := Of(o.Terms); id != g.ID || i < 0 {
		return Member{}, false
	}
	return Member{Key: key, Name: players[i].Name}, true
}

// Of gives the group and the season that a match says it belongs to. One that names none is in
// the first season of those who played it. A match on one machine can name only that machine's
// household, and no other can: a host could otherwise make itself a member of a guest's.
func Of(terms chain.Terms) (id chain.Hash, season int) {
	m := meta.Of(terms)
	machines := Machines(terms)
	namesHousehold := slices.ContainsFunc(machines, func(p chain.Player) bool { return m.Group == Household(p.Key) })
	switch {
	case len(machines) < 2 && !namesHousehold:
		return chain.Hash{}, 0
	case len(machines) >= 2 && (namesHousehold || m.Group.IsZero()):
		return foundingID(machines), 1
	}
	return m.Group, min(max(m.Season, 1), lastSeason)
}

// Machines are the players of a match who have a machine of their own, the host first.
func Machines(terms chain.Terms) (players []chain.Player) {
	m := meta.Of(terms)
	for _, seat := range m.Machines(m.Everyone()).List() {
		players = append(players, meta.Owner(terms, seat))
	}
	return players
}

func foundingID(founders []chain.Player) chain.Hash {
	var keys []string
	for _, p := range founders {
		keys = append(keys, p.Key.String())
	}
	slices.Sort(keys)
	return sha256.Sum256(chain.Text("group", keys...))
}
