// Package plain is the game as lines of text: for screen readers and for dumb terminals.
package plain

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Printer writes an event.
type Printer func(present.Event)

// Text prints events as sentences.
func Text(out io.Writer) Printer {
	return func(e present.Event) { printLines(out, e.Lines) }
}

func printLines(out io.Writer, lines []string) {
	for _, line := range lines {
		fmt.Fprintln(out, line)
	}
}

// Follow reports a table that needs no input, until its match is over. The error
// says why that was not a sealed result.
func Follow(ctx context.Context, c *client.Client, show Printer) error {
	for feed := present.Follow(c, ""); ; {
		v, events := feed.Next()
		for _, e := range events {
			show(e)
		}
		switch {
		case v.Err != nil:
			return v.Err
		case v.Match != nil && v.Match.Over():
			return present.Ending(v.Match.View)
		}
		select {
		case <-feed.Changed():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Steps prints each step of a match.
func Steps(m protocol.Match, show Printer) {
	for _, step := range m.Steps {
		show(present.StepEvent(m, step))
	}
}

// Transcript tells the sound part of a file, and then the verdict.
func Transcript(out io.Writer, r audit.Report) {
	if m := r.Match; m.Opening != nil {
		game := games.Of(m.State.Game)
		fmt.Fprintf(out, "%s, %s, match %s\n", game.Title, game.Rules(), m.Opening.ID())
		Steps(m, Text(out))
		printLines(out, slices.Concat([]string{""}, story.Card(m), []string{""}))
	}
	printLines(out, r.Summary())
}
