package client

import (
	"errors"
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Page serves a table to phones.
type Page interface {
	URL() string
	// Television is where this machine's own browser finds the page for one.
	Television() string
	Place() table.Page
	// Close gives the phones the last view.
	Close()
}

func (OpenPage) apply(c *Client, _ actor) error { return c.openPage(table.Page{}) }

func (c *Client) openPage(at table.Page) error {
	if c.page != nil {
		return nil
	}
	if err := c.phones.Load(c.Profile); err != nil {
		return err
	}
	page, err := c.ServePage(c, at)
	if err != nil {
		return fmt.Errorf("the page for phones cannot be served: %w", err)
	}
	c.page = page
	return nil
}

func (c *Client) phoneList() phones.List { return c.phones.List(c.lobby.Party) }

func (i Attend) apply(c *Client, _ actor) error {
	c.phones.Attend(i.Token, i.Open)
	return nil
}

var errNoSeat = errors.New("this phone has no seat")

// apply checks who holds the token at this moment, and lets through only what a phone may do.
func (i FromPhone) apply(c *Client, _ actor) error {
	phone, _ := c.phoneList().Holding(i.Token)
	if !phone.Seated {
		return errNoSeat
	}
	by := actor{player: c.lobby.Party.Find(phone.Key), phone: phone}
	if c.match != nil {
		by.seats = seatOf(c.match.people, phone.Key)
	}
	switch i.Intent.(type) {
	case Say, Answer, Rematch, GiveUpSeat:
	case SetRules, AddBot, Remove, Start, PassLead:
		if !phone.Leads {
			return errors.New("only the phone that leads can do that")
		}
	case Move, ShowKeep, TakeBreak, VoteToDrop, StandIn:
		if c.match == nil || c.match.view.Opening.ID() != i.Match {
			return errors.New("that match is over")
		}
		if by.seats == 0 {
			return errNoSeat
		}
	default:
		return errors.New("a phone cannot do that")
	}
	return i.Intent.apply(c, by)
}

// followLeader sees to it that a table without a host at its keyboard has one.
func (c *Client) followLeader() {
	if c.Seatless {
		c.phones.KeepLeader(c.lobby.Party)
		leader, _ := c.phoneList().Leader()
		c.lobby.Leader = leader.Name
	}
}

func (i PassLead) apply(c *Client, _ actor) error {
	if !c.Seatless || !c.lobby.Party.OnPhone(i.To) {
		return errors.New("only a phone at this table can lead")
	}
	c.phones.PassLead(i.To)
	return nil
}

// apply says in the talk who called it, or the others would take it for the player's own break.
func (StandIn) apply(c *Client, by actor) error {
	if c.match == nil || c.idlePhone() == 0 {
		return errors.New("no phone has kept the table waiting for long")
	}
	idle := c.idlePhone()
	text := fmt.Sprintf("(%s has the computer play for %s.)", by.player.Name, c.match.people[idle.List()[0]].Name)
	if err := c.match.table.SetBreak(idle, talk.ComputerPlays); err != nil {
		return err
	}
	return c.sayInMatch(by, talk.Note{Kind: talk.Said, Text: text})
}

// awakePhones are the seats of the match whose page is open.
func (c *Client) awakePhones() (seats protocol.Seats) {
	for _, p := range c.phoneList() {
		if p.Here {
			seats |= seatOf(c.match.people, p.Key)
		}
	}
	return seats & c.match.view.Phones
}

// idlePhone is the seat on turn, if it is a phone's that has kept the table waiting.
func (c *Client) idlePhone() protocol.Seats {
	v := c.match.view
	seat := protocol.SeatsOf(v.State.Turn) & v.Phones
	if !v.As(seat).MyMove() {
		return 0
	}
	patience := c.Policy.Thinking / 2
	if v.As(seat).Break.HoldsTurns() {
		patience = c.Policy.Later
	} else if seat&c.awakePhones() == 0 {
		patience = min(patience, c.Policy.Away)
	}
	if v.Waited < patience {
		return 0
	}
	return seat
}
