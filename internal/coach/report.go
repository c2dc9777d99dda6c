package coach

import (
	"fmt"
	"math"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
)

// Rounded gives par, luck and skill to that many decimals, such that they still
// add up to the total.
func (p PlayerReview) Rounded(decimals int) (par, luck, skill float64) {
	scale := math.Pow10(decimals)
	round := func(x float64) float64 { return math.Round(x*scale)/scale + 0 } // adding 0 turns -0 into 0
	par = round(p.Par)
	skill = round(p.Skill)
	return par, round(float64(p.Total) - par - skill), skill
}

// LuckInWords is the rank of that luck.
func (p PlayerReview) LuckInWords() string {
	if len(p.Course) == 1 {
		return "no turn finished"
	}
	percent := min(max(math.Round(100*p.Luckier()), 1), 99)
	if percent < 50 {
		return fmt.Sprintf("unluckier than %.0f%% of games", 100-percent)
	}
	return fmt.Sprintf("luckier than %.0f%% of games", percent)
}

// Legend explains the parts of a total.
const Legend = "Par is what perfect play averages. Skill is what decisions gave away."

// Lines tells the review, and the race if there is one. Those that are not indented are
// headings, and draw gives those of a chart.
func (r *Review) Lines(race *Race, draw func(chart.Chart) []string) []string {
	const nameWidth = 24
	players := r.Match.Opening.Players
	lines := words.Lines{chart.Pad("", nameWidth+2) + "  Total  =    Par  +   Luck  +  Skill"}
	for seat, p := range r.Players {
		par, luck, skill := p.Rounded(1)
		line := fmt.Sprintf("  %s  %5d    %6.1f    %+6.1f    %6.1f",
			chart.Pad(players[seat].Name, nameWidth), p.Total, par, luck, skill)
		if turns := len(p.Course) - 1; turns < r.Match.State.Game.Rounds() {
			line += "  in " + words.Count(turns, "turn")
		}
		lines = append(lines, line)
	}
	lines = append(lines, "  "+Legend)

	for seat, p := range r.Players {
		lines = append(lines, "", fmt.Sprintf("%s · %s", players[seat].Name, p.LuckInWords()))
		if len(p.Mistakes) == 0 {
			lines = append(lines, "  No decision gave anything away.")
		}
		for _, m := range p.Mistakes {
			lines.Say("  %5.1f  round %d, roll %d, %v: %v. Better: %v.",
				-m.Cost(), m.Round, m.Turn.Rolls, m.Turn.Dice, games.Describe(m.Chosen), games.Describe(m.Best))
		}
	}
	if chart := draw(r.Chart()); chart != nil {
		lines = slices.Concat(lines, []string{"", "Expected final totals, round by round"}, chart)
	}
	if race == nil {
		return lines
	}
	lines = slices.Concat(lines, []string{"", "The chance of winning"}, draw(race.Chart(len(r.Match.Steps))))
	if point := race.TurningPoint(); point != "" {
		lines = append(lines, "  "+point)
	}
	return append(lines, "  "+Assumption)
}

// Chart has each player's expected final total.
func (r *Review) Chart() chart.Chart {
	c := chart.Chart{Rounds: r.Match.State.Game.Rounds()}
	for seat, p := range r.Players {
		c.Series = append(c.Series, chart.ByRound(r.Match.Name(seat), p.Course))
	}
	return c
}

// Remark tells one moment.
func (m Moment) Remark() string {
	text := fmt.Sprintf("Heading for %.1f.", m.Expected)
	if m.Chosen.Type == chain.Roll {
		text += fmt.Sprintf(" Luck %+.1f.", m.Luck())
	}
	switch {
	case m.Cost() >= noticeable:
		text += fmt.Sprintf(" Skill %.1f: better to %v.", -m.Cost(), games.Describe(m.Best))
	case m.Turn.Rolls > 0:
		text += " The best move."
	}
	return text
}
