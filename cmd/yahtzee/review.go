package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

func reviewCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "review [FILE or MATCH]",
		Short:   "Split the scores of a match, by default the latest, into luck and skill",
		Example: "  yahtzee review\n  yahtzee review match.jsonl",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := openMatch(args)
			if err != nil {
				return err
			}
			c := prepareReview(r.Match)
			review, err := c.Review(cmd.Context(), r.Match)
			race, raceErr := c.Race(cmd.Context(), r.Match)
			decider := c.Decider(cmd.Context(), r.Outcome)
			switch {
			case err != nil || raceErr != nil:
				return usage(cmp.Or(err, raceErr))
			case given.json:
				printReviewJSON(r, review, race, decider)
			default:
				printReview(review, race, decider)
			}
			if r.Problem != nil {
				say("This covers only the sound part of the file. %s", r.Headline())
			}
			return exitForReading(r)
		},
	}
}

func prepareReview(m protocol.Match) *coach.Coach {
	if coach.IsRace(m) {
		return prepareCoach(games.Master, m.State.Game)
	}
	return prepareCoach(games.Hard, m.State.Game)
}

func printReview(review *coach.Review, race *coach.Race, decider string) {
	if decider != "" {
		printProse(decider)
		printLines("")
	}
	draw := chart.Text(given.ascii)
	if given.plain {
		draw = chart.None
	}
	printLines(review.Lines(race, draw)...)
}

func printReviewJSON(r audit.Report, review *coach.Review, race *coach.Race, decider string) {
	const decimals = 6
	type mistake struct {
		Round  int        `json:"round"`
		Roll   int        `json:"roll"`
		Dice   rules.Dice `json:"dice"`
		Chosen optionJSON `json:"chosen"`
		Best   optionJSON `json:"best"`
		Cost   float64    `json:"cost"`
	}
	type player struct {
		Name     string    `json:"name"`
		Total    int       `json:"total"`
		Par      float64   `json:"par"`
		Luck     float64   `json:"luck"`
		Skill    float64   `json:"skill"`
		Luckier  float64   `json:"luckier_than"`
		Course   []float64 `json:"course"`
		Mistakes []mistake `json:"mistakes"`
		Chances  []float64 `json:"chances,omitempty"`
	}
	type turningPoint struct {
		Step  int `json:"step"`
		Round int `json:"round"`
		Seat  int `json:"seat"`
	}
	out := struct {
		Match   chain.Hash      `json:"match"`
		Status  protocol.Status `json:"status"`
		Decider string          `json:"decider,omitempty"`
		Players []player        `json:"players"`
		Turning *turningPoint   `json:"turning_point,omitzero"`
	}{Match: r.Opening.ID(), Status: r.Status, Decider: decider}
	for seat, p := range review.Players {
		j := player{Name: r.Name(seat), Total: p.Total, Luckier: p.Luckier(), Course: p.Course}
		j.Par, j.Luck, j.Skill = p.Rounded(decimals)
		for _, m := range p.Mistakes {
			j.Mistakes = append(j.Mistakes, mistake{m.Round, m.Turn.Rolls,
				m.Turn.Dice, jsonOf(m.Chosen), jsonOf(m.Best), m.Cost()})
		}
		if race != nil {
			for _, stage := range race.Stages {
				j.Chances = append(j.Chances, stage.Chances[seat])
			}
		}
		out.Players = append(out.Players, j)
	}
	if race != nil && race.Turning > 0 {
		before := r.Steps[race.Stages[race.Turning].Steps-1].Before
		out.Turning = &turningPoint{before.Step, story.Round(before), before.Turn}
	}
	printJSON(out)
}
