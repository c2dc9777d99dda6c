package coach

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// redeals is how often a player's throws are made again to rank their luck.
const redeals = 2000

// Review splits each score of a match into luck and skill. A player's expected
// final total starts at par. Each decision lowers it by what it gave away, each
// throw moves it by chance, and at the end it is their total.
type Review struct {
	Match   protocol.Match
	Players []PlayerReview
	// Moments has an entry for each step that threw dice or scored them.
	Moments map[int]Moment
}

// PlayerReview covers the turns that a player finished. Par + Luck + Skill = Total.
type PlayerReview struct {
	Total int
	// Par is what best play expects of the whole game, less what it still
	// expects of any turns that were not played.
	Par, Luck, Skill float64
	// Course is the expected final total at the start and after each turn.
	Course   []float64
	Mistakes []Moment // the costliest first

	moments []Moment
}

// Moment is one decision, and the throw that followed it, if any.
type Moment struct {
	Seat, Round  int
	Step         int        // that closed it
	Turn         rules.Turn // that the player was looking at
	Chosen, Best solver.Option
	Expected     float64 // afterwards

	plan *solver.Plan // of the turn
}

// Cost is the expected points that the decision gave away.
func (m Moment) Cost() float64 { return max(m.Best.Expected-m.Chosen.Expected, 0) }

// Luck is what the throw gave beyond its average.
func (m Moment) Luck() float64 { return m.Expected - m.Chosen.Expected }

// HasReview reports whether a review of m would say anything: it is of dice, and a turn has been played.
func HasReview(m protocol.Match) bool {
	return slices.ContainsFunc(m.Steps, func(step protocol.Step) bool { return step.Entries[0].Type == chain.Score })
}

// Review judges the sound part of a match of dice.
func (c *Coach) Review(ctx context.Context, m protocol.Match) (*Review, error) {
	y, ok := games.DiceOf(m.State.Game)
	if !ok {
		return nil, errors.New("a review weighs the decisions of a game of dice, and this is a match of " +
			games.Of(m.State.Game).Title + ": choose another from the history")
	}
	table, err := c.Table(ctx, y)
	if err != nil {
		return nil, err
	}
	r := &Review{Match: m, Moments: map[int]Moment{}}
	bySeat := make([][]Moment, len(m.Opening.Players))
	var (
		plan    *solver.Plan
		planned rules.Card
	)
	for _, step := range m.Steps {
		before, _ := games.DiceOf(step.Before.Game)
		if step.Before.Phase != protocol.Playing || step.Roll == nil && step.Entries[0].Type != chain.Score {
			continue
		}
		if card := before.Cards[step.Before.Turn]; plan == nil || planned != card {
			plan = table.Plan(card)
			planned = card
		}
		moment := judge(plan, step)
		r.Moments[step.Before.Step] = moment
		bySeat[moment.Seat] = append(bySeat[moment.Seat], moment)
	}
	for seat, moments := range bySeat {
		r.Players = append(r.Players, sumUp(table, y.Cards[seat], moments))
	}
	return r, nil
}

func judge(p *solver.Plan, step protocol.Step) Moment {
	before, _ := games.DiceOf(step.Before.Game)
	after, _ := games.DiceOf(step.After.Game)
	m := Moment{
		plan:  p,
		Step:  step.Before.Step,
		Seat:  step.Before.Turn,
		Round: story.Round(step.Before),
		Turn:  before.Turn,
		Best:  p.Options(before.Turn)[0],
	}
	if step.Roll == nil {
		box, _ := after.Set().ParseBox(step.Entries[0].Box)
		m.Chosen = p.Scoring(box, after.Cards[m.Seat])
		m.Expected = m.Chosen.Expected
		return m
	}
	m.Chosen = p.Keeping(before.Turn, after.Keep)
	m.Expected = p.Worth(after.Turn)
	return m
}

func sumUp(s *solver.Table, card rules.Card, moments []Moment) PlayerReview {
	moments = slices.DeleteFunc(moments, func(m Moment) bool { return m.Round > card.Filled() })
	start := s.Expected(rules.Card{})
	r := PlayerReview{
		Total:   card.Total(),
		Par:     start - (s.Expected(card) - float64(card.Total())),
		Course:  []float64{start},
		moments: moments,
	}
	for _, m := range moments {
		r.Luck += m.Luck()
		r.Skill -= m.Cost()
		if m.Chosen.Type == chain.Score {
			r.Course = append(r.Course, m.Expected)
		}
		if m.Cost() >= Noticeable {
			r.Mistakes = append(r.Mistakes, m)
		}
	}
	slices.SortStableFunc(r.Mistakes, func(a, b Moment) int { return cmp.Compare(b.Cost(), a.Cost()) })
	return r
}

// Noticeable is the least cost that shows at one decimal.
const Noticeable = 0.05

// Luckier is the share of games that come out worse, if the same dice are thrown again
// from the same positions. Luck is too lopsided for a bell curve: most games are a
// little unlucky, and a few very lucky.
func (p PlayerReview) Luckier() float64 {
	rng := rand.New(rand.NewPCG(1, 1))
	worse := 0
	for range redeals {
		redealt := 0.0
		for _, m := range p.moments {
			if m.Chosen.Type != chain.Roll {
				continue
			}
			again := rules.Turn{Rolls: m.Turn.Rolls + 1}
			for i := copy(again.Dice[:], m.Chosen.Faces); i < rules.NumDice; i++ {
				again.Dice[i] = rng.IntN(rules.NumFaces) + 1
			}
			redealt += m.plan.Worth(again) - m.Chosen.Expected
		}
		if redealt < p.Luck {
			worse++
		}
	}
	return float64(worse) / redeals
}
