package client

import (
	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Intent is something that a player wants done. Each is plain data, and is refused with
// an error if it does not fit the moment.
type Intent interface {
	apply(*Client, actor) error
}

// actor is whose intent it is: those at the keyboard, or one on a phone.
type actor struct {
	player *identity.Player
	seats  protocol.Seats // in the latest match
	phone  phones.Phone   // if it is from one
}

func (c *Client) keyboard() actor {
	a := actor{player: &c.Profile.Player}
	if c.match != nil {
		a.seats = c.match.view.Human
	}
	return a
}

// At any time.
type (
	// Say sends a line of table talk.
	Say struct{ Text string }
	// Answer answers a [Question], if it is still open.
	Answer struct {
		ID  int
		Yes bool
	}
	// OpenPage lets phones come to the table, if they cannot yet.
	OpenPage struct{}
)

// Before a match.
type (
	// Ask asks the host of a listed table to be let in.
	Ask struct {
		Host  chain.Key
		Watch bool
	}
	// Switch has a guest knock again, to watch or for a seat.
	Switch struct{ Watch bool }
	// SetRules changes what the host's next match is.
	SetRules struct{ lobby.Rules }
	// AddBot seats a computer player.
	AddBot struct{ Level games.Level }
	// Remove sends a guest, a spectator, a phone or a computer player away.
	Remove struct{ Key chain.Key }
	// Withdraw gives up a seat at a table that waits at a witness.
	Withdraw struct{}
	// Start begins the match with those who are seated.
	Start struct{}
)

// In a match.
type (
	// Move is a choice, and the step that was open when the player made it. So one that comes
	// twice or late does nothing. One that is seldom meant raises a question, unless it is Sure.
	Move struct {
		Step int
		protocol.Move
		Sure bool
	}
	// ShowKeep lets the others see which dice the player is picking.
	ShowKeep struct {
		Step int
		Keep rules.Keep
	}
	// TakeBreak tells the others that the player is away from the screen, and who has their
	// turns meanwhile, or with [talk.NoBreak] that they are back.
	TakeBreak struct{ Break talk.Break }
	// AskToDrop raises the question whether to go on without the seats on offer.
	AskToDrop struct{}
	// VoteToDrop is the yes to going on without some seats, which must be those on offer.
	VoteToDrop struct{ Seats protocol.Seats }
	// StandIn has the computer play for the idle phone, until its player is back.
	StandIn struct{}
	// LeaveForGood tells the others not to wait. Close the client after it.
	LeaveForGood struct{}
	// Rematch goes back to the lobby of a decided match. With TakeSeat, a spectator comes as a player.
	Rematch struct{ TakeSeat bool }
)

// Of phones.
type (
	// SitDown seats the phone that holds Token under a name, in the next match. If the view then
	// knows Fresh, the phone is to hold that. A name that another phone has had is refused with
	// [NameTaken], unless the phone says that it is Returning: then the table is asked.
	SitDown struct {
		Token, Fresh phones.Token
		Name         string
		Returning    bool
	}
	// StopAsking takes that question back.
	StopAsking struct{ Token phones.Token }
	// Attend notes that a phone's page has been opened, or closed.
	Attend struct {
		Token phones.Token
		Open  bool
	}
	// FromPhone is an intent of the phone that holds Token, whose page showed Match.
	FromPhone struct {
		Token  phones.Token
		Match  chain.Hash
		Intent Intent
	}
	// GiveUpSeat is for a phone that leaves. If its match is on, the machine fills in its card.
	GiveUpSeat struct{}
	// PassLead has another phone decide.
	PassLead struct{ To chain.Key }
)
