package coach

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// legalBoxes yields each box that takes the dice, with the card that results.
func legalBoxes(joker rules.Joker, card rules.Card, dice rules.Dice) iter.Seq2[rules.Box, rules.Card] {
	return func(yield func(rules.Box, rules.Card) bool) {
		for box := range rules.NumBoxes {
			if !card.IsOpen(box) {
				continue
			}
			if after, err := joker.Score(card, dice, box); err == nil && !yield(box, after) {
				return
			}
		}
	}
}

// plan is the best play of one turn, for some measure of the card that it ends with.
type plan struct {
	joker   rules.Joker
	card    rules.Card
	measure func(rules.Card) float64
	// values[n] holds the worth of each roll with n rolls left, and of each keep
	// that leads to such a roll.
	values [rules.RollsPerTurn][numHands]float64
}

func newPlan(joker rules.Joker, card rules.Card, measure func(rules.Card) float64) *plan {
	p := &plan{joker: joker, card: card, measure: measure}
	var worth [numHands]float64
	for roll := hand(numKeeps); roll < numHands; roll++ {
		worth[roll] = math.Inf(-1)
		for _, after := range legalBoxes(joker, card, diceOf(roll)) {
			worth[roll] = max(worth[roll], measure(after))
		}
	}
	for left := range p.values {
		for h := numKeeps - 1; h >= 0; h-- {
			worth[h] = 0
			for _, up := range above[h] {
				worth[h] += worth[up] / rules.NumFaces
			}
		}
		p.values[left] = worth
		for _, l := range parts {
			worth[l.to] = max(worth[l.to], worth[l.from])
		}
	}
	return p
}

// Option is a move and what it is worth.
type Option struct {
	protocol.Move
	Faces    []int // that a roll keeps, ascending
	Points   int   // that a score writes
	Expected float64
}

// String words the move.
func (o Option) String() string {
	switch {
	case o.Type == chain.Score:
		return fmt.Sprintf("score %d in %s", o.Points, o.Box.Title())
	case len(o.Faces) == 0:
		return "roll all five"
	}
	return "keep " + story.Numbers(o.Faces)
}

func (p *plan) keeping(turn rules.Turn, keep rules.Keep) Option {
	h := handOf(keep.Faces(turn.Dice))
	return Option{Move: protocol.Move{Type: chain.Roll, Keep: keep}, Faces: faces[h], Expected: p.values[rules.RollsPerTurn-1-turn.Rolls][h]}
}

func (p *plan) scoring(box rules.Box, after rules.Card) Option {
	return Option{Move: protocol.Move{Type: chain.Score, Box: box}, Points: after.Points(box), Expected: p.measure(after)}
}

// options lists the legal moves, the best first. Of equals, a score comes first.
func (p *plan) options(turn rules.Turn) (options []Option) {
	if turn.Rolls == 0 {
		return []Option{p.keeping(turn, 0)}
	}
	for box, after := range legalBoxes(p.joker, p.card, turn.Dice) {
		options = append(options, p.scoring(box, after))
	}
	for keep := rules.Keep(0); turn.CheckRoll(keep) == nil; keep++ {
		o := p.keeping(turn, keep)
		if !slices.ContainsFunc(options, func(seen Option) bool { return seen.Type == chain.Roll && slices.Equal(seen.Faces, o.Faces) }) {
			options = append(options, o)
		}
	}
	const noise = 1e-12 // of summing sixths
	slices.SortStableFunc(options, func(a, b Option) int {
		if math.Abs(a.Expected-b.Expected) < noise {
			return 0
		}
		return cmp.Compare(b.Expected, a.Expected)
	})
	return options
}

// Advise lists the legal moves, the best first, each with the final total to
// expect after it. The card must have an open box.
func (s *Solver) Advise(card rules.Card, turn rules.Turn) []Option { return s.plan(card).options(turn) }

func (s *Solver) plan(card rules.Card) *plan { return newPlan(s.joker, card, s.Expected) }
