package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"
)

// After a signal, the program has goodbyeTime to tell the table, and is gone by
// exitLimit whatever it is waiting for. A match on disk is whole at any moment.
const (
	goodbyeTime = 200 * time.Millisecond
	stopLimit   = 1600 * time.Millisecond
	exitLimit   = 1800 * time.Millisecond
)

// untilSignal is for commands that have something to put in order before they
// end. The context also ends when nothing more can be printed.
var untilSignal = sync.OnceValue(func() context.Context {
	// never stopped
	signalled, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	restore := terminalRestorer()
	context.AfterFunc(signalled, func() {
		time.AfterFunc(exitLimit, func() { os.Exit(int(exitInterrupted)) }) // a terminal can block too
		time.Sleep(stopLimit)
		restore()
		os.Exit(int(exitInterrupted))
	})
	ctx, cancel := context.WithCancel(signalled)
	stdout.onFailure(cancel)
	return ctx
})

// terminalRestorer gives a way to undo what a screen that cannot end has done.
func terminalRestorer() (restore func()) {
	fd := int(os.Stdin.Fd())
	before, err := term.GetState(fd)
	return func() {
		if now, gone := term.GetState(fd); err != nil || gone != nil || *now == *before {
			return
		}
		_ = term.Restore(fd, before) // this is the last thing that we can try
		fmt.Fprint(stdout, ansi.ResetModeMouseButtonEvent, ansi.ResetModeMouseExtSgr, ansi.ResetModeBracketedPaste,
			ansi.ResetModeAltScreenSaveCursor, ansi.ShowCursor)
	}
}

// withGoodbye gives a context that outlasts ctx by goodbyeTime.
func withGoodbye(ctx context.Context) (context.Context, context.CancelFunc) {
	longer, cancel := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() { time.AfterFunc(goodbyeTime, cancel) })
	return longer, cancel
}
