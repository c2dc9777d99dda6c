package profile

import (
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gofrs/flock"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

const playersDir = "players"

// Profile is one player: a key, and their name.
type Profile struct {
	Name    string
	Private ed25519.PrivateKey
	Home    Home
	// Phone marks a friend who plays on this machine from a phone, and has no folder.
	Phone bool
	dir   string
	lock  *flock.Flock
}

// Profile opens the profile of a name, and makes its key on first use.
func (h Home) Profile(name string) (*Profile, error) {
	name = strings.TrimSpace(name)
	if err := chain.CheckName(name); err != nil {
		return nil, err
	}
	p := &Profile{Name: name, Home: h, dir: h.dirOf(name)}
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
		p := &Profile{Name: nameIn(dir), Home: h, dir: dir}
		var err error
		p.Private, err = readKey(p.KeyPath())
		if err == nil && chain.CheckName(p.Name) == nil {
			profiles = append(profiles, p)
		}
	}
	return profiles
}

func (p *Profile) path(parts ...string) string { return filepath.Join(p.dir, filepath.Join(parts...)) }

// KeyPath is where the private key is kept.
func (p *Profile) KeyPath() string { return p.path(keyFile) }

// Key is the public key.
func (p *Profile) Key() chain.Key { return chain.KeyOf(p.Private) }

// BotKey is the key of this profile's nth computer player.
func (p *Profile) BotKey(n int) ed25519.PrivateKey { return p.derive("bot", strconv.Itoa(n)) }

func (p *Profile) derive(kind, name string) ed25519.PrivateKey {
	seed, err := hkdf.Key(sha256.New, p.Private.Seed(), nil, string(chain.Text(kind, name)), ed25519.SeedSize)
	if err != nil {
		panic(err) // only for a length that is out of range
	}
	return ed25519.NewKeyFromSeed(seed)
}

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
	Distinct(name, func(candidate string) bool {
		p, err = h.Claim(candidate)
		return errors.Is(err, ErrInUse)
	})
	return p, err
}

// FreeName gives a variant of name that nobody is playing under.
func (h Home) FreeName(name string) string {
	return Distinct(name, func(candidate string) bool {
		return errors.Is((&Profile{Home: h, dir: h.dirOf(candidate)}).CheckFree(), ErrInUse)
	})
}

// Distinct gives name, or else "name 2", "name 3" and so on: the first that is
// not taken.
func Distinct(name string, taken func(string) bool) string {
	candidate := name
	for n := 2; taken(candidate); n++ {
		suffix, runes := " "+strconv.Itoa(n), []rune(name)
		candidate = string(runes[:min(len(runes), chain.MaxNameLength-len(suffix))]) + suffix
	}
	return candidate
}

// SplitNames reads the names of the others at own's keyboard, with commas between.
func SplitNames(own, text string) (names []string, err error) {
	taken := []string{safe.Fold(own)}
	for name := range strings.SplitSeq(text, ",") {
		name = strings.TrimSpace(name)
		if name == "" {
			continue
		}
		if err := chain.CheckName(name); err != nil {
			return nil, err
		}
		if slices.Contains(taken, safe.Fold(name)) {
			return nil, fmt.Errorf("%s is at this keyboard twice: each player needs a name of their own", name)
		}
		names, taken = append(names, name), append(taken, safe.Fold(name))
	}
	if len(taken) > chain.MaxPlayers {
		return nil, fmt.Errorf("a table has %d seats, and that makes %d players", chain.MaxPlayers, len(taken))
	}
	return names, nil
}
