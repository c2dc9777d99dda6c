package client

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/loop"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/server"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// Opener opens a table for whoever ends up playing.
type Opener func(Config) (*Client, error)

// Play starts a match with no network.
func Play(setup lobby.Setup) Opener {
	return arrival{setUp: func(c *Client) error {
		if err := c.lobby.Host(setup); err != nil {
			return err
		}
		return c.lobby.Start()
	}}.open
}

// Host opens a table for friends to join.
func Host(setup lobby.Setup) Opener {
	return arrival{networked: true, setUp: func(c *Client) error {
		if c.Seatless {
			c.linkGroup(group.Household(c.Profile.Key())) // for its season
		}
		return c.lobby.Host(setup)
	}}.open
}

// HostForPhones is [Host] with no seat for the host.
func HostForPhones(setup lobby.Setup) Opener {
	return func(config Config) (*Client, error) {
		config.Web = true
		config.Seatless = true
		config.With = nil
		return Host(setup)(config)
	}
}

// Join looks for the table of an invite, or with none in it, for those on the LAN.
func Join(in invite.Invite) Opener {
	if in.Kind != invite.AtHost {
		return atWitness(in, func(c *Client) error { return c.lobby.JoinAtWitness(in) })
	}
	return func(config Config) (*Client, error) {
		config.Network.Reach = in.Reach(config.Network.Reach)
		return arrival{networked: true, setUp: func(c *Client) error {
			c.lobby.Join(in)
			return nil
		}}.open(config)
	}
}

// ErrCalledOff says that a saved match cannot be resumed.
var ErrCalledOff = errors.New("that match never began")

// Resume takes up a saved match with the same seats.
func Resume(saved machine.Store) Opener {
	return func(config Config) (*Client, error) {
		record, err := machine.RecordOf(saved)
		switch {
		case err != nil:
			return nil, err
		case record.Ending == table.CalledOff:
			return nil, ErrCalledOff
		case record.Ending == table.Left:
			record.Ending = table.NotEnded
			record.Untold = nil
		}
		config.With = nil
		_, isLent := meta.LoanOf(record.Opening.Terms)
		config.Seatless = isLent && record.Opening.Players[0].Key == config.Profile.Key()
		config.Network.Port = record.Port
		config.Network.Reach = record.Witness.Reach(config.Network.Reach)
		// A forwarded port involves nobody but the players, so it is used again unasked.
		config.Network.Direct = config.Network.Direct || record.Reach.Direct
		config.Network.Address = cmp.Or(config.Network.Address, record.Reach.Address)
		watched := record.Ending == table.Watched || len(record.Watchers) > 0
		networked := watched || config.Seatless || !meta.Of(record.Opening.Terms).Local()
		return arrival{networked, saved.File(), record.Page, func(c *Client) error {
			maps.Copy(c.evening, record.Evening)
			if err := c.loadMatch(saved, record); err != nil {
				return err
			}
			c.lobby.Resume(record.Opening, record.Code, record.Watchers)
			return nil
		}}.open(config)
	}
}

// arrival is what differs between the ways to a table.
type arrival struct {
	networked bool
	file      string     // of the match that is being resumed
	page      table.Page // where that match had one
	setUp     func(*Client) error
}

func (a arrival) open(config Config) (*Client, error) {
	// A guest who found out only at the start would strand the others.
	if err := config.Folder().CheckWritable(); err != nil {
		return nil, err
	}
	me := config.Profile
	party, err := me.With(config.With)
	if err != nil {
		return nil, err
	}
	if config.Stretch == nil {
		config.Stretch = invite.Code.Stretch
	}
	c := &Client{
		Config:   config,
		loop:     loop.New(),
		talk:     talk.NewLog(me.Name, me.Private),
		nameFlag: config.Folder().Flag(),
		evening:  map[chain.Key]table.Tally{},
	}
	c.latest.Store(&published{view: &View{}, replaced: make(chan struct{})})
	circle, err := config.Folder().Circle()
	c.warn(err)
	if err := c.connect(a); err != nil {
		return nil, err
	}
	c.lobby = lobby.New(lobby.Config{
		Loop:     c.loop,
		Node:     c.node,
		Reach:    config.Network.Reach,
		Policy:   config.Policy,
		Stretch:  config.Stretch,
		Party:    party,
		Seatless: config.Seatless,
		Circle:   circle,

		Talk: c.talk,
	})
	if config.Web {
		err = c.openPage(a.page)
	}
	if err == nil {
		err = a.setUp(c)
	}
	if err == nil {
		err = c.followLobby()
	}
	c.fail(err)
	c.loop.Start(func() (time.Duration, error) { return heartbeat, c.step() }, c.cleanUp)
	if err != nil {
		c.loop.Stop()
		return nil, err
	}
	return c, nil
}

// connect starts a node if the table needs one. The matches of a standby share it,
// since two nodes with one key would confuse their peers.
func (c *Client) connect(a arrival) (err error) {
	others := server.Config{Machine: c.Machine, Except: a.file, Report: c.hearElsewhere}
	standbysNetwork, standingBy := c.Folder().Standby()
	if !a.networked {
		if standingBy {
			others.Network = standbysNetwork
			c.serveAlone(others)
		}
		return nil
	}

	network := c.Network
	if standingBy {
		c.server = server.Prepare(others)
		network.Beside = c.server.Places()
	}
	c.node, err = c.Connect(c.Profile.Private, network)
	switch {
	case err != nil:
		return err
	case standingBy:
		c.server.Start(c.node)
	default:
		c.server = server.SayGoodbyes(others, c.node)
	}
	return nil
}

func (c *Client) serveAlone(others server.Config) {
	var err error
	if c.server, err = server.Serve(others); err != nil {
		c.warn(fmt.Errorf("your other matches are not served while you play: %w", err))
	}
}

func (c *Client) hearElsewhere(news server.News) {
	if news.Kind != server.Serving {
		c.loop.Post(c.loop.Context, func() { c.elsewhere = append(c.elsewhere, news) })
	}
}
