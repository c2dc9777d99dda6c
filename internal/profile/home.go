// Package profile is the data folder: settings, and for each name a key,
// friends and saved matches. docs/files.md describes the layout.
package profile

import (
	"errors"
	"fmt"
	"io/fs"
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
	return fmt.Errorf("cannot write to the data folder: %w; make %s writable, or set YAHTZEE_HOME to a folder that is", err, h)
}

// Check says what is wrong with the data folder or its settings, if anything.
func (h Home) Check() error {
	probe := h.path(".probe")
	if err := errors.Join(disk.Replace(probe, []byte("probe")), os.RemoveAll(probe)); err != nil {
		return h.unwritable(err)
	}
	_, err := h.Settings()
	return err
}

// Settings are the preferences that are remembered between runs.
type Settings struct {
	Name      string   `json:"name,omitempty"`
	Game      string   `json:"game,omitempty"`
	Rules     string   `json:"rules,omitempty"` // the game's options, as in an opening entry
	Bots      *int     `json:"bots,omitzero"`
	Level     string   `json:"level,omitempty"`
	Still     bool     `json:"still,omitzero"` // no animation
	Quiet     bool     `json:"quiet,omitzero"` // no bell
	ASCII     bool     `json:"ascii,omitzero"`
	NoMouse   bool     `json:"no-mouse,omitzero"`
	Warned    bool     `json:"warned-online,omitzero"` // has been told what going online shows
	Bootstrap []string `json:"bootstrap,omitempty"`
}

// Settings reads the preferences. With none saved, all are zero.
func (h Home) Settings() (Settings, error) {
	s, err := readDocument[Settings](h.path("settings.json"))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return s, err
}

// Change edits the preferences.
func (h Home) Change(edit func(*Settings)) error {
	return changeDocument(h.path("settings.json"), func(s *Settings) error { edit(s); return nil })
}

// LoginName is the name to play under until another is chosen.
func LoginName() string {
	name := os.Getenv("USER")
	if u, err := user.Current(); name == "" && err == nil {
		name = u.Username[strings.LastIndex(u.Username, `\`)+1:] // without a Windows domain
	}
	if chain.CheckName(name) != nil {
		return "Player"
	}
	return name
}
