package coach

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Assumption goes with every chance of winning that is shown.
const Assumption = "Chances assume the best play from everyone."

// Chances are each seat's, of winning.
type Chances = [chain.MaxPlayers]float64

// IsRace reports whether a match has chances of winning.
func IsRace(m protocol.Match) bool {
	_, dice := games.DiceOf(m.State.Game)
	return dice && len(m.Opening.Players) > 1
}

// Chances never waits, and so reports false until the master level is [Coach.Ready].
func (c *Coach) Chances(s *protocol.State) (Chances, bool) {
	dice, solvable := games.DiceOf(s.Game)
	if !solvable || !c.Ready(games.Master, s.Game) {
		return Chances{}, false
	}
	return dice.Chances(c.shelf(dice).odds.value.Load(), games.TurnOf(s)), true
}

// Percent words the chance of a seat. Only a match that is over has certainties.
func Percent(chance float64, s *protocol.State) string {
	percent := math.Round(100 * chance)
	switch {
	case s.Phase > protocol.Playing || percent > 0 && percent < 100:
		return fmt.Sprintf("%.0f%%", percent)
	case percent == 0:
		return "<1%"
	}
	return ">99%"
}

// Race is how the chances went in a match.
type Race struct {
	Match protocol.Match
	// Stages are the start, and the end of each turn or a drop.
	Stages []Stage
	// Turning is the stage at which the Leader's chance rose most, or 0 if it never rose.
	Turning int
	Leader  int // at the end
}

// Stage is the chances after some steps.
type Stage struct {
	Steps   int
	Rounds  float64 // played so far
	Chances Chances
}

// Race gives nil for a match that is none. It fails only if ctx ends.
func (c *Coach) Race(ctx context.Context, m protocol.Match) (*Race, error) {
	if !IsRace(m) {
		return nil, nil
	}
	dice, _ := games.DiceOf(m.State.Game)
	if _, err := c.Odds(ctx, dice); err != nil {
		return nil, err
	}
	r := &Race{Match: m}
	add := func(steps int, s *protocol.State) {
		stage := Stage{Steps: steps}
		stage.Chances, _ = c.Chances(s) // the odds are ready
		for _, seat := range s.Seated.List() {
			stage.Rounds += float64(s.Game.Played(seat)) / float64(s.Seated.Len())
		}
		r.Stages = append(r.Stages, stage)
	}
	add(0, m.Until(0).State)
	for n, step := range m.Steps {
		if step.Entries[0].Type == chain.Score || step.Dropped() != 0 {
			add(n+1, step.After)
		}
	}
	last := r.Stages[len(r.Stages)-1].Chances
	r.Leader = slices.Index(last[:], slices.Max(last[:]))
	most := 0.0
	for i := 1; i < len(r.Stages); i++ {
		if rise := r.Stages[i].Chances[r.Leader] - r.Stages[i-1].Chances[r.Leader]; rise > most {
			r.Turning = i
			most = rise
		}
	}
	return r, nil
}

// TurningPoint tells it, if there is one.
func (r *Race) TurningPoint() string {
	if r.Turning == 0 {
		return ""
	}
	before := r.Stages[r.Turning-1]
	after := r.Stages[r.Turning]
	step := r.Match.Steps[after.Steps-1]
	return fmt.Sprintf("The turning point: in round %d %s. %s's chance went from %s to %s.",
		story.Round(step.Before), story.Tell(r.Match, step).Text,
		r.Match.Name(r.Leader), Percent(before.Chances[r.Leader], step.Before), Percent(after.Chances[r.Leader], step.After))
}

// Chart has a line for each seat, in percent, as far as some steps.
func (r *Race) Chart(steps int) chart.Chart {
	c := chart.Chart{Rounds: r.Match.State.Game.Rounds(), Percent: true}
	for seat, player := range r.Match.Opening.Players {
		series := chart.Series{Name: player.Name}
		for _, stage := range r.Stages {
			if stage.Steps <= steps {
				series.Points = append(series.Points, chart.Point{Round: stage.Rounds, Value: 100 * stage.Chances[seat]})
			}
		}
		c.Series = append(c.Series, series)
	}
	if turning := r.Stages[r.Turning]; turning.Steps <= steps {
		c.Mark = turning.Rounds
	}
	return c
}
