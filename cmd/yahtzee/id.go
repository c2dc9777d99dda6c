package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

type nameCard struct {
	Name        string `json:"name"`
	Fingerprint string `json:"fingerprint"`
	Words       string `json:"words"`
	Key         string `json:"key"`
	File        string `json:"file,omitempty"`
}

func nameCardOf(name string, key chain.Key) nameCard {
	return nameCard{
		Name:        name,
		Fingerprint: identity.Fingerprint(key),
		Words:       invite.KeyWords(key),
		Key:         identity.FormatKey(key),
	}
}

func ownNameCard(p *store.Profile) nameCard {
	id := nameCardOf(p.Name, p.Key())
	id.File = p.KeyPath()
	return id
}

func idCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "id",
		Short:   "Show your name, fingerprint and public key",
		Example: "  yahtzee id\n  yahtzee id rename Bea\n  yahtzee id --name Bob",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return showIdentity() },
	}
	cmd.AddCommand(&cobra.Command{
		Use:     "rename NEW",
		Short:   "Change your name, and keep your key, history, friends and unfinished matches",
		Example: "  yahtzee id rename Bea",
		Args:    cobra.MinimumNArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return rename(strings.Join(args, " ")) },
	})
	return cmd
}

func showIdentity() error {
	open := here.ownProfile
	if here.name != "" {
		open = here.openPlayer
	}
	p, err := open()
	if err != nil {
		return usage(err)
	}
	id := ownNameCard(p)
	if given.json {
		printJSON(id)
		return nil
	}
	printLines(
		id.Name, id.Fingerprint, "In words: "+id.Words, "",
		"Friends can add you with this public key:", id.Key+" "+id.Name, "",
		"Keep the private key to yourself. `yahtzee backup FILE` saves it with all that is yours:", safe.Line(id.File),
	)
	return nil
}

func rename(name string) error {
	p, err := here.ownProfile()
	if err != nil {
		return err
	}
	renamed, err := p.Rename(here.home.Unquote(name))
	switch {
	case errors.Is(err, store.ErrAnotherPlayer):
		return usagef("%w: choose another name, or play as them with --name", err)
	case err != nil:
		return usage(err)
	case given.json:
		printJSON(ownNameCard(renamed))
	default:
		printf("%s is now %s, with the same key, history and friends. They see the name from your next match on.\n",
			p.Name, renamed.Name)
	}
	return nil
}
