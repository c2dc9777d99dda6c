package solver

import (
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

// LegalBoxes yields each box that takes the dice, in the card's order, with the card that results.
func LegalBoxes(set *rules.Set, card rules.Card, dice rules.Dice) iter.Seq2[rules.Box, rules.Card] {
	return func(yield func(rules.Box, rules.Card) bool) {
		for _, box := range set.Boxes() {
			if !card.IsOpen(box) {
				continue
			}
			if after, err := set.Score(card, dice, box); err == nil && !yield(box, after) {
				return
			}
		}
	}
}

// outcome is some points in a box.
type outcome struct {
	box    rules.Box
	line   int // of the box, on the card
	points int
	bonus  int  // that a joker earns
	roll   hand // that gives it: the joker, or if there is one, a roll that cannot be
}

// scoresheet is what package rules answers, laid out for the solver's inner loops.
type scoresheet struct {
	set   *rules.Set
	boxes []rules.Box
	space
	outcomes []outcome // all that an ordinary roll can give, line by line
	lines    []line
}

// line is one box of a scoresheet.
type line struct {
	first, end  int // its outcomes
	least, most int // points
	outcomeOf   [numRolls]uint16
	scoring     []slot // each roll that scores, and then its outcome
}

var scoresheets sync.Map // by *rules.Set

func scoresheetOf(set *rules.Set) *scoresheet {
	s, made := scoresheets.Load(set)
	if !made {
		s, _ = scoresheets.LoadOrStore(set, newScoresheet(set))
	}
	return s.(*scoresheet)
}

func newScoresheet(set *rules.Set) *scoresheet {
	s := &scoresheet{set: set, boxes: set.Boxes()}
	for i, box := range s.boxes {
		l := line{first: len(s.outcomes), least: math.MaxInt}
		for roll := hand(numKeeps); roll < numHands; roll++ {
			card, _ := set.Score(rules.Card{}, diceOf(roll), box) // an empty card takes anything
			points := card.Points(box)
			id := slices.IndexFunc(s.outcomes, func(o outcome) bool { return o.box == box && o.points == points })
			if id < 0 {
				id = len(s.outcomes)
				s.outcomes = append(s.outcomes, outcome{box: box, line: i, points: points, roll: roll})
			} else if !diceOf(roll).IsYahtzee() {
				s.outcomes[id].roll = roll
			}
			if points > 0 {
				l.scoring = append(l.scoring, slotOf(roll), slotOf(uint16(id)))
			}
			l.outcomeOf[roll-numKeeps] = uint16(id)
			l.least = min(l.least, points)
			l.most = max(l.most, points)
		}
		l.end = len(s.outcomes)
		s.lines = append(s.lines, l)
	}
	s.space = newSpace(s)
	return s
}

// cardOf gives a card that is in a state, but for its upper subtotal.
func (s *scoresheet) cardOf(st state) (card rules.Card) {
	for i, box := range s.boxes {
		points := s.lines[i].least
		if box == rules.Yahtzee && st.fifty {
			points = s.lines[i].most
		}
		if st.has(i) {
			card, _ = s.set.Write(card, box, points) // the rules gave us these points
		}
	}
	return card
}

func (s *scoresheet) jokersIn(row state, moves []outcome) []outcome {
	if s.fiftyLine < 0 || !row.has(s.fiftyLine) {
		return moves
	}
	return s.jokers(s.cardOf(row), moves)
}

// jokers appends what the rules allow for each roll that is a joker on a card.
func (s *scoresheet) jokers(card rules.Card, moves []outcome) []outcome {
	for _, roll := range fiveAlike {
		if !s.set.IsJoker(card, diceOf(roll)) {
			continue
		}
		for i, box := range s.boxes {
			if !card.IsOpen(box) {
				continue
			}
			if after, err := s.set.Score(card, diceOf(roll), box); err == nil {
				moves = append(moves, outcome{box, i, after.Points(box), after.YahtzeeBonus() - card.YahtzeeBonus(), roll})
			}
		}
	}
	return moves
}

// leastIn is the fewest points that a line can give once some dice are held.
func (s *scoresheet) leastIn(line int, held hand) int {
	var least [numHands]int
	for h := numHands - 1; h >= int(held); h-- {
		if h >= numKeeps {
			least[h] = s.outcomes[s.lines[line].outcomeOf[h-numKeeps]].points
			continue
		}
		least[h] = math.MaxInt
		for _, up := range above[h] {
			least[h] = min(least[h], least[up])
		}
	}
	return least[held]
}
