// Package plain is the game as lines of text: for screen readers, for dumb
// terminals, and for scripts.
package plain

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Printer writes an event.
type Printer func(client.Event)

// Text prints events as sentences.
func Text(out io.Writer) Printer {
	return func(e client.Event) { printLines(out, e.Lines) }
}

// JSON prints the events for scripts as JSON Lines, and the status as messages.
func JSON(out, messages io.Writer) Printer {
	return func(e client.Event) {
		if e.Kind.ForScripts() {
			e.Lines = nil
			WriteJSON(out, e)
		} else if e.Kind != client.Step {
			printLines(messages, e.Lines)
		}
	}
}

func printLines(out io.Writer, lines []string) {
	for _, line := range lines {
		fmt.Fprintln(out, line)
	}
}

// WriteJSON writes one line of JSON in one write.
func WriteJSON[T any](out io.Writer, value T) {
	data, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true)) // a path may be
	if err != nil {
		panic(err) // only for a type that JSON cannot hold
	}
	fmt.Fprintf(out, "%s\n", safe.JSON(data))
}

// Follow reports a table that needs no input, until its match is over. The error
// says why that was not a sealed result.
func Follow(ctx context.Context, c *client.Client, show Printer) error {
	for feed := c.Follow(""); ; {
		u := feed.Next()
		for _, e := range u.Events {
			show(e)
		}
		switch {
		case u.Err != nil:
			return u.Err
		case u.Match != nil && u.Match.Over():
			return u.Match.Ending()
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
		show(client.StepEvent(m, step))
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
