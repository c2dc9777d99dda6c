package rules

import (
	"fmt"
	"slices"
)

// Write copies one box from a paper card. It refuses points that no dice give there.
func (s *Set) Write(c Card, b Box, points int) (Card, error) {
	const listed = 12
	if err := s.checkOpen(c, b); err != nil {
		return c, err
	}
	possible := s.possible()[b]
	switch {
	case slices.Contains(possible, points):
		return s.with(c, b, points), nil
	case len(possible) <= listed:
		return c, fmt.Errorf("%s cannot hold %d, only one of %v", s.BoxTitle(b), points, possible)
	case points < NumDice || points > NumDice*NumFaces:
		return c, fmt.Errorf("%s cannot hold %d: five dice add up to between 5 and 30", s.BoxTitle(b), points)
	}
	return c, fmt.Errorf("%s cannot hold %d: no dice that fit there add up to that", s.BoxTitle(b), points)
}

// WriteJokerBonus copies the bonus for five alike again from a paper card, after its boxes.
func (s *Set) WriteJokerBonus(c Card, points int) (Card, error) {
	title := s.BoxTitle(Yahtzee)
	each := s.joker.bonus
	switch {
	case points == 0:
	case each > 0 && (points < 0 || points%each != 0):
		return c, fmt.Errorf("the %s bonus comes in steps of %d", title, each)
	case each == 0 || c.Points(Yahtzee) == 0:
		return c, fmt.Errorf("a %[1]s bonus needs 50 in the %[1]s box, and a joker rule that gives one", title)
	case points/each >= c.Filled():
		return c, fmt.Errorf("each %s bonus fills another box, and too few are filled", title)
	}
	c.jokerBonus = uint16(points)
	return c, nil
}

func (s *Set) listPossible() (possible [MaxBoxes][]int) {
	for n := range NumFaces * NumFaces * NumFaces * NumFaces * NumFaces {
		var d Dice
		for i := range d {
			d[i] = n%NumFaces + 1
			n /= NumFaces
		}
		if !slices.IsSorted(d[:]) {
			continue
		}
		for _, b := range s.order {
			possible[b] = append(possible[b], s.lines[b].score(d.tally()))
		}
	}
	for b := range possible {
		slices.Sort(possible[b])
		possible[b] = slices.Compact(possible[b])
	}
	return possible
}
