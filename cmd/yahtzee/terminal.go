package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"github.com/crypto-yahtzee/yahtzee/internal/jsonl"
	"github.com/crypto-yahtzee/yahtzee/internal/plain"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
)

// localeLacksUTF8 believes only a locale that names another character set. An
// unset one, or "C", usually hides a terminal that is fine.
func localeLacksUTF8() bool {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"))
	if _, charset, named := strings.Cut(locale, "."); named {
		return !strings.HasPrefix(strings.ToLower(charset), "utf")
	}
	return strings.HasSuffix(locale, "@euro") // which stands for ISO 8859-15
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func hasScreen() bool { return isTerminal(os.Stdin) && isTerminal(os.Stdout) }

// typed gives standard input to whatever asks in plain text.
var typed = sync.OnceValue(func() *plain.Input { return plain.NewInput(os.Stdin, isTerminal(os.Stdin)) })

func say(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

func printLines(lines ...string) {
	if len(lines) > 0 {
		fmt.Fprintln(stdout, strings.Join(lines, "\n"))
	}
}

func printJSON[T any](value T) { jsonl.Write(stdout, value) }

// progress shows on a terminal how far long work has got. Call it with equal
// arguments to clear the line.
func progress(what string) func(done, total int) {
	const quietFor, redrawEvery = 300 * time.Millisecond, 100 * time.Millisecond
	next := time.Now().Add(quietFor)
	shown := 0
	return func(done, total int) {
		switch {
		case done >= total && shown > 0:
			fmt.Fprintf(os.Stderr, "\r%*s\r", shown, "")
			shown = 0
		case done < total && time.Now().After(next) && isTerminal(os.Stderr):
			next = time.Now().Add(redrawEvery)
			shown, _ = fmt.Fprintf(os.Stderr, "\r%s… %d%%", what, 100*done/total)
		}
	}
}

// printProse breaks lines between words on a terminal. A pipe gets them whole.
func printProse(lines ...string) {
	width, _, err := term.GetSize(int(os.Stdout.Fd()))
	for _, line := range lines {
		if err == nil {
			line = ansi.Wordwrap(line, width, "")
		}
		printLines(line)
	}
}

// warn tells of trouble that ends nothing.
func warn(what string, err error) { say("%s: %s", what, present.Explain(err)) }

func printf(format string, args ...any) { fmt.Fprintf(stdout, format, args...) }
