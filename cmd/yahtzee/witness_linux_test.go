package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// The witness is killed during some of the visits, which are then made again and not counted.
func TestATurnADayBehindNATs(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(changesPorts)
		witness, link := newPlayer(t, "Dana", "").witness()
		random := rand.New(rand.NewPCG(1, 1))
		visits := playApart(ada, bob, link, nil, func(visitor *player) {
			if random.IntN(4) > 0 {
				return
			}
			cutShort := visitor.auto("resume")
			cutShort.await("started")
			time.Sleep(time.Duration(random.IntN(150)) * time.Millisecond)
			witness.kill()
			cutShort.kill()
			var again string
			if witness, again = witness.witness(); again != link {
				t.Fatalf("the link was %s, and is %s", link, again)
			}
		})
		if t.Logf("%d visits from the invitation to the seal", visits); visits > 31 {
			t.Fail()
		}
	})
}

func TestAWitnessBehindANAT(t *testing.T) {
	t.Parallel()
	for _, through := range []string{"relay", "dht"} {
		t.Run(through, func(t *testing.T) {
			isolated(t, func(l lab) {
				ada, bob := l.internet(changesPorts)
				var own, players []string
				if through == "relay" {
					_, own = newPlayer(t, "relay", "").relay()
					own = own[:2]
				} else {
					own = l.publicNetwork(3, 5000).flags
					players = own[1:]
				}
				l.plug("dana", "adah", "10.0.0.3/24")
				l.sh("ip -n dana route add default via 10.0.0.1")
				_, link := newPlayer(t, "Dana", "dana").witness(own...)
				playApart(ada, bob, link, players, nil, "--game", "plinko")
			})
		})
	}
}

func TestAWitnessOutlastsAFullDisk(t *testing.T) {
	isolated(t, func(l lab) {
		dana := &player{t: t, name: "Dana", home: t.TempDir()}
		l.sh("mount -t tmpfs -o size=1m tmpfs '%s'", dana.home)
		t.Cleanup(func() { l.sh("umount -l '%s'", dana.home) })
		witness, link := dana.witness()
		host := newPlayer(t, "Ada", "").auto("host", "--witness", link, "--pace", "20ms")
		guest := newPlayer(t, "Bob", "").auto("join", host.await("invite").Link, "--witness", link, "--pace", "20ms")
		guest.awaitTurns(2)
		filler := filepath.Join(dana.home, "filler")
		if os.WriteFile(filler, make([]byte, 2<<20), 0o600) == nil {
			t.Fatal("the disk is not full")
		}
		witness.awaitSaid("no space left")
		newPlayer(t, "Cleo", "").expect(1, "perhaps for a full disk", "host", "--auto", "--witness", link)
		if err := os.Remove(filler); err != nil {
			t.Fatal(err)
		}
		finish(t, host, guest)
	})
}

var (
	waitingMatches = flag.Int("waiting-matches", 2, "how many matches TestWhatAWitnessCosts leaves at one")
	timedRolls     = flag.Int("rolls", 1, "how many TestARollWithAWitness times")
)

// TestWhatAWitnessCosts leaves each match in its last round, where it is largest. With -idle, it reports what they cost.
func TestWhatAWitnessCosts(t *testing.T) {

	isolated(t, func(l lab) {
		witness, link := newPlayer(t, "Dana", "").witness()
		var pairs sync.WaitGroup
		for range 2 {
			ada, bob := newPlayer(t, "Ada", ""), newPlayer(t, "Bob", "")
			pairs.Go(func() {
				for range *waitingMatches / 2 {
					host := ada.auto("host", "--witness", link, "--no-lan")
					guest := bob.auto("join", host.await("invite").Link, "--witness", link, "--no-lan", "--pace", "1ms")
					guest.awaitTurns(23)
					guest.kill()
					host.kill()
				}
			})
		}
		pairs.Wait()
		for _, when := range []string{"after the play", "after a restart"} {
			nanoseconds := func() (total float64) {
				for field := range strings.FieldsSeq(l.sh("cut -d' ' -f1 /proc/%d/task/*/schedstat", witness.cmd.Process.Pid)) {
					total += must(strconv.ParseFloat(field, 64))
				}
				return total
			}
			time.Sleep(*idleFor / 6)
			before, began := nanoseconds(), time.Now()
			time.Sleep(*idleFor)
			kept := strings.Fields(l.sh("cd %s/witness; ls tables | wc -l; du -sh .", witness.home))
			if kept[0] != fmt.Sprint(*waitingMatches) {
				t.Errorf("it keeps %s", kept[0])
			}
			t.Logf("%s: %.2f%% of a core, %.0f MB (peak %.0f MB); %s on disk", when, 100*(nanoseconds()-before)/float64(time.Since(began)),
				megabytes(witness.cmd, "VmRSS:"), megabytes(witness.cmd, "VmHWM:"),
				kept[1])
			witness.kill()
			witness, _ = witness.witness()
		}
	})
}

// TestARollWithAWitness times the first player's, from one of a turn to the next.
func TestARollWithAWitness(t *testing.T) {

	isolated(t, func(l lab) {
		const roundTrip = 100 * time.Millisecond
		l.internet(changesPorts)
		l.delay("adar", "wan", roundTrip/2)
		l.delay("bobr", "wan", roundTrip/2)
		_, link := newPlayer(t, "Dana", "").witness()
		for _, players := range []int{2, 7} {
			host := newPlayer(t, "Ada", "ada").auto("host", "--witness", link, "--players", fmt.Sprint(players))
			invite := host.await("invite").Link
			all := []*process{host}
			for i := range players - 1 {
				all = append(all, newPlayer(t, fmt.Sprint("Guest", i), "bob").auto("join", invite, "--witness", link))
			}
			var times []time.Duration
			for last := (time.Time{}); len(times) < *timedRolls; {
				e := host.await("roll", "score")
				if e.Event == "score" || e.Seat != 0 {
					last = time.Time{}
					continue
				}
				if !last.IsZero() {
					times = append(times, time.Since(last))
				}
				last = time.Now()
			}
			slices.Sort(times)
			t.Logf("%d players: a roll takes %.2f round trips", players, float64(times[len(times)/2])/float64(roundTrip))
			for _, p := range all {
				p.kill()
			}
		}
	})
}
