package main

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
)

// filterFlags narrow a list of matches.
type filterFlags struct{ game, since string }

func addFilterFlags(cmd *cobra.Command) *filterFlags {
	f := &filterFlags{}
	cmd.Flags().StringVar(&f.game, "game", "", "take only the matches of one game: "+words.Either(games.Names()))
	cmd.Flags().StringVar(&f.since, "since", "", "take only the matches from a `DATE` on, such as 2026-09-01")
	completeWith(cmd, "game", games.Names()...)
	return f
}

func (f *filterFlags) filter() (filter season.Filter, err error) {
	if f.game != "" {
		kind, err := games.Named(f.game)
		if err != nil {
			return filter, usage(err)
		}
		filter.Game = kind.Name
	}
	if f.since != "" {
		filter.Since, err = parseDate(f.since)
	}
	return filter, err
}

// parseDate takes only forms with the year first, since 03/04 is another day in another country.
func parseDate(text string) (time.Time, error) {
	text = strings.TrimSpace(safe.Plain(text))
	for _, layout := range []string{"2006-1-2", "2006/1/2", "2006.1.2", "2006-1", "2006", "2006-1-2 15:04", time.RFC3339} {
		if t, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			return t, nil
		}
	}
	return time.Time{}, usagef("--since takes a date with the year first, such as 2026-09-01, and %.40q is none", text)
}
