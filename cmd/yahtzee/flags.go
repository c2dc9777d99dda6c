package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/p2p"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// seatFlags say who sits at this machine, and how it reaches others.
type seatFlags struct {
	cmd     *cobra.Command
	auto    bool
	pace    time.Duration
	with    []string
	network p2p.Config
}

func addSeatFlags(cmd *cobra.Command) *seatFlags {
	f := &seatFlags{cmd: cmd}
	cmd.Flags().BoolVar(&f.auto, "auto", false, "let the computer play this seat, with no screen and no question")
	cmd.Flags().DurationVar(&f.pace, "pace", 0, "the pause before each computer move (default: none with --auto, else "+humanPace.String()+")")
	return f
}

func (f *seatFlags) withCompany() *seatFlags {
	f.cmd.Flags().StringArrayVar(&f.with, "with", nil, "other people at this keyboard: `NAME,…`")
	return f
}

func (f *seatFlags) withNetwork() *seatFlags {
	addNetworkFlags(f.cmd, &f.network)
	return f
}

func (f *seatFlags) config(e *env) (table.Config, error) {
	config := table.Config{Auto: f.auto, Pace: f.pace, Network: f.network}
	if f.pace < 0 {
		return config, usagef("--pace cannot be negative")
	}
	if !f.auto && !f.cmd.Flags().Changed("pace") {
		config.Pace = humanPace
	}
	err := e.checkNetwork(&config.Network)
	if err == nil {
		config.With, err = profile.SplitNames(e.player, strings.Join(f.with, ","))
	}
	return config, usage(err)
}

// gameFlags say what is played, and against which computers.
type gameFlags struct {
	cmd                *cobra.Command
	game, joker, level string
	bots               int
	side               sideFlags
}

func addGameFlags(cmd *cobra.Command, botsByDefault string) *gameFlags {
	f := &gameFlags{cmd: cmd}
	flags := cmd.Flags()
	flags.StringVar(&f.game, "game", "yahtzee", "the game: yahtzee, plinko or mines")
	f.side = addSideFlags(cmd)
	addJokerFlag(cmd, &f.joker)
	flags.IntVar(&f.bots, "bots", 0, "`N` computer players"+botsByDefault)
	flags.StringVar(&f.level, "level", string(coach.Default), "how well the computer players play: easy, medium or hard")
	completeWith(cmd, "level", "easy", "medium", "hard")
	completeWith(cmd, "game", "yahtzee", "plinko", "mines")
	return f
}

func addJokerFlag(cmd *cobra.Command, joker *string) {
	cmd.Flags().StringVar(joker, "joker", rules.ForcedJoker.String(), "the rule for a further Yahtzee: forced, free or none")
	completeWith(cmd, "joker", "forced", "free", "none")
}

func completeWith(cmd *cobra.Command, flag string, values ...string) {
	if err := cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)); err != nil {
		panic(err) // only for a flag that does not exist
	}
}

// setup follows the flags. For a person, what they leave open is as in the
// options screen; a script gets the same defaults everywhere.
func (f *gameFlags) setup(e *env, config table.Config) (setup table.Setup, err error) {
	changed := f.cmd.Flags().Changed
	var remembered profile.Settings
	if !config.Auto {
		remembered = e.settings
	}
	if setup.Game, err = f.parseGame(); err != nil {
		return setup, usage(err)
	}
	if preferred := story.Variant(remembered.Game, remembered.Rules); !slices.ContainsFunc(gameOptions, changed) &&
		(!changed("game") || preferred.Name() == setup.Game.Name()) {
		setup.Game = preferred
	}
	level, err := coach.ParseLevel(f.level)
	if !changed("level") && remembered.Level != "" {
		if level, err = coach.ParseLevel(remembered.Level); err != nil {
			err = fmt.Errorf(`the "level" in %s: %w`, e.home.SettingsPath(), err)
		}
	}
	if err != nil {
		return setup, usage(err)
	}
	if room := chain.MaxPlayers - 1 - len(config.With); f.bots < 0 || f.bots > room {
		return setup, usagef("--bots takes 0 to %d here, since a table has %d seats", room, chain.MaxPlayers)
	}
	setup.Bots = slices.Repeat([]coach.Level{level}, f.bots)
	return setup, nil
}

var gameOptions = []string{"joker", "rows", "mines"}

func (f *gameFlags) parseGame() (protocol.Game, error) {
	name := strings.ToLower(f.game)
	if _, err := fair.ParamOf(name); err == nil {
		value, err := f.side.value(name)
		return story.SideGame(name, value), err
	}
	if name != "yahtzee" {
		return nil, fmt.Errorf("the game is yahtzee, plinko or mines, not %.40q", f.game)
	}
	joker, err := rules.ParseJoker(strings.ToLower(f.joker))
	return protocol.Yahtzee{Joker: joker}, cmp.Or(err, onlyOption(f.cmd, name, "joker"))
}

// onlyOption refuses the options of other games, which would silently do nothing.
func onlyOption(cmd *cobra.Command, game, own string) error {
	for _, option := range gameOptions {
		if option != own && cmd.Flags().Changed(option) {
			return fmt.Errorf("--%s is not an option of --game %s, which takes --%s", option, game, own)
		}
	}
	return nil
}

// sideFlags are the parameters of the GFS games.
type sideFlags struct{ cmd *cobra.Command }

func addSideFlags(cmd *cobra.Command) sideFlags {
	for _, game := range []string{"plinko", "mines"} {
		p, _ := fair.ParamOf(game)
		cmd.Flags().String(p.Name, strconv.Itoa(p.Default), fmt.Sprintf("`N` %s, from %d to %d, in %s", p.Name, p.Min, p.Max, game))
	}
	return sideFlags{cmd}
}

func (f sideFlags) value(game string) (int, error) {
	p, err := fair.ParamOf(game)
	if err != nil {
		return 0, err
	}
	value, err := p.Parse(f.cmd.Flags().Lookup(p.Name).Value.String())
	return value, cmp.Or(err, onlyOption(f.cmd, game, p.Name))
}
