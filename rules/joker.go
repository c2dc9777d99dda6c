package rules

import (
	"errors"
	"fmt"
	"slices"
)

// Joker is the rule for five of a kind when the Yahtzee box is already filled.
// It is the only setting of the game, so scoring is a method of it.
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

// A solver meets these two refusals a million times, so they cost nothing to make.
var errLowerBox = errors.New("this joker must go in a lower box while one is open")

type errOwnBox Box

func (b errOwnBox) Error() string {
	return fmt.Sprintf("this joker must go in %s while that box is open", Box(b).Title())
}

// Applies reports whether d is a joker on c.
func (j Joker) Applies(c Card, d Dice) bool {
	return j != NoJoker && d.IsYahtzee() && !c.IsOpen(Yahtzee)
}

// Score writes d into b, adds any bonus that it earns, and returns the new card.
func (j Joker) Score(c Card, d Dice, b Box) (Card, error) {
	switch {
	case !b.valid():
		return c, errors.New("there is no such box")
	case !d.valid():
		return c, errors.New("the dice must be rolled before they are scored")
	case !c.IsOpen(b):
		return c, fmt.Errorf("%s is already filled", b.Title())
	case !j.Applies(c, d):
		return c.with(b, b.points(d, false)), nil
	}

	own := upperBox(d[0])
	if j == ForcedJoker && b != own {
		if c.IsOpen(own) {
			return c, errOwnBox(own)
		}
		if b.IsUpper() && c.hasOpenLowerBox() {
			return c, errLowerBox
		}
	}
	if c.Points(Yahtzee) > 0 {
		c.bonuses++
	}
	return c.with(b, b.points(d, !c.IsOpen(own))), nil
}
