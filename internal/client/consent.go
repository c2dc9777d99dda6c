package client

import (
	"errors"

	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// consent is who at this machine has said yes to a drop. The machine votes as one, and so
// only when all who are at a screen have.
type consent struct {
	offer, agreed protocol.Seats
}

func (c *Client) agreeToDrop(seats, offer protocol.Seats) error {
	if offer == 0 || offer != c.match.view.Offer {
		return errors.New("the match has moved on, so there was no need to vote")
	}
	if c.consent.offer != offer {
		c.consent = consent{offer: offer}
	}
	c.consent.agreed |= seats
	return c.voteIfAgreed()
}

func (c *Client) voteIfAgreed() error {
	v, offer := c.match.view, c.consent.offer
	if offer != 0 && offer == v.Offer && c.undecided() != 0 {
		return nil
	}
	if c.consent = (consent{}); offer == 0 || offer != v.Offer {
		return nil
	}
	return c.match.table.VoteToDrop(v.Match.State.Step, offer)
}

// undecided are the people here who have yet to agree.
func (c *Client) undecided() (seats protocol.Seats) {
	v := c.match.view
	for _, seat := range (v.Human | c.phonesHere()).List() {
		if v.Presence[seat].Break == talk.NoBreak && !c.consent.agreed.Has(seat) {
			seats |= protocol.SeatsOf(seat)
		}
	}
	return seats
}

// phonesHere are the seats of the match whose page is open.
func (c *Client) phonesHere() (seats protocol.Seats) {
	for _, p := range c.phones.known {
		if c.phones.open[p.token] > 0 {
			seats |= meta.SeatOf(c.match.view.Match.Opening, p.Key)
		}
	}
	return seats & c.match.view.Phones
}

// idlePhone is the seat on turn, if it is a phone's that has kept the table waiting.
func (c *Client) idlePhone() protocol.Seats {
	v, patience := c.match.view, c.config.Policy
	seat := protocol.SeatsOf(v.Match.State.Turn) & v.Phones
	switch own := v.As(seat); {
	case !own.MyMove():
	case v.Waited >= patience.Thinking/2, v.Waited >= patience.Away && (c.phonesHere()&seat == 0 || own.Break != talk.NoBreak):
		return seat
	}
	return 0
}

// StandIn has the computer play for the idle phone, until its player is back.
func (c *Client) StandIn() error { return c.inMatch(func(*table.Table) error { return c.standIn() }) }

func (c *Client) standIn() error {
	if c.idlePhone() == 0 {
		return errors.New("no phone has kept the table waiting for long")
	}
	return c.setBreak(c.idlePhone(), talk.ComputerPlays)
}
