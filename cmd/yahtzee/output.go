package main

import (
	"context"
	"fmt"
	"io"
	"os"
)

// stdout is where every command prints. A failed write ends the command with an
// error, so no call has to check.
var stdout = watch(os.Stdout, "the output")

// watchedWriter remembers its first failure.
type watchedWriter struct {
	to     io.Writer
	name   string
	failed context.Context
	fail   context.CancelCauseFunc
}

func watch(to io.Writer, name string) *watchedWriter {
	w := &watchedWriter{to: to, name: name}
	w.failed, w.fail = context.WithCancelCause(context.Background())
	return w
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	n, err := w.to.Write(p)
	if err != nil {
		w.fail(fmt.Errorf("%s is incomplete (%w): free some space, or send it elsewhere", w.name, err))
	}
	return n, err
}

func (w *watchedWriter) onFailure(do func()) { context.AfterFunc(w.failed, do) }

// err is nil also for a writer that was never opened.
func (w *watchedWriter) err() error {
	if w == nil {
		return nil
	}
	return context.Cause(w.failed)
}
