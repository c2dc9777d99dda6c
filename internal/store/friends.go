package store

import (
	"errors"
	"io/fs"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

const friendsFile = "friends.json"

// Circle is whom the player knows. If their friends cannot be read, that is just themselves.
func (p *Profile) Circle(others ...*identity.Player) (identity.Circle, error) {
	friends, err := p.Friends()
	return identity.NewCircle(&p.Player, friends, others...), err
}

// Friends reads the profile's friends.
func (p *Profile) Friends() (identity.Friends, error) {
	friends, err := readDocument[identity.Friends](p.path(friendsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for i := range friends {
		friends[i].Name = safe.Text(friends[i].Name, chain.MaxNameLength) // the file may have been edited
	}
	return friends, err
}

// ChangeFriends edits the profile's friends. A file that cannot be read is left as it is.
func (p *Profile) ChangeFriends(edit func(*identity.Friends) error) error {
	path := p.path(friendsFile)
	return whileLocked(path, func() error {
		friends, err := readDocument[identity.Friends](path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := edit(&friends); err != nil {
			return err
		}
		return writeDocument(path, friends)
	})
}

// EarlierName is that of a key in the latest match but one, or empty.
func (p *Profile) EarlierName(key chain.Key, except chain.Hash) string {
	matches, _ := p.Matches() // then the friend keeps the name that they have here
	for _, saved := range matches {
		if o := saved.Record().Opening; o != nil && o.ID() != except && meta.SeatOf(o, key) != 0 {
			if o.SeatOf(key) == 0 {
				return meta.Owner(o.Terms, 0).Name
			}
			return o.At(o.SeatOf(key)).Name
		}
	}
	return ""
}
