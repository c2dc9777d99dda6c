package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"time"

	desktop "github.com/pkg/browser"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonl"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/plain"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/p2p"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/tui"
	"github.com/crypto-yahtzee/yahtzee/web"
)

var errNoTerminal = usagef("the game needs a terminal: run it in one, or add --plain to play in lines of text, " +
	"or --auto to let the computer play")

// softMemoryLimit keeps garbage from doubling the tables while the odds are built.
const softMemoryLimit = 64 << 20

func limitMemory() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softMemoryLimit)
	}
}

// sit plays at a table with whichever front end the flags ask for. A nil open
// stands for the home screen.
func sit(config client.Config, open client.Opener, resuming *store.Saved) error {
	scripted := config.Policy.Scripted
	onScreen := !scripted && !given.plain
	if onScreen && !hasScreen() {
		return errNoTerminal
	}
	limitMemory()
	ctx := untilSignal()
	config.Coach = here.coach()
	config.Connect = here.connect
	config.ServePage = servePage
	if config.Profile == nil {
		var err error
		if config.Profile, err = here.claim(ctx, scripted); err != nil {
			return err
		}
	}
	if onScreen {
		options := screenOptions()
		options.Config = config
		options.Open = open
		options.Resume = resuming
		return leave(tui.Run(ctx, options))
	}

	here.warnOnce(config.Network.Reach)
	c, err := open(config)
	switch {
	case err != nil:
		return err
	case config.Policy.Autoplay && given.json:
		err = plain.Follow(ctx, c, jsonl.Printer(stdout, os.Stderr))
	case config.Policy.Autoplay:
		err = plain.Follow(ctx, c, plain.Text(stdout))
	case given.json:
		err = jsonl.Play(ctx, c, typed().Lines, stdout, os.Stderr)
	default:
		err = plain.Play(ctx, c, config.Coach, typed(), stdout, func() error { return startStandby(config) })
	}
	return leave(c, err)
}

func servePage(c *client.Client, at table.Page) (client.Page, error) {
	port := cmp.Or(at.Port, web.UsualPort)
	if c.PublicURL != "" {
		port = web.UsualPort
	}
	listener, err := p2p.ListenOnLAN(c.Network, port)
	if err != nil {
		return nil, err
	}
	if c.PublicURL != "" && int(listener.Best().Port()) != port {
		return nil, errors.Join(listener.Close(),
			fmt.Errorf("the proxy needs port %d, which is taken: close the other table on this machine", port))
	}
	return web.Serve(c, listener, at.Secret), nil
}

// prepared has --auto solve the likely game before it sits down, so that nobody
// waits for that in the match.
func prepared(game protocol.Game, open client.Opener) client.Opener {
	return func(c client.Config) (*client.Client, error) {
		if c.Policy.Autoplay {
			c.Coach.Prepare(untilSignal(), games.Hard, game)
		}
		if err := untilSignal().Err(); err != nil {
			return nil, err
		}
		return open(c)
	}
}

func screenOptions() tui.Options {
	return tui.Options{
		Home: here.home, ASCII: given.ascii, Still: given.calm, Notice: here.notice,
		StartStandby: startStandby, MatchPage: web.MatchPage,
		OpenBrowser:  openBrowser,
		CheckNetwork: p2p.Check, PageFolder: pageFolder(),
	}
}

func openBrowser(address string) error {
	desktop.Stdout = io.Discard // the terminal belongs to the game
	desktop.Stderr = io.Discard
	return desktop.OpenURL(address)
}

// leave closes a table, and says how to get back to it.
func leave(c *client.Client, err error) error {
	if c == nil {
		return err
	}
	ctx, stop := withGoodbye(untilSignal())
	defer stop()
	const noticeable = time.Second
	slow := time.AfterFunc(noticeable, func() { say("Waiting a few seconds for the others to get the last moves…") })
	c.Close(ctx)
	slow.Stop()
	_, hasStandby := c.Folder().Standby()
	for _, line := range present.Farewell(c.View(), hasStandby) {
		say("%s", line)
	}
	return err
}

func homeScreen(network peernet.Config) error {
	if given.json {
		return usagef("--json needs a command, such as play, since the home screen has no events")
	}
	if !given.plain {
		var config client.Config
		config.Policy = policy.Person()
		config.Network = network
		if err := here.checkNetwork(&config.Network); err != nil {
			return usage(err)
		}
		return sit(config, nil, nil)
	}
	args := askForCommand()
	if len(args) == 0 || args[0] == "quit" {
		return nil
	}
	name := here.name
	log := given.log
	root := rootCommand() // which sets each flag back to its default
	here.name = name
	given = sharedFlags{log: log, plain: true}
	running = false
	root.SetArgs(args)
	return root.Execute()
}

// askForCommand is the home screen in lines.
func askForCommand() []string {
	const help = "play starts a match against the computer. host opens a table, and join finds one, or takes its code.\n" +
		"again sits down with people you have played with. resume goes on with a match.\n" +
		"standings and history tell of past matches. Each takes the flags of its command."
	printLines("Crypto Yahtzee.")
	if _, g, err := here.pickGroup(""); err == nil { // the command says what is wrong, if it is typed
		printLines("Type again to play with " + g.Company() + ".")
	}
	for {
		printLines("Type play, host, join, resume, history, help or quit.")
		line, _ := typed().Line(untilSignal())
		args := strings.Fields(line)
		if len(args) > 0 {
			args[0] = safe.Fold(args[0])
		}
		if len(args) == 0 || args[0] != "help" && args[0] != "?" {
			return args
		}
		printLines(help)
	}
}
