package coach

import (
	"fmt"
	"math"

	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
)

// Rounded gives par, luck and skill to that many decimals, such that they still
// add up to the total.
func (p PlayerReview) Rounded(decimals int) (par, luck, skill float64) {
	scale := math.Pow10(decimals)
	round := func(x float64) float64 { return math.Round(x*scale)/scale + 0 } // adding 0 turns -0 into 0
	par, skill = round(p.Par), round(p.Skill)
	return par, round(float64(p.Total) - par - skill), skill
}

func (p PlayerReview) luckInWords() string {
	percent := min(max(math.Round(100*p.Luckier), 1), 99)
	switch {
	case len(p.Course) == 1:
		return "no turn finished"
	case percent >= 90:
		return fmt.Sprintf("very lucky: the dice are kinder only %.0f times in 100", 100-percent)
	case percent >= 65:
		return fmt.Sprintf("lucky: the dice are kinder %.0f times in 100", 100-percent)
	case percent > 35:
		return fmt.Sprintf("ordinary dice: they are kinder %.0f times in 100", 100-percent)
	case percent > 10:
		return fmt.Sprintf("unlucky: the dice are harsher %.0f times in 100", percent)
	}
	return fmt.Sprintf("very unlucky: the dice are harsher only %.0f times in 100", percent)
}

// Lines tells the review, with a chart of that width. Those that are not
// indented are headings.
func (r *Review) Lines(width int) []string {
	const nameWidth, mistakesShown, chartHeight = 24, 3, 14
	players := r.Match.Opening.Players
	lines := []string{words.Pad("", nameWidth+2) + "  Total  =    Par  +   Luck  +  Skill"}
	expected := chart.Chart{Rounds: r.Match.State.Game.Rounds()}
	for seat, p := range r.Players {
		par, luck, skill := p.Rounded(1)
		line := fmt.Sprintf("  %s  %5d    %6.1f    %+6.1f    %6.1f", words.Pad(players[seat].Name, nameWidth), p.Total, par, luck, skill)
		if turns := len(p.Course) - 1; turns < expected.Rounds {
			line += "  in " + words.Count(turns, "turn")
		}
		lines = append(lines, line)
		expected.Series = append(expected.Series, chart.Series{Name: players[seat].Name, Values: p.Course})
	}
	lines = append(lines, "  Par is what perfect play averages. Skill is what decisions gave away.")

	for seat, p := range r.Players {
		lines = append(lines, "", fmt.Sprintf("%s · %s", players[seat].Name, p.luckInWords()))
		if len(p.Mistakes) == 0 {
			lines = append(lines, "  No decision gave anything away.")
		}
		for _, m := range p.Mistakes[:min(len(p.Mistakes), mistakesShown)] {
			lines = append(lines, fmt.Sprintf("  %5.1f  round %d, roll %d, %v: %v. Better: %v.", -m.Cost(), m.Round, m.Turn.Rolls, m.Turn.Dice, games.Describe(m.Chosen), games.Describe(m.Best)))
		}
	}
	lines = append(lines, "", "Expected final totals, round by round")
	for _, line := range expected.Lines(width-1, chartHeight) {
		lines = append(lines, " "+line)
	}
	return lines
}

// Remark tells one moment.
func (m Moment) Remark() string {
	text := fmt.Sprintf("Heading for %.1f.", m.Expected)
	if m.plan != nil {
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
