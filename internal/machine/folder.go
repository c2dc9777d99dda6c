package machine

import (
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/members"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Folder is the player's part of the data folder.
type Folder interface {
	members.Folder
	// CheckWritable says why a match could not be saved, if it could not.
	CheckWritable() error
	Circle(others ...*identity.Player) (identity.Circle, error)
	ChangeFriends(edit func(*identity.Friends) error) error
	Tickets() (invitation.Tickets, error)
	ChangeTickets(edit func(*invitation.Tickets) error) error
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
	Record() table.Record
}

// Folder is where the machine keeps its matches and friends.
func (m Machine) Folder() Folder {
	if m.Simulated != nil {
		return m.Simulated
	}
	return dataFolder{m.Profile}
}

type dataFolder struct{ *store.Profile }

func (f dataFolder) Store(match chain.Hash) Store { return f.SavedAs(match).Writer() }

func (f dataFolder) Results(g group.Group) []season.Result { return history.Results(f.Profile, g) }

func (dataFolder) ReadResult(r season.Result) ([]byte, error) {
	return store.Saved{Path: r.File}.Read()
}

func (f dataFolder) Unfinished() (stores []Store) {
	for _, saved := range f.Profile.Unfinished() {
		stores = append(stores, saved.Writer())
	}
	return stores
}

// RecordOf gives the record of a saved match, with its opening.
func RecordOf(saved Store) (table.Record, error) {
	record := saved.Record()
	if err := saved.RecreateIfLost(); err != nil {
		return record, err
	}
	content, err := saved.Read()
	if err != nil {
		return record, err
	}
	lines, _ := chain.Split(content) // a line that is cut off is for the replica to deal with
	if opening, err := protocol.FindOpening(lines); err == nil {
		record.Opening = opening
	} else if record.Opening == nil {
		return record, fmt.Errorf("%s cannot be resumed: %w", saved.File(), err)
	}
	return record, nil
}
