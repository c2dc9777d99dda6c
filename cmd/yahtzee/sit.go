package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonl"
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

var errNoTerminal = usagef("the game needs a terminal: run it in one, or add --plain to play in lines of text, or --auto to let the computer play")

// softMemoryLimit keeps garbage from doubling the tables while the odds are built.
const softMemoryLimit = 64 << 20

// sit plays at a table with whichever front end the flags ask for. A nil open
// stands for the home screen.
func (e *env) sit(config client.Config, open client.Opener) error {
	scripted := config.Policy.Scripted
	onScreen := !scripted && !e.plain
	if onScreen && !hasScreen() {
		return errNoTerminal
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softMemoryLimit)
	}
	ctx := untilSignal()
	config.Coach = e.coach()
	config.Connect = p2p.Start
	config.ServePage = servePage
	if config.Profile == nil {
		var err error
		if config.Profile, err = e.claim(ctx, scripted); err != nil {
			return err
		}
	}
	if onScreen {
		options := e.screenOptions(config)
		options.Open = open
		options.Resume = e.resuming
		return leave(tui.Run(ctx, options))
	}

	e.warnOnce(config.Network.Reach)
	c, err := open(config)
	switch {
	case err != nil:
		return err
	case config.Policy.Autoplay && e.json:
		err = plain.Follow(ctx, c, jsonl.Printer(stdout, os.Stderr))
	case config.Policy.Autoplay:
		err = plain.Follow(ctx, c, plain.Text(stdout))
	case e.json:
		err = jsonl.Play(ctx, c, os.Stdin, stdout, os.Stderr)
	default:
		err = plain.Play(ctx, c, config.Coach, e.lines(), stdout, func() error { return startStandby(config) })
	}
	return leave(c, err)
}

func servePage(c *client.Client, config client.Config, at table.Page) (client.Page, error) {
	listener, err := p2p.ListenOnLAN(config.Network, cmp.Or(at.Port, web.UsualPort))
	if err != nil {
		return nil, err
	}
	return web.Serve(c, config, listener, at.Secret), nil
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

func (e *env) coach() *coach.Coach { return coach.New(e.home.Cache()) }

func (e *env) screenOptions(config client.Config) tui.Options {
	return tui.Options{
		Home: e.home, Config: config, ASCII: e.ascii, Still: e.calm, Notice: e.notice,
		StartStandby: startStandby, MatchPage: web.MatchPage, PageFolder: pageFolder(),
	}
}

// claim locks the profile to play as, or if it is in use, one with another name. The
// screens do both for themselves, at each table.
func (e *env) claim(ctx context.Context, auto bool) (*store.Profile, error) {
	name, onScreen := e.player, !auto && !e.plain
	p, err := e.openPlayer()
	if err == nil && onScreen {
		err = p.CheckFree()
	} else if err == nil {
		err = p.Lock()
	}
	switch inUse := errors.Is(err, store.ErrInUse); {
	case err == nil && e.name != "" && !auto:
		e.remember(p)
		return p, nil
	case err == nil && e.name == "":
		if err := e.home.CopyName(e.settings.Name); err != nil {
			say("No copy of your name was kept: %s", safe.Line(err.Error()))
		}
		return p, nil
	case !inUse:
		return p, usage(err)
	case auto && e.name != "":
		return nil, fmt.Errorf("%w: use another name, such as --name %q", err, e.home.FreeName(name))
	case onScreen:
		return p, nil
	}
	if auto {
		p, failure := e.home.ClaimFree(name)
		if failure == nil {
			say("%v, so this is %s.", err, p.Name)
		}
		return p, failure
	}
	fmt.Fprintf(stdout, "%v. Type another name, or press enter for %s.\n", err, e.home.FreeName(name))
	if typed, _ := e.lines().Line(ctx); typed != "" {
		return e.home.Claim(typed)
	}
	return e.home.ClaimFree(name)
}

// remember makes p the default, unless this is a guest's second terminal.
func (e *env) remember(p *store.Profile) {
	err := e.home.Change(func(s *store.Settings) {
		if s.Name == "" || e.home.FreeName(s.Name) == s.Name {
			s.Name = p.Name
		}
	})
	if err != nil {
		say("The name was not remembered: %s", safe.Line(err.Error()))
	}
}

// leave closes a table, and says how to get back to it.
func leave(c *client.Client, err error) error {
	if c == nil {
		return err
	}
	ctx, stop := withGoodbye(untilSignal())
	defer stop()
	const noticeable = time.Second
	slow := time.AfterFunc(noticeable, func() { say("Waiting a few seconds for the others to get the end of the match…") })
	c.Close(ctx)
	slow.Stop()
	for _, line := range present.Farewell(c.View(), c.HasStandby()) {
		say("%s", line)
	}
	return err
}

func (e *env) homeScreen() error {
	if e.json {
		return usagef("--json needs a command, such as play, since the home screen has no events")
	}
	if !e.plain {
		var config client.Config
		config.Policy = policy.Person()
		if err := e.checkNetwork(&config.Network); err != nil {
			return usage(err)
		}
		return e.sit(config, nil)
	}
	fmt.Fprintln(stdout, "Crypto Yahtzee. Type play, host, join, resume, history or quit. Each takes what its command does, such as a code after join.")
	line, _ := e.lines().Line(untilSignal())
	args := strings.Fields(line)
	if len(args) == 0 || args[0] == "quit" {
		return nil
	}
	next := &env{input: e.input}
	root := next.root()
	next.name, next.log, next.plain = e.name, e.log, true
	root.SetArgs(args)
	err := root.Execute()
	e.running, e.logFile = next.running, next.logFile
	return err
}
