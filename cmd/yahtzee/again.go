package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
)

func againCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "again [GROUP]",
		Short: "Sit down with people you have played with, by default the latest",
		Long: "Sit down at a group's table, with no code. Whoever comes first opens it. The group remembers\n" +
			"its game and how you meet, so flags are only for changing those.",
		Example: "  yahtzee again\n  yahtzee again Friday dice\n  yahtzee again Bob --game yatzy",
	}
	seat := addSeatFlags(cmd).withCompany().withNetwork()
	table := addTableFlags(cmd, "with --auto, when all have come")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		config, err := seat.config()
		if err != nil {
			return err
		}
		p, g, err := here.pickGroup(strings.Join(args, " "))
		if err != nil {
			return err
		}
		setup, err := table.setup(config, lobby.RulesOf(g.Latest))
		if err != nil {
			return err
		}
		setup.WhenAllCome = config.Policy.Scripted && setup.Players == 0
		setup.Chosen = setup.Rules != lobby.RulesOf(g.Latest) || len(setup.Bots) > 0
		g.Way = seat.over(g.Way)
		if cmd.Flags().Changed("witness") {
			g.UseWitness(seat.witness)
		}
		if !g.Witness.IsZero() && (g.IsHousehold() || g.IsSeatless()) {
			return usagef("that group plays on phones, and a table at a witness takes none")
		}
		if setup.Clock != 0 && !g.Witness.IsZero() {
			return usagef("--clock: %w", errClockOverDays)
		}
		config.Network = g.Way.Onto(config.Network)
		config.Profile = p
		if err := p.Lock(); err != nil {
			return err
		}
		return sit(config, prepared(setup.Game, client.Again(g, setup)), nil)
	}
	return cmd
}

// over changes a group's way by the flags that were given. Any of those that set the reach sets all of it.
func (f *seatFlags) over(way group.Way) group.Way {
	changed := f.cmd.Flags().Changed
	if changed("online") || changed("relay") || changed("address") {
		way.Reach = f.network.Reach
	}
	if changed("listen") {
		way.Listen = f.network.Listen
	}
	if changed("no-lan") {
		way.NoLAN = f.network.NoLAN
	}
	return way
}
