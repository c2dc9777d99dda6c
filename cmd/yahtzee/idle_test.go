package main

import (
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"
)

var (
	idleFor     = flag.Duration("idle", 0, "for how long TestAnIdleStandby measures")
	idleMatches = flag.Int("idle-matches", 2, "how many matches it serves")
)

// TestAnIdleStandby has friends come back to a standby on a laptop with container
// networks. With -idle, it first reports what waiting for them costs.
func TestAnIdleStandby(t *testing.T) {
	t.Parallel()
	for _, through := range []string{"lan", "relay"} {
		t.Run(through, func(t *testing.T) {
			isolated(t, func(l lab) { l.measureStandby(through == "relay") })
		})
	}
}

func (l lab) measureStandby(relayed bool) {
	t, matches := l.t, *idleMatches
	l.plug("ada", "lan", "10.0.0.1/24")
	l.plug("friends", "lan", "10.0.0.2/24")
	for i := range 14 {
		for _, host := range []string{"ada", "friends"} {
			l.sh("ip -n %[1]s link add br-%[2]d type bridge; ip -n %[1]s addr add 172.%[2]d.0.1/16 dev br-%[2]d; ip -n %[1]s link set br-%[2]d up", host, 17+i)
		}
	}
	var args, standbyArgs []string
	if relayed {
		l.plug("relay", "lan", "10.0.0.3/24")
		l.filter("friends", "ip saddr 10.0.0.1 drop")
		relay := newPlayer(t, "Relay", "relay").start("relay", "--listen", "/ip4/10.0.0.3/tcp/4001").await("listening").Addrs[0]
		args, standbyArgs = []string{"--no-lan", "--relay", relay}, []string{"--no-lan"}
	}
	ada, friends := newPlayer(t, "Ada", "ada"), []*player{}
	for i := range matches {
		friends = append(friends, newPlayer(t, fmt.Sprint("Friend", i), "friends"))
		leftWaiting(ada, friends[i], args...)
	}
	standby := ada.standby(standbyArgs...)
	for range matches {
		standby.await("serving")
	}

	pid := standby.cmd.Process.Pid
	sum := func(script string) (total float64) {
		for field := range strings.FieldsSeq(l.sh("%s", script)) {
			n, _ := strconv.ParseFloat(field, 64) // what is no number adds nothing
			total += n
		}
		return total
	}
	nanoseconds := fmt.Sprintf("cut -d' ' -f1 /proc/%d/task/*/schedstat", pid)
	const bytes = "ip netns exec ada cat /sys/class/net/lan/statistics/rx_bytes /sys/class/net/lan/statistics/tx_bytes"
	time.Sleep(*idleFor / 2) // past the eager dialling at its start
	cpu, traffic := sum(nanoseconds), sum(bytes)
	time.Sleep(*idleFor)
	if *idleFor > 0 {
		t.Logf("%.2f%% of a core, %.0f MB, %.0f bytes a second", 100*(sum(nanoseconds)-cpu)/float64(*idleFor),
			sum(fmt.Sprintf("grep VmRSS /proc/%d/status", pid))/1024, (sum(bytes)-traffic)/idleFor.Seconds())
	}

	var slowest time.Duration
	for _, friend := range friends[:min(matches, 5)] {
		began := time.Now()
		friend.auto("resume", append(args, "--pace", "1h")...).awaitSaid("The link to Ada")
		slowest = max(slowest, time.Since(began))
	}
	began := time.Now()
	ada.auto("play", "--pace", "1h").await("started")
	t.Logf("a friend is linked within %v of starting; the game has taken over %v after its start",
		slowest.Round(time.Millisecond), time.Since(began).Round(time.Millisecond))
}
