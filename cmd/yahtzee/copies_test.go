//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// meetSlowly starts a match over days between a person and a computer.
func meetSlowly(person, computer *player) (*typist, *process) {
	host := computer.auto("host", append([]string{"--slow"}, loopback...)...)
	return person.typist("join", host.await("invite").Link), host
}

// onAnotherComputer gives the player with a copy of their data folder.
func (p *player) onAnotherComputer() *player {
	other := &player{t: p.t, name: p.name, home: p.t.TempDir()}
	if out, err := (&player{t: p.t, program: []string{"sh", "-c", `cp -Rp "$0/." "$1"`}}).command(p.home, other.home).CombinedOutput(); err != nil {
		p.t.Fatalf("%v: %s", err, out)
	}
	return other
}

func (p *player) fromABackup() *player {
	other, file := newPlayer(p.t, "", ""), filepath.Join(p.t.TempDir(), "backup")
	p.expect(0, "Saved "+p.name, "backup", file)
	other.expect(0, "now plays as "+p.name, "restore", file)
	other.name = p.name
	return other
}

func TestACopyOfTheFolderIsNoCheat(t *testing.T) {
	onlyInFull(t, "many processes")
	t.Parallel()
	for name, copyOf := range map[string]func(*player) *player{"copied": (*player).onAnotherComputer, "restored": (*player).fromABackup} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			laptop := newPlayer(t, "Ada", "")
			game, bob := meetSlowly(laptop, newPlayer(t, "Bob", ""))
			game.say("roll", "2 rolls left").quit("quit")
			desktop := copyOf(laptop)
			laptop.typist("resume").say("chance", "Bob scored").quit("quit")
			bob.kill()

			game = desktop.typist("resume").say("roll", "Your move is saved")
			bob = bob.auto("resume", loopback...)
			game.hear("Your move came too late").hear("Bob scored").quit("quit")
			turn := desktop.auto("resume", append([]string{"--pace", "20ms"}, loopback...)...)
			turn.awaitTurns(2)
			turn.kill()
			finish(t, bob, laptop.auto("resume", loopback...))
		})
	}
}

func TestASeatIsOpenOnOneComputerAtATime(t *testing.T) {
	onlyInFull(t, "many processes")
	t.Parallel()
	laptop := newPlayer(t, "Ada", "")
	game, bob := meetSlowly(laptop, newPlayer(t, "Bob", ""))
	game.say("roll", "2 rolls left").quit("quit")
	desktop := laptop.onAnotherComputer()
	standby := desktop.standby(loopback...)
	standby.await("serving")

	game = laptop.typist("resume")
	const taken = "This seat is open on another computer"
	standby.awaitSaid(taken)
	desktop.expect(0, taken, "standby", "--status")
	desktop.terminal().see("Standby: 1 match not served. " + taken)
	game.say("chance", "Bob scored").quit("quit")

	standby.await("serving")
	if said := standby.stderr.String(); strings.Count(said, taken) != 1 {
		t.Errorf("the standby took the seat back meanwhile:\n%s", said)
	}
	desktop.expect(0, "has stopped", "standby", "--stop")
	finish(t, bob, desktop.auto("resume", loopback...))
}

func TestAStandbyEndsWithItsFolderAndTakesItsCommandAlong(t *testing.T) {
	t.Parallel()
	ada := newPlayer(t, "Ada", "")
	game, _ := meetSlowly(ada, newPlayer(t, "Bob", ""))
	game.say("roll", "2 rolls left").quit("quit")
	replacement := ada.onAnotherComputer()
	standby := ada.standby(append([]string{"--on-turn", `sh -c 'echo "child $$."; exec sleep 97'; true`}, loopback...)...)
	standby.awaitSaid("child ")

	if err := cmp.Or(os.Rename(ada.home, filepath.Join(t.TempDir(), "old")), os.Rename(replacement.home, ada.home)); err != nil {
		t.Fatal(err)
	}
	if err := standby.wait(); exitStatus(err) != 1 || !strings.Contains(standby.stderr.String(), "removed or replaced") {
		t.Errorf("%v: %s", err, &standby.stderr)
	}
	child, _ := strconv.Atoi(regexp.MustCompile(`child (\d+)`).FindStringSubmatch(standby.stderr.String())[1])
	within(t, func() bool {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", child)) // where nobody collects the dead
		return errors.Is(syscall.Kill(child, 0), syscall.ESRCH) || strings.Contains(string(stat), ") Z ")
	})

	killed := ada.standby(loopback...)
	killed.await("serving")
	killed.kill()
	ada.expect(1, "ended without being asked", "standby", "--status")
}

func TestAGoodbyeArrivesAndBothRecordsAgree(t *testing.T) {
	t.Parallel()
	dev := newPlayer(t, "Dev", "")
	game, cal := meetSlowly(dev, newPlayer(t, "Cal", ""))
	game.say("roll", "2 rolls left").quit("quit")
	cal.kill()
	dev.typist("resume").hear("2 rolls left").quit("leave").hear("Cal could not be told yet")

	dev.standby(loopback...).await("serving")
	cal = cal.auto("resume", loopback...)
	cal.await("drop")
	finish(t, cal)
	cal.expect(0, "wins with", "audit", cal.seen[0].File)
	cal.expect(0, `"won":1,"lost":0`, "history", "--stats", "--json")
	dev.expect(0, `"won":0,"lost":1`, "history", "--stats", "--json")
}

func TestANameThatIsGivenLaterKeepsThePlayer(t *testing.T) {
	isolated(t, func(l lab) {
		first := newPlayer(l.t, "", "")
		first.program = []string{"env", "USER=root", "yahtzee"}
		first.expect(0, "Saved as", "play", "--auto", "--game", "plinko")
		fingerprint := regexp.MustCompile(`SHA256:\S+`).FindString(first.expect(0, "root", "id"))

		screen := first.terminal()
		screen.see("Press n to give your name")
		screen.press("j\r")
		screen.see("Your name: root")
		screen.press("Bea\r")
		screen.see(`Friends run(?s:.*)\bBea\b`)
		first.expect(0, "Bea\n"+fingerprint, "id")
		first.expect(0, "1 match finished", "history")

		first.expect(0, "Bea is now Bea Smith", "id", "rename", "Bea", "Smith")
		first.expect(0, "Bea Smith\n"+fingerprint, "id")
		other := &player{t: l.t, name: "Bob", home: first.home}
		other.expect(0, "Bob is a new player", "id")
		other.expect(2, "Bea Smith is another player", "id", "rename", "bea smith")
	})
}
