package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

func backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Save your key, friends, settings and matches in one private file",
		Long: "Save one player, whole, in a new file, for `yahtzee restore` on any computer. Given a folder, " +
			"it picks a name\n" +
			"with the date. Whoever has the file can play as you.",
		Example: "  yahtzee backup ada.backup\n  yahtzee backup /media/stick --name Bob",
		Args:    cobra.ExactArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return backup(args[0]) },
	}
}

func backup(path string) error {
	switch {
	case path == "-" || path == "":
		return usagef("a backup holds your private key, so it is never printed: name a file")
	case len(here.home.Profiles()) == 0 && !here.home.Has(here.player):
		return usagef("nobody has played here yet, so there is nothing to back up in %s", here.home)
	}
	p, err := here.ownProfile()
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, p.BackupName(time.Now()))
	} else if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return usagef("there is no folder %s: is the disk connected?", filepath.Dir(path))
	}
	if err := p.Backup(path); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is already there: choose another name, or give only its folder", path)
	} else if err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	matches, _ := p.Matches() // they have just been read
	if given.json {
		printJSON(struct {
			File    string `json:"file"`
			Name    string `json:"name"`
			Matches int    `json:"matches"`
		}{path, p.Name, len(matches)})
	} else {
		printf("Saved %s, with %s, in %s.\nKeep it to yourself: whoever has it can play as you. On another computer, "+
			"give it to `yahtzee restore`.\n",
			p.Name, words.Count(len(matches), "match"), safe.Line(path))
	}
	nameOthers(p)
	return nil
}

// nameOthers says who is not in a backup.
func nameOthers(saved *store.Profile) {
	var names []string
	for _, p := range here.home.Profiles() {
		if p.Key() != saved.Key() {
			names = append(names, p.Name)
		}
	}
	if len(names) > 0 {
		say("Not in it: %s. Each player has a backup of their own, with --name.", words.List(names))
	}
}

func restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Bring a player here from a backup, or add what this computer lacks",
		Long: "Merge a file from `yahtzee backup` into the data folder. It never overwrites a key or shortens a match,\n" +
			"and a damaged file changes nothing. Afterwards you can play on either computer, in turn.",
		Example: "  yahtzee restore ada.backup",
		Args:    cobra.ExactArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return restore(args[0]) },
	}
}

func restore(path string) error {
	if here.name != "" {
		return usagef("a backup says whose it is, so restore takes no --name: `yahtzee id rename` changes it afterwards")
	}
	backup, err := store.OpenBackup(path)
	if err != nil {
		return usagef("%w. Nothing was changed", err)
	}
	defer backup.Close()
	if _, err := here.home.Settings(); err != nil {
		return usage(err)
	}
	r, err := here.home.Restore(backup)
	switch {
	case errors.Is(err, store.ErrInUse):
		return fmt.Errorf("%w: leave that table first", err)
	case err != nil:
		return err
	case given.json:
		printJSON(struct {
			nameCard
			Added    int `json:"added"`
			Advanced int `json:"advanced"`
			Kept     int `json:"kept"`
		}{ownNameCard(r.Profile), r.Added, r.Advanced, r.Kept})
	default:
		printProse(describeRestored(r)...)
	}
	return nil
}

func describeRestored(r store.Restored) []string {
	lines := words.Lines{fmt.Sprintf("Restored %s. Matches: %d added, %d brought up to date, %d here already. Friends: "+
		"%d added.",
		r.Name, r.Added, r.Advanced, r.Kept, r.NewFriends)}
	if r.Namesake != "" {
		lines.Say("Another player here had the same name, and keeps their own key as %s. "+
			"`yahtzee id rename` changes either name.", r.Namesake)
	}
	if r.IsDefault {
		return append(lines, "`yahtzee` now plays as "+r.Name+".")
	}
	return append(lines, "To play as "+r.Name+": yahtzee"+r.Flag())
}
