package rules

import (
	"errors"
	"fmt"
	"slices"
)

// Joker is the rule for five of a kind when the Yahtzee box is already filled.
// It is Yahtzee's only setting.
type Joker int

const (
	// ForcedJoker is the official rule. The dice go in their own upper box
	// if it is open; else in any lower box, at full value; else in any upper
	// box, for 0.
	ForcedJoker Joker = iota
	// FreeJoker lets the dice go in any open box. They count as a full house
	// or a straight only if their own upper box is filled.
	FreeJoker
	// NoJoker gives neither a bonus nor joker values.
	NoJoker
)

var jokerNames = []string{"forced", "free", "none"}

// ParseJoker is the inverse of [Joker.String].
func ParseJoker(name string) (Joker, error) {
	i := slices.Index(jokerNames, name)
	if i < 0 {
		return 0, fmt.Errorf("the joker rule is forced, free or none, not %.40q", name)
	}
	return Joker(i), nil
}

// String gives "forced", "free" or "none".
func (j Joker) String() string { return jokerNames[j] }

// A solver meets these two refusals a million times, so they are not worded until asked.
var errLowerBox = errors.New("this joker must go in a lower box while one is open")

type errOwnBox Box

func (e errOwnBox) Error() string {
	return fmt.Sprintf("this joker must go in %s while that box is open", Box(e).Title())
}

// Set gives the rules of Yahtzee with this joker.
func (j Joker) Set() *Set { return yahtzeeSets[j] }

func forcedPoints(s *Set, c Card, d Dice, b Box) (int, error) {
	own := upperBox(d[0])
	switch {
	case b == own:
	case c.IsOpen(own):
		return 0, errOwnBox(own)
	case b.IsUpper() && slices.ContainsFunc(s.order, func(other Box) bool { return !other.IsUpper() && c.IsOpen(other) }):
		return 0, errLowerBox
	}
	return freePoints(s, c, d, b)
}

func freePoints(s *Set, c Card, d Dice, b Box) (int, error) {
	wild := !c.IsOpen(upperBox(d[0]))
	if wild && (b == FullHouse || b == SmallStraight || b == LargeStraight) {
		return highestScore(s, c, d, b)
	}
	return s.lines[b].score(d.tally()), nil
}

func highestScore(s *Set, _ Card, _ Dice, b Box) (int, error) {
	return slices.Max(s.possible()[b]), nil
}
