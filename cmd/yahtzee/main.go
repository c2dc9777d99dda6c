// Yahtzee is Yahtzee for friends in terminals, peer to peer, with dice that
// anyone can audit. Run it with --help, or see the README.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// exitCode is a promise to scripts. As an error, it exits without a word.
type exitCode int

const (
	exitOK          exitCode = 0
	exitFailed      exitCode = 1
	exitUsage       exitCode = 2 // or a file that is unreadable, over a limit or unsupported
	exitUnfinished  exitCode = 3
	exitInterrupted exitCode = 130
)

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// worse gives the code for two results together: 1 if either is, else 2, else 3.
func (c exitCode) worse(other exitCode) exitCode {
	if c == exitOK || other != exitOK && other < c {
		return other
	}
	return c
}

// usageError is an error that exits with exitUsage.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() { os.Exit(int(run())) }

func run() exitCode {
	cmd, err := rootCommand().ExecuteC()
	if unwritten := stdout.err(); unwritten != nil {
		err = unwritten // whatever else went wrong followed from it
	}
	code := report(cmd, err)
	if unwritten := logFile.err(); unwritten != nil {
		return cmp.Or(code, report(cmd, unwritten))
	}
	return code
}

// report says what went wrong, if anything, and gives the exit code for it.
func report(cmd *cobra.Command, err error) exitCode {
	code, silent := errors.AsType[exitCode](err)
	_, isUsage := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return exitOK
	case silent:
		return code
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case !running && stdout.err() == nil: // the command line itself was refused
		fmt.Fprintf(os.Stderr, "yahtzee: %s\nRun `%s --help` for how to use it.\n",
			safe.Line(strings.Join(strings.Fields(err.Error()), " ")), cmd.CommandPath())
		return exitUsage
	case isUsage:
		code = exitUsage
	default:
		code = exitFailed
	}
	fmt.Fprintln(os.Stderr, "yahtzee:", present.Explain(err))
	return code
}
