package main

import (
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// folder is the data folder, and who in it a command is for.
type folder struct {
	home store.Home
	name string // that --name gave

	// Where unsettled is set, the other two may be zero.
	settings  store.Settings
	player    string // the name to act under
	unsettled error

	notice string // that has been said, and that a screen would hide
}

// profiles lists those in which to look for something: the one that --name gives,
// or else all, the default one first. It creates none.
func (f *folder) profiles() []*store.Profile {
	all := f.home.Profiles()
	name := safe.Fold(f.player)
	i := slices.IndexFunc(all, func(p *store.Profile) bool { return safe.Fold(p.Name) == name })
	switch {
	case f.name != "" && i < 0:
		return nil
	case f.name != "":
		return all[i : i+1]
	case i > 0:
		all[0], all[i] = all[i], all[0]
	}
	return all
}

// ownProfile gives the profile for a command that is about one.
func (f *folder) ownProfile() (*store.Profile, error) {
	if existing := f.profiles(); len(existing) == 1 && f.name == "" && f.settings.Name == "" {
		return existing[0], nil // made by a script, which leaves no name remembered
	}
	if f.name != "" && !f.home.Has(f.name) {
		return nil, usagef("nobody called %.40q has played here; `yahtzee id --name NAME` makes a new player", f.name)
	}
	p, err := f.openPlayer()
	return p, usage(err)
}

// openPlayer gives the profile to act as. It says so if that makes another player beside those who are here.
func (f *folder) openPlayer() (*store.Profile, error) {
	isAnother := !f.home.Has(f.player) && len(f.home.Profiles()) > 0
	p, err := f.home.Profile(f.player)
	if err == nil && isAnother {
		f.notice = p.Name + " is a new player, with a new key and no history. To change a player's name instead: " +
			"yahtzee id rename"
		say("%s", f.notice)
	}
	return p, err
}

// circle is whom the player knows, for commands that must work without a key.
func (f *folder) circle() (circle identity.Circle) {
	if profiles := f.profiles(); len(profiles) > 0 && f.player != "" {
		var err error
		var others []*identity.Player
		for _, p := range profiles[1:] {
			others = append(others, &p.Player)
		}
		if circle, err = profiles[0].Circle(others...); err != nil {
			warn("Friends are not shown", err)
		}
	}
	return circle
}

// findMatch gives a saved match by the start of its ID, or the latest.
func (f *folder) findMatch(prefix string) (store.Saved, error) {
	if f.player == "" && prefix == "" {
		return store.Saved{}, usagef("without the settings it is unclear whose latest match is meant: give --name, " +
			"or a match")
	}
	for _, p := range f.profiles() {
		if saved, found, err := history.Find(p, prefix); found || err != nil {
			return saved, usage(err)
		}
	}
	return store.Saved{}, noSuchMatch(prefix)
}

func noSuchMatch(prefix string) error {
	if prefix == "" {
		return usagef("there is no saved match yet: play one, or name a file")
	}
	if _, err := os.Lstat(prefix); err == nil {
		return usagef("%.100q is a file, and this takes the ID of a saved match, as `yahtzee history` lists them", prefix)
	}
	return usagef("there is no file or saved match %.100q: `yahtzee history` lists the matches", prefix)
}

// readSettings stops a command that acts as the player if it is unclear who that
// is. The others only say so, since a file can be audited by anyone.
func (f *folder) readSettings(cmd *cobra.Command) error {
	f.name = f.home.Unquote(f.name)
	f.player = f.name
	f.settings, f.unsettled = f.home.Settings()
	if f.unsettled == nil && f.name == "" {
		f.player, f.unsettled = f.home.DefaultName()
	}
	for cmd.HasParent() && cmd.Parent().HasParent() {
		cmd = cmd.Parent()
	}
	switch cmd.Name() {
	case cmd.Root().Name(), "play", "host", "join", "again", "resume", "standby", "history", "practice",
		"id", "friends", "groups", "backup":
		return usage(f.unsettled)
	case "doctor", "restore", cobra.ShellCompRequestCmd: // two report what matters to them, and the last must be silent
	default:
		if f.unsettled != nil {
			warn("yahtzee", f.unsettled)
		}
	}
	return nil
}

func (f *folder) coach() *coach.Coach { return coach.New(f.home.Cache()) }
