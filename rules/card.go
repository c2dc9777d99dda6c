package rules

import "math/bits"

// The two bonuses of Yahtzee. The target is the same in every [Set].
const (
	UpperTarget        = 63  // the upper subtotal that earns UpperBonusPoints
	UpperBonusPoints   = 35  // earned at most once
	YahtzeeBonusPoints = 100 // for each five of a kind after a Yahtzee of 50
)

// Card is one player's scorecard, under any [Set]. The zero value is empty.
type Card struct {
	points     [MaxBoxes]uint8
	filled     uint16
	jokerBonus uint16
	// The subtotals are kept because a solver asks for them millions of times.
	upper, lower, upperBonus uint8
}

// Points gives what b holds, or 0 if it is open.
func (c Card) Points(b Box) int { return int(c.points[b]) }

// IsOpen reports whether b is still to be scored.
func (c Card) IsOpen(b Box) bool { return c.filled>>b&1 == 0 }

// Filled counts the boxes that have been scored.
func (c Card) Filled() int { return bits.OnesCount16(c.filled) }

// Upper is the subtotal of the upper section, without its bonus.
func (c Card) Upper() int { return int(c.upper) }

// UpperBonus is that of the rules once the upper section has reached 63, and 0 until then.
func (c Card) UpperBonus() int { return int(c.upperBonus) }

// YahtzeeBonus is the sum of the bonuses for further Yahtzees.
func (c Card) YahtzeeBonus() int { return int(c.jokerBonus) }

// Total is the sum of all boxes and bonuses.
func (c Card) Total() int {
	return int(c.upper) + int(c.lower) + c.UpperBonus() + c.YahtzeeBonus()
}
