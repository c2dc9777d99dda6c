package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// A player is a key, and the name is a label in a file beside it. The folder keeps the name
// under which it was made, so that renaming moves nothing from under a running program.

const nameFile = "name"

var (
	plainName  = regexp.MustCompile(`^[a-z0-9]+$`)
	deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`) // reserved on Windows
)

// ErrAnotherPlayer refuses a new name that is taken.
var ErrAnotherPlayer = errors.New("is another player on this computer")

// usualDir never lets a name be a path: any but the plainest is hashed.
func (h Home) usualDir(name string) string {
	folded := safe.Fold(name)
	if !plainName.MatchString(folded) || deviceName.MatchString(folded) {
		folded = fmt.Sprintf("_%.8x", sha256.Sum256([]byte(folded)))
	}
	return h.path(playersDir, folded)
}

// dirOf gives the folder of the player with a name, or where a new one's would be.
func (h Home) dirOf(name string) string {
	usual := h.usualDir(name)
	for _, dir := range append([]string{usual}, h.playerDirs()...) {
		if _, err := os.Stat(dir); err == nil && safe.Fold(nameIn(dir)) == safe.Fold(name) {
			return dir
		}
	}
	free := usual
	for n := 2; hasLabel(free); n++ {
		free = fmt.Sprint(usual, "-", n)
	}
	return free
}

func (h Home) playerDirs() (dirs []string) {
	entries, _ := os.ReadDir(h.path(playersDir)) // opening a player says what is wrong with it
	for _, entry := range entries {
		dirs = append(dirs, h.path(playersDir, entry.Name()))
	}
	return dirs
}

func labelIn(dir string) string {
	label, _ := disk.Read(filepath.Join(dir, nameFile), maxKeyBytes) // a key that was copied alone has none
	return strings.TrimSpace(string(label))
}

func hasLabel(dir string) bool { return chain.CheckName(labelIn(dir)) == nil }

func nameIn(dir string) string {
	if hasLabel(dir) {
		return labelIn(dir)
	}
	return filepath.Base(dir)
}

func (p *Profile) writeLabel(name string) error {
	if err := disk.Replace(p.path(nameFile), []byte(name+"\n")); err != nil {
		return p.Home.unwritable(err)
	}
	return nil
}

// Has reports whether a name has a profile, readable or not.
func (h Home) Has(name string) bool {
	_, err := os.Stat(h.dirOf(name))
	return err == nil
}

// Current gives the same player under the name that they have now, which another
// terminal may have changed.
func (p *Profile) Current() *Profile {
	if name := labelIn(p.dir); hasLabel(p.dir) && !safe.Same(name, p.Name) {
		return p.named(name)
	}
	return p
}

func (p *Profile) named(name string) *Profile { return p.Home.profileAt(p.dir, name, p.Private) }

// Rename gives the same player under a new name. One who was the default still is.
func (p *Profile) Rename(name string) (*Profile, error) {
	name = strings.TrimSpace(name)
	if err := chain.CheckName(name); err != nil {
		return nil, err
	}
	h := p.Home
	now := p.Current()
	switch {
	case safe.Fold(name) == "":
		return nil, errors.New("a name needs a character that can be seen")
	case now != p:
		return nil, fmt.Errorf("%s has just been renamed to %s in another terminal", p.Name, now.Name)
	case h.Has(name) && h.dirOf(name) != p.dir:
		return nil, fmt.Errorf("%s %w", nameIn(h.dirOf(name)), ErrAnotherPlayer)
	}
	usual, err := h.DefaultName()
	if err != nil {
		return nil, err
	}
	if h.Has(usual) && h.dirOf(usual) != p.dir {
		return p.named(name), p.writeLabel(name)
	}
	// In this order, since settings that name nobody stop the game, and make no new player.
	if err := h.remember(name); err != nil {
		return nil, err
	}
	if err := p.writeLabel(name); err != nil {
		return nil, errors.Join(err, h.remember(p.Name))
	}
	return p.named(name), nil
}

func (h Home) remember(name string) error { return h.Change(func(s *Settings) { s.Name = name }) }
