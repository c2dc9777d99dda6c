package client

import (
	"errors"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

var errNoMatch = errors.New("no match has begun")

// ErrNotYourMove is also the answer while a move is in flight.
var ErrNotYourMove = errors.New("it is not your move")

func (m Move) apply(c *Client, by actor) error {
	if !c.mayMove(by, m.Step) {
		return ErrNotYourMove
	}
	state := c.match.table.View().State
	if !m.Sure && games.Of(state.Game).Warning(state.Turn, m.Move) != "" {
		c.questions.confirm(Question{About: AboutMove, Move: m})
		return nil
	}
	if err := c.match.table.Move(m.Step, m.Move); err != nil {
		return err
	}
	c.match.inFlight = m.Step
	return nil
}

func (c *Client) mayMove(by actor, step int) bool {
	if c.match == nil || c.match.inFlight != noStep {
		return false
	}
	v := c.match.table.View()
	return step == v.State.Step && v.As(by.seats).MyMove()
}

func (i ShowKeep) apply(c *Client, by actor) error {
	if !c.mayMove(by, i.Step) {
		return nil // the move has overtaken it
	}
	note := talk.Note{Kind: talk.Keep, Step: i.Step, Keep: i.Keep & rules.KeepAll}
	return c.match.table.Announce(c.Profile.Key(), note)
}

func (i Say) apply(c *Client, by actor) error {
	note, err := c.talk.Draft(by.player.Key(), i.Text)
	switch {
	case err != nil || note.Text == "":
		return err
	case c.Seatless && !by.player.Phone:
		return errors.New("this keyboard has no seat to talk from: use a phone")
	case c.lobby.Open() && by.player.Phone && !c.lobby.Coming().OnPhone(by.player.Key()):
		return errors.New("say that you are in first")
	case c.lobby.Open():
		return c.lobby.Say(by.player, note)
	case c.match == nil, by.player.Phone && by.seats == 0:
		return errors.New("there is nobody to hear that yet")
	}
	return c.sayInMatch(by, note)
}

func (c *Client) sayInMatch(by actor, note talk.Note) error {
	note.Step = c.match.table.View().State.Step
	return c.match.table.Announce(c.signer(by), note)
}

func (i TakeBreak) apply(c *Client, by actor) error {
	if c.match == nil {
		return errNoMatch
	}
	switch i.Break {
	case c.match.table.View().As(by.seats).Break:
		return nil
	case talk.NoBreak, talk.TurnsWait, talk.ComputerPlays:
		return c.match.table.SetBreak(by.seats, i.Break)
	}
	return errors.New("there is no such break")
}

func (LeaveForGood) apply(c *Client, _ actor) error {
	if c.match == nil {
		return errNoMatch
	}
	return c.match.table.LeaveForGood()
}
