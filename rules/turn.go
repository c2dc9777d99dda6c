package rules

import "errors"

// RollsPerTurn is how often a player may roll before scoring.
const RollsPerTurn = 3

// Turn is one player's dice, between the first roll and the score.
type Turn struct {
	Dice  Dice
	Rolls int // made so far
}

// CheckRoll says why the dice outside keep may not be rolled, if so.
func (t Turn) CheckRoll(keep Keep) error {
	switch {
	case t.Rolls >= RollsPerTurn:
		return errors.New("a turn has only three rolls")
	case t.Rolls == 0 && keep != 0:
		return errors.New("no dice can be kept before the first roll")
	case keep >= KeepAll:
		return errors.New("with all five dice kept there is nothing to roll")
	}
	return nil
}

// Roll gives each position outside keep, from left to right, the next face
// from die. CheckRoll must have allowed it.
func (t Turn) Roll(keep Keep, die func() int) Turn {
	for position := range t.Dice {
		if !keep.Has(position) {
			t.Dice[position] = die()
		}
	}
	t.Rolls++
	return t
}
