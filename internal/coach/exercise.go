package coach

import (
	"fmt"
	"math"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Exercise is a decision of a past match, to be made again.
type Exercise struct {
	// Match ends where the decision is open.
	Match protocol.Match
	Moment
}

// Exercise sets one of the review's decisions.
func (r *Review) Exercise(m Moment) Exercise {
	steps := m.Step - 1
	for len(r.Match.Steps[steps].Before.Choices()) == 0 { // the others' reveals come after a roll
		steps--
	}
	return Exercise{r.Match.Until(steps), m}
}

// Attempt is how a new choice compares with the best, and with the one in the match.
type Attempt struct {
	Best  bool
	Lines []string // the verdict first
}

// Try fails for a move that the rules do not allow.
func (e Exercise) Try(move protocol.Move) (Attempt, error) {
	dice, _ := games.DiceOf(e.Match.State.Game) // only those are reviewed
	var chosen solver.Option
	if move.Type == chain.Score {
		after, err := dice.Set().Score(dice.Cards[e.Seat], e.Turn.Dice, move.Box)
		if err != nil {
			return Attempt{}, err
		}
		chosen = e.plan.Scoring(move.Box, after)
	} else if err := e.Turn.CheckRoll(move.Keep); err != nil {
		return Attempt{}, err
	} else {
		chosen = e.plan.Keeping(e.Turn, move.Keep)
	}

	cost := e.Best.Expected - chosen.Expected
	then := fmt.Sprintf("In the match: %s, which cost %.1f.", games.Spell(e.Chosen), e.Cost())
	verdict := "Worse than in the match"
	switch {
	case cost < Noticeable:
		return Attempt{true, []string{fmt.Sprintf("Best! %s",
			words.Sentence(games.Spell(chosen)+e.reasonFor(chosen))), then}}, nil
	case math.Abs(cost-e.Cost()) < Noticeable:
		verdict = "The same as in the match"
	case cost < e.Cost():
		verdict = "Better than in the match"
	}
	return Attempt{false, []string{fmt.Sprintf("%s: to %s costs %.1f.", verdict, games.Spell(chosen), cost), then}}, nil
}

// Answer gives the best move away.
func (e Exercise) Answer() string {
	return "Best: " + games.Spell(e.Best) + e.reasonFor(e.Best) + "."
}

// reasonFor is empty for a move that is merely as good as the best.
func (e Exercise) reasonFor(o solver.Option) string {
	if games.Spell(o) != games.Spell(e.Best) {
		return ""
	}
	return " (" + Advise(e.plan, e.Turn).Reason + ")"
}
