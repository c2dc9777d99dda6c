package group

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

const (
	// maxMembers counts those who have been removed too, since their matches stand.
	maxMembers = 64
	lastSeason = 9999
	// lastEdition is where counting stops. A removal wins a tie, so one is always possible.
	lastEdition = 1 << 30
)

var errTooManyMembers = fmt.Errorf("a group has room for %d members, past and present: "+
	"start another with `yahtzee host`", maxMembers)

// Details are what the members agree on. Any of them can change these, and copies that have
// been changed apart merge to the same, in any order: each part has a count of its changes.
type Details struct {
	Name    string   `json:"name,omitempty"`
	Renamed int      `json:"renamed,omitzero"`
	Season  int      `json:"season"`
	Members []Member `json:"members"`
}

// Member is a player with a machine. Those at their keyboard or on their phones come with them.
type Member struct {
	Key     chain.Key `json:"key"`
	Name    string    `json:"name"`
	Removed bool      `json:"removed,omitzero"`
	Edition int       `json:"edition,omitzero"`
}

func (d Details) index(key chain.Key) int {
	return slices.IndexFunc(d.Members, func(m Member) bool { return m.Key == key })
}

// Has reports whether a key is a member's.
func (d Details) Has(key chain.Key) bool { return d.Had(key) && !d.Members[d.index(key)].Removed }

// HasAll reports whether some players are all members.
func (d Details) HasAll(players []chain.Player) bool {
	return !slices.ContainsFunc(players, func(p chain.Player) bool { return !d.Has(p.Key) })
}

// Had reports whether it is, or ever was.
func (d Details) Had(key chain.Key) bool { return d.index(key) >= 0 }

// Rename gives the group a name, or with an empty one none.
func (d *Details) Rename(name string) error {
	name = strings.Join(strings.Fields(name), " ")
	if safe.Fold(name) == "" {
		name = ""
	} else if err := chain.CheckName(name); err != nil {
		return err
	}
	d.Name = name
	d.Renamed = min(d.Renamed+1, lastEdition)
	return nil
}

// Remove takes a member out. Their matches stay.
func (d *Details) Remove(key chain.Key) { d.setRemoved(key, true) }

func (d *Details) setRemoved(key chain.Key, removed bool) {
	if i := d.index(key); i >= 0 && d.Members[i].Removed != removed {
		d.Members[i].Removed = removed
		d.Members[i].Edition = min(d.Members[i].Edition+1, lastEdition)
	}
}

// BeginSeasonAfter ends a season, unless another member has done so already.
func (d *Details) BeginSeasonAfter(season int) error {
	if season >= lastSeason {
		return fmt.Errorf("season %d is the last", lastSeason)
	}
	d.Season = max(d.Season, season+1)
	return nil
}

// Check says why details that come from a peer or a file cannot be used.
func (d Details) Check() error {
	isCount := func(n int) bool { return n >= 0 && n <= lastEdition }
	switch {
	case len(d.Members) > maxMembers:
		return errTooManyMembers
	case d.Name != "" && chain.CheckName(d.Name) != nil, !isCount(d.Renamed), d.Season < 1, d.Season > lastSeason:
		return errors.New("a group's name or season is not valid")
	}
	for i, m := range d.Members {
		if chain.CheckName(m.Name) != nil || m.Key.Check() != nil || !isCount(m.Edition) || d.index(m.Key) != i {
			return errors.New("a group's list of members is not valid")
		}
	}
	return nil
}

// Hear takes in another member's copy. Their word that they belong counts for nothing, or a
// removal could be undone by the one who was removed.
func (d *Details) Hear(from chain.Key, theirs Details) error {
	if !d.Has(from) {
		return nil
	}
	theirs.Members = slices.DeleteFunc(slices.Clone(theirs.Members), func(m Member) bool {
		return m.Key == from && !m.Removed
	})
	return d.merge(theirs)
}

func (d *Details) merge(other Details) error {
	if cmp.Or(other.Renamed-d.Renamed, strings.Compare(other.Name, d.Name)) > 0 {
		d.Name = other.Name
		d.Renamed = other.Renamed
	}
	d.Season = max(d.Season, other.Season)
	var full error
	for _, m := range other.Members {
		i := d.index(m.Key)
		switch {
		case i < 0:
			full = cmp.Or(full, d.Add(m))
		case m.Edition > d.Members[i].Edition, m.Edition == d.Members[i].Edition && m.Removed:
			d.Members[i].Edition = m.Edition
			d.Members[i].Removed = m.Removed
		}
	}
	return full
}

// Add takes in a member whose key is new.
func (d *Details) Add(m Member) error {
	if d.Had(m.Key) {
		return nil
	}
	if len(d.Members) >= maxMembers {
		return errTooManyMembers
	}
	d.Members = append(d.Members, m)
	slices.SortFunc(d.Members, func(a, b Member) int {
		return cmp.Or(strings.Compare(safe.Fold(a.Name), safe.Fold(b.Name)), bytes.Compare(a.Key[:], b.Key[:]))
	})
	return nil
}
