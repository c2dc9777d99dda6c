package group

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// maxMatches is how many a group holds, over all its seasons.
const maxMatches = 10_000

// List is all of a player's groups, the one that they last played with first. Those that
// they are out of stay, so that no old match brings one back.
type List []Group

// ErrNone is what a player without a group is told.
var ErrNone = errors.New("you are in no group: play a match with `yahtzee host` or `yahtzee join`, " +
	"and those at the table become one")

// Find gives the one with an ID, or nil.
func (all List) Find(id chain.Hash) *Group {
	if i := slices.IndexFunc(all, func(g Group) bool { return g.ID == id }); i >= 0 {
		return &all[i]
	}
	return nil
}

// Change edits the one with an ID.
func (all List) Change(id chain.Hash, edit func(*Group) error) error {
	if g := all.Find(id); g != nil {
		return edit(g)
	}
	return ErrNone
}

// Active are those that the player can play with.
func (all List) Active() List {
	return slices.DeleteFunc(slices.Clone(all), func(g Group) bool { return !g.IsActive() })
}

// Pick gives the active group that a person means: by its name, its members or the start of
// its ID, or with no text the latest.
func (all List) Pick(text string) (Group, error) {
	const leastDigits = 4
	active := all.Active()
	if len(active) == 0 {
		return Group{}, ErrNone
	}
	folded := safe.Fold(text)
	if folded == "" {
		return active[0], nil
	}
	for _, means := range []func(Group) bool{
		func(g Group) bool { return safe.Fold(g.Title()) == folded },
		func(g Group) bool { return len(folded) >= leastDigits && strings.HasPrefix(g.ID.String(), folded) },
		func(g Group) bool { return strings.HasPrefix(safe.Fold(g.Name), folded) || g.isWith(text) },
	} {
		meant := slices.DeleteFunc(slices.Clone(active), func(g Group) bool { return !means(g) })
		if len(meant) == 1 {
			return meant[0], nil
		}
		if len(meant) > 1 {
			return Group{}, fmt.Errorf("%.40q could be %s: give the ID", text, meant.choices())
		}
	}
	return Group{}, fmt.Errorf("you have no group %.40q: `yahtzee groups` lists them", text)
}

// isWith reports whether text names nothing but members, as "Cleo, Bob" may.
func (g Group) isWith(text string) bool {
	isMember := func(name string) bool {
		return slices.ContainsFunc(g.Others(), func(m Member) bool { return safe.Same(m.Name, name) })
	}
	names := strings.Fields(strings.NewReplacer(",", " ", " and ", " ").Replace(text))
	return isMember(text) || len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !isMember(name) })
}

func (all List) choices() string {
	var each []string
	for _, g := range all {
		each = append(each, fmt.Sprintf("%s (%.8s)", g.Title(), g.ID))
	}
	return words.Either(each)
}

// For gives the group of a table that is no group's yet: the one that is just those players, or
// else a new one. That takes the spare ID if the usual one is of a group that has changed since.
func (all List) For(players []chain.Player, spare chain.Hash) (id chain.Hash, season int) {
	for _, g := range all.Active() {
		if g.HasAll(players) && len(players) == 1+len(g.Others()) {
			return g.ID, g.Season
		}
	}
	if id = foundingID(players); all.Find(id) != nil {
		id = spare
	}
	return id, 1
}

// ForHousehold gives the group of a table of one machine and its phones.
func (all List) ForHousehold(machine chain.Key) (id chain.Hash, season int) {
	if g := all.Find(Household(machine)); g != nil {
		return g.ID, g.Season
	}
	return Household(machine), 1
}

// Play notes a match that we have a seat in, whose players all belong to its group from now on. It
// gives that group, or nil: anyone can copy an ID from a chain file, so the host must be a member.
// At a witness any player can name the group, so there all must be.
func (all *List) Play(self chain.Key, o *chain.Opening, now time.Time) (*Group, error) {
	id, season := Of(o.Terms)
	players := Machines(o.Terms)
	var homeErr error
	if home := meta.Of(o.Terms).Household; home > 0 && players[0].Key == self {
		_, homeErr = all.playIn(Household(self), min(home, lastSeason), self, players[:1], o, now)
	}
	g, err := all.playIn(id, season, self, players, o, now)
	return g, cmp.Or(err, homeErr)
}

func (all *List) playIn(id chain.Hash, season int, self chain.Key, players []chain.Player, o *chain.Opening, now time.Time) (*Group, error) {
	host := players[0].Key
	g := all.Find(id)
	switch {
	case id.IsZero(), !slices.ContainsFunc(players, func(p chain.Player) bool { return p.Key == self }):
		return nil, nil
	case g == nil:
		*all = append(*all, Group{ID: id, Self: self})
		g = all.Find(id)
		if host != self && o.Witness == nil {
			g.Introduction = o
		}
	case slices.Contains(g.Matches, o.ID()):
		return g, nil
	case !g.Has(host) && !g.IsHousehold(), o.Witness != nil && !g.HasAll(players):
		return nil, nil
	}
	err := g.Hold(o.ID())
	for _, p := range players {
		if i := g.index(p.Key); i >= 0 {
			g.Members[i].Name = p.Name
		} else {
			err = cmp.Or(err, g.Add(Member{Key: p.Key, Name: p.Name}))
		}
		// Only a host who knows of a removal has chosen to undo it. The other guests hear that from them.
		if host == self || p.Key == self {
			g.setRemoved(p.Key, false)
		}
	}
	g.Season = max(g.Season, season)
	g.Latest = o
	g.Played = now.UTC().Truncate(time.Second)
	played := *g
	*all = slices.Insert(slices.DeleteFunc(*all, func(other Group) bool { return other.ID == id }), 0, played)
	return all.Find(id), err
}

// Hold notes that this machine has a file of a match.
func (g *Group) Hold(match chain.Hash) error {
	if slices.Contains(g.Matches, match) {
		return nil
	}
	if len(g.Matches) >= maxMatches {
		return fmt.Errorf("a group holds %d matches, so this one is in no season", maxMatches)
	}
	g.Matches = append(g.Matches, match)
	return nil
}

// Include merges in the same player's groups from another computer.
func (all *List) Include(others List) (err error) {
	for _, other := range others {
		g := all.Find(other.ID)
		if g == nil {
			*all = append(*all, other)
			continue
		}
		err = cmp.Or(err, g.merge(other.Details))
		for _, match := range other.Matches {
			err = cmp.Or(err, g.Hold(match))
		}
		if other.Played.After(g.Played) {
			g.Played = other.Played
			g.Latest = other.Latest
			g.Way.Reach = other.Way.Reach
			g.Witness = other.Witness
		}
	}
	slices.SortStableFunc(*all, func(a, b Group) int { return b.Played.Compare(a.Played) })
	return err
}

// Check says why a list that was read from a file cannot be used.
func (all List) Check() error {
	for _, g := range all {
		if g.Latest == nil {
			return errors.New("a group has no latest match")
		}
		if err := g.Check(); err != nil {
			return err
		}
	}
	return nil
}
