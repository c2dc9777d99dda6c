package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/plain"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/tui"
)

func practiceCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "practice",
		Aliases: []string{"practise"},
		Short:   "Make your worst decisions from past matches again",
		Long:    "Make your worst decisions from past matches again, and hear how each new choice compares.",
		Example: "  yahtzee practice\n  yahtzee practice --plain",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if given.json {
				return usagef("practice has no JSON; `yahtzee review --json` lists the mistakes of a match")
			}
			p, err := here.ownProfile()
			if err != nil {
				return err
			}
			c := here.coach()
			practice, err := history.Practise(p, c, progress("Reviewing new matches"))
			switch {
			case errors.Is(err, history.ErrNothingToPractise):
				printLines(words.Sentence(err.Error()))
				return nil
			case err != nil:
				return usage(err)
			case given.plain || !hasScreen():
				plain.Practise(untilSignal(), practice, typed(), stdout)
				return nil
			}
			options := screenOptions()
			options.Coach = c
			options.Practice = practice
			_, err = tui.Run(untilSignal(), options)
			return err
		},
	}
}
