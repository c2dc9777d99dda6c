package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// released is the commit whose players must be able to sit at our tables, and we at theirs.
const released = "29c310a"

// releasedProgram is handed into the lab, where nothing can be downloaded.
const releasedProgram = "YAHTZEE_TEST_RELEASED"

// buildReleased builds that commit from the repository's history, and keeps the
// result in Go's build cache, beside its solver's table.
var buildReleased = sync.OnceValues(func() (string, error) {
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		return "", err
	}
	program := filepath.Join(strings.TrimSpace(string(cache)), "yahtzee-tools", released, "yahtzee")
	const script = `test -x "$2" && test -d "${2%/*}/cache" && exit
		source=$(mktemp -d); trap 'rm -rf "$source"' EXIT
		git -C ../.. archive -o "$source/tar" "$1"; cd "$source"; tar -xf tar
		go build -buildvcs=false -o "$2.$$" ./cmd/yahtzee; mv "$2.$$" "$2"
		YAHTZEE_HOME="${2%/*}" "$2" advise 12345`
	if out, err := exec.Command("sh", "-ec", script, "sh", released, program).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return program, os.Setenv(releasedProgram, program)
})

func needReleased(t *testing.T) {
	needPrograms(t, "go", "git", "tar")
	need(t, "the repository's history", exec.Command("git", "cat-file", "-e", released).Run())
	if _, err := buildReleased(); err != nil {
		t.Fatal(err)
	}
}

// withReleased runs body once with the released program as the host and once as the guest.
func withReleased(t *testing.T, body func(l lab, downgrade func(ada, bob *player))) {
	t.Parallel()
	if os.Getenv(inLab) == "" {
		needReleased(t)
	}
	for name, oldHost := range map[string]bool{"as-host": true, "as-guest": false} {
		t.Run(name, func(t *testing.T) {
			isolated(t, func(l lab) {
				body(l, func(ada, bob *player) {
					old := bob
					if oldHost {
						old = ada
					}
					old.program = []string{os.Getenv(releasedProgram)}
					l.sh("cp -r '%s/cache' '%s'", filepath.Dir(old.program[0]), old.home)
				})
			})
		})
	}
}

func TestTheReleasePlaysOnALAN(t *testing.T) {
	withReleased(t, func(l lab, downgrade func(ada, bob *player)) {
		for i, host := range []string{"ada", "bob", "cleo"} {
			l.plug(host, "lan", fmt.Sprintf("10.0.0.%d/24", i+1))
		}
		ada, bob, cleo := newPlayer(l.t, "Ada", "ada"), newPlayer(l.t, "Bob", "bob"), newPlayer(l.t, "Cleo", "cleo")
		downgrade(ada, bob)
		host := ada.auto("host", "--players", "3", "--pace", "10ms")
		invite := host.await("invite")
		bob.expect(0, `"host":"Ada"`, "join", "--json")
		guest, third := bob.auto("join", invite.Code), cleo.auto("join", invite.Code)
		guest.awaitTurns(3)
		guest.kill()
		finish(l.t, host, third, bob.auto("resume"))

		host = ada.auto("host", "--no-lan", "--game", "mines")
		finish(l.t, host, bob.auto("join", "--no-lan", host.await("invite").Link))
	})
}

func TestTheReleasePlaysThroughOurRelay(t *testing.T) {
	rareNetwork(t)
	withReleased(t, func(l lab, downgrade func(ada, bob *player)) {
		ada, bob := l.internet(keepsPorts)
		server := newPlayer(l.t, "relay", "")
		downgrade(ada, bob)
		server.program = ada.program
		_, flags := server.relay()
		host, guest := meet(ada, bob, flags)
		guest.awaitLink("direct")
		finish(l.t, host, guest)
	})
}

func TestTheReleasePlaysOnlineAndIsFoundAgain(t *testing.T) {
	rareNetwork(t)
	withReleased(t, func(l lab, downgrade func(ada, bob *player)) {
		ada, bob := l.internet(changesPorts)
		downgrade(ada, bob)
		flags := slices.Concat(l.publicNetwork(3, 5000).flags, []string{"--pace", "20ms"})
		host := ada.auto("host", flags...)
		guest := bob.auto("join", append(flags, host.await("invite").Link)...)
		guest.awaitTurns(3)
		host.kill()
		guest.kill()
		flags = l.replacePublicNetwork().flags
		finish(l.t, ada.auto("resume", flags...), bob.auto("resume", flags...))
	})
}

func TestTheReleaseIsToldToUpdateForANewGame(t *testing.T) {
	t.Parallel()
	needReleased(t)
	ada, bob, cleo := newPlayer(t, "Ada", ""), newPlayer(t, "Bob", ""), newPlayer(t, "Cleo", "")
	bob.program = []string{os.Getenv(releasedProgram)}
	host := ada.auto("host", slices.Concat(loopback, []string{"--game", "yacht"})...)
	join := append([]string{host.await("invite").Link}, loopback...)
	bob.expect(1, "should update", append([]string{"join", "--auto"}, join...)...)
	host.awaitSaid("Bob was told to update")
	finish(t, host, cleo.auto("join", join...))
	bob.expect(2, "UNSUPPORTED", "audit", host.seen[len(host.seen)-1].File)
}
