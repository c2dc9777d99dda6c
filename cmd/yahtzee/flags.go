package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/web"
)

// seatFlags say who sits at this machine, and how it reaches others.
type seatFlags struct {
	cmd             *cobra.Command
	auto, web       bool
	pace            time.Duration
	with            []string
	webURL, address string
	witnessLink     string
	witness         invite.Invite // once config has read it
	network         peernet.Config
}

func addSeatFlags(cmd *cobra.Command) *seatFlags {
	f := &seatFlags{cmd: cmd}
	cmd.Flags().BoolVar(&f.auto, "auto", false, "let the computer play this seat, with no screen and no question")
	cmd.Flags().DurationVar(&f.pace, "pace", 0,
		"the pause before each computer move (default: none with --auto or --json, else "+policy.Person().Pace.String()+")")
	return f
}

func (f *seatFlags) withCompany() *seatFlags {
	f.cmd.Flags().StringArrayVar(&f.with, "with", nil, "other people at this keyboard: `NAME,…`")
	return f
}

func (f *seatFlags) withNetwork() *seatFlags {
	addNetworkFlags(f.cmd, &f.network)
	if f.cmd.Name() != "join" {
		f.cmd.Flags().StringVar(&f.address, "address", "",
			fmt.Sprintf("let other homes in at `HOST[:PORT]`, which your router forwards here (default port: %d)", invite.ForwardedPort))
	}
	f.cmd.Flags().StringVar(&f.witnessLink, "witness", "",
		"play over days with the witness at `LINK`; for a guest, agree to it unasked")
	f.cmd.Flags().BoolVar(&f.web, "web", false, "let friends on this network play from their phones, through this machine")
	f.cmd.Flags().StringVar(&f.webURL, "web-url", "",
		fmt.Sprintf("serve the phones' page at the https `URL` of a proxy or tunnel that leads to port %d here", web.UsualPort))
	return f
}

func (f *seatFlags) config() (client.Config, error) {
	if f.address != "" {
		address, err := invite.ParseAddress(f.address, invite.ForwardedPort)
		if err != nil {
			return client.Config{}, usagef("--address: %w", err)
		}
		f.network.Address = address
		f.network.Direct = true
	}
	config := client.Config{Machine: machine.Machine{Policy: policy.Person(), Network: f.network}, Web: f.web}
	if f.auto || given.json {
		config.Policy = policy.Script()
		config.Policy.Autoplay = f.auto
	}
	if f.pace < 0 {
		return config, usagef("--pace cannot be negative")
	}
	if f.cmd.Flags().Changed("pace") {
		config.Policy.Pace = f.pace
	}
	if f.cmd.Flags().Changed("web-url") {
		address, err := web.ParsePublicURL(f.webURL)
		if err != nil {
			return config, usagef("--web-url: %w", err)
		}
		config.PublicURL = address
		config.Web = true
	}
	if err := f.readWitness(); err != nil {
		return config, usagef("--witness: %w", err)
	}
	err := here.checkNetwork(&config.Network)
	if err == nil {
		f.network.Listen = config.Network.Listen
		config.With, err = identity.SplitNames(here.player, strings.Join(f.with, ","))
	}
	return config, usage(err)
}

func (f *seatFlags) readWitness() (err error) {
	if f.witnessLink == "" && f.cmd.Flags().Changed("witness") && f.cmd.Name() != "again" {
		return errors.New("the link is empty")
	} else if f.witnessLink == "" {
		return nil
	}
	f.witness, err = invite.Parse(f.witnessLink)
	if err == nil && f.witness.Kind == invite.AtHost {
		return lobby.ErrNoWitnessLink
	} else if err != nil {
		return fmt.Errorf("give all of the link that `yahtzee witness` prints (%w)", err)
	}
	return nil
}

// gameFlags say what is played, and against which computers.
type gameFlags struct {
	cmd         *cobra.Command
	game, level string
	bots        int
}

func addGameFlags(cmd *cobra.Command, botsByDefault string) *gameFlags {
	f := &gameFlags{cmd: cmd}
	flags := cmd.Flags()
	flags.StringVar(&f.game, "game", games.All[0].Name, "the game: "+words.Either(games.Names()))
	addOptionFlags(cmd, games.All...)
	flags.IntVar(&f.bots, "bots", 0, "`N` computer players"+botsByDefault)
	flags.StringVar(&f.level, "level", string(games.Default),
		"how well the computer players play: "+words.Either(games.LevelNames()))
	completeWith(cmd, "level", games.LevelNames()...)
	completeWith(cmd, "game", games.Names()...)
	return f
}

// addOptionFlags gives a flag to the option of each of those games.
func addOptionFlags(cmd *cobra.Command, kinds ...*games.Kind) {
	for _, kind := range kinds {
		if kind.Option.Name == "" {
			continue
		}
		cmd.Flags().String(kind.Option.Name, kind.Option.Values[0], kind.Option.Usage)
		completeWith(cmd, kind.Option.Name, kind.Option.Values...)
	}
}

func completeWith(cmd *cobra.Command, flag string, values ...string) {
	if err := cmd.RegisterFlagCompletionFunc(flag,
		cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)); err != nil {
		panic(err) // only for a flag that does not exist
	}
}

// preferred is the game of the options screen for a person. A script gets the same defaults everywhere.
func preferred(config client.Config) protocol.Game {
	if config.Policy.Scripted {
		return games.Nearest("", "")
	}
	return games.Nearest(here.settings.Game, here.settings.Rules)
}

// setup follows the flags, and the usual game where they leave that open.
func (f *gameFlags) setup(config client.Config, usual protocol.Game) (setup lobby.Setup, err error) {
	changed := f.cmd.Flags().Changed
	var remembered store.Settings
	if !config.Policy.Scripted {
		remembered = here.settings
	}
	if setup.Game, err = parseGame(f.cmd, f.game); err != nil {
		return setup, usage(err)
	}
	if !changed(games.Of(setup.Game).Option.Name) && (!changed("game") || usual.Name() == setup.Game.Name()) {
		setup.Game = usual
	}
	level, err := games.ParseLevel(f.level)
	if !changed("level") && remembered.Level != "" {
		if level, err = games.ParseLevel(remembered.Level); err != nil {
			err = fmt.Errorf(`the "level" in %s: %w`, here.home.SettingsPath(), err)
		}
	}
	if err != nil {
		return setup, usage(err)
	}
	if room := chain.MaxPlayers - 1 - len(config.With); f.bots < 0 || f.bots > room {
		return setup, usagef("--bots takes 0 to %d here, since a table has %d seats", room, chain.MaxPlayers)
	}
	setup.Bots = slices.Repeat([]games.Level{level}, f.bots)
	return setup, nil
}

// tableFlags are what a host decides.
type tableFlags struct {
	*gameFlags
	players int
	clock   string
	rules   lobby.Rules
}

func addTableFlags(cmd *cobra.Command, autoStart string) *tableFlags {
	f := &tableFlags{gameFlags: addGameFlags(cmd, "")}
	flags := cmd.Flags()
	flags.IntVar(&f.players, "players", 0, "start when `N` seats are taken (default: when you say; "+autoStart+")")
	flags.BoolVar(&f.rules.Slow, "slow", false, "play the match over days: nobody is offered a drop for three")
	flags.StringVar(&f.clock, "clock", "off", "the `TIME` for a turn, such as 60s; the player's own machine then finishes it")
	flags.BoolVar(&f.rules.Hints, "hints", false, "allow the hint key at this table")
	flags.BoolVar(&f.rules.Chances, "chances", false, "show each player's chance of winning at this table")
	return f
}

func (f *tableFlags) setup(config client.Config, usual lobby.Rules) (lobby.Setup, error) {
	setup, err := f.gameFlags.setup(config, usual.Game)
	if err != nil {
		return setup, err
	}
	changed := f.cmd.Flags().Changed
	setup.Slow = f.rules.Slow || usual.Slow && !changed("slow")
	setup.Hints = f.rules.Hints || usual.Hints && !changed("hints")
	setup.Chances = f.rules.Chances || usual.Chances && !changed("chances")
	if setup.Clock, err = f.readClock(usual); err != nil {
		return setup, usagef("--clock: %w", err)
	}
	setup.Slow = setup.Slow && setup.Clock == 0
	setup.Players = f.players
	if own := ownSeats(config, setup); changed("players") && (f.players < own || f.players > chain.MaxPlayers) {
		return setup, usagef("--players takes %d to %d here: it counts you and any --bots and --with", own, chain.MaxPlayers)
	}
	return setup, nil
}

func (f *tableFlags) readClock(usual lobby.Rules) (time.Duration, error) {
	isOverDays := f.rules.Slow || f.cmd.Flags().Lookup("witness").Value.String() != ""
	if !f.cmd.Flags().Changed("clock") {
		usual.SetSlow(isOverDays)
		return usual.Clock, nil
	}
	clock, err := lobby.ParseClock(f.clock)
	if clock != 0 && isOverDays {
		return 0, errClockOverDays
	}
	return clock, err
}

var errClockOverDays = errors.New("a match over days has no clock, so it goes with neither --slow nor a witness")

func ownSeats(config client.Config, setup lobby.Setup) int {
	return 1 + len(config.With) + len(setup.Bots)
}

// parseGame refuses the options of other games, which would silently do nothing.
func parseGame(cmd *cobra.Command, name string) (protocol.Game, error) {
	kind, err := games.Named(name)
	if err != nil {
		return nil, err
	}
	own := kind.Option.Name
	value := kind.Option.Values[0]
	if flag := cmd.Flags().Lookup(own); flag != nil {
		value = flag.Value.String()
	}
	game, err := kind.Option.Parse(value)
	takes := "none"
	if own != "" {
		takes = "--" + own
	}
	for _, other := range games.All {
		if option := other.Option.Name; err == nil && option != own && cmd.Flags().Changed(option) {
			err = fmt.Errorf("--%s is not an option of --game %s, which takes %s", option, kind.Name, takes)
		}
	}
	return game, err
}
