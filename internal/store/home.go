// Package store is the data folder: settings, and for each name a key,
// friends and saved matches. docs/files.md describes the layout.
package store

import (
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
)

// Home is the path of a data folder. It is created when first written to.
type Home string

// DefaultHome is $YAHTZEE_HOME, or else the platform's place for such data.
func DefaultHome() Home {
	dir := os.Getenv("YAHTZEE_HOME")
	if dir == "" {
		dir = filepath.Join(xdg.DataHome, "yahtzee")
	}
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	return Home(dir)
}

func (h Home) path(parts ...string) string { return filepath.Join(string(h), filepath.Join(parts...)) }

// Cache is the folder for what can be computed again.
func (h Home) Cache() string { return h.path("cache") }

// unwritable explains a failure to create something in the data folder.
func (h Home) unwritable(err error) error {
	return fmt.Errorf("cannot write to the data folder: %w; make %s writable, or set YAHTZEE_HOME to a folder that is",
		err, h)
}

// CheckWritable says why nothing could be stored in the data folder, if nothing could.
func (h Home) CheckWritable() error { return h.checkWritable(string(h)) }

func (h Home) checkWritable(dir string) error {
	if err := disk.Probe(dir); err != nil {
		return h.unwritable(err)
	}
	return nil
}

// CheckWritable says why a match could not be saved, if it could not.
func (p *Profile) CheckWritable() error { return p.Home.checkWritable(p.path(matchesDir)) }

// loginName is the name to play under until another is chosen.
func loginName() string {
	name := os.Getenv("USER")
	if u, err := user.Current(); name == "" && err == nil {
		name = u.Username[strings.LastIndex(u.Username, `\`)+1:] // without a Windows domain
	}
	if chain.CheckName(name) != nil {
		return "Player"
	}
	return name
}
