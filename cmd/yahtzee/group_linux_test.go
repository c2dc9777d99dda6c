package main

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// evening has some members play one match with `again`.
func evening(t testing.TB, members []*player, args ...string) {
	t.Helper()
	var running []*process
	for _, p := range members {
		running = append(running, p.auto("again", append([]string{"--players", strconv.Itoa(len(members))}, args...)...))
	}
	finish(t, running...)
}

// firstEvening makes a group of those players.
func firstEvening(t testing.TB, args []string, members ...*player) {
	t.Helper()
	running := []*process{members[0].auto("host", append([]string{"--players", strconv.Itoa(len(members))}, args...)...)}
	link := running[0].await("invite").Link
	for _, p := range members[1:] {
		running = append(running, p.auto("join", append([]string{link}, args...)...))
	}
	finish(t, running...)
}

func TestThreeEveningsGiveEveryoneTheSameTable(t *testing.T) {
	onlyInFull(t, "many processes")
	t.Parallel()
	ada, bob, cleo := newPlayer(t, "Ada", ""), newPlayer(t, "=Bob", ""), newPlayer(t, "Cleo", "")
	ada.expect(0, "Ada", "id")
	ada.expect(2, "in no group", "again", "--auto")
	firstEvening(t, loopback, ada, bob, cleo)
	cleo.expect(0, "is now Friday dice", "groups", "rename", "Friday", "dice")
	evening(t, []*player{ada, bob}) // with no flags, so that the group must remember to stay on loopback
	evening(t, []*player{bob, cleo})
	finish(t, ada.auto("again"), bob.auto("again", "friday"), cleo.auto("again"))

	table := ada.expect(0, `"name":"Ada"`, "standings", "--json")
	if played := regexp.MustCompile(`"played":(\d)`).FindAllString(table, -1); !slices.Equal(slices.Sorted(slices.Values(played)), []string{`"played":3`, `"played":3`, `"played":4`}) {
		t.Error(table)
	}
	for _, p := range []*player{bob, cleo} {
		p.expect(0, table, "standings", "--json")
	}
	cleo.expect(0, table, "standings", "--json", ada.home, bob.home)
	ada.expect(0, "Friday dice, season 1: 4 matches", "history")
	ada.expect(0, "missed", "history")
	ada.expect(0, ",'=Bob,", "standings", "--csv")

	elsewhere, backup := newPlayer(t, "", ""), filepath.Join(t.TempDir(), "ada.backup")
	ada.expect(0, "Saved", "backup", backup)
	elsewhere.expect(0, "Restored", "restore", backup)
	elsewhere.expect(0, table, "standings", "--json")

	ada.expect(0, "season 2 has begun", "groups", "new-season")
	ada.expect(2, "has no match yet", "groups", "new-season")
	ada.expect(0, "Cleo is out", "groups", "remove", "cleo")
	finish(t, ada.auto("again", "--game", "yacht"), bob.auto("again", "--game", "yacht"))
	bob.expect(0, "Friday dice: you and Ada. Season 2, yacht", "groups")
	bob.expect(0, table, "standings", "--json", "--season", "1")
}

func TestARelayIsTypedOnce(t *testing.T) {
	isolated(t, func(l lab) {
		for i, host := range []string{"ada", "bob", "relay"} {
			l.plug(host, "lan", fmt.Sprintf("10.0.0.%d/24", i+1))
		}
		l.filter("bob", "ip saddr 10.0.0.1 drop")
		relay := newPlayer(t, "Relay", "relay").start("relay", "--listen", "/ip4/10.0.0.3/tcp/4001").await("listening").Addrs[0]
		ada, bob := newPlayer(t, "Ada", "ada"), newPlayer(t, "Bob", "bob")
		firstEvening(t, []string{"--relay", relay}, ada, bob)
		evening(t, []*player{ada, bob})
		bob.terminal("again").see("Bob's table")
		ada.terminal().see("Bob is waiting for you")
	})
}

func TestAGroupMeetsOnlineAgainWithNoCode(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(changesPorts)
		public := l.publicNetwork(3, 5000)
		host, guest := meet(ada, bob, public.flags)
		finish(t, host, guest)
		began := time.Now()
		evening(t, []*player{ada, bob}, l.replacePublicNetwork().flags[1:]...) // only where the network is, and no --online
		t.Logf("they met and played in %v", time.Since(began).Round(time.Second))
	})
}

func TestTwoHomeScreensSeeEachOtherAndGiveWay(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := newPlayer(t, "Ada", ""), newPlayer(t, "Bob", "")
		first := ada.terminal()
		first.see("Play the computer")
		first.press("\r")
		first.see("round 1 of")
		if sockets := l.sh("ss -Hanp --tcp --udp"); sockets != "" {
			t.Errorf("a first run has opened\n%s", sockets)
		}
		first.press("qgy")
		first.expectCleanExit()

		leftWaiting(ada, bob)
		adas, bobs := ada.terminal(), bob.terminal()
		adas.see("Play again with Bob +Bob is here")
		bobs.see("Play again with Ada +Ada is here")
		// Whoever is on turn plays, which takes a roll with the other's home screen.
		mover, other := adas, bobs
		if adas.see("Your move|Waiting for") != "Your move" {
			mover, other = bobs, adas
		}
		mover.press("r")
		mover.see("Your turn")
		mover.press(" ")
		other.see("Your move against")
		mover.press("qb")
		mover.expectCleanExit()

		other.expect(1, "No standby is running", "standby", "--status")
		other.expect(0, "Saved as", "play", "--auto", "--game", "plinko")
		standby := other.standby()
		if e := standby.await("active", "paused"); e.Event != "active" {
			t.Error("a standby takes a home screen for a game")
		}
		waiting := mover.terminal("again")
		waiting.see("Not here yet")
		other.see(mover.name + " is waiting for you")
		other.press("\r")
		waiting.see("2 players. Press enter")
	})
}

func TestAHomeScreenOnAnotherComputerGivesWayToATable(t *testing.T) {
	isolated(t, func(lab) {
		ada, bob := newPlayer(t, "Ada", ""), newPlayer(t, "Bob", "")
		firstEvening(t, nil, ada, bob)
		desktop := &player{t: t, name: "Bob", home: t.TempDir()}
		if err := os.CopyFS(desktop.home, os.DirFS(bob.home)); err != nil {
			t.Fatal(err)
		}
		laptop := bob.terminal("again")
		laptop.see("Not here yet")
		adas := ada.terminal()
		adas.see("Bob is waiting")
		desktop.terminal().see("Play again")
		adas.press("\r")
		laptop.see("2 players")
	})
}

func TestAHomeScreenSendsNothingToThePublicNetwork(t *testing.T) {
	isolated(t, func(l lab) {
		bootstrap, err := net.Listen("tcp", "127.0.0.1:4001")
		if err != nil {
			t.Fatal(err)
		}
		defer bootstrap.Close()
		const peer = "/p2p/12D3KooWEtqx2sJcyB7ko95BXJYGaNKVPNj1ExJKU6zsv5vUtyUJ"
		ada, bob := newPlayer(t, "Ada", ""), newPlayer(t, "Bob", "")
		leftWaiting(ada, bob, "--online", "--bootstrap", "/ip4/127.0.0.1/tcp/1"+peer)
		ada.expect(0, "online", "groups")
		var dialled atomic.Int64
		go func() {
			for conn, err := bootstrap.Accept(); err == nil; conn, err = bootstrap.Accept() {
				dialled.Add(1)
				conn.Close()
			}
		}()
		home := ada.terminal("--bootstrap", "/ip4/127.0.0.1/tcp/4001"+peer)
		bob.terminal("--bootstrap", "/ip4/127.0.0.1/tcp/4001"+peer).see("Ada is here")
		if home.see("Bob is here"); dialled.Load() > 0 {
			t.Error("the bootstrap peer was dialled")
		}
		bob.terminal("again", "--bootstrap", "/ip4/127.0.0.1/tcp/4001"+peer)
		within(t, func() bool { return dialled.Load() > 0 })
	})
}

func needLab(b *testing.B) {
	if os.Getenv(inLab) == "" {
		b.Skip("mDNS needs a network namespace: run scripts/bench")
	}
}

// BenchmarkToAFriendsLobby times the start of the program, and one key, to a seat at a friend's table.
func BenchmarkToAFriendsLobby(b *testing.B) {
	needLab(b)
	ada, bob := newPlayer(b, "Ada", ""), newPlayer(b, "Bob", "")
	firstEvening(b, nil, ada, bob)
	waiting := ada.terminal("again")
	var samples []time.Duration
	for b.Loop() {
		waiting.see("Not here yet")
		began := time.Now()
		term := bob.terminal()
		term.see("Ada is waiting for you")
		term.press("\r")
		term.see("Waiting for Ada to start")
		samples = append(samples, time.Since(began))
		term.press("q")
		term.expectCleanExit()
	}
	reportMedian(b, samples)
}

// BenchmarkMenu times the home screen of a player with a group and some saved matches, once it has seen them.
func BenchmarkMenu(b *testing.B) {
	for _, matches := range []int{1, 10_000} {
		b.Run(fmt.Sprint(matches), func(b *testing.B) {
			ada := playerWithMatches(b, matches)
			open := func() time.Duration {
				began := time.Now()
				term := ada.terminal()
				term.see("Play again with Bob")
				took := time.Since(began)
				term.press("q")
				term.expectCleanExit()
				return took
			}
			first := open()
			var samples []time.Duration
			for b.Loop() {
				samples = append(samples, open())
			}
			reportMedian(b, samples)
			b.ReportMetric(float64(first.Milliseconds()), "first-ms")
		})
	}
}

// playerWithMatches has one match with Bob under that many names, all in their group.
func playerWithMatches(b *testing.B, matches int) *player {
	ada := newPlayer(b, "Ada", "")
	firstEvening(b, loopback, ada, newPlayer(b, "Bob", ""))
	dir := filepath.Join(ada.home, "players", "ada", "matches")
	files, err := filepath.Glob(filepath.Join(dir, "*"))
	var ids []chain.Hash
	for n := 1; n < matches; n++ {
		id := chain.Hash{byte(n >> 8), byte(n)}
		ids = append(ids, id)
		for _, file := range files {
			err = cmp.Or(err, os.Link(file, filepath.Join(dir, id.String()[:12]+filepath.Ext(file))))
		}
	}
	err = cmp.Or(err, must(store.Home(ada.home).Profile("Ada")).ChangeGroups(func(all *group.List) error {
		(*all)[0].Matches = append((*all)[0].Matches, ids...)
		return nil
	}))
	if err != nil {
		b.Fatal(err)
	}
	return ada
}

// BenchmarkIdleHome is for a player with 10,000 matches, with their friend off and then at home too.
func BenchmarkIdleHome(b *testing.B) {
	const idle = 20 * time.Second
	needLab(b)
	for b.Loop() {
		ada := playerWithMatches(b, 10_000)
		bob, cleo := newPlayer(b, "Bob", ""), newPlayer(b, "Cleo", "")
		firstEvening(b, nil, ada, bob, cleo)
		term := ada.terminal()
		measure := func(shown, unit string) {
			term.see(shown)
			time.Sleep(idle / 4)
			before := term.cpuTime()
			time.Sleep(idle)
			b.ReportMetric(100*float64(term.cpuTime()-before)/float64(idle), unit)
		}
		measure("Play again", "alone-%CPU")
		bob.terminal()
		cleo.terminal()
		measure("are here", "with-two-%CPU")
		b.ReportMetric(0, "ns/op")
	}
}
