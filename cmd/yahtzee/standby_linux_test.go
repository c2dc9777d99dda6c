package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAStandbyOutlastsAFullDisk(t *testing.T) {
	isolated(t, func(l lab) {
		ada := &player{t: l.t, name: "Ada", home: l.t.TempDir()}
		l.sh("mount -t tmpfs -o size=1m tmpfs '%s'", ada.home)
		l.t.Cleanup(func() { l.sh("umount -l '%s'", ada.home) })
		game, bob := meetSlowly(ada, newPlayer(l.t, "Bob", ""))
		game.say("roll", "2 rolls left").quit("quit")
		bob.kill()
		ada.typist("resume").say("chance", "Your move is saved").kill()
		standby := ada.standby(loopback...)
		standby.await("serving")

		filler := filepath.Join(ada.home, "filler")
		if os.WriteFile(filler, make([]byte, 2<<20), 0o600) == nil {
			l.t.Fatal("the disk is not full")
		}
		bob.auto("resume", loopback...)
		standby.awaitSaid("no space left")
		ada.expect(0, "Free some disk space", "standby", "--status")

		if err := os.Remove(filler); err != nil {
			l.t.Fatal(err)
		}
		standby.await("serving")
		within(l.t, func() bool {
			status := ada.expect(0, "A standby is running", "standby", "--status")
			return strings.Contains(status, "Your move against Bob") && !strings.Contains(status, "Free some")
		})
		if log := mustRead(l.t, filepath.Join(ada.home, "players", "ada", "standby.log")); !strings.Contains(string(log), "no space left") {
			l.t.Errorf("the log is:\n%s", log)
		}
	})
}
