package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonfile"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

func friendsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "friends",
		Aliases: []string{"friend"},
		Short:   "List the keys that you have met at a table or added",
		Example: "  yahtzee friends\n  yahtzee friends rename Bob Robert",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return listFriends() },
	}
	cmd.AddCommand(&cobra.Command{
		Use:     "list",
		Short:   "List your friends",
		Example: "  yahtzee friends list --json",
		Args:    cobra.NoArgs,
		RunE:    cmd.RunE,
	}, &cobra.Command{
		Use:     "add [NAME] KEY",
		Short:   "Add an ssh-ed25519 public key, given as text, as a file, or - for standard input",
		Example: "  yahtzee friends add Bob ssh-ed25519 AAAAC3Nz…\n  yahtzee friends add Bob bob.pub",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			name, key, err := parseFriend(args)
			if err != nil {
				return usage(err)
			}
			if here.name != "" { // a friend can be added before one's first match
				if _, err := here.openPlayer(); err != nil {
					return usage(err)
				}
			}
			return changeFriends("Added "+name+", "+identity.Fingerprint(key), func(f *identity.Friends) error {
				return f.Add(name, key)
			})
		},
	}, &cobra.Command{
		Use:     "rename FRIEND NAME",
		Short:   "Change what a friend, given by name or fingerprint, is called here",
		Example: `  yahtzee friends rename "Bob 2" "Bob (laptop)"`,
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			return changeFriends("Renamed to "+args[1], func(f *identity.Friends) error { return f.Rename(args[0], args[1]) })
		},
	}, &cobra.Command{
		Use:     "remove FRIEND",
		Aliases: []string{"rm"},
		Short:   "Forget a friend, given by name or fingerprint",
		Example: "  yahtzee friends remove Bob",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			return changeFriends("Removed "+args[0], func(f *identity.Friends) error { return f.Remove(args[0]) })
		},
	})
	return cmd
}

func listFriends() error {
	p, err := here.ownProfile()
	if err != nil {
		return err
	}
	friends, err := p.Friends()
	if len(friends) == 0 && err == nil {
		say("%s has no friends on record yet. Everyone you play with is added.", p.Name)
	}
	for _, f := range friends {
		if given.json {
			printJSON(nameCardOf(f.Name, f.Key))
		} else {
			fmt.Fprintln(stdout, chart.Pad(f.Name, chain.MaxNameLength+1), identity.Fingerprint(f.Key))
		}
	}
	return usage(err)
}

func changeFriends(done string, edit func(*identity.Friends) error) error {
	p, err := here.ownProfile()
	if err == nil {
		err = p.ChangeFriends(edit)
	}
	if err == nil {
		say("%s", safe.Line(done))
	}
	return usage(err)
}

// parseFriend takes the key quoted or not. Without a name, its comment serves.
func parseFriend(args []string) (name string, key chain.Key, err error) {
	text := strings.Join(args, " ")
	if at := strings.Index(text, "ssh-"); at >= 0 && strings.Contains(text[at:], " ") {
		name = text[:at]
		text = text[at:]
	} else {
		name = strings.Join(args[:len(args)-1], " ")
		if text, err = jsonfile.OpenText(args[len(args)-1], os.Stdin); err != nil {
			return "", key, fmt.Errorf("%.60q is no ssh-ed25519 key, and as a file %w", args[len(args)-1], err)
		}
	}
	key, comment, err := identity.ParseKey(text)
	name = cmp.Or(strings.TrimSpace(name), comment)
	if err == nil && name == "" {
		err = errors.New("the key has no comment to take a name from: put a name before it")
	}
	return name, key, err
}
