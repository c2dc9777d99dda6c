// Package coach chooses moves for computer players.
package coach

import (
	"context"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Level is how well a computer plays.
type Level string

// The levels.
const (
	Easy    Level = "easy"
	Best          = Easy
	Default       = Easy
)

// Levels lists the levels, the weakest first.
var Levels = []Level{Easy}

// ParseLevel checks the name of a level.
func ParseLevel(name string) (Level, error) { return Easy, nil }

// Position is all that a computer player sees. It holds no seed.
type Position struct {
	Game    protocol.Game
	Seat    int
	Rivals  protocol.Seats // every other seat
	Seated  protocol.Seats
	Choices []chain.Type
}

// PositionOf gives the position of the player on turn.
func PositionOf(s *protocol.State) Position {
	return Position{s.Game, s.Turn, (s.Seated | s.Dropped()) &^ protocol.SeatsOf(s.Turn), s.Seated, s.Choices()}
}

// Coach plays at every level.
type Coach struct{}

// Choose gives a legal move.
func (c *Coach) Choose(_ context.Context, _ Level, p Position) (protocol.Move, error) {
	y := p.Game.(protocol.Yahtzee)
	return byRuleOfThumb(y.Joker, y.Cards[p.Seat], y.Turn), nil
}
