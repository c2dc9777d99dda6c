package coach

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Hint is the solver's answer for one position.
type Hint struct {
	Options []solver.Option // the best first
	// Reason is a few words in favour of the best. It is empty before the first roll.
	Reason string
	// ToWin names another move, if that has a better chance in the match's last turn.
	ToWin string
}

// Hint is for the seat on turn.
func (c *Coach) Hint(ctx context.Context, s *protocol.State) (Hint, error) {
	dice, solvable := games.DiceOf(s.Game)
	if !solvable {
		return Hint{}, errors.New("no choice in this game changes the average, so there are no hints")
	}
	table, err := c.Table(ctx, dice)
	if err != nil {
		return Hint{}, err
	}
	h := Advise(table.Plan(dice.Cards[s.Turn]), dice.Turn)
	if plan := dice.PlanToBeat(games.TurnOf(s)); plan != nil {
		h.ToWin = betterChance(plan.Options(dice.Turn), h.Options[0])
	}
	return h, nil
}

func betterChance(toWin []solver.Option, forPoints solver.Option) string {
	const worthSaying = 0.005
	same := toWin[slices.IndexFunc(toWin, func(o solver.Option) bool { return o.Move == forPoints.Move })]
	if toWin[0].Expected-same.Expected < worthSaying {
		return ""
	}
	return fmt.Sprintf("To win, %s: that does it %s.", games.Spell(toWin[0]), timesIn100(toWin[0].Expected))
}

// Advise follows a plan for points.
func Advise(plan *solver.Plan, turn rules.Turn) Hint {
	h := Hint{Options: plan.Options(turn)}
	roll := slices.IndexFunc(h.Options, func(o solver.Option) bool { return o.Type == chain.Roll })
	best := h.Options[0]
	switch {
	case turn.Rolls == 0:
	case roll == 0:
		h.Reason = aim(plan.Set(), plan.Endings(turn, best.Keep))
	case roll > 0:
		h.Reason = gamble(plan.Endings(turn, h.Options[roll].Keep), best)
	default:
		h.Reason = whyThisBox(h.Options)
	}
	return h
}

// aim names what a roll is for: of the scores that are not yet sure, the one with the most
// points times its chance.
func aim(set *rules.Set, endings []solver.Ending) string {
	var (
		box          rules.Box
		points       int
		chance, most float64
	)
	for _, e := range endings {
		atLeast := 0.0
		for _, other := range endings {
			if other.Box == e.Box && other.After.Points(e.Box) >= e.After.Points(e.Box) {
				atLeast += other.Chance
			}
		}
		if worth := atLeast * float64(e.After.Points(e.Box)); worth > most && !e.Sure {
			box = e.Box
			points = e.After.Points(e.Box)
			chance = atLeast
			most = worth
		}
	}
	title := set.BoxTitle(box)
	switch {
	case most == 0:
		return "no roll can add to the score"
	case box == rules.Yahtzee:
		return "a " + title + " " + timesIn100(chance)
	case box == rules.SmallStraight && chanceOfScoring(endings, rules.LargeStraight) > 0:
		return "a straight " + timesIn100(chanceOfScoring(endings, box)+chanceOfScoring(endings, rules.LargeStraight))
	case box == rules.FullHouse || box == rules.SmallStraight || box == rules.LargeStraight:
		return "a " + strings.ToLower(title) + " " + timesIn100(chanceOfScoring(endings, box))
	default:
		return fmt.Sprintf("%d or more in %s %s", points, title, timesIn100(chance))
	}
}

func chanceOfScoring(endings []solver.Ending, box rules.Box) (chance float64) {
	for _, e := range endings {
		if e.Box == box && e.After.Points(box) > 0 {
			chance += e.Chance
		}
	}
	return chance
}

// gamble says how the best roll compares with a score that is there for the taking.
func gamble(endings []solver.Ending, sure solver.Option) string {
	better := 0.0
	for _, e := range endings {
		if e.Worth > sure.Expected {
			better += e.Chance
		}
	}
	if better == 0 {
		return "rolling on cannot do better"
	}
	return "rolling on does better " + timesIn100(better)
}

// whyThisBox explains a last roll by the box that looks the most tempting.
func whyThisBox(options []solver.Option) string {
	best := options[0]
	greedy := slices.MaxFunc(options, func(a, b solver.Option) int { return a.Points - b.Points })
	saved := best.Expected - greedy.Expected
	switch {
	case len(options) == 1:
		return "no other box will take them"
	case greedy.Points > best.Points:
		return fmt.Sprintf("%s is worth %.1f more if it waits", greedy.BoxTitle, saved)
	case best.Points == 0:
		return "this is the cheapest box to lose"
	}
	return "no box gives more"
}

func timesIn100(chance float64) string {
	switch times := int(math.Round(100 * chance)); times {
	case 0:
		return "less than once in 100"
	case 1:
		return "once in 100"
	default:
		return fmt.Sprintf("%d times in 100", times)
	}
}

// Compare lists the first options, each with the points that it gives away.
func Compare(options []solver.Option, most int) (lines []string) {
	for i, o := range options[:min(len(options), most)] {
		cost := "best"
		if i > 0 {
			cost = fmt.Sprintf("%+.2f", o.Expected-options[0].Expected)
		}
		lines = append(lines, fmt.Sprintf("%7s %v", cost, games.Describe(o)))
	}
	return lines
}
