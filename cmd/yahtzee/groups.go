package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// pickGroup gives the player, and the group of theirs that some text means.
func (f *folder) pickGroup(text string) (*store.Profile, group.Group, error) {
	p, err := f.ownProfile()
	if err != nil {
		return nil, group.Group{}, err
	}
	all, err := p.Groups()
	if err != nil {
		return p, group.Group{}, usage(err)
	}
	g, err := all.Pick(text)
	return p, g, usage(err)
}

func groupsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "groups",
		Aliases: []string{"group"},
		Short:   "List the groups that you play in, name one, remove a member or begin a season",
		Example: "  yahtzee groups\n  yahtzee groups rename Friday dice\n  yahtzee groups remove Bob --group Friday",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return listGroups() },
	}
	add := func(sub *cobra.Command, change func(p *store.Profile, g group.Group, text string) (done string, err error)) {
		which := sub.Flags().String("group", "", "the `GROUP`, by its name, members or ID (default: the latest)")
		sub.RunE = func(_ *cobra.Command, args []string) error {
			p, g, err := here.pickGroup(*which)
			if err != nil {
				return err
			}
			done, err := change(p, g, strings.Join(args, " "))
			if err == nil {
				say("%s", safe.Line(done))
			}
			return usage(err)
		}
		cmd.AddCommand(sub)
	}
	add(&cobra.Command{
		Use:     "rename NAME",
		Short:   "Give a group a name, for all its members",
		Example: "  yahtzee groups rename Friday dice",
		Args:    cobra.MinimumNArgs(1),
	}, renameGroup)
	add(&cobra.Command{
		Use:     "remove MEMBER",
		Aliases: []string{"rm"},
		Short:   "Take a member, given by name or fingerprint, out of a group",
		Example: "  yahtzee groups remove Bob",
		Args:    cobra.MinimumNArgs(1),
	}, removeMember)
	add(&cobra.Command{
		Use:     "leave",
		Short:   "Leave a group; its matches stay in your history",
		Example: "  yahtzee groups leave --group Friday",
		Args:    cobra.NoArgs,
	}, leaveGroup)
	add(&cobra.Command{
		Use:     "new-season",
		Short:   "End a group's season, and begin the next",
		Example: "  yahtzee groups new-season",
		Args:    cobra.NoArgs,
	}, beginSeason)
	return cmd
}

const whenTheyHear = " The others hear of it when you are next on together."

func renameGroup(p *store.Profile, g group.Group, name string) (string, error) {
	err := p.ChangeGroup(g.ID, func(saved *group.Group) error {
		err := saved.Rename(name)
		name = cmp.Or(saved.Name, "unnamed")
		return err
	})
	return "Your group with " + g.Company() + " is now " + name + "." + whenTheyHear, err
}

func removeMember(p *store.Profile, g group.Group, who string) (string, error) {
	meant := slices.DeleteFunc(g.Others(), func(m group.Member) bool {
		return !safe.Same(m.Name, who) && identity.Fingerprint(m.Key) != "SHA256:"+strings.TrimPrefix(who, "SHA256:")
	})
	if len(meant) == 0 {
		return "", fmt.Errorf("your group with %s has no other member %.60q: --group picks another", g.Company(), who)
	}
	if len(meant) > 1 {
		return "", fmt.Errorf("%d members are called %s: give a fingerprint, as `yahtzee groups --json` shows", len(meant), who)
	}
	return meant[0].Name + " is out of the group." + whenTheyHear, p.RemoveMember(g.ID, meant[0].Key)
}

func leaveGroup(p *store.Profile, g group.Group, _ string) (string, error) {
	done := "You have left your group with " + g.Company() + ". They hear of it from your home screen or standby."
	return done, p.RemoveMember(g.ID, g.Self)
}

func beginSeason(p *store.Profile, g group.Group, _ string) (string, error) {
	return present.SeasonHeading(g, g.Season+1) + " has begun." + whenTheyHear, history.BeginSeason(p, g)
}

func listGroups() error {
	type listed struct {
		Group   chain.Hash `json:"group"`
		Name    string     `json:"name"`
		Season  int        `json:"season"`
		Game    string     `json:"game"`
		Played  time.Time  `json:"played"`
		Members []nameCard `json:"members"`
	}
	p, err := here.ownProfile()
	if err != nil {
		return err
	}
	all, err := p.Groups()
	if err == nil && len(all.Active()) == 0 {
		say("%s", present.Problem(group.ErrNone))
	}
	for _, g := range all.Active() {
		l := listed{g.ID, g.Name, g.Season, g.Latest.Game, g.Played, []nameCard{nameCardOf(p.Name, g.Self)}}
		names := []string{"you"}
		for _, m := range g.Others() {
			l.Members = append(l.Members, nameCardOf(m.Name, m.Key))
			names = append(names, m.Name)
		}
		if g.IsHousehold() {
			names = append(names, "those on your phones")
		}
		if given.json {
			printJSON(l)
			continue
		}
		printLines(safe.Line(fmt.Sprintf("%.8s  %s: %s. Season %d, %s, %s.",
			g.ID, cmp.Or(g.Name, "Unnamed"), words.List(names), g.Season, g.Latest.Game, g.Way.Words())))
	}
	return usage(err)
}
