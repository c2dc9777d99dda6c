package main

import (
	"slices"
	"strings"
	"testing"
)

// These are the ways to other homes. Each is given once, and the friends get nothing but a link.

// playAgain has a group meet with no flag. The first player sits down well before the others.
func playAgain(t *testing.T, first *player, others ...*player) {
	t.Helper()
	all := []*process{first.auto("again")}
	all[0].await("invite")
	for _, p := range others {
		all = append(all, p.auto("again"))
	}
	finish(t, all...)
}

func TestALinkLeadsThroughOurRelay(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(changesPorts)
		_, flags := newPlayer(t, "relay", "").relay()
		host := ada.auto("host", flags[0], flags[1], "--game", "plinko")
		finish(t, host, bob.auto("join", host.await("invite").Link))
		playAgain(t, bob, ada)
	})
}

func TestALinkLeadsToAForwardedPort(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(changesPorts)
		l.sh(`ip netns exec adar nft 'table ip forwarding { chain in { type nat hook prerouting priority -100;
			iifname wan tcp dport 4003 dnat to 10.0.0.2; }; }'`)
		l.plug("cleo", "wan", "192.0.0.110/26")
		l.filter("cleo", "ct state new drop")
		cleo := newPlayer(t, "Cleo", "cleo")

		host := ada.auto("host", "--address", "192.0.0.100", "--players", "3", "--game", "plinko", "--pace", "50ms")
		invite := host.await("invite")
		newPlayer(t, "Al", "ada").expect(1, "port 4003 is in use", "host", "--auto", "--address", "192.0.0.100")
		guest, third := bob.auto("join", invite.Link), cleo.auto("join", invite.Link)
		guest.await("ball")
		host.kill()
		guest.kill()
		finish(t, ada.auto("resume"), bob.auto("resume"), third)

		// Only Ada can be reached by all, so the table is hers, whoever comes first.
		playAgain(t, bob, ada, cleo)
	})
}

func TestALinkLeadsThroughAVPN(t *testing.T) {
	needTaps(t)
	isolated(t, func(l lab) {
		ada, bob := l.internet(changesPorts)
		l.tunnel(map[string]string{"ada": "100.101.102.103", "bob": "100.88.1.2"})
		host := ada.auto("host", "--game", "plinko")
		invite := host.await("invite")
		host.awaitSaid("Friends in other homes need the link")
		finish(t, host, bob.auto("join", invite.Link))
		playAgain(t, bob, ada)
	})
}

func TestOnceOnlineAPlayerNeedsNoBootstrapPeer(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(changesPorts)
		public := l.publicNetwork(40, 5000)
		flags := slices.Concat(public.flags, []string{"--game", "plinko"})
		host := ada.auto("host", flags...)
		finish(t, host, bob.auto("join", append(public.flags, host.await("invite").Link)...))

		l.sh("nft 'table inet dead { chain in { type filter hook input priority 0; th dport 5000 drop; }; }'")
		newcomer := newPlayer(t, "Cleo", "bob").auto("host", flags...)
		host = ada.auto("host", flags...)
		finish(t, host, bob.auto("join", append(public.flags, host.await("invite").Code)...))
		newcomer.awaitSaid("this machine has never been online, so it knows no other way in")
		if said := host.stderr.String(); strings.Contains(said, "bootstrap") {
			t.Errorf("one who got in was told:\n%s", said)
		}
	})
}

func TestAStandbySaysWhatKeepsItFromTheNetwork(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(changesPorts)
		public := l.publicNetwork(3, 5000)
		host, guest := meet(ada, bob, append(public.flags, "--pace", "50ms"))
		guest.awaitTurns(1)
		host.kill()
		guest.kill()
		l.filter("ada", "drop")
		ada.start(append([]string{"standby", "--quiet"}, public.flags[1:]...)...).awaitSaid("No bootstrap peer")
		ada.expect(0, "No bootstrap peer", "standby", "--status")
	})
}
