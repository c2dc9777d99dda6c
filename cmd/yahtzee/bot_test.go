package main

import (
	"slices"
	"testing"
)

func TestTwoExampleBotsPlayEachOther(t *testing.T) {
	t.Parallel()
	needPrograms(t, "python3")
	bot := func(name string, args ...string) *process {
		p := newPlayer(t, name, "")
		p.program = []string{"python3", "../../examples/bot.py"}
		return p.start(append(args, loopback...)...)
	}
	host := bot("Ada", "host")
	guest := bot("Bob", "join", host.await("invite").Link)
	finish(t, host, guest)
	if slices.ContainsFunc(slices.Concat(host.seen, guest.seen), func(e event) bool { return e.Event == "refused" }) {
		t.Error("a line of the bot's was refused")
	}
}
