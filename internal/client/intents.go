package client

import (
	"cmp"
	"errors"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// do runs an intent on the loop, and shows what it led to.
func (c *Client) do(intent func() error) error {
	return c.loop.Do(func() error {
		return cmp.Or(intent(), c.publish())
	})
}

// inMatch is do for an intent that needs a match.
func (c *Client) inMatch(intent func(*table.Table) error) error {
	return c.do(func() error {
		if c.match == nil {
			return errors.New("no match has begun")
		}
		return intent(c.match.table)
	})
}

// InLobby runs an intent of the lobby's, such as [lobby.Lobby.Start].
func (c *Client) InLobby(intent func(*lobby.Lobby) error) error {
	return c.do(func() error { return intent(c.lobby) })
}

// Move is a choice, and the step that was open when the player made it. So one that
// comes twice or late does nothing.
type Move struct {
	Step int
	protocol.Move
}

// Move plays a move, or first asks about one that is seldom meant.
func (c *Client) Move(m Move) error {
	return c.inMatch(func(t *table.Table) error {
		state := t.View().Match.State
		if !c.mayMove(t.View().Human, m.Step) {
			return ErrNotYourMove
		}
		if warning := games.Of(state.Game).Warning(state.Turn, m.Move); warning != "" {
			c.questions.confirm(Question{Text: warning, Yes: "yes", No: "no", Move: &m})
			return nil
		}
		return c.send(m)
	})
}

func (c *Client) mayMove(seats protocol.Seats, step int) bool {
	v := c.match.table.View()
	return c.inFlight == nil && step == v.Match.State.Step && v.As(seats).MyMove()
}

// ErrNotYourMove is also the answer while a move is in flight.
var ErrNotYourMove = errors.New("it is not your move")

func (c *Client) send(m Move) error {
	err := c.match.table.Move(m.Step, m.Move)
	if err == nil {
		c.inFlight = &m
	}
	return err
}

// Answer answers a question, if it is still open.
func (c *Client) Answer(id int, yes bool) error {
	return c.do(func() error {
		switch q := c.questions.take(id, yes); {
		case q.Asker != nil:
			c.lobby.Answer(q.Asker.Ticket, yes)
		case q.Phone != nil:
			return c.answerClaim(*q.Phone, yes)
		case q.Watch && yes:
			return c.lobby.Switch(true)
		case q.Watch:
			c.lobby.GiveUp()
		case q.Move != nil && yes:
			return c.send(*q.Move)
		case q.Drop != 0 && yes:
			return c.agreeToDrop(c.match.view.Human, q.Drop)
		}
		return nil
	})
}

// ShowKeep lets the others see which dice the player is picking in step.
func (c *Client) ShowKeep(step int, keep rules.Keep) error {
	return c.inMatch(func(*table.Table) error { return c.showKeep(step, keep) })
}

func (c *Client) showKeep(step int, keep rules.Keep) error {
	return c.match.table.Announce(c.config.Profile.Key(), talk.Note{Kind: talk.Keep, Step: step, Keep: keep})
}

// Say sends a line of table talk.
func (c *Client) Say(text string) error {
	return c.do(func() error { return c.say(c.config.Profile, text) })
}

func (c *Client) say(speaker *profile.Profile, text string) error {
	switch n, err := c.talk.Draft(text); {
	case err != nil || n.Text == "":
		return err
	case c.lobby.Open():
		return c.lobby.Say(speaker, n)
	case c.match != nil && (!speaker.Phone || meta.SeatOf(c.match.view.Match.Opening, speaker.Key()) != 0):
		n.Step = c.match.table.View().Match.State.Step
		return c.match.table.Announce(speaker.Key(), n)
	}
	return errors.New("there is nobody to hear that yet")
}

// AskToDrop puts the question whether to go on without the seats on offer.
func (c *Client) AskToDrop() error {
	return c.inMatch(func(*table.Table) error {
		m := c.View().Match
		if m.Offer == 0 {
			return errors.New("nobody has kept the table waiting for long")
		}
		c.questions.confirmDrop(m)
		return nil
	})
}

// breakWords are said as talk too, which is all that a version 1 peer shows.
var breakWords = map[talk.Break]string{
	talk.TurnsWait:     "(I am away for a while. My turns wait, and your rolls go on.)",
	talk.ComputerPlays: "(I am away for a while. The computer plays my turns.)",
	talk.NoBreak:       "(I am back.)",
}

// SetBreak tells the others that the player is away from the screen, and who has
// their turns meanwhile, or with [talk.NoBreak] that they are back.
func (c *Client) SetBreak(b talk.Break) error {
	return c.inMatch(func(t *table.Table) error { return c.setBreak(t.View().Human, b) })
}

func (c *Client) setBreak(seats protocol.Seats, b talk.Break) error {
	t := c.match.table
	v := t.View().As(seats)
	if v.Break == b {
		return nil
	}
	var standIn table.Computer
	if b == talk.ComputerPlays {
		standIn = c.config.computer(games.Default)
	}
	if err := t.SetBreak(seats, b, standIn); err != nil {
		return err
	}
	return t.Announce(v.Match.Opening.Players[seats.List()[0]].Key, talk.Note{Kind: talk.Said, Text: breakWords[b], Step: v.Match.State.Step})
}

// LeaveForGood tells the others not to wait. Close the client after it.
func (c *Client) LeaveForGood() error { return c.inMatch((*table.Table).LeaveForGood) }

// Rematch goes back to the lobby of a decided match. With takeSeat, a spectator
// comes as a player.
func (c *Client) Rematch(takeSeat bool) error {
	return c.inMatch(func(t *table.Table) error {
		s := c.match.view.Standing
		if !lobby.CanRematch(s) {
			return errors.New("a rematch needs a match that is decided")
		}
		c.lobby.Rematch(s, s.Mine == 0 && !takeSeat)
		return t.Announce(c.config.Profile.Key(), talk.Note{Kind: talk.Rematch})
	})
}
