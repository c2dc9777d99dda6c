package client

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const noStep = -1

// match is the latest one, and what the evening has yet to note of it.
type match struct {
	table   *table.Table
	view    *table.View // the latest that has been noted
	file    string
	reach   peernet.Reach // the furthest with which it has been played
	witness invite.Invite // its link, until it is dropped
	people  []identity.Person
	opened  time.Time

	inFlight     int // the step of a move that has been played, and is not yet stored and shown
	consent      Consent
	met, decided bool
	// stopFollowing is set once we have begun to ask the host whether the match is called off.
	stopFollowing context.CancelFunc
}

// loadMatch opens the table of a saved match, in place of any other.
func (c *Client) loadMatch(saved machine.Store, record table.Record) error {
	c.retireMatch()
	party, err := c.Gather(c.lobby.Coming(), record.Opening)
	if err != nil {
		return err
	}
	if len(party.Phones()) > 0 {
		if err := c.openPage(record.Page); err != nil {
			return err
		}
	}
	if c.page != nil {
		record.Page = c.page.Place()
	}
	if c.node != nil {
		record.Reach = cmp.Or(c.Network.Reach, record.Reach)
	}
	t, err := c.OpenTable(party, table.Config{
		Record:  record,
		Network: c.node,
		Reach:   c.Network.Reach,
		Talk:    c.talk,
		Changed: c.loop.Wake,
	}, saved)
	if err != nil {
		return err
	}

	v := t.View()
	levels := c.Levels(party, v.Opening)
	c.loop.Tasks.Go(func() {
		for _, level := range levels {
			c.Coach.Prepare(c.loop.Context, level, v.State.Game)
		}
	})
	people := c.lobby.Circle.Seated(v.Opening.Terms)
	for _, seat := range v.Phones.List() {
		people[seat].Phone = true
		if v.Presence[seat].Break == talk.Retired {
			party = party.Without(people[seat].Key)
		}
	}
	c.lobby.MatchBegun(v.Opening, party)
	c.calledOff = false
	c.match = &match{
		table:    t,
		view:     v,
		file:     saved.File(),
		reach:    record.Reach,
		witness:  record.Witness,
		people:   people,
		opened:   time.Now(),
		inFlight: noStep,
	}
	return nil
}

// seatOf is the seat of the person with a key, if they have one.
func seatOf(people []identity.Person, key chain.Key) protocol.Seats {
	return protocol.SeatsOf(slices.IndexFunc(people, func(p identity.Person) bool { return p.Key == key }))
}

// signer is the key that speaks for someone at this machine: their seat's, or without one the machine's.
func (c *Client) signer(a actor) chain.Key {
	if a.player.Phone && a.seats != 0 {
		return c.match.view.Opening.Players[a.seats.List()[0]].Key
	}
	return c.Profile.Key()
}

// retireMatch makes room for the next. The last one stays open for spectators who
// have slept through its end.
func (c *Client) retireMatch() {
	c.closePrevious()
	if c.match != nil {
		c.match.endFollowing()
		c.previous = c.match.table
		c.match = nil
	}
	c.closePreviousIfServed()
}

func (c *Client) closePreviousIfServed() {
	if c.previous != nil && len(c.previous.View().Behind) == 0 {
		c.closePrevious()
	}
}

func (c *Client) closePrevious() {
	if c.previous != nil {
		c.previous.Stop()
		c.previous = nil
	}
}
