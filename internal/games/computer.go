package games

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Level is how well a computer plays.
type Level string

// The levels.
const (
	Easy   Level = "easy"   // goes by a rule of thumb
	Medium Level = "medium" // plays each turn well, but looks no further
	Hard   Level = "hard"   // plays for the most points
	Master Level = "master" // plays for the win

	Default = Medium
)

// Levels lists the levels, the weakest first.
var Levels = []Level{Easy, Medium, Hard, Master}

// ParseLevel checks the name of a level.
func ParseLevel(name string) (Level, error) {
	if level := Level(strings.ToLower(name)); slices.Contains(Levels, level) {
		return level, nil
	}
	return "", fmt.Errorf("the level is %s, not %.40q", words.Either(LevelNames()), name)
}

// LevelNames lists the levels as --level takes them.
func LevelNames() (names []string) {
	for _, level := range Levels {
		names = append(names, string(level))
	}
	return names
}

// Turn is all that a computer player sees besides the position. It holds no seed.
type Turn struct {
	Seat    int
	Seated  protocol.Seats
	Choices []chain.Type
}

// TurnOf gives the turn that is open.
func TurnOf(s *protocol.State) Turn { return Turn{s.Turn, s.Seated, s.Choices()} }

// Tables gives what the solver knows of a game, which may take a moment.
type Tables struct {
	Points func(Dice) (*solver.Table, error)
	Odds   func(Dice) (*solver.Odds, error)
}
