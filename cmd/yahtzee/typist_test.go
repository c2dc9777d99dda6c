package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"
)

// typist is a game in lines of text.
type typist struct {
	*player
	in     io.Writer
	out    *syncBuffer
	read   int
	wait   func() error
	kill   func()
	signal func(os.Signal) error
}

func (p *player) typist(args ...string) *typist {
	p.t.Helper()
	cmd, out := p.command(slices.Concat(args, []string{"--plain"}, loopback)...), new(syncBuffer)
	cmd.Stdout, cmd.Stderr = out, out
	in, err := cmd.StdinPipe()
	if err = cmp.Or(err, cmd.Start()); err != nil {
		p.t.Fatal(err)
	}
	wait := sync.OnceValue(cmd.Wait)
	kill := func() { _, _ = cmd.Process.Kill(), wait() } // it may have ended
	p.t.Cleanup(kill)
	return &typist{player: p, in: in, out: out, wait: wait, kill: kill, signal: cmd.Process.Signal}
}

// say types a line, and waits for an answer.
func (t *typist) say(line, answer string) *typist {
	t.t.Helper()
	t.read = len(t.out.String())
	fmt.Fprintln(t.in, line)
	return t.hear(answer)
}

func (t *typist) hear(text string) *typist {
	t.t.Helper()
	t.out.awaitFrom(t.t, t.read, text)
	return t
}

func (t *typist) quit(how string) *typist {
	t.t.Helper()
	defer time.AfterFunc(patience, t.kill).Stop()
	fmt.Fprintln(t.in, how)
	if err := t.wait(); err != nil {
		t.t.Fatalf("%v\n%s", err, t.out)
	}
	return t
}
