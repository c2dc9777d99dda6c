package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Set is the rules of one game of five dice: its boxes and their scoring, its bonus
// and its joker. There is one of each, so they compare as pointers.
type Set struct {
	name       string
	order      []Box
	lines      [MaxBoxes]line
	upperBonus int
	joker      joker
	// possible lists, in order, what each box can hold.
	possible func() [MaxBoxes][]int
}

// line is one box as a set has it.
type line struct {
	box   Box
	name  string
	score scoring
}

// joker is the rule for five alike once their box is filled. The zero value makes
// them an ordinary roll.
type joker struct {
	bonus int // if that box holds points
	// afterZero says that they are a joker even if it holds none.
	afterZero bool
	// points scores them in an open box, or says why they cannot go there.
	points func(s *Set, c Card, d Dice, b Box) (int, error)
}

func newSet(name string, upperBonus int, j joker, lower ...line) *Set {
	s := &Set{name: name, upperBonus: upperBonus, joker: j}
	var lines []line
	for i, name := range []string{"ones", "twos", "threes", "fours", "fives", "sixes"} {
		lines = append(lines, line{upperBox(i + 1), name, sumOfFace(i + 1)})
	}
	for _, l := range append(lines, lower...) {
		s.order = append(s.order, l.box)
		s.lines[l.box] = l
	}
	s.possible = sync.OnceValue(s.listPossible)
	return s
}

// Name is that of the game in a chain file, such as "yatzy".
func (s *Set) Name() string { return s.name }

// Boxes lists them in the order of the card. There is a round for each.
func (s *Set) Boxes() []Box { return slices.Clone(s.order) }

// Rounds counts the boxes.
func (s *Set) Rounds() int { return len(s.order) }

// UpperBonus is what reaching [UpperTarget] earns.
func (s *Set) UpperBonus() int { return s.upperBonus }

// JokerBonus is what five alike earn once their box holds points, if anything.
func (s *Set) JokerBonus() int { return s.joker.bonus }

func (s *Set) has(b Box) bool { return b >= 0 && b < MaxBoxes && s.lines[b].score != nil }

// BoxName gives the name used in chain files, such as "two-pairs".
func (s *Set) BoxName(b Box) string {
	if !s.has(b) {
		return fmt.Sprintf("box-%d", int(b))
	}
	return s.lines[b].name
}

// BoxTitle gives the name printed on the card, such as "Two pairs".
func (s *Set) BoxTitle(b Box) string {
	name := strings.ReplaceAll(s.BoxName(b), "-", " ")
	return strings.ToUpper(name[:1]) + name[1:]
}

// ParseBox is the inverse of [Set.BoxName].
func (s *Set) ParseBox(name string) (Box, error) {
	i := slices.IndexFunc(s.order, func(b Box) bool { return s.lines[b].name == name })
	if i < 0 {
		return 0, fmt.Errorf("there is no box called %.40q", name)
	}
	return s.order[i], nil
}

// IsJoker reports whether d is a joker on c.
func (s *Set) IsJoker(c Card, d Dice) bool {
	return s.joker.points != nil && d.IsYahtzee() && !c.IsOpen(Yahtzee) && (s.joker.afterZero || c.Points(Yahtzee) > 0)
}

// Score writes d into b, adds any bonus that it earns, and returns the new card.
func (s *Set) Score(c Card, d Dice, b Box) (Card, error) {
	if s.has(b) && !d.valid() {
		return c, errors.New("the dice must be rolled before they are scored")
	}
	if err := s.checkOpen(c, b); err != nil {
		return c, err
	}
	if !s.IsJoker(c, d) {
		return s.with(c, b, s.lines[b].score(d.tally())), nil
	}
	points, err := s.joker.points(s, c, d, b)
	if err != nil {
		return c, err
	}
	if c.Points(Yahtzee) > 0 {
		c.jokerBonus += uint16(s.joker.bonus)
	}
	return s.with(c, b, points), nil
}

func (s *Set) checkOpen(c Card, b Box) error {
	switch {
	case !s.has(b):
		return errors.New("there is no such box")
	case !c.IsOpen(b):
		return fmt.Errorf("%s is already filled", s.BoxTitle(b))
	}
	return nil
}

func (s *Set) with(c Card, b Box, points int) Card {
	c.points[b] = uint8(points)
	c.filled |= 1 << b
	if !b.IsUpper() {
		c.lower += uint8(points) // at most 235
		return c
	}
	c.upper += uint8(points)
	if c.upper >= UpperTarget {
		c.upperBonus = uint8(s.upperBonus)
	}
	return c
}
