package jsonl

import (
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// Write writes one line of JSON in one write.
func Write[T any](out io.Writer, value T) {
	data, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true)) // a path may be
	if err != nil {
		panic(err) // only for a type that JSON cannot hold
	}
	fmt.Fprintf(out, "%s\n", safe.JSON(data))
}

// Printer writes the events for scripts to out, and the sentences of the others to messages.
func Printer(out, messages io.Writer) func(present.Event) {
	return func(e present.Event) {
		switch {
		case e.Kind.ForScripts():
			e.Lines = nil
			Write(out, e)
		case e.Kind != present.Step:
			for _, line := range e.Lines {
				fmt.Fprintln(messages, line)
			}
		}
	}
}
