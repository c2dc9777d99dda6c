package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Plan is the best play of one turn, for some measure of the card that it ends with.
type Plan struct {
	turn
	set     *rules.Set
	card    rules.Card
	measure func(rules.Card) float64
}

// NewPlan works out a turn for the highest mean of measure. The card must have an open box.
func NewPlan(set *rules.Set, card rules.Card, measure func(rules.Card) float64) *Plan {
	p := &Plan{set: set, card: card, measure: measure}
	sheet := scoresheetOf(set)
	p.solve(sheet, sheet.stateOf(card), sheet.jokers(card, nil), func(o *outcome) float64 { return measure(p.after(o)) })
	return p
}

// after is the card with an outcome written into it. One that only a barred joker
// gives leaves it as it is, and is never chosen.
func (p *Plan) after(o *outcome) rules.Card {
	card, _ := p.set.Score(p.card, diceOf(o.roll), o.box)
	return card
}

// Option is a move and what it is worth.
type Option struct {
	protocol.Move
	Faces    []int  // that a roll keeps, ascending
	Points   int    // that a score writes
	BoxName  string // as its rules have it
	BoxTitle string
	Expected float64
}

// Keeping is the option of rolling all but some dice.
func (p *Plan) Keeping(turn rules.Turn, keep rules.Keep) Option {
	h := handOf(keep.Faces(turn.Dice))
	return Option{
		Move:     protocol.Move{Type: chain.Roll, Keep: keep},
		Faces:    faces[h],
		Expected: p.values[rules.RollsPerTurn-1-turn.Rolls][h],
	}
}

// Scoring is the option of filling a box, which gives the card after.
func (p *Plan) Scoring(box rules.Box, after rules.Card) Option {
	return Option{
		Move: protocol.Move{Type: chain.Score, Box: box}, Points: after.Points(box),
		BoxName: p.set.BoxName(box), BoxTitle: p.set.BoxTitle(box), Expected: p.measure(after),
	}
}

// Options lists the legal moves, the best first. Of equals, a score comes first.
func (p *Plan) Options(turn rules.Turn) (options []Option) {
	if turn.Rolls == 0 {
		return []Option{p.Keeping(turn, 0)}
	}
	for box, after := range LegalBoxes(p.set, p.card, turn.Dice) {
		options = append(options, p.Scoring(box, after))
	}
	for keep := rules.Keep(0); turn.CheckRoll(keep) == nil; keep++ {
		o := p.Keeping(turn, keep)
		if !slices.ContainsFunc(options, func(seen Option) bool {
			return seen.Type == chain.Roll &&
				slices.Equal(seen.Faces, o.Faces)
		}) {
			options = append(options, o)
		}
	}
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
func (t *Table) Plan(card rules.Card) *Plan { return NewPlan(t.set, card, t.Expected) }

// Ending is one way in which a turn can end.
type Ending struct {
	Box           rules.Box
	After         rules.Card
	Chance, Worth float64
	// Sure says that the kept dice score as much there, whatever is rolled.
	Sure bool
}

// Endings lists how the turn can end if it follows the plan after a roll.
func (p *Plan) Endings(turn rules.Turn, keep rules.Keep) []Ending {
	held := handOf(keep.Faces(turn.Dice))
	sheet := scoresheetOf(p.set)
	endings := p.endingsFrom(held, rules.RollsPerTurn-1-turn.Rolls)
	for i, e := range endings {
		endings[i].Sure = e.After.Points(e.Box) <= sheet.leastIn(slices.Index(sheet.boxes, e.Box), held)
	}
	return endings
}

func (p *Plan) endingsFrom(held hand, left int) (endings []Ending) {
	for i, chance := range p.chances(held, left, nil) {
		if e := p.endings[i]; chance > 0 {
			endings = append(endings, Ending{e.box, p.after(e.outcome), chance, e.worth, false})
		}
	}
	return endings
}

// Set is the rules that it follows.
func (p *Plan) Set() *rules.Set { return p.set }
