package store

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
)

const playersDir = "players"

// Profile is a player, and their part of the data folder.
type Profile struct {
	identity.Player
	Home Home
	dir  string
	lock *flock.Flock
}

func (h Home) profileAt(dir, name string, key ed25519.PrivateKey) *Profile {
	return &Profile{Player: identity.Player{Name: name, Private: key}, Home: h, dir: dir}
}

// Profile opens the profile of a name, and makes its key on first use.
func (h Home) Profile(name string) (*Profile, error) {
	name = strings.TrimSpace(name)
	if err := chain.CheckName(name); err != nil {
		return nil, err
	}
	p := h.profileAt(h.dirOf(name), name, nil)
	if _, err := os.Stat(p.KeyPath()); errors.Is(err, fs.ErrNotExist) {
		if matches, _ := p.Matches(); len(matches) > 0 { // if they cannot be listed, the key cannot be written
			return nil, fmt.Errorf("%s's key is missing from %s, and a new one could not play their matches: "+
				"put it back, run `yahtzee restore` with a backup, or play as another with --name", name, p.dir)
		}
		if err := p.writeLabel(name); err != nil {
			return nil, err
		}
	}
	var err error
	if p.Private, err = h.key(p.KeyPath(), name); err != nil {
		return nil, err
	}
	return p, nil
}

// Profiles lists the profiles that exist and can be read. It creates nothing.
func (h Home) Profiles() (profiles []*Profile) {
	for _, dir := range h.playerDirs() {
		key, err := readKey(filepath.Join(dir, keyFile))
		p := h.profileAt(dir, nameIn(dir), key)
		if err == nil && chain.CheckName(p.Name) == nil {
			profiles = append(profiles, p)
		}
	}
	return profiles
}

func (p *Profile) path(parts ...string) string { return filepath.Join(p.dir, filepath.Join(parts...)) }

// KeyPath is where the private key is kept.
func (p *Profile) KeyPath() string { return p.path(keyFile) }

// Claim opens and locks the profile of a name.
func (h Home) Claim(name string) (*Profile, error) {
	p, err := h.Profile(name)
	if err != nil {
		return nil, err
	}
	return p, p.Lock()
}

// ClaimFree claims the first variant of name that nobody is playing under.
func (h Home) ClaimFree(name string) (p *Profile, err error) {
	identity.Distinct(name, func(candidate string) bool {
		p, err = h.Claim(candidate)
		return errors.Is(err, ErrInUse)
	})
	return p, err
}

// FreeName gives a variant of name that nobody is playing under.
func (h Home) FreeName(name string) string {
	return identity.Distinct(name, func(candidate string) bool {
		return errors.Is((&Profile{Home: h, dir: h.dirOf(candidate)}).CheckFree(), ErrInUse)
	})
}
