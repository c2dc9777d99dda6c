package coach

import (
	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// typical is roughly what a box ends up holding, so that scoring less than
// that feels like a loss.
var typical = [rules.NumBoxes]int{2, 5, 8, 11, 14, 17, 19, 12, 19, 25, 26, 12, 22}

// SensibleBox is where a casual player would put the dice, and the points by
// which that beats a typical result. It needs no solver, and is always legal.
func SensibleBox(joker rules.Joker, card rules.Card, dice rules.Dice) (best rules.Box, margin int) {
	found := false
	for box := range rules.NumBoxes {
		after, err := joker.Score(card, dice, box)
		if gain := after.Total() - card.Total() - typical[box]; err == nil && (!found || gain > margin) {
			best, margin, found = box, gain, true
		}
	}
	return best, margin
}

// byRuleOfThumb takes a pattern when it has one, and otherwise chases the
// commonest face.
func byRuleOfThumb(joker rules.Joker, card rules.Card, turn rules.Turn) protocol.Move {
	if turn.Rolls == 0 {
		return protocol.Move{Type: chain.Roll}
	}
	box, margin := SensibleBox(joker, card, turn.Dice)
	keep := commonestFace(turn.Dice)
	pattern := box >= rules.FullHouse && box <= rules.Yahtzee && margin > 0
	if pattern || turn.CheckRoll(keep) != nil {
		return protocol.Move{Type: chain.Score, Box: box}
	}
	return protocol.Move{Type: chain.Roll, Keep: keep}
}

func commonestFace(dice rules.Dice) (best rules.Keep) {
	for face := 1; face <= rules.NumFaces; face++ {
		var keep rules.Keep
		for position := range dice {
			if dice[position] == face {
				keep = keep.Toggle(position)
			}
		}
		if len(keep.Positions()) >= len(best.Positions()) {
			best = keep
		}
	}
	return best
}
