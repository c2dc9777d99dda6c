package rules

import "math/bits"

// The two bonuses.
const (
	UpperTarget        = 63  // the upper subtotal that earns UpperBonusPoints
	UpperBonusPoints   = 35  // earned at most once
	YahtzeeBonusPoints = 100 // for each five of a kind after a Yahtzee of 50
)

// Card is one player's scorecard. The zero value is empty.
type Card struct {
	points  [NumBoxes]uint8
	filled  uint16
	bonuses uint8
	// The subtotals are kept because a solver asks for them millions of times.
	upper, lower uint8
}

// Points gives what b holds, or 0 if it is open.
func (c Card) Points(b Box) int { return int(c.points[b]) }

// IsOpen reports whether b is still to be scored.
func (c Card) IsOpen(b Box) bool { return c.filled>>b&1 == 0 }

// Filled counts the boxes that have been scored.
func (c Card) Filled() int { return bits.OnesCount16(c.filled) }

// Upper is the subtotal of the upper section, without its bonus.
func (c Card) Upper() int { return int(c.upper) }

// UpperBonus is 35 once the upper section has reached 63, and 0 until then.
func (c Card) UpperBonus() int {
	if c.Upper() >= UpperTarget {
		return UpperBonusPoints
	}
	return 0
}

// YahtzeeBonus is the sum of the bonuses for further Yahtzees.
func (c Card) YahtzeeBonus() int { return int(c.bonuses) * YahtzeeBonusPoints }

// Total is the sum of all boxes and bonuses.
func (c Card) Total() int {
	return int(c.upper) + int(c.lower) + c.UpperBonus() + c.YahtzeeBonus()
}

func (c Card) with(b Box, points int) Card {
	c.points[b] = uint8(points)
	c.filled |= 1 << b
	if b.IsUpper() {
		c.upper += uint8(points)
	} else {
		c.lower += uint8(points) // at most 235
	}
	return c
}

func (c Card) hasOpenLowerBox() bool {
	for b := ThreeOfAKind; b < NumBoxes; b++ {
		if c.IsOpen(b) {
			return true
		}
	}
	return false
}
