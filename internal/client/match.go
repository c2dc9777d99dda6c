package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Folder is the player's part of the data folder.
type Folder interface {
	// CheckWritable says why a match could not be saved, if it could not.
	CheckWritable() error
	Circle(others ...*profile.Profile) (profile.Circle, error)
	ChangeFriends(edit func(*profile.Friends) error) error
	// Flag gives the --name that picks this player, after a space, if one is needed.
	Flag() string
	// Store gives the place of a match, whether or not it is there.
	Store(match chain.Hash) Store
}

// Store is the place of one match.
type Store interface {
	table.Store
	File() string
	Exists() bool
	// Create starts the chain file, durably. It fails with [fs.ErrExist] if there is one.
	Create(*chain.Opening) error
	// RecreateIfLost leaves a file to mend in place of a deleted one, if that is safe.
	RecreateIfLost() error
	Record() profile.Record
}

type dataFolder struct{ *profile.Profile }

func (f dataFolder) Store(match chain.Hash) Store { return f.SavedAs(match).Writer() }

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
	if err := store.RecreateIfLost(); err != nil {
		return nil, err
	}
	content, err := store.Read()
	if err != nil {
		return nil, err
	}
	record := store.Record()
	lines, _ := chain.Split(content) // a line that is cut off is for the replica to deal with
	if opening, err := protocol.FindOpening(lines); err == nil {
		record.Opening = opening
	} else if record.Opening == nil {
		return nil, fmt.Errorf("%s cannot be resumed: %w", store.File(), err)
	}
	if record.Ending == profile.CalledOff {
		return nil, errors.New("that match never began, and its table went back to the lobby: join it again")
	}
	if record.Ending == profile.Left {
		record.Ending = profile.NotEnded
	}
	config.With, config.Network.Port = nil, record.Port

	networked := !meta.Of(record.Opening.Terms).Local() || record.Ending == profile.Watched || len(record.Watchers) > 0
	return open(config, networked, func(c *Client) error {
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
	record.Opening = opening
	return c.loadMatch(store, record)
}

// loadMatch opens the table of a saved match, in place of any other.
func (c *Client) loadMatch(store Store, record profile.Record) error {
	me, opening := c.config.Profile, record.Opening
	if c.node != nil {
		record.Reach = cmp.Or(c.config.Network.Reach, record.Reach)
	}
	config := table.Config{
		Record: record, Store: store, Network: c.node, Clock: c.config.Clock, Self: me.Key(),
		Computers: map[int]table.Computer{}, Policy: c.config.Policy, Talk: c.talk, Changed: c.loop.Wake,
	}
	m := meta.Of(opening.Terms)
	for _, seat := range m.With(meta.SeatOf(opening, me.Key())).List() {
		key, err := c.party.KeyFor(opening.Players[seat])
		if err != nil {
			return err
		}
		config.Keys = append(config.Keys, key)
		if me.BotNumber(opening.Players[seat].Key) >= 0 {
			config.Computers[seat] = c.computer(games.Level(m.Seats[seat].Bot), opening)
		} else if c.config.Policy.Autoplay {
			config.Computers[seat] = c.computer(games.Hard, opening)
		}
	}
	c.retireMatch()
	t, err := table.Open(config)
	if errors.Is(err, table.ErrOnlyCopyDamaged) {
		return fmt.Errorf("%s is damaged, and no other machine has a copy to mend it from. "+
			"It was left as it is; `yahtzee audit` shows the line", store.File())
	} else if err != nil {
		return fmt.Errorf("%s: %w", store.File(), err)
	}
	c.match = &match{table: t, view: t.View(), file: store.File(), reach: record.Reach, people: c.circle.Seated(opening.Terms), opened: c.config.Clock()}
	c.inFlight, c.calledOff = nil, ""
	return nil
}

func (c *Client) computer(level games.Level, o *chain.Opening) table.Computer {
	coach := c.config.Coach
	c.loop.Tasks.Go(func() { coach.Prepare(c.loop.Context, level, games.Nearest(o.Game, string(o.Options))) })
	return func(ctx context.Context, s *protocol.State) (protocol.Move, error) {
		return coach.Choose(ctx, level, s)
	}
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
