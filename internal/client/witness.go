package client

import (
	"cmp"
	"errors"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// HostAtWitness opens a table that waits at a witness for friends to join.
func HostAtWitness(witness invite.Invite, setup lobby.Setup) Opener {
	return atWitness(witness, func(c *Client) error { return c.lobby.HostAtWitness(witness, setup) })
}

// Await looks in at a table that waits at a witness, and begins its match if all have come.
func Await(t invitation.Ticket) Opener {
	return atWitness(t.Witness, func(c *Client) error {
		c.lobby.Await(t)
		return nil
	})
}

func atWitness(witness invite.Invite, setUp func(*Client) error) Opener {
	return func(config Config) (*Client, error) {
		if config.Web {
			return nil, errors.New("a table at a witness takes no phones: leave out --web")
		}
		config.Network.Reach = witness.Reach(config.Network.Reach)
		return arrival{networked: true, setUp: func(c *Client) error {
			if err := c.readTickets(); err != nil {
				return err
			}
			return setUp(c)
		}}.open(config)
	}
}

func (c *Client) readTickets() (err error) {
	c.lobby.Tickets, err = c.Folder().Tickets()
	return err
}

func (c *Client) rematchAtWitness(result *protocol.Outcome) error {
	witness := c.match.witness
	if remembered := c.lobby.Company.Group.Witness; remembered.Host == witness.Host {
		witness = remembered // which may be its own link
	}
	if err := c.readTickets(); err != nil {
		return err
	}
	return c.lobby.AskRematchAtWitness(witness, result)
}

// followTickets does what the lobby wants done about a table at a witness.
func (c *Client) followTickets(out lobby.Output) error {
	switch {
	case out.Redeem != nil:
		saved, err := c.Redeem(out.Redeem.Ticket, out.Redeem.Invitation, c.Network.Reach)
		if err != nil {
			return err
		}
		record, err := machine.RecordOf(saved)
		if err != nil {
			return err
		}
		return c.loadMatch(saved, record)
	case !out.Discard.IsZero():
		return c.Discard(out.Discard)
	case out.Keep != nil:
		return c.Folder().ChangeTickets(func(all *invitation.Tickets) error { return all.Keep(*out.Keep) })
	}
	return nil
}

// forgetWitness has the table's group meet without one that was dropped.
func (c *Client) forgetWitness() {
	m := c.match
	if m.witness.IsZero() || m.view.State.Witness != 0 || c.members == nil {
		return
	}
	m.witness = invite.Invite{}
	dropped := m.view.Opening.Witness.Key
	c.members.Change(func(g *group.Group) error {
		if g.Witness.Host == dropped {
			g.UseWitness(invite.Invite{})
		}
		return nil
	})
}

// meetGroup sits down at the group's table, wherever that is.
func (c *Client) meetGroup(g group.Group, setup lobby.Setup) error {
	if g.IsHousehold() && setup.WhenAllCome { // it has no members to count
		setup.WhenAllCome = false
		setup.Players = max(len(g.Latest.Players), len(c.With)+len(setup.Bots)+1)
	}
	switch {
	case g.IsHousehold(), c.Seatless: // its phones cannot go to another's table
		return c.lobby.Host(setup)
	case g.Witness.IsZero():
		return c.lobby.Gather(setup)
	}
	return cmp.Or(c.readTickets(), c.lobby.MeetAtWitness(g.Witness, g.Keys(), setup, chain.Hash{}))
}
