package client

import (
	"context"
	"errors"
	"fmt"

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
	// Standby says whether the player's other matches are ours to serve, because a
	// standby is waiting to have them back, and how that one listens.
	Standby() (network peernet.Config, running bool)
	// Unfinished gives the matches in which other machines may need this one, the latest first.
	Unfinished() []Store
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

func (f dataFolder) Unfinished() (stores []Store) {
	for _, saved := range f.Profile.Unfinished() {
		stores = append(stores, saved.Writer())
	}
	return stores
}

// recordOf gives the record of a saved match, with its opening.
func recordOf(store Store) (profile.Record, error) {
	record := store.Record()
	if err := store.RecreateIfLost(); err != nil {
		return record, err
	}
	content, err := store.Read()
	if err != nil {
		return record, err
	}
	lines, _ := chain.Split(content) // a line that is cut off is for the replica to deal with
	if opening, err := protocol.FindOpening(lines); err == nil {
		record.Opening = opening
	} else if record.Opening == nil {
		return record, fmt.Errorf("%s cannot be resumed: %w", store.File(), err)
	}
	return record, nil
}

// openTable gives a table the store, keys and computers of this machine's seats.
func (c Config) openTable(party *profile.Party, config table.Config, store Store) (*table.Table, error) {
	opening := config.Record.Opening
	config.Store, config.Clock, config.Self, config.Computers = store, c.Clock, c.Profile.Key(), map[int]table.Computer{}
	for _, seat := range c.ownSeats(opening).List() {
		key, err := party.KeyFor(opening.Players[seat])
		if err != nil {
			return nil, err
		}
		config.Keys = append(config.Keys, key)
		if party.OnPhone(opening.Players[seat].Key) {
			config.Phones |= protocol.SeatsOf(seat)
		}
	}
	for seat, level := range c.levels(*party, opening) {
		config.Computers[seat] = c.computer(level)
	}
	t, err := table.Open(config)
	if errors.Is(err, table.ErrOnlyCopyDamaged) {
		return nil, fmt.Errorf("%s is damaged, and no other machine has a copy to mend it from. "+
			"It was left as it is; `yahtzee audit` shows the line", store.File())
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", store.File(), err)
	}
	return t, nil
}

// gather brings all who play a match on this machine into the party.
func (c Config) gather(party *profile.Party, o *chain.Opening) error {
	for _, seat := range c.ownSeats(o).List() {
		if _, err := party.KeyFor(o.Players[seat]); err != nil {
			return err
		}
	}
	return nil
}

func (c Config) ownSeats(o *chain.Opening) protocol.Seats {
	return meta.Of(o.Terms).With(meta.SeatOf(o, c.Profile.Key()))
}

// levels says, by seat, how the computer plays those of ours that no person does.
func (c Config) levels(party profile.Party, o *chain.Opening) map[int]games.Level {
	levels := map[int]games.Level{}
	for _, seat := range c.ownSeats(o).List() {
		if c.Profile.BotNumber(o.Players[seat].Key) >= 0 {
			levels[seat] = games.Level(meta.Of(o.Terms).Seats[seat].Bot)
		} else if c.Policy.Autoplay && !party.OnPhone(o.Players[seat].Key) {
			levels[seat] = games.Hard
		}
	}
	return levels
}

func (c Config) computer(level games.Level) table.Computer {
	return func(ctx context.Context, s *protocol.State) (protocol.Move, error) {
		return c.Coach.Choose(ctx, level, s)
	}
}
