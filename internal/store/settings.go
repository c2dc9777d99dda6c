package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
)

// Settings are the preferences that are remembered between runs.
type Settings struct {
	Name       string   `json:"name,omitempty"`
	Game       string   `json:"game,omitempty"`
	Rules      string   `json:"rules,omitempty"` // the game's options, as in an opening entry
	Bots       *int     `json:"bots,omitzero"`
	Level      string   `json:"level,omitempty"`
	Still      bool     `json:"still,omitzero"` // no animation
	Quiet      bool     `json:"quiet,omitzero"` // no bell
	ASCII      bool     `json:"ascii,omitzero"`
	NoMouse    bool     `json:"no-mouse,omitzero"`
	NoChances  bool     `json:"no-chances,omitzero"` // of winning, in play
	SortDice   bool     `json:"sort-dice,omitzero"`
	Background string   `json:"background,omitempty"`   // dark or light, whatever the terminal says
	Warned     bool     `json:"warned-online,omitzero"` // has been told what going online shows
	Bootstrap  []string `json:"bootstrap,omitempty"`
	// These are offered again when the player chooses a way to other homes. None is used unasked.
	Relay   string `json:"relay,omitempty"`
	Witness string `json:"witness,omitempty"`
	Address string `json:"address,omitempty"`
}

const settingsFile = "settings.json"

// People edit this file, and a mistyped or misplaced setting must not pass for none.
var handEdited = json.JoinOptions(json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true))

// SettingsPath is where the preferences are kept.
func (h Home) SettingsPath() string { return h.path(settingsFile) }

// nameCopy keeps the remembered name through an edit that loses it.
func (h Home) nameCopy() string { return h.path("name") }

// Settings reads the preferences. With none saved, all are zero.
func (h Home) Settings() (Settings, error) {
	s, err := readDocument[Settings](h.SettingsPath(), handEdited)
	_, unopened := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, fs.ErrNotExist) && h.Has(loginName()):
		return Settings{}, nil // starting afresh makes no new player
	case errors.Is(err, fs.ErrNotExist):
	case unopened:
		return Settings{}, fmt.Errorf("cannot read the settings: %w; check the data folder, or set YAHTZEE_HOME to another",
			err)
	case err != nil:
		return Settings{}, err
	}
	s.Name = cmp.Or(strings.TrimSpace(s.Name), h.copiedName())
	return s, nil
}

func (h Home) copiedName() string {
	copied, _ := disk.Read(h.nameCopy(), maxKeyBytes) // there is none until a name is remembered
	return strings.TrimSpace(string(copied))
}

// CopyName keeps a remembered name that was set by hand.
func (h Home) CopyName(name string) error {
	switch name {
	case h.copiedName():
		return nil
	case "":
		return os.Remove(h.nameCopy())
	}
	return disk.Replace(h.nameCopy(), []byte(name+"\n"))
}

// DefaultName is the name to play under when none is given. A remembered name that
// has no key is refused, since playing would silently make a new player.
func (h Home) DefaultName() (string, error) {
	s, err := h.Settings()
	switch {
	case err != nil:
		return "", err
	case s.Name == "":
		return h.firstName(), nil
	case chain.CheckName(s.Name) != nil:
		return "", fmt.Errorf(`the "name" in %s cannot be used: %w`, h.SettingsPath(), chain.CheckName(s.Name))
	case h.Has(s.Name):
		return s.Name, nil
	}
	var known []string
	for _, p := range h.Profiles() {
		known = append(known, p.Name)
	}
	if len(known) == 0 {
		return s.Name, nil
	}
	return "", fmt.Errorf(`the "name" in %s is %q, but only %s played here: put that name back; "yahtzee id rename" changes it`,
		h.SettingsPath(), s.Name, strings.Join(known, ", "))
}

// firstName is the login name, unless the only player is a key that was copied here by hand.
func (h Home) firstName() string {
	if all := h.Profiles(); len(all) == 1 && !hasLabel(all[0].dir) {
		return all[0].Name
	}
	return loginName()
}

// Change edits the preferences. A file that cannot be read is left as it is.
func (h Home) Change(edit func(*Settings)) error {
	return whileLocked(h.SettingsPath(), func() error {
		s, err := h.Settings()
		if err != nil {
			return err
		}
		edit(&s)
		if err := errors.Join(h.CopyName(s.Name), writeDocument(h.SettingsPath(), s)); err != nil {
			return h.unwritable(err)
		}
		return nil
	})
}
