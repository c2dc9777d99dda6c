package solver

import (
	"math"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

const numUpperMasks = 1 << rules.NumFaces

// outcome is some points in a box.
type outcome struct {
	box    rules.Box
	points int
}

// jokerMove is one legal use of a joker.
type jokerMove struct {
	roll hand
	outcome
	bonus int
}

// scoresheet is what package rules answers, laid out for the solver's inner loops.
type scoresheet struct {
	joker    rules.Joker
	outcomes []outcome              // all that an ordinary roll can give
	scoring  [rules.NumBoxes][]link // to each roll from its outcome in that box, if above 0
	least    [rules.NumBoxes]int
	most     [rules.NumBoxes]int
	// reachable has a bit for each upper subtotal that a set of upper boxes can add up to.
	reachable [numUpperMasks]uint64
}

func newScoresheet(joker rules.Joker) *scoresheet {
	s := &scoresheet{joker: joker}
	for box := range rules.NumBoxes {
		s.least[box] = math.MaxInt
		for roll := hand(numKeeps); roll < numHands; roll++ {
			card, _ := joker.Score(rules.Card{}, diceOf(roll), box)
			o := outcome{box, card.Points(box)}
			if !slices.Contains(s.outcomes, o) {
				s.outcomes = append(s.outcomes, o)
			}
			if o.points > 0 {
				s.scoring[box] = append(s.scoring[box], link{to: roll, from: uint16(slices.Index(s.outcomes, o))})
			}
			s.least[box], s.most[box] = min(s.least[box], o.points), max(s.most[box], o.points)
		}
	}

	s.reachable[0] = 1
	for mask := range numUpperMasks {
		for _, o := range s.outcomes {
			if o.box.IsUpper() && mask>>o.box&1 == 0 {
				s.reachable[mask|1<<o.box] |= s.reachable[mask] << o.points
			}
		}
	}
	return s
}

// twins maps each upper subtotal to one with the same future, so that only those
// need solving. Two have the same future if the same results in the open boxes
// earn them the bonus. One that cannot earn it, or cannot occur, is mapped to the
// target, since for neither does the bonus change any more.
func (s *scoresheet) twins(filled uint16) (twins [numUppers]int) {
	toCome, open := 0, ^filled%numUpperMasks
	for box := rules.Ones; box.IsUpper(); box++ {
		toCome += s.most[box] * int(open>>box&1)
	}
	twin := rules.UpperTarget
	twins[twin] = twin
	for need, differs := 1, true; need <= rules.UpperTarget; need++ {
		upper := rules.UpperTarget - need
		twins[upper] = rules.UpperTarget
		if need <= toCome && s.reachable[filled%numUpperMasks]>>upper&1 == 1 {
			if differs {
				twin, differs = upper, false
			}
			twins[upper] = twin
		}
		// If the open boxes can add up to exactly this need, that result earns the
		// bonus here and not for any greater need, whose future therefore differs.
		differs = differs || s.reachable[open]>>need&1 == 1
	}
	return twins
}

// options appends the links of the open boxes.
func (s *scoresheet) options(filled uint16, links []link) []link {
	for box, scoring := range s.scoring {
		if filled>>box&1 == 0 {
			links = append(links, scoring...)
		}
	}
	return links
}

// cardWith gives a card with those boxes filled.
func (s *scoresheet) cardWith(filled uint16, fifty bool) (card rules.Card) {
	for box := range rules.NumBoxes {
		points := s.least[box]
		if box == rules.Yahtzee && fifty {
			points = s.most[box]
		}
		if filled>>box&1 == 1 {
			card, _ = card.Write(box, points) // the rules gave us these points
		}
	}
	return card
}

// jokerMoves appends what the rules allow for each roll that is a joker.
func (s *scoresheet) jokerMoves(filled uint16, fifty bool, moves []jokerMove) []jokerMove {
	card := s.cardWith(filled, fifty)
	for face := 1; face <= rules.NumFaces; face++ {
		dice := rules.Dice{face, face, face, face, face}
		if !s.joker.Applies(card, dice) {
			continue
		}
		for box, after := range LegalBoxes(s.joker, card, dice) {
			moves = append(moves, jokerMove{handOf(dice[:]), outcome{box, after.Points(box)}, after.YahtzeeBonus() - card.YahtzeeBonus()})
		}
	}
	return moves
}
