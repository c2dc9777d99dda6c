package games

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Level is how well a computer plays.
type Level string

// The levels.
const (
	Easy   Level = "easy"   // goes by a rule of thumb
	Medium Level = "medium" // plays each turn well, but looks no further
	Hard   Level = "hard"   // cannot be bettered

	Default = Medium
)

// Levels lists the levels, the weakest first.
var Levels = []Level{Easy, Medium, Hard}

// ParseLevel checks the name of a level.
func ParseLevel(name string) (Level, error) {
	if level := Level(strings.ToLower(name)); slices.Contains(Levels, level) {
		return level, nil
	}
	return "", fmt.Errorf("the level is easy, medium or hard, not %.40q", name)
}

// Turn is all that a computer player sees besides the position. It holds no seed.
type Turn struct {
	Seat    int
	Seated  protocol.Seats
	Choices []chain.Type
}

// TurnOf gives the turn that is open.
func TurnOf(s *protocol.State) Turn { return Turn{s.Turn, s.Seated, s.Choices()} }

// Tables gives the solver's table for a game, which may take a moment.
type Tables func(Dice) (*solver.Table, error)
