package rules

import (
	"fmt"
	"slices"
	"strings"
)

// Box is one line of the scorecard.
type Box int

// The boxes, in the order of the card.
const (
	Ones Box = iota
	Twos
	Threes
	Fours
	Fives
	Sixes
	ThreeOfAKind
	FourOfAKind
	FullHouse
	SmallStraight
	LargeStraight
	Yahtzee
	Chance

	// NumBoxes is also the number of rounds. Range over it to visit each box.
	NumBoxes
)

const (
	fullHousePoints     = 25
	smallStraightPoints = 30
	largeStraightPoints = 40
	yahtzeePoints       = 50
)

var boxNames = [NumBoxes]string{
	"ones", "twos", "threes", "fours", "fives", "sixes",
	"three-of-a-kind", "four-of-a-kind", "full-house",
	"small-straight", "large-straight", "yahtzee", "chance",
}

// ParseBox is the inverse of [Box.String].
func ParseBox(name string) (Box, error) {
	i := slices.Index(boxNames[:], name)
	if i < 0 {
		return 0, fmt.Errorf("there is no box called %.40q", name)
	}
	return Box(i), nil
}

// String gives the name used in chain files, such as "full-house".
func (b Box) String() string {
	if !b.valid() {
		return fmt.Sprintf("box-%d", int(b))
	}
	return boxNames[b]
}

// Title gives the name printed on the card, such as "Full house".
func (b Box) Title() string {
	name := strings.ReplaceAll(b.String(), "-", " ")
	return strings.ToUpper(name[:1]) + name[1:]
}

// IsUpper reports whether the box counts towards the upper bonus.
func (b Box) IsUpper() bool { return b <= Sixes }

func (b Box) valid() bool { return b >= 0 && b < NumBoxes }

func upperBox(face int) Box { return Box(face - 1) }

// points scores d in b. Wild dice fit a full house and both straights.
func (b Box) points(d Dice, wild bool) int {
	t := d.tally()
	most := slices.Max(t[:])
	switch {
	case b.IsUpper():
		face := int(b) + 1
		return face * t[face]
	case b == ThreeOfAKind && most >= 3, b == FourOfAKind && most >= 4, b == Chance:
		return t.sum()
	case b == FullHouse && (wild || most == 3 && slices.Contains(t[:], 2)):
		return fullHousePoints
	case b == SmallStraight && (wild || t.longestRun() >= 4):
		return smallStraightPoints
	case b == LargeStraight && (wild || t.longestRun() == 5):
		return largeStraightPoints
	case b == Yahtzee && most == NumDice:
		return yahtzeePoints
	}
	return 0
}
