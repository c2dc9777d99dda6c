package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// prepareCoach gives a coach that has solved a game, and shows progress if that takes a while.
func (e *env) prepareCoach(game protocol.Game) *coach.Coach {
	const poll = 50 * time.Millisecond
	c, solved := e.coach(), make(chan struct{})
	go func() {
		defer close(solved)
		c.Prepare(context.Background(), games.Hard, game)
	}()
	show := progress("Solving " + games.Of(game).Title + ", just this once")
	defer show(1, 1)
	for {
		select {
		case <-time.After(poll):
			percent, _ := c.Progress(game)
			show(percent, 100)
		case <-solved:
			return c
		}
	}
}

func (e *env) adviseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "advise [DICE]",
		Short: "Give the best move in any position, also with real dice",
		Long: "Give the best move in any position, the final total to expect from it, and what other moves lose.\n" +
			"Without dice, it gives what to expect from the card.",
		Example: "  yahtzee advise 11666\n  yahtzee advise 2 3 4 4 6 --rolls-left 1 --card \"ones=3,full house=25,yahtzee=50\"\n  yahtzee advise --game yatzy 22556",
	}
	name := cmd.Flags().String("game", games.All[0].Name, "the game: "+words.Either(games.Names(games.DiceBoard)))
	completeWith(cmd, "game", games.Names(games.DiceBoard)...)
	addOptionFlags(cmd, games.All[0])
	left := cmd.Flags().Int("rolls-left", rules.RollsPerTurn-1, "`N` more rolls are allowed in this turn: 0, 1 or 2")
	boxes := cmd.Flags().StringArray("card", nil, "the filled boxes, as `BOX=POINTS,…`; yahtzee-bonus=100 counts too")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		game, err := parseGame(cmd, *name)
		if err != nil {
			return usage(err)
		}
		dice, ok := games.DiceOf(game)
		if !ok {
			return usagef("no choice in %s changes the average: advice is for %s", games.Of(game).Title, words.Either(games.Names(games.DiceBoard)))
		}
		card, err := dice.ParseCard(strings.Join(*boxes, ","))
		turn := rules.Turn{Rolls: rules.RollsPerTurn - *left}
		if err == nil && len(args) > 0 {
			turn.Dice, err = games.ParseDice(strings.Join(args, " "))
		}
		switch {
		case err != nil:
			return usage(err)
		case *left < 0 || *left >= rules.RollsPerTurn:
			return usagef("--rolls-left is 0, 1 or 2: the dice on the table were the first of three rolls")
		case len(args) > 0 && card.Filled() == game.Rounds():
			return usagef("the card is full, so there is nothing left to score")
		}
		s, err := e.prepareCoach(game).Table(cmd.Context(), dice)
		if err != nil {
			return err
		}
		if len(args) == 0 {
			e.printAdvice(s.Expected(card), nil)
		} else {
			options := s.Plan(card).Options(turn)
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

func jsonOf(o solver.Option) optionJSON {
	if o.Type == chain.Score {
		return optionJSON{Box: o.BoxName, Points: &o.Points, Expected: o.Expected}
	}
	return optionJSON{Keep: append([]int{}, o.Faces...), Expected: o.Expected}
}

func (e *env) printAdvice(expected float64, options []solver.Option) {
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
		fmt.Fprintf(stdout, "Best: %s. ", games.Describe(options[0]))
	}
	fmt.Fprintf(stdout, "With the best play, expect a final total of %.2f.\n", expected)
	for _, line := range coach.Compare(options, shown) {
		fmt.Fprintln(stdout, " ", line)
	}
}
