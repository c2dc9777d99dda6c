package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

const inLab = "YAHTZEE_TEST_IN_LAB"

// lab is a set of network namespaces from which no packet can escape.
type lab struct{ t *testing.T }

// isolated runs a test again in namespaces of its own, and there calls body.
func isolated(t *testing.T, body func(lab)) {
	t.Helper()
	if os.Getenv(inLab) != "" {
		l := lab{t}
		l.sh("mount -t tmpfs tmpfs /run && ip link set lo up multicast on")
		body(l)
		return
	}
	onlyInFull(t, "network namespaces")
	t.Parallel()
	needPrograms(t, "unshare", "ip", "nft")
	need(t, "user and network namespaces", exec.Command("unshare", "-rnm", "mount", "-t", "tmpfs", "tmpfs", "/run").Run())
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("unshare", "-rnm", self, "-test.v", "-test.run", "^"+strings.ReplaceAll(t.Name(), "/", "$/^")+"$")
	flag.Visit(func(f *flag.Flag) {
		if !strings.HasPrefix(f.Name, "test.") { // our own flags are meant for the body
			cmd.Args = append(cmd.Args, "-"+f.Name+"="+f.Value.String())
		}
	})
	cmd.Env = append(os.Environ(), inLab+"=1")
	out, err := cmd.CombinedOutput()
	if t.Logf("%s", out); err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
		t.Errorf("in the lab: %v", err)
	}
}

func (l lab) sh(format string, args ...any) string {
	l.t.Helper()
	script := fmt.Sprintf(format, args...)
	out, err := exec.Command("sh", "-ec", script).CombinedOutput()
	if err != nil {
		l.t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

// plug makes a host, if need be, and gives it addresses on a network.
func (l lab) plug(host, network string, addrs ...string) {
	l.t.Helper()
	l.sh(`ip link show %[2]s >/dev/null 2>&1 || { ip link add name %[2]s type bridge mcast_snooping 0; ip link set %[2]s up; }
		test -e /run/netns/%[1]s || { ip netns add %[1]s; ip -n %[1]s link set lo up; }
		ip link add name %[1]s-%[2]s type veth peer name %[2]s netns %[1]s
		ip link set %[1]s-%[2]s master %[2]s up
		ip -n %[1]s link set %[2]s addrgenmode none
		ip -n %[1]s link set %[2]s up`, host, network)
	for _, addr := range addrs {
		l.sh("ip -n %s addr add %s dev %s nodad", host, addr, network)
	}
}

// filter replaces the rules for the packets that reach a host.
func (l lab) filter(host, rules string) {
	l.t.Helper()
	l.sh(`ip netns exec %s nft -f - <<EOF
		table inet lab
		delete table inet lab
		table inet lab {
			chain input {
				type filter hook input priority 0
				%s
			}
		}
EOF`, host, rules)
}

// lan seats three players on one network, at 10.0.0.1 to 10.0.0.3, where they
// meet by mDNS and the code.
func (l lab) lan(args ...string) (ada, bob, cleo *process) {
	for i, host := range []string{"ada", "bob", "cleo"} {
		l.plug(host, "lan", fmt.Sprintf("10.0.0.%d/24", i+1))
	}
	ada = newPlayer(l.t, "Ada", "ada").auto("host", append(args, "--players", "3")...)
	code := ada.await("invite").Code
	bob = newPlayer(l.t, "Bob", "bob").auto("join", append(args, code)...)
	cleo = newPlayer(l.t, "Cleo", "cleo").auto("join", append(args, strings.Fields(strings.ToUpper(strings.ReplaceAll(code, "-", " ")))...)...)
	return ada, bob, cleo
}

// awaitAway returns once p has said that it is waiting for someone to come back.
func (p *process) awaitAway() {
	p.t.Helper()
	p.stderr.awaitFrom(p.t, len(p.stderr.String()), "to come back")
}

func TestThreeProcessesMeetOnALAN(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob, cleo := l.lan()
		finish(t, ada, bob, cleo)
	})
}

func TestOneInFivePacketsIsLost(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob, cleo := l.lan("--pace", "25ms")
		ada.awaitTurns(1)
		for _, host := range []string{"ada", "bob", "cleo"} {
			l.filter(host, "numgen random mod 5 0 drop")
		}
		ada.awaitTurns(*lossyTurns)
		l.t.Logf("%d turns were played while packets were lost", *lossyTurns)
		for _, host := range []string{"ada", "bob", "cleo"} {
			l.filter(host, "")
		}
		finish(t, ada, bob, cleo)
	})
}

var lossyTurns = flag.Int("lossy-turns", 10, "for how many turns, of 38, TestOneInFivePacketsIsLost loses packets")

func TestAPartitionHeals(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob, cleo := l.lan("--pace", "25ms")
		ada.awaitTurns(3)
		l.filter("cleo", "drop")
		ada.awaitAway()
		l.filter("cleo", "")
		l.timeToPlay("the partition healed", ada)
		finish(t, ada, bob, cleo)
	})
}

// timeToPlay logs how long a match that has stood still takes to move again.
func (l lab) timeToPlay(since string, p *process) {
	for len(p.events) > 0 {
		<-p.events
	}
	began := time.Now()
	p.await("roll")
	l.t.Logf("play went on %v after %s", time.Since(began).Round(time.Millisecond), since)
}

func TestTwoWhoCannotReachEachOtherPlayThroughAThird(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob, cleo := l.lan("--pace", "25ms")
		ada.awaitTurns(1)
		l.filter("bob", "ip saddr 10.0.0.3 drop")
		l.filter("cleo", "ip saddr 10.0.0.2 drop")
		finish(t, ada, bob, cleo)
	})
}

// The old connections linger at the others, since no packet tells them of the kill.
func TestARestartFromANewAddress(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob, cleo := l.lan("--pace", "25ms")
		bob.awaitTurns(3)
		l.sh("ip -n ada addr flush dev lan")
		ada.kill()
		l.sh("ip -n ada addr add 10.0.0.11/24 dev lan")
		ada = ada.auto("resume", "--pace", "25ms")
		l.timeToPlay("the host was started again", ada)

		l.sh("ip -n bob addr flush dev lan; ip -n cleo addr flush dev lan")
		ada.awaitAway()
		l.sh("ip -n bob addr add 10.0.0.12/24 dev lan; ip -n cleo addr add 10.0.0.13/24 dev lan")
		l.timeToPlay("two running players got new addresses", ada)
		finish(t, ada, bob, cleo)
	})
}

func TestAFullDiskStopsPlayAndLosesNothing(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := newPlayer(t, "Ada", ""), newPlayer(t, "Bob", "")
		l.sh("mkdir -p %[1]s/players; mount -t tmpfs -o size=1m tmpfs %[1]s/players", bob.home)
		defer l.sh("umount -l %s/players", bob.home)
		host := ada.auto("host")
		guest := bob.auto("join", "--pace", "25ms", host.await("invite").Code)
		guest.awaitTurns(1)
		l.sh("! cat /dev/zero >%s/players/filler", bob.home)
		if err := guest.wait(); exitStatus(err) != 1 || !strings.Contains(guest.stderr.String(), "no space left on device") {
			t.Fatalf("%v\n%s", err, &guest.stderr)
		}
		l.sh("mount -o remount,size=8m %s/players", bob.home)
		finish(t, host, bob.auto("resume"))
	})
}

func TestAReadOnlyFolderIsNoticedBeforeTheLobby(t *testing.T) {
	isolated(t, func(l lab) {
		bob := newPlayer(t, "Bob", "")
		bob.expect(0, "Saved as", "play", "--auto")
		l.sh("mount --bind %[1]s %[1]s; mount -o remount,bind,ro %[1]s", bob.home)
		defer l.sh("umount -l %s", bob.home)
		host := newPlayer(t, "Ada", "").auto("host")
		bob.expect(1, "cannot write to the data folder", "join", "--auto", host.await("invite").Code)
		if out := bob.expect(1, "cannot write to the data folder", "host", "--auto"); strings.Contains(out, "Friends run") {
			t.Error("a table was opened")
		}
		finish(t, host, newPlayer(t, "Cleo", "").auto("join", host.seen[0].Code))
	})
}

func TestJoinExplainsFindingNothing(t *testing.T) {
	isolated(t, func(l lab) {
		l.sh("ip link set lo down")
		out, err := newPlayer(t, "Ada", "").command("join", "--auto").CombinedOutput()
		for _, want := range []string{"No network is connected", "firewall", "guest Wi-Fi", "link", "Privacy & Security > Local Network"} {
			if exitStatus(err) != 1 || !strings.Contains(string(out), want) {
				t.Errorf("no %q (%v) in:\n%s", want, err, out)
			}
		}
	})
}
