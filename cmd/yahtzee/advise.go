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
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// prepareCoach gives a coach that is ready for a level, and shows progress if that takes a while.
func prepareCoach(level games.Level, game protocol.Game) *coach.Coach {
	const poll = 50 * time.Millisecond
	c := here.coach()
	solved := make(chan struct{})
	go func() {
		defer close(solved)
		c.Prepare(context.Background(), level, game)
	}()
	show := progress("Solving " + games.Of(game).Title + ", just this once")
	defer show(1, 1)
	for {
		select {
		case <-time.After(poll):
			_, percent := c.Progress(game)
			show(percent, 100)
		case <-solved:
			return c
		}
	}
}

func adviseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "advise [DICE]",
		Short: "Give the best move in any position, also with real dice",
		Long: "Give the best move in any position, the final total to expect from it, and what other moves lose.\n" +
			"Without dice, it gives what to expect from the card.",
		Example: "  yahtzee advise 11666\n  yahtzee advise 2 3 4 4 6 --rolls-left 1 --card \"ones=3,full " +
			"house=25,yahtzee=50\"\n  yahtzee advise --game yatzy 22556",
	}
	name := cmd.Flags().String("game", games.All[0].Name, "the game: "+words.Either(games.Names(games.DiceBoard)))
	completeWith(cmd, "game", games.Names(games.DiceBoard)...)
	addOptionFlags(cmd, games.All[0])
	left := cmd.Flags().Int("rolls-left", rules.RollsPerTurn-1, "`N` more rolls are allowed in this turn: 0, 1 or 2")
	boxes := cmd.Flags().StringArray("card", nil, "the filled boxes, as `BOX=POINTS,…`; yahtzee-bonus=100 counts too")
	target := cmd.Flags().Int("target", 0, "also give the chance of a final total of `N` or more")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		game, err := parseGame(cmd, *name)
		if err != nil {
			return usage(err)
		}
		dice, ok := games.DiceOf(game)
		if !ok {
			return usagef("no choice in %s changes the average: advice is for %s",
				games.Of(game).Title, words.Either(games.Names(games.DiceBoard)))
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
		case *target < 0:
			return usagef("--target is a final total, and so cannot be negative")
		case len(args) > 0 && card.Filled() == game.Rounds():
			return usagef("the card is full, so there is nothing left to score")
		}
		if len(args) == 0 {
			turn = rules.Turn{}
		}
		if !cmd.Flags().Changed("target") {
			target = nil
		}
		return advise(cmd.Context(), dice, card, turn, target)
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

// adviceJSON's names are a promise.
type adviceJSON struct {
	Expected float64      `json:"expected"`
	Options  []optionJSON `json:"options,omitempty"`
	Reason   string       `json:"reason,omitempty"`
	Chance   *float64     `json:"chance,omitzero"`
}

func advise(ctx context.Context, dice games.Dice, card rules.Card, turn rules.Turn, target *int) error {
	const shown = 8
	level := games.Hard
	if target != nil {
		level = games.Master
	}
	c := prepareCoach(level, dice.Yahtzee)
	table, err := c.Table(ctx, dice)
	if err != nil {
		return err
	}
	advice := adviceJSON{Expected: table.Expected(card)}
	hint := coach.Hint{}
	best := ""
	if turn.Rolls > 0 {
		hint = coach.Advise(table.Plan(card), turn)
		advice.Expected = hint.Options[0].Expected
		advice.Reason = hint.Reason
		best = fmt.Sprintf("Best: %s. ", games.Describe(hint.Options[0]))
	}
	for _, o := range hint.Options {
		advice.Options = append(advice.Options, jsonOf(o))
	}
	if target != nil {
		odds, err := c.Odds(ctx, dice)
		if err != nil {
			return err
		}
		advice.Chance = new(odds.Spread(card, turn).AtLeast(*target))
	}
	if given.json {
		printJSON(advice)
		return nil
	}
	printf("%sWith the best play, expect a final total of %.2f.\n", best, advice.Expected)
	if target != nil {
		printf("The chance of %d or more is %s, playing for points.\n", *target, roughly(100**advice.Chance))
	}
	if hint.Reason != "" {
		printf("Why: %s.\n", hint.Reason)
	}
	for _, line := range coach.Compare(hint.Options, shown) {
		fmt.Fprintln(stdout, " ", line)
	}
	return nil
}

// roughly claims no certainty, since the odds leave out the very rarest games.
func roughly(percent float64) string {
	switch {
	case percent < 0.1:
		return "under 0.1%"
	case percent > 99.9:
		return "over 99.9%"
	}
	return fmt.Sprintf("about %.1f%%", percent)
}
