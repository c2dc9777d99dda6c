package coach

import (
	"math"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// typical is roughly what it is worth to have a box still open.
var typical = [rules.NumBoxes]float64{1, 3.5, 6, 9, 12, 15, 17, 10, 18, 24, 26, 12, 21}

// roughWorth judges a card as a seasoned player might, without the solver. Points
// above or below three of each face count for more while the bonus is open.
func roughWorth(c rules.Card) float64 {
	const evenChance, spread = 0.45, 36
	worth, lead, upperOpen := float64(c.Total()), 0, false
	for box := range rules.NumBoxes {
		switch {
		case c.IsOpen(box):
			worth, upperOpen = worth+typical[box], upperOpen || box.IsUpper()
		case box.IsUpper():
			lead += c.Points(box) - 3*(int(box)+1)
		}
	}
	if upperOpen && c.UpperBonus() == 0 {
		worth += rules.UpperBonusPoints * max(min(evenChance+float64(lead)/spread, 1), 0)
	}
	return worth
}

// SensibleBox is where a seasoned player might put the dice. It is always legal.
func SensibleBox(joker rules.Joker, card rules.Card, dice rules.Dice) (pick rules.Box) {
	most := math.Inf(-1)
	for box, after := range legalBoxes(joker, card, dice) {
		if worth := roughWorth(after); worth > most {
			pick, most = box, worth
		}
	}
	return pick
}

// byRuleOfThumb takes a pattern when it has one, and otherwise chases the
// commonest face.
func byRuleOfThumb(joker rules.Joker, card rules.Card, turn rules.Turn) protocol.Move {
	box, keep := SensibleBox(joker, card, turn.Dice), commonestFace(turn.Dice)
	after, _ := joker.Score(card, turn.Dice, box)
	pattern := box >= rules.FullHouse && box <= rules.Yahtzee && after.Points(box) > 0
	if pattern || turn.CheckRoll(keep) != nil {
		return protocol.Move{Type: chain.Score, Box: box}
	}
	return protocol.Move{Type: chain.Roll, Keep: keep}
}

func commonestFace(dice rules.Dice) (pick rules.Keep) {
	for face := 1; face <= rules.NumFaces; face++ {
		var keep rules.Keep
		for position := range dice {
			if dice[position] == face {
				keep = keep.Toggle(position)
			}
		}
		if len(keep.Positions()) >= len(pick.Positions()) {
			pick = keep
		}
	}
	return pick
}
