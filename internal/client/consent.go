package client

import (
	"errors"

	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Consent is who at this machine has said yes to a drop. The machine votes as one, and so
// only when all who are at a screen have.
type Consent struct {
	Drop, Agreed, Undecided protocol.Seats
}

func (AskToDrop) apply(c *Client, _ actor) error {
	m := c.View().Match
	if m == nil || m.Offer == 0 {
		return errors.New("nobody has kept the table waiting for long")
	}
	c.questions.confirm(Question{About: AboutDrop, Drop: m.Offer})
	return nil
}

func (i VoteToDrop) apply(c *Client, by actor) error {
	m := c.match
	if m == nil || i.Seats == 0 || i.Seats != m.view.Offer {
		return errors.New("the match has moved on, so there was no need to vote")
	}
	if m.consent.Drop != i.Seats {
		m.consent = Consent{Drop: i.Seats}
	}
	m.consent.Agreed |= by.seats
	if c.Seatless && !by.player.Phone {
		m.consent.Agreed |= m.view.Phones // the keyboard has no seat of its own to vote with
	}
	return c.voteIfAgreed()
}

func (c *Client) voteIfAgreed() error {
	m := c.match
	drop := m.consent.Drop
	if drop == 0 || drop != m.view.Offer {
		m.consent = Consent{}
		return nil
	}
	atScreen := (m.view.Human | c.awakePhones()) &^ m.onBreak()
	m.consent.Undecided = atScreen &^ m.consent.Agreed
	if m.consent.Undecided != 0 {
		return nil
	}
	m.consent = Consent{}
	return m.table.VoteToDrop(m.view.State.Step, drop)
}

func (m *match) onBreak() protocol.Seats {
	return m.view.Where(func(p table.Presence) bool { return p.Break != talk.NoBreak })
}
