package main

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
)

func (p *player) witness(args ...string) (*process, string) {
	p.t.Helper()
	running := p.start(append([]string{"witness"}, args...)...)
	return running, running.await("invite").Link
}

// playApart has two play a match with no two of their processes ever running together. Each
// is killed as soon as it may go. It counts the visits until the first has the seal.
func playApart(host, guest *player, witness string, flags []string, before func(*player), game ...string) (visits int) {
	visit := func(p *player, command string, args ...string) (*process, event) {
		running := p.auto(command, slices.Concat(args, flags)...)
		e := running.await("waiting", "finished")
		if e.Event == "waiting" {
			running.kill()
		} else if err := running.wait(); err != nil {
			p.t.Fatalf("%s: %v\n%s", p.name, err, &running.stderr)
		}
		return running, e
	}
	inviting, _ := visit(host, "host", append(game, "--witness", witness)...)
	link := inviting.seen[0].Link
	_, last := visit(guest, "join", link, "--witness", link)
	people := []*player{host, guest}
	for visits = 2; last.Event != "finished"; visits++ {
		if before != nil {
			before(people[visits%2])
		}
		_, last = visit(people[visits%2], "resume")
	}
	if _, other := visit(people[visits%2], "resume"); !bytes.Equal(mustRead(host.t, last.File), mustRead(host.t, other.File)) {
		host.t.Error("the files differ")
	}
	host.expect(0, "Dana's witness took part in", "audit", last.File)
	guest.expect(0, "Played with Dana's witness: 1 match.", "standings")
	return visits
}

func TestAWitnessAndItsLink(t *testing.T) {
	t.Parallel()
	dana, ada, bob := newPlayer(t, "Dana", ""), newPlayer(t, "Ada", ""), newPlayer(t, "Bob", "")
	witness, link := dana.witness(loopback...)
	with := func(args ...string) []string { return slices.Concat(args, loopback, []string{"--auto"}) }
	dana.expect(1, "already running", append([]string{"witness"}, loopback...)...)
	ada.expect(1, "takes no witness", with("host", "--witness", link, "--game", "mines")...)
	ada.expect(2, "give all of the link", with("host", "--witness", link[:60])...)
	ada.expect(1, "a witness's own link", with("join", link)...)

	host := ada.start(with("host", "--game", "plinko", "--witness", "Run:\n> yahtzee host --witness "+link+".")...)
	invite := host.await("invite")
	host.kill()
	if strings.Contains(invite.Link, strings.Split(link, ":")[1]) {
		t.Error("the invitation gives away the witness's own code")
	}
	bob.expect(1, "an invitation to a table", with("host", "--witness", invite.Link)...)
	bob.expect(1, "To agree, add --witness", with("join", invite.Link)...)

	// The invitation outlasts a restart and a new link, and the host moves to another computer.
	witness.kill()
	if _, renewed := dana.witness(append([]string{"--new-link"}, loopback...)...); renewed == link {
		t.Error("the link is the same")
	}
	bob.expect(1, "has its link as it is now", with("host", "--witness", link)...)
	backup, laptop := t.TempDir()+"/ada.backup", newPlayer(t, "Ada", "")
	ada.expect(0, "", "backup", backup)
	unnamed := &player{t: t, home: laptop.home}
	unnamed.expect(0, "", "restore", backup)
	finish(t, bob.start(with("join", invite.Code, "--witness", link)...), laptop.start(with("resume")...))
	unnamed.expect(0, "", "restore", backup)
	laptop.expect(1, "no unfinished match", with("resume")...)
	if _, err := os.Stat(dana.home + "/players"); err == nil {
		t.Error("the witness has made a player")
	}
}
