package client

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"

	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

func (i Ask) apply(c *Client, _ actor) error      { return c.lobby.Ask(i.Host, i.Watch) }
func (i Switch) apply(c *Client, _ actor) error   { return c.lobby.Switch(i.Watch) }
func (i SetRules) apply(c *Client, _ actor) error { return c.lobby.SetRules(i.Rules) }
func (i AddBot) apply(c *Client, _ actor) error   { return c.lobby.AddBot(i.Level) }
func (i Remove) apply(c *Client, _ actor) error   { return c.lobby.Remove(i.Key) }
func (Start) apply(c *Client, _ actor) error      { return c.lobby.Start() }

func (Withdraw) apply(c *Client, _ actor) error { return c.lobby.Withdraw() }

func (i Rematch) apply(c *Client, by actor) error {
	if c.match == nil || !c.matchView().CanRematch() {
		return errors.New("a rematch needs a match that is decided")
	}
	standing := c.match.view.Standing
	var err error
	switch result := c.match.view.Result(); {
	case by.player.Phone:
		err = c.lobby.Seat(by.player)
		if by.phone.Leads {
			c.lobby.Rematch(standing, false)
		}
	case lobby.RematchIsAtWitness(result):
		err = c.rematchAtWitness(result)
	default:
		c.lobby.Rematch(standing, standing.Mine == 0 && !i.TakeSeat)
	}
	if err != nil || by.seats == 0 && (by.player.Phone || c.Seatless) {
		return err
	}
	return c.match.table.Announce(c.signer(by), talk.Note{Kind: talk.Rematch})
}

// followLobby does what the lobby wants done.
func (c *Client) followLobby() error {
	c.hearGroup()
	out, err := c.lobby.Advance()
	if out.CallOff {
		c.callOff()
	}
	if err == nil && out.Begin != nil {
		err = c.begin(*out.Begin)
	}
	err = cmp.Or(err, c.followTickets(out))
	if c.match != nil { // theirs may have been called off since they came
		for _, key := range out.Watchers {
			c.match.table.AddWatcher(key)
		}
	}
	for _, m := range out.Newcomers {
		c.members.Change(func(g *group.Group) error { return g.Add(m) })
	}
	out.Send(err != nil)
	return err
}

// begin stores a new match, durably, and plays it in place of any other.
func (c *Client) begin(b lobby.Begin) error {
	saved := c.Folder().Store(b.Opening.ID())
	err := saved.Create(b.Opening)
	watchedBefore := b.Watch && errors.Is(err, fs.ErrExist)
	if err != nil && !watchedBefore {
		return fmt.Errorf("the match cannot be saved, so it was not started: %w", err)
	}
	record := table.Record{Opening: b.Opening, Code: b.Code, Evening: maps.Clone(c.evening)}
	if b.Watch {
		record.Ending = table.Watched
	}
	return c.loadMatch(saved, record)
}

// callOff gives up the latest match, which never began.
func (c *Client) callOff() {
	m := c.match
	if m.view.Mine == 0 {
		m.table.Stop()
	} else {
		c.warn(m.table.CallOff())
	}
	m.endFollowing()
	c.match = nil
	c.calledOff = true
}
