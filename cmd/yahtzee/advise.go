package main

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// solver gives the solver, and shows progress if it has to be computed first.
func solver(c *coach.Coach, joker rules.Joker) (*coach.Solver, error) {
	const poll = 50 * time.Millisecond
	ctx, done := context.WithCancel(context.Background())
	var watcher sync.WaitGroup
	defer watcher.Wait()
	defer done()
	watcher.Go(func() {
		show := progress("Solving Yahtzee, just this once")
		defer show(1, 1)
		for tick := time.Tick(poll); ; {
			select {
			case <-tick:
				show(c.Progress(joker), 100)
			case <-ctx.Done():
				return
			}
		}
	})
	return c.Solver(ctx, joker)
}

func (e *env) adviseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "advise [DICE]",
		Short: "Give the best move in any position, also with real dice",
		Long: "Give the best move in any position, the final total to expect from it, and what other moves lose.\n" +
			"Without dice, it gives what to expect from the card.",
		Example: "  yahtzee advise 11666\n  yahtzee advise 2 3 4 4 6 --rolls-left 1 --card \"ones=3,full house=25,yahtzee=50\"",
	}
	var jokerName string
	addJokerFlag(cmd, &jokerName)
	left := cmd.Flags().Int("rolls-left", rules.RollsPerTurn-1, "`N` more rolls are allowed in this turn: 0, 1 or 2")
	boxes := cmd.Flags().StringArray("card", nil, "the filled boxes, as `BOX=POINTS,…`; yahtzee-bonus=100 counts too")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		joker, err := rules.ParseJoker(strings.ToLower(jokerName))
		if err != nil {
			return usage(err)
		}
		card, err := coach.ParseCard(joker, strings.Join(*boxes, ","))
		turn := rules.Turn{Rolls: rules.RollsPerTurn - *left}
		if err == nil && len(args) > 0 {
			turn.Dice, err = coach.ParseDice(strings.Join(args, " "))
		}
		switch {
		case err != nil:
			return usage(err)
		case *left < 0 || *left >= rules.RollsPerTurn:
			return usagef("--rolls-left is 0, 1 or 2: the dice on the table were the first of three rolls")
		case len(args) > 0 && card.Filled() == int(rules.NumBoxes):
			return usagef("the card is full, so there is nothing left to score")
		}
		s, err := solver(e.coach(), joker)
		if err != nil {
			return err
		}
		if len(args) == 0 {
			e.printAdvice(s.Expected(card), nil)
		} else {
			options := s.Advise(card, turn)
			e.printAdvice(options[0].Expected, options)
		}
		return nil
	}
	return cmd
}

type optionJSON struct {
	Keep     []int   `json:"keep,omitzero"`
	Box      string  `json:"box,omitzero"`
	Points   *int    `json:"points,omitzero"`
	Expected float64 `json:"expected"`
}

func jsonOf(o coach.Option) optionJSON {
	if o.Type == chain.Score {
		return optionJSON{Box: o.Box.String(), Points: &o.Points, Expected: o.Expected}
	}
	return optionJSON{Keep: append([]int{}, o.Faces...), Expected: o.Expected}
}

func (e *env) printAdvice(expected float64, options []coach.Option) {
	const shown = 8
	if e.json {
		advice := struct {
			Expected float64      `json:"expected"`
			Options  []optionJSON `json:"options,omitempty"`
		}{Expected: expected}
		for _, o := range options {
			advice.Options = append(advice.Options, jsonOf(o))
		}
		printJSON(advice)
		return
	}
	if len(options) > 0 {
		fmt.Fprintf(stdout, "Best: %v. ", options[0])
	}
	fmt.Fprintf(stdout, "With the best play, expect a final total of %.2f.\n", expected)
	for _, line := range coach.Table(options, shown) {
		fmt.Fprintln(stdout, " ", line)
	}
}
