package main

import (
	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

func (e *env) reviewCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "review [FILE or MATCH]",
		Short:   "Split the scores of a match, by default the latest, into luck and skill",
		Example: "  yahtzee review\n  yahtzee review match.jsonl",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := e.openMatch(args)
			if err != nil {
				return err
			}
			review, err := e.prepareCoach(r.Match.State.Game).Review(cmd.Context(), r.Match)
			switch {
			case err != nil:
				return usage(err)
			case e.json:
				printReviewJSON(r, review)
			default:
				printLines(review.Lines(78))
			}
			if r.Problem != nil {
				say("This covers only the sound part of the file. %s", r.Headline())
			}
			return exitForReading(r)
		},
	}
}

func printReviewJSON(r audit.Report, review *coach.Review) {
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
	}
	out := struct {
		Match   chain.Hash      `json:"match"`
		Status  protocol.Status `json:"status"`
		Players []player        `json:"players"`
	}{Match: r.Match.Opening.ID(), Status: r.Status}
	for seat, p := range review.Players {
		j := player{Name: r.Match.Opening.Players[seat].Name, Total: p.Total, Luckier: p.Luckier, Course: p.Course}
		j.Par, j.Luck, j.Skill = p.Rounded(decimals)
		for _, m := range p.Mistakes {
			j.Mistakes = append(j.Mistakes, mistake{m.Round, m.Turn.Rolls, m.Turn.Dice, jsonOf(m.Chosen), jsonOf(m.Best), m.Cost()})
		}
		out.Players = append(out.Players, j)
	}
	printJSON(out)
}
