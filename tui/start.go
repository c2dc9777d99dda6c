package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// This file has the ways from a menu to a table.

func (a *app) playItem() menuItem {
	setup := lobby.Setup{Rules: lobby.Rules{Game: a.game()}, Bots: slices.Repeat([]games.Level{a.level()}, a.bots())}
	label := "Play here"
	company := a.With
	if a.bots() > 0 {
		label = "Play the computer"
		company = append(slices.Clip(company), words.Count(a.bots(), string(a.level())+" computer"))
	}
	return menuItem{"play", label, cmp.Or(words.List(company), "alone"), func() {
		a.sitDown(client.Play(setup))
	}}
}

func (a *app) hostItem() menuItem {
	setup := lobby.Setup{Rules: lobby.Rules{Game: a.game()}}
	open := client.Host(setup)
	if !a.witness.IsZero() {
		open = client.HostAtWitness(a.witness, setup)
	}
	return menuItem{"host", "Host a table", a.wayInWords(), func() {
		a.consent(a.witness.Reach(a.Network.Reach), func() {}, func() { a.named(func() { a.sitDown(open) }) })
	}}
}

func (a *app) televisionItem() menuItem {
	setup := lobby.Setup{Rules: lobby.Rules{Game: a.game()}}
	return menuItem{"television", "Host on a TV", "everyone plays on a phone", func() {
		a.named(func() { a.sitDown(client.HostForPhones(setup)) })
	}}
}

// groupItem goes the group's own way, unless the player has asked to go further in this run.
func (a *app) groupItem(g group.Group, around group.Around) menuItem {
	g.Way.Reach = cmp.Or(a.Network.Reach, g.Way.Reach)
	label, details := present.Invitation(g, around)
	rules := lobby.RulesOf(g.Latest)
	if rules.Game.Name() != a.game().Name() { // or the tabs above would mislead
		details = append(details, games.Of(rules.Game).Title)
	}
	if a.Network.Listen != nil || a.Network.NoLAN {
		g.Way.Listen = a.Network.Listen
		g.Way.NoLAN = a.Network.NoLAN
	}
	return menuItem{g.ID.String(), label, strings.Join(details, " · "), func() {
		a.consent(g.Way.Reach, func() {}, func() {
			a.sitDown(client.Again(g, lobby.Setup{Rules: rules})).open = nil
		})
	}}
}

func (a *app) join(in invite.Invite) {
	a.consent(in.Reach(a.Network.Reach), func() {}, func() {
		a.sitDown(client.Join(in))
	})
}

// resume goes through a match's own relay, and asks before it goes online. An essential one is what the command line asked for.
func (a *app) resume(saved store.Saved, essential bool) {
	with := func(reach peernet.Reach) func() {
		return func() {
			screen := a.sitDown(func(c client.Config) (*client.Client, error) {
				c.Network.Reach = reach
				return client.Resume(saved.Writer())(c)
			})
			screen.open = nil
			screen.essential = essential
		}
	}
	was := saved.Record().Reach
	if was.Online && !a.Network.Far() {
		a.ask("This match was played beyond the LAN, with"+was.Flags()+". Do that again?", "cancel",
			choice{hint{"y", "yes"}, with(was)}, choice{hint{"s", "stay on the LAN"}, with(peernet.Reach{})})
		if essential {
			a.dialog.choices[len(a.dialog.choices)-1].do = a.quit
		}
		return
	}
	with(cmp.Or(a.Network.Reach, was))()
}

func (a *app) game() protocol.Game { return games.Nearest(a.settings.Game, a.settings.Rules) }

func (a *app) level() games.Level {
	level, _ := games.ParseLevel(a.settings.Level)
	return cmp.Or(level, games.Default)
}

func (a *app) bots() int {
	bots := 1
	if a.settings.Bots != nil {
		bots = *a.settings.Bots
	}
	return max(min(bots, chain.MaxPlayers-1-len(a.With)), 0)
}
