package solver

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// LegalBoxes yields each box that takes the dice, with the card that results.
func LegalBoxes(joker rules.Joker, card rules.Card, dice rules.Dice) iter.Seq2[rules.Box, rules.Card] {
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

// Plan is the best play of one turn, for some measure of the card that it ends with.
type Plan struct {
	joker   rules.Joker
	card    rules.Card
	measure func(rules.Card) float64
	// values[n] holds the worth of each roll with n rolls left, and of each keep
	// that leads to such a roll.
	values [rules.RollsPerTurn][numHands]float64
}

// NewPlan works out a turn for the highest mean of measure.
func NewPlan(joker rules.Joker, card rules.Card, measure func(rules.Card) float64) *Plan {
	p := &Plan{joker: joker, card: card, measure: measure}
	var worth [numHands]float64
	for roll := hand(numKeeps); roll < numHands; roll++ {
		worth[roll] = math.Inf(-1)
		for _, after := range LegalBoxes(joker, card, diceOf(roll)) {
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

// Keeping is the option of rolling all but some dice.
func (p *Plan) Keeping(turn rules.Turn, keep rules.Keep) Option {
	h := handOf(keep.Faces(turn.Dice))
	return Option{Move: protocol.Move{Type: chain.Roll, Keep: keep}, Faces: faces[h], Expected: p.values[rules.RollsPerTurn-1-turn.Rolls][h]}
}

// Scoring is the option of filling a box, which gives the card after.
func (p *Plan) Scoring(box rules.Box, after rules.Card) Option {
	return Option{Move: protocol.Move{Type: chain.Score, Box: box}, Points: after.Points(box), Expected: p.measure(after)}
}

// Options lists the legal moves, the best first. Of equals, a score comes first.
func (p *Plan) Options(turn rules.Turn) (options []Option) {
	if turn.Rolls == 0 {
		return []Option{p.Keeping(turn, 0)}
	}
	for box, after := range LegalBoxes(p.joker, p.card, turn.Dice) {
		options = append(options, p.Scoring(box, after))
	}
	for keep := rules.Keep(0); turn.CheckRoll(keep) == nil; keep++ {
		o := p.Keeping(turn, keep)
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

// Worth is what a turn is worth once its dice have been thrown.
func (p *Plan) Worth(turn rules.Turn) float64 {
	return p.values[rules.RollsPerTurn-turn.Rolls][handOf(turn.Dice[:])]
}

// Plan gives the best play for points, in which each option's Expected is the final
// total to expect. The card must have an open box.
func (s *Table) Plan(card rules.Card) *Plan { return NewPlan(s.joker, card, s.Expected) }
