package client

import (
	"errors"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Remote takes the intents of one phone. Each is checked against who holds the token at that moment.
type Remote struct {
	client *Client
	token  Token
}

// Remote is for the phone that holds a token.
func (c *Client) Remote(token Token) Remote { return Remote{c, token} }

var errNoSeat = errors.New("this phone has no seat")

func (r Remote) do(intent func(Phone) error) error {
	return r.client.do(func() error {
		if p := r.client.View().PhoneOf(r.token); p != nil && p.Seated {
			return intent(*p)
		}
		return errNoSeat
	})
}

// inMatch gives the intent the phone's seat, if the match is the one that its page showed.
func (r Remote) inMatch(match chain.Hash, intent func(protocol.Seats) error) error {
	return r.do(func(p Phone) error {
		m := r.client.match
		if m == nil || m.view.Match.Opening.ID() != match {
			return errors.New("that match is over")
		}
		if seat := meta.SeatOf(m.view.Match.Opening, p.Key); seat != 0 {
			return intent(seat)
		}
		return errNoSeat
	})
}

// Move plays a move. The page has asked about one that is seldom meant.
func (r Remote) Move(match chain.Hash, m Move) error {
	return r.inMatch(match, func(seat protocol.Seats) error {
		if !r.client.mayMove(seat, m.Step) {
			return ErrNotYourMove
		}
		return r.client.send(m)
	})
}

// ShowKeep is like [Client.ShowKeep].
func (r Remote) ShowKeep(match chain.Hash, step int, keep rules.Keep) error {
	return r.inMatch(match, func(seat protocol.Seats) error {
		if !r.client.mayMove(seat, step) {
			return nil // the move has overtaken it
		}
		return r.client.showKeep(step, keep&rules.KeepAll)
	})
}

// SetBreak is like [Client.SetBreak].
func (r Remote) SetBreak(match chain.Hash, b talk.Break) error {
	return r.inMatch(match, func(seat protocol.Seats) error {
		if breakWords[b] == "" {
			return errors.New("there is no such break")
		}
		return r.client.setBreak(seat, b)
	})
}

// AgreeToDrop is the phone's yes to going on without the seats that are on offer.
func (r Remote) AgreeToDrop(match chain.Hash, offer protocol.Seats) error {
	return r.inMatch(match, func(seat protocol.Seats) error { return r.client.agreeToDrop(seat, offer) })
}

// StandIn is like [Client.StandIn].
func (r Remote) StandIn(match chain.Hash) error {
	return r.inMatch(match, func(protocol.Seats) error { return r.client.standIn() })
}

// Say sends a line of talk in the phone's name.
func (r Remote) Say(text string) error {
	return r.do(func(p Phone) error { return r.client.say(r.client.party.Find(p.Key), text) })
}

// Answer is for a question about another phone that claims this one's seat.
func (r Remote) Answer(id int, yes bool) error {
	return r.do(func(p Phone) error {
		if !slices.ContainsFunc(r.client.questions.open, func(q Question) bool { return q.ID == id && q.IsFor(p) }) {
			return nil
		}
		return r.client.answerClaim(*r.client.questions.take(id, yes).Phone, yes)
	})
}

// Rematch says that the phone is up for another match.
func (r Remote) Rematch() error {
	return r.do(func(p Phone) error {
		c := r.client
		if m := c.View().Match; m == nil || !m.CanRematch() {
			return errors.New("a rematch needs a match that is decided")
		}
		return errors.Join(c.lobby.Seat(c.party.Find(p.Key)), c.match.table.Announce(p.Key, talk.Note{Kind: talk.Rematch}))
	})
}

// Leave gives up the phone's seat, between matches.
func (r Remote) Leave() error {
	return r.do(func(p Phone) error {
		if m := r.client.View().Match; m != nil && !m.Over() {
			return errors.New("the match is on: take a break, and let the computer play your turns")
		}
		return r.client.lobby.Unseat(p.Key)
	})
}
