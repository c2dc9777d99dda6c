// Package client is one player's evening at a table, for any front end. It joins a
// lobby to the table of each match, takes intents, and gives what has happened, the
// move in flight and the open questions as plain data: see [Client.Follow].
package client

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/loop"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// heartbeat is how often the passing of time alone can change the view.
const heartbeat = time.Second

// Config is who sits down, and how.
type Config struct {
	// Profile must stay locked for as long as the client is open.
	Profile *profile.Profile
	// With are other people at this keyboard.
	With []string
	// Web says that the table has a page for phones from the start.
	Web     bool
	Network peernet.Config
	Policy  policy.Policy
	Coach   *coach.Coach
	Machine

	resuming string       // the file of the match that is being taken up, if any
	page     profile.Page // where that match had one
}

// onThisMachine fills in the parts of Machine that are left open.
func (c Config) onThisMachine() Config {
	if c.Folder == nil {
		c.Folder, c.Clock, c.Stretch = dataFolder{c.Profile}, time.Now, invite.Code.Stretch
	}
	return c
}

// Machine is how a client reaches the world. Without a Folder it has the profile's,
// and the real clock and stretch.
type Machine struct {
	Connect   func(ed25519.PrivateKey, peernet.Config) (peernet.Node, error)
	ServePage func(*Client, Config, profile.Page) (Page, error)
	Folder    Folder
	Clock     func() time.Time
	Stretch   func(invite.Code) invite.Secret
}

// Client is safe for concurrent use. An intent returns once it has been taken, and
// before it is stored. Its error is worded for the player.
type Client struct {
	config Config
	node   peernet.Node // nil if everyone is at this keyboard
	server *Server      // of the player's other matches, if we have taken over from a standby
	loop   *loop.Loop
	talk   *talk.Log
	// resumeCommand lacks only the flags of a match's reach.
	resumeCommand string
	view          atomic.Pointer[View]

	// The rest belongs to the loop.
	party     profile.Party
	circle    profile.Circle
	lobby     *lobby.Lobby
	match     *match
	previous  *table.Table // of the match before, while a spectator lacks its end
	calledOff string       // why there is a lobby again
	evening   map[chain.Key]profile.Tally
	inFlight  *Move
	questions questions
	phones    phones
	consent   consent
	warning   error
	elsewhere []string // the news from the server
}

// Opener opens a table for whoever ends up playing.
type Opener func(Config) (*Client, error)

// Play starts a match with no network.
func Play(config Config, setup lobby.Setup) (*Client, error) {
	return open(config, false, func(c *Client) error {
		if err := c.lobby.Host(setup); err != nil {
			return err
		}
		return c.lobby.Start()
	})
}

// Host opens a table for friends to join.
func Host(config Config, setup lobby.Setup) (*Client, error) {
	return open(config, true, func(c *Client) error { return c.lobby.Host(setup) })
}

// Join looks for the table of an invite, or with none in it, for those on the LAN.
func Join(config Config, in invite.Invite) (*Client, error) {
	config.Network.Reach = in.Reach(config.Network.Reach)
	return open(config, true, func(c *Client) error {
		c.lobby.Join(in)
		return nil
	})
}

func open(config Config, networked bool, setUp func(*Client) error) (_ *Client, err error) {
	config = config.onThisMachine()
	// A guest who found out only at the start would strand the others.
	if err := config.Folder.CheckWritable(); err != nil {
		return nil, err
	}
	me := config.Profile
	c := &Client{config: config, loop: loop.New(), talk: talk.NewLog(me.Name, me.Private, config.Clock), evening: map[chain.Key]profile.Tally{}}
	c.resumeCommand = "yahtzee resume" + config.Folder.Flag()
	c.circle, c.warning = config.Folder.Circle()
	if c.party, err = me.With(config.With); err != nil {
		return nil, err
	}
	if err := c.connect(networked); err != nil {
		return nil, err
	}
	c.lobby = lobby.New(lobby.Config{
		Loop: c.loop, Node: c.node, Reach: config.Network.Reach, Clock: config.Clock, Policy: config.Policy, Stretch: config.Stretch,
		Party: &c.party, Circle: &c.circle, Talk: c.talk, Matches: matches{c},
	})
	c.view.Store(&View{replaced: make(chan struct{})})
	var failure error
	if config.Web {
		failure = c.openPage(config.page)
	}
	if failure == nil {
		failure = setUp(c)
	}
	c.loop.Start(func() (time.Duration, error) { return heartbeat, cmp.Or(failure, c.publish()) }, c.cleanUp)
	if failure != nil {
		c.loop.Stop()
		return nil, failure
	}
	return c, nil
}

// connect starts a node if the table needs one. The matches of a standby share it,
// since two nodes with one key would confuse their peers.
func (c *Client) connect(networked bool) (err error) {
	network := c.config.Network
	theirs, standingBy := c.config.Folder.Standby()
	if standingBy {
		c.server = newServer(c.config, c.hearElsewhere)
		c.server.gather(func(profile.Record) bool { return true })
		network.Beside = c.server.places()
	}
	if networked {
		if c.node, err = c.config.Connect(c.config.Profile.Private, network); err != nil {
			return err
		}
	}
	switch {
	case !standingBy && networked:
		c.server = newServer(c.config, func(News) {}) // a goodbye that fails is tried at the next table
		c.server.sayGoodbyes(c.node)
	case !standingBy:
	case networked:
		c.server.start(c.node)
	default:
		if err := c.server.connect(theirs); err != nil {
			c.server, c.warning = nil, fmt.Errorf("your other matches are not served while you play: %w", err)
			return nil
		}
		c.server.start(c.server.node)
	}
	return nil
}

// HasStandby reports whether one will serve the player's matches once the client is closed.
func (c *Client) HasStandby() bool {
	_, running := c.config.Folder.Standby()
	return running
}

func (c *Client) hearElsewhere(n News) {
	if n.Kind != Serving {
		c.loop.Post(c.loop.Context, func() { c.elsewhere = append(c.elsewhere, n.Lines...) })
	}
}

// Close ends the evening. If a match is over, it first waits a bounded time for the
// others to hold its end too; ctx can cut that short.
func (c *Client) Close(ctx context.Context) {
	if m := c.View().Match; m != nil {
		m.table.Close(ctx)
		_ = c.do(func() error { return nil }) // so that the view shows how it was left, unless it has ended
	}
	c.loop.Stop()
}

func (c *Client) cleanUp() {
	c.phones.close()
	c.lobby.Close()
	c.retireMatch()
	c.closePrevious()
	c.loop.Tasks.Wait()
	c.server.Close()
	if c.node != nil {
		closeNode(c.node)
	}
}

func closeNode(node peernet.Node) {
	if err := node.Close(); err != nil {
		slog.Info("the network was not closed cleanly", "err", err) // nothing is left to save
	}
}
