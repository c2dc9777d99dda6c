package rules

import (
	"errors"
	"fmt"
	"slices"
	"sync"
)

// Write copies one box from a paper card. It refuses points that no dice give there.
func (c Card) Write(b Box, points int) (Card, error) {
	switch {
	case !b.valid():
		return c, errors.New("there is no such box")
	case !c.IsOpen(b):
		return c, fmt.Errorf("%s is already filled", b.Title())
	}
	if possible := possiblePoints()[b]; !slices.Contains(possible, points) {
		const listed = 6
		if len(possible) > listed {
			return c, fmt.Errorf("%s cannot hold %d: five dice add up to between 5 and 30", b.Title(), points)
		}
		return c, fmt.Errorf("%s cannot hold %d, only one of %v", b.Title(), points, possible)
	}
	return c.with(b, points), nil
}

// WriteYahtzeeBonus copies the Yahtzee bonus from a paper card, after its boxes.
func (j Joker) WriteYahtzeeBonus(c Card, points int) (Card, error) {
	switch bonuses := points / YahtzeeBonusPoints; {
	case points < 0 || points%YahtzeeBonusPoints != 0:
		return c, fmt.Errorf("the Yahtzee bonus comes in steps of %d", YahtzeeBonusPoints)
	case bonuses > 0 && (j == NoJoker || c.Points(Yahtzee) == 0):
		return c, errors.New("a Yahtzee bonus needs 50 in the Yahtzee box, and a joker rule that gives one")
	case bonuses > 0 && bonuses >= c.Filled():
		return c, errors.New("each Yahtzee bonus fills another box, and too few are filled")
	default:
		c.bonuses = uint8(bonuses)
		return c, nil
	}
}

// possiblePoints lists, in order, what each box can hold.
var possiblePoints = sync.OnceValue(func() (possible [NumBoxes][]int) {
	for n := range NumFaces * NumFaces * NumFaces * NumFaces * NumFaces {
		var d Dice
		for i := range d {
			d[i], n = n%NumFaces+1, n/NumFaces
		}
		if !slices.IsSorted(d[:]) {
			continue
		}
		for b := range NumBoxes {
			possible[b] = append(possible[b], b.points(d, false))
		}
	}
	for b := range possible {
		slices.Sort(possible[b])
		possible[b] = slices.Compact(possible[b])
	}
	return possible
})
