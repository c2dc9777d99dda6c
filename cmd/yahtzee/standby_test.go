package main

import (
	"bytes"
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// leftWaiting starts a match over days between two players, and kills both before
// the first move. It gives the host's started event.
func leftWaiting(host, guest *player, args ...string) event {
	args = slices.Clip(append([]string{"--pace", "1h"}, args...))
	h := host.auto("host", append(args, "--slow", "--game", "plinko")...)
	g := guest.auto("join", append(args, h.await("invite").Link)...)
	defer h.kill()
	defer g.kill()
	started := h.await("started")
	h.awaitSaid("The link to")
	g.awaitSaid("The link to")
	within(host.t, func() bool { return host.isInAGroupWith(guest) && guest.isInAGroupWith(host) })
	return started
}

func (p *player) isInAGroupWith(other *player) bool {
	p.t.Helper()
	return strings.Contains(p.expect(0, "", "groups"), other.name)
}

func (p *player) standby(args ...string) *process {
	return p.start(slices.Concat([]string{"standby", "--quiet"}, args)...)
}

// dropBall opens the game for one move, and kills it once the ball has landed.
func (p *player) dropBall() {
	p.t.Helper()
	game := p.typist("resume")
	game.say("ball", p.name+" landed on ").kill()
}

func TestTwoWhoAreNeverAtTheirScreensTogetherFinish(t *testing.T) {
	onlyInFull(t, "many processes")
	t.Parallel()
	needPrograms(t, "sh")
	ada, bob := newPlayer(t, "Ada", ""), newPlayer(t, "$(echo B)&", "")
	started := leftWaiting(ada, bob, loopback...)
	onTurn := []string{"--on-turn", `echo "called for $YAHTZEE_MATCH against $YAHTZEE_OPPONENTS"`}
	adas, bobs := ada.standby(append(onTurn, loopback...)...), bob.standby(loopback...)
	for turns := 0; turns < 10; {
		var e event
		var p *player
		select {
		case e = <-adas.events:
			p = ada
		case e = <-bobs.events:
			p = bob
		case <-time.After(patience):
			t.Fatalf("nobody is called after %d turns\n%s%s", turns, &adas.stderr, &bobs.stderr)
		}
		if e.Event == "turn" && e.Match == started.Match {
			p.dropBall()
			turns++
		}
	}
	adas.awaitSaid("called for " + started.Match + " against $(echo B)&\n")
	for _, p := range []*player{ada, bob} {
		within(t, func() bool { return p.command("audit", started.Match).Run() == nil })
	}

	ada.expect(1, "already has a standby", "standby")
	ada.expect(0, "A standby is running", "standby", "--status")
	ada.expect(0, "has stopped", "standby", "--stop")
	if err := adas.wait(); err != nil {
		t.Error(err)
	}
	ada.expect(1, "No standby is running", "standby", "--status")
}

// within asks again until something that no event tells of holds.
func within(t testing.TB, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); {
		if time.Now().After(deadline) {
			t.Fatal("it never came about")
		}
	}
}

func TestAGameThatTakesOverServesTheOtherMatches(t *testing.T) {
	onlyInFull(t, "many processes")
	t.Parallel()
	ada, bob, cleo := newPlayer(t, "Ada", ""), newPlayer(t, "Bob", ""), newPlayer(t, "Cleo", "")
	spoiled := leftWaiting(ada, cleo, loopback...).File
	if err := cmp.Or(os.WriteFile(spoiled, []byte("junk\n"), 0o600), os.Remove(strings.TrimSuffix(spoiled, "jsonl")+"table")); err != nil {
		t.Fatal(err)
	}
	leftWaiting(ada, bob, loopback...)
	standby := ada.standby(loopback...)
	standby.await("serving")
	standby.awaitSaid("Not served: " + spoiled)

	game := ada.auto("play", "--pace", "1h")
	game.await("started")
	standby.await("paused")
	ada.expect(1, "already playing in another terminal", "play", "--auto")
	// Whoever goes first, it comes to Ada's move only if her game takes part in the rolls.
	bob.auto("resume", loopback...)
	game.awaitSaid("Your move in Plinko against Bob")

	game.kill()
	standby.await("active")
	standby.await("serving")
	standby.kill()
	ada.expect(0, "Saved as", "play", "--auto", "--game", "plinko")
}

// One match is played through a relay and one on the LAN. The friend at the second is
// never told of that relay, and the standby reaches both.
func TestAStandbyKeepsEachMatchToItsReach(t *testing.T) {
	isolated(t, func(l lab) {
		relay := newPlayer(t, "Relay", "").start("relay", "--listen", "/ip4/127.0.0.1/tcp/0").await("listening").Addrs[0]
		ada, bob, cleo := newPlayer(t, "Ada", ""), newPlayer(t, "Bob", ""), newPlayer(t, "Cleo", "")
		far := []string{"--no-lan", "--relay", relay}
		near := leftWaiting(ada, cleo, loopback...)
		leftWaiting(ada, bob, far...)
		standby := ada.standby("--no-lan")

		for p, args := range map[*player][]string{bob: far, cleo: loopback} {
			p.auto("resume", args...).awaitSaid("Ada's move. You can leave")
		}
		record, err := os.ReadFile(strings.TrimSuffix(strings.Replace(strings.Replace(near.File, ada.home, cleo.home, 1), "/ada/", "/cleo/", 1), "jsonl") + "table")
		if err != nil || bytes.Contains(record, []byte("p2p-circuit")) {
			t.Errorf("Cleo knows (%v): %s\n%s", err, record, &standby.stderr)
		}
	})
}
