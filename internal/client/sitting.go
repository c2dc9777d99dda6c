package client

import (
	"errors"
	"fmt"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// This file is how a phone gets a seat, and gives it up.

// NameTaken refuses a name that another phone has had.
type NameTaken struct {
	Name   string
	Seated bool
}

func (e NameTaken) Error() string {
	if e.Seated {
		return e.Name + " is here: another name, or is this your new phone?"
	}
	return e.Name + " has played here: another name, or is this your new phone?"
}

func (i SitDown) apply(c *Client, _ actor) error {
	friend, err := c.phonePlayer(i.Name)
	if err != nil {
		return err
	}
	list := c.phoneList()
	// A phone keeps its token, and with that every name that it has had.
	token := i.Fresh
	own, isKnown := list.Holding(i.Token)
	if isKnown {
		token = i.Token
	}
	if own.Seated && own.Key != friend.Key() {
		return fmt.Errorf("this phone has %s's seat already", own.Name)
	}
	earlier, hadPhone := list.WithKey(friend.Key())
	isSeated := c.lobby.Party.OnPhone(friend.Key())
	isTaken := hadPhone || isSeated || friend.Key() == c.Profile.Key() ||
		c.lobby.Circle.Recognize(friend.Name, friend.Key()).Relation == identity.Known
	switch {
	case hadPhone && earlier.IsHeldBy(token):
	case isTaken && !i.Returning:
		return NameTaken{friend.Name, isSeated}
	// The first phone at a table with nobody at its keyboard has to be believed.
	case isTaken && (!c.Seatless || len(c.lobby.Party.Phones()) > 0):
		return c.phones.Claim(friend, token)
	case !isTaken && c.Profile.Home.Has(friend.Name):
		return fmt.Errorf("%s is a player of this machine: choose another name", friend.Name)
	}
	c.phones.Withdraw(token)
	if err := c.seat(friend); err != nil {
		return err
	}
	if err := c.phones.Remember(friend, token); err != nil && !hadPhone {
		return errors.Join(err, c.lobby.Unseat(friend.Key()))
	} else if err != nil {
		c.warn(err)
	}
	return nil
}

// phonePlayer is whom a typed name stands for, spelt as they first spelt it.
func (c *Client) phonePlayer(typed string) (*identity.Player, error) {
	name := strings.Join(strings.Fields(typed), " ")
	if safe.Fold(name) == "" {
		return nil, errors.New("type a name")
	}
	if err := chain.CheckName(name); err != nil {
		return nil, err
	}
	if c.Seatless && safe.Same(name, c.Profile.Name) {
		return c.Profile.OnOwnPhone(), nil
	}
	friend := c.Profile.OnPhone(name)
	if earlier, hadPhone := c.phoneList().WithKey(friend.Key()); hadPhone {
		friend.Name = earlier.Name
	}
	return friend, nil
}

// seat also gives one who had left the match their seat back.
func (c *Client) seat(friend *identity.Player) error {
	if err := c.lobby.Seat(friend); err != nil || c.match == nil || c.match.view.Over() {
		return err
	}
	if own := seatOf(c.match.people, friend.Key()); c.match.table.View().As(own).Break == talk.Retired {
		return c.match.table.SetBreak(own, talk.NoBreak)
	}
	return nil
}

func (i StopAsking) apply(c *Client, _ actor) error {
	c.phones.Withdraw(i.Token)
	return nil
}

func (c *Client) answerClaim(claimant phones.Phone, yes bool, by actor) error {
	friend, err := c.phonePlayer(claimant.Name)
	if err == nil {
		err = c.phones.Settle(claimant, yes)
	}
	if err != nil || !yes {
		return err
	}
	if by.phone.Leads && by.phone.Key != claimant.Key { // the room should know, since the leader could be taking it
		c.talk.Add(talk.Line{Name: by.player.Name, Text: fmt.Sprintf("(%s has let a new phone be %s.)", by.player.Name, friend.Name)})
	}
	_ = c.seat(friend) // if there is no seat now, the phone hears why when it asks again
	return nil
}

func (GiveUpSeat) apply(c *Client, by actor) error {
	if err := c.lobby.Unseat(by.player.Key()); err != nil || by.seats == 0 || c.match.view.Over() {
		return err
	}
	return c.match.table.SetBreak(by.seats, talk.Retired)
}
