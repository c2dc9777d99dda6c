package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// match is the latest one, and what the evening has yet to note of it.
type match struct {
	table        *table.Table
	view         *table.View // the latest that has been noted
	file         string
	reach        peernet.Reach // the furthest with which it has been played
	people       []profile.Person
	opened       time.Time
	met, decided bool
	// stopFollowing is set once we have begun to ask the host whether the match is called off.
	stopFollowing context.CancelFunc
}

// Resume takes up a saved match with the same seats.
func Resume(config Config, store Store) (*Client, error) {
	record, err := recordOf(store)
	switch {
	case err != nil:
		return nil, err
	case record.Ending == profile.CalledOff:
		return nil, errors.New("that match never began, and its table went back to the lobby: join it again")
	case record.Ending == profile.Left:
		record.Ending, record.Untold = profile.NotEnded, nil
	}
	config.With, config.Network.Port, config.resuming = nil, record.Port, store.File()
	config.page = record.Page

	networked := !meta.Of(record.Opening.Terms).Local() || record.Ending == profile.Watched || len(record.Watchers) > 0
	return open(config, networked, func(c *Client) error {
		maps.Copy(c.evening, record.Evening)
		if err := c.loadMatch(store, record); err != nil {
			return err
		}
		c.lobby.Resume(record)
		return nil
	})
}

// matches is the client as its lobby sees it.
type matches struct{ *Client }

func (c matches) AddWatcher(key chain.Key)    { c.match.table.AddWatcher(key) }
func (c matches) HasSaved(id chain.Hash) bool { return c.config.Folder.Store(id).Exists() }

func (c matches) CallOff() {
	m := c.match
	c.calledOff = "The match could not begin without everyone, so you are back in the lobby."
	if m.view.Mine == 0 {
		m.table.Stop()
	} else if err := m.table.CallOff(); err != nil {
		c.warning = err
	}
	m.endFollowing()
	c.match = nil
}

func (c matches) Begin(opening *chain.Opening, record profile.Record) error {
	store := c.config.Folder.Store(opening.ID())
	err := store.Create(opening)
	watchedBefore := record.Ending == profile.Watched && errors.Is(err, fs.ErrExist)
	if err != nil && !watchedBefore {
		return fmt.Errorf("the match cannot be saved, so it was not started: %w", err)
	}
	record.Opening, record.Evening = opening, maps.Clone(c.evening)
	return c.loadMatch(store, record)
}

// loadMatch opens the table of a saved match, in place of any other.
func (c *Client) loadMatch(store Store, record profile.Record) error {
	opening := record.Opening
	if c.node != nil {
		record.Reach = cmp.Or(c.config.Network.Reach, record.Reach)
	}
	c.retireMatch()
	if err := c.config.gather(&c.party, opening); err != nil {
		return err
	}
	if slices.ContainsFunc(c.party, func(p *profile.Profile) bool { return p.Phone }) {
		if err := c.openPage(record.Page); err != nil {
			return err
		}
	}
	if c.phones.page != nil {
		record.Page = c.phones.page.Place()
	}
	t, err := c.config.openTable(&c.party, table.Config{
		Record: record, Network: c.node, Reach: c.config.Network.Reach, Policy: c.config.Policy, Talk: c.talk, Changed: c.loop.Wake,
	}, store)
	if err != nil {
		return err
	}
	levels := c.config.levels(c.party, opening)
	c.loop.Tasks.Go(func() {
		for _, level := range levels {
			c.config.Coach.Prepare(c.loop.Context, level, t.View().Match.State.Game)
		}
	})
	c.match = &match{table: t, view: t.View(), file: store.File(), reach: record.Reach, people: c.circle.Seated(opening.Terms), opened: c.config.Clock()}
	for _, seat := range c.match.view.Phones.List() {
		c.match.people[seat].Phone = true
	}
	c.inFlight, c.calledOff = nil, ""
	return nil
}

// retireMatch makes room for the next. The last one stays open for spectators who
// have slept through its end.
func (c *Client) retireMatch() {
	c.closePrevious()
	if c.match != nil {
		c.match.endFollowing()
		c.previous, c.match = c.match.table, nil
	}
	c.closePreviousIfServed()
}

func (c *Client) closePreviousIfServed() {
	if c.previous != nil && len(c.previous.View().Behind) == 0 {
		c.closePrevious()
	}
}

func (c *Client) closePrevious() {
	if c.previous != nil {
		c.previous.Stop()
		c.previous = nil
	}
}
