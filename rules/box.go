package rules

// Box is one line of a scorecard. Each [Set] has some of them, and its own name and
// scoring for each: the box for five alike is [Yahtzee] in all.
type Box int

// The boxes of Yahtzee, in the order of its card.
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

	// NumBoxes is also the number of rounds of Yahtzee. Range over it to visit each of its boxes.
	NumBoxes
)

// The boxes that only Yatzy has.
const (
	OnePair Box = NumBoxes + iota
	TwoPairs

	// MaxBoxes is more than any Box.
	MaxBoxes
)

// String gives the name used in chain files of Yahtzee, such as "full-house".
func (b Box) String() string { return ForcedJoker.Set().BoxName(b) }

// Title gives the name printed on a card of Yahtzee, such as "Full house".
func (b Box) Title() string { return ForcedJoker.Set().BoxTitle(b) }

// IsUpper reports whether the box counts towards the upper bonus.
func (b Box) IsUpper() bool { return b <= Sixes }

func upperBox(face int) Box { return Box(face - 1) }
