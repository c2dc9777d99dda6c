package client

import (
	"errors"
	"fmt"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Page serves a table to phones.
type Page interface {
	URL() string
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
	by := actor{player: c.lobby.Party.Find(phone.Key)}
	if c.match != nil {
		by.seats = meta.SeatOf(c.match.view.Opening, phone.Key)
	}
	switch i.Intent.(type) {
	case Say, Answer, Rematch, GiveUpSeat:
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

func (i SitDown) apply(c *Client, _ actor) error {
	name := strings.Join(strings.Fields(i.Name), " ")
	if err := chain.CheckName(name); err != nil {
		return err
	}
	if safe.Fold(name) == "" {
		return errors.New("type a name")
	}
	friend := c.Profile.OnPhone(name)
	key := friend.Key()
	earlier, hadPhone := c.phoneList().WithKey(key)
	if hadPhone {
		friend.Name = earlier.Name
	}

	own, _ := c.phoneList().Holding(i.Token)
	switch {
	case own.Key == key && own.Asking:
		return nil
	case own.Key == key:
		return c.lobby.Seat(friend)
	case own.Seated:
		return fmt.Errorf("this phone has %s's seat already", own.Name)
	case hadPhone, c.lobby.Party.OnPhone(key), c.lobby.Circle.Recognize(name, key).Relation == identity.Known:
		return c.phones.Claim(friend, i.Fresh)
	case c.Profile.Home.Has(name):
		return fmt.Errorf("%s is a player of this machine: choose another name", name)
	}
	if err := c.lobby.Seat(friend); err != nil {
		return err
	}
	if err := c.phones.Remember(name, i.Fresh); err != nil {
		return errors.Join(err, c.lobby.Unseat(key))
	}
	return nil
}

func (c *Client) answerClaim(claimant phones.Phone, yes bool) error {
	if err := c.phones.Settle(claimant, yes); err != nil || !yes {
		return err
	}
	// If there is no seat now, the phone hears why when it asks again.
	_ = c.lobby.Seat(c.Profile.OnPhone(claimant.Name))
	return nil
}

func (GiveUpSeat) apply(c *Client, by actor) error {
	if c.match != nil && !c.match.view.Over() {
		return errors.New("the match is on: take a break, and let the computer play your turns")
	}
	return c.lobby.Unseat(by.player.Key())
}

func (StandIn) apply(c *Client, _ actor) error {
	if c.match == nil || c.idlePhone() == 0 {
		return errors.New("no phone has kept the table waiting for long")
	}
	return TakeBreak{talk.ComputerPlays}.apply(c, actor{seats: c.idlePhone()})
}

// awakePhones are the seats of the match whose page is open.
func (c *Client) awakePhones() (seats protocol.Seats) {
	for _, p := range c.phoneList() {
		if p.Here {
			seats |= meta.SeatOf(c.match.view.Opening, p.Key)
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
	if seat&c.awakePhones()&^c.match.onBreak() == 0 {
		patience = min(patience, c.Policy.Away)
	}
	if v.Waited < patience {
		return 0
	}
	return seat
}
