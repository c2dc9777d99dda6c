package web

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// analysis is the part of a match's page that needs the solver, which a browser lacks.
type analysis struct {
	Head    chain.Hash     `json:"head"`
	Decider string         `json:"decider"`
	Players []luckAndSkill `json:"players,omitempty"`
	Legend  string         `json:"legend"`
	Charts  []lineChart    `json:"charts"`
}

type luckAndSkill struct {
	Par      string `json:"par"`
	Luck     string `json:"luck"`
	Mistakes string `json:"mistakes"`
	Extent   string `json:"extent"`
	Remark   string `json:"remark"`
}

type lineChart struct {
	Title   string         `json:"title"`
	Series  [][][2]float64 `json:"series"` // of rounds and values, by seat
	Percent bool           `json:"percent"`
	Mark    float64        `json:"mark"`
	Caption string         `json:"caption"`
}

// analyse has players and charts only once some turn of a game of dice has been played.
func analyse(ctx context.Context, r audit.Report, c *coach.Coach) (a analysis, err error) {
	m := r.Decisive()
	if m.Opening != nil {
		a.Head = m.State.Head
		a.Decider = c.Decider(ctx, r.Outcome)
	}
	if !coach.HasReview(m) {
		return a, nil
	}
	review, err := c.Review(ctx, m)
	if err != nil {
		return a, err
	}
	a.Legend = coach.Legend
	a.Charts = []lineChart{chartOf("Expected final totals", review.Chart(), "")}
	for seat, p := range review.Players {
		par, luck, mistakes := p.Parts()
		remark := words.Sentence(p.LuckInWords())
		if len(p.Mistakes) > 0 {
			worst := p.Mistakes[0]
			remark += fmt.Sprintf(" The costliest decision was to %s with %v in round %d: "+
				"on average it was %.1f points better to %s.",
				games.Describe(worst.Chosen), worst.Turn.Dice, worst.Round, worst.Cost(), games.Describe(worst.Best))
		}
		a.Players = append(a.Players, luckAndSkill{par, luck, mistakes, review.Extent(seat), remark})
	}
	if r.Status == protocol.Unfinished {
		return a, nil // its host may have turned the chances off
	}
	race, err := c.Race(ctx, m)
	if race != nil {
		a.Charts = append(a.Charts, chartOf("The chance of winning", race.Chart(len(m.Steps)),
			strings.TrimSpace(race.TurningPoint()+" "+coach.Assumption)))
	}
	return a, err
}

func chartOf(title string, c chart.Chart, caption string) lineChart {
	short := func(x float64) float64 { return math.Round(100*x) / 100 }
	drawn := lineChart{Title: title, Percent: c.Percent, Mark: short(c.Mark), Caption: caption}
	for _, series := range c.Series {
		var points [][2]float64
		for _, p := range series.Points {
			points = append(points, [2]float64{short(p.Round), short(p.Value)})
		}
		drawn.Series = append(drawn.Series, points)
	}
	return drawn
}
