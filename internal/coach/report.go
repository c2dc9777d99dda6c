package coach

import (
	"fmt"
	"math"
	"slices"
	"strings"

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

// Parts are par, luck and the cost of mistakes, as a table shows them.
func (p PlayerReview) Parts() (par, luck, mistakes string) {
	expected, chance, skill := p.Rounded(1)
	mistakes = "none"
	if skill != 0 {
		mistakes = fmt.Sprintf("%.1f", -skill)
	}
	return fmt.Sprintf("%.1f", expected), fmt.Sprintf("%+.1f", chance), mistakes
}

// Extent says how many turns a seat's parts cover, unless that is all of them.
func (r *Review) Extent(seat int) string {
	if turns := len(r.Players[seat].Course) - 1; turns < r.Match.State.Game.Rounds() {
		return "in " + words.Count(turns, "turn")
	}
	return ""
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
const Legend = "Par is what perfect play averages. Mistakes are what decisions gave away."

// Lines tells the review, and the race if there is one. Those that are not indented are
// headings, and draw gives those of a chart.
func (r *Review) Lines(race *Race, draw func(chart.Chart) []string) []string {
	const nameWidth = 24
	players := r.Match.Opening.Players
	lines := words.Lines{chart.Pad("", nameWidth+2) + "  Total  =    Par  +   Luck  - Mistakes"}
	for seat, p := range r.Players {
		par, luck, mistakes := p.Parts()
		line := fmt.Sprintf("  %s  %5d    %6s    %6s    %8s  %s",
			chart.Pad(players[seat].Name, nameWidth), p.Total, par, luck, mistakes, r.Extent(seat))
		lines = append(lines, strings.TrimRight(line, " "))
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
	case m.Cost() >= Noticeable:
		text += fmt.Sprintf(" Mistake %.1f: better to %v.", -m.Cost(), games.Describe(m.Best))
	case m.Turn.Rolls > 0:
		text += " The best move."
	}
	return text
}
