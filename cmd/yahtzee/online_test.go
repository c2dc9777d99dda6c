package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// The lab's internet is the upper part of 192.0.0.0/24, and 2001:2::/48. Both are
// reserved, and libp2p takes them to be public.
const (
	serverIP  = "192.0.0.65"
	serverIP6 = "2001:2::1"

	keepsPorts   = ""
	changesPorts = "fully-random" // which defeats hole punching
)

// internet makes a server, and two homes behind NAT routers with Ada and Bob in them.
func (l lab) internet(nat string) (ada, bob *player) {
	for i, name := range []string{"ada", "bob"} {
		router := name + "r"
		l.plug(router, "wan", fmt.Sprintf("192.0.0.%d/26", 100+i))
		l.plug(router, name+"h", fmt.Sprintf("10.0.%d.1/24", i))
		l.plug(name, name+"h", fmt.Sprintf("10.0.%d.2/24", i))
		l.sh("ip -n %s route add default via 10.0.%d.1", name, i)
		l.sh(`ip netns exec %[1]s sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward'
			ip netns exec %[1]s nft 'table ip nat { chain out { type nat hook postrouting priority 100; oifname wan masquerade %[2]s; }; }'`, router, nat)
		l.filter(router, "iifname wan drop")
	}
	l.sh(`ip addr add %[1]s/26 dev wan; ip route add local 192.0.0.128/25 dev lo
		ip -n adar route add default via %[1]s; ip -n bobr route add default via %[1]s`, serverIP)
	return newPlayer(l.t, "Ada", "ada"), newPlayer(l.t, "Bob", "bob")
}

// addIPv6 routes it to both homes, whose routers let nothing in unasked.
func (l lab) addIPv6() {
	l.sh("ip addr add %s/64 dev wan nodad", serverIP6)
	for i, name := range []string{"ada", "bob"} {
		l.sh(`ip -n %[1]sr addr add 2001:2::1%[2]d/64 dev wan nodad; ip -n %[1]sr addr add 2001:2:0:1%[2]d::1/64 dev %[1]sh nodad
			ip -n %[1]s addr add 2001:2:0:1%[2]d::2/64 dev %[1]sh nodad; ip -n %[1]s route add default via 2001:2:0:1%[2]d::1
			ip -n %[1]sr addr add fe80::1%[2]d/64 dev wan nodad; ip -n %[1]sr addr add fe80::1/64 dev %[1]sh nodad
			ip -n %[1]sr route add default via %[3]s; ip route add 2001:2:0:1%[2]d::/64 via 2001:2::1%[2]d
			ip netns exec %[1]sr sh -c 'echo 1 >/proc/sys/net/ipv6/conf/all/forwarding'
			ip netns exec %[1]sr nft 'table ip6 wall { chain in { type filter hook forward priority 0; iifname wan ct state new drop; }; }'`,
			name, i, serverIP6)
		l.filter(name+"r", "iifname wan meta l4proto != ipv6-icmp drop")
	}
}

func (p *player) relay() (*process, []string) {
	proc := p.start("relay")
	return proc, []string{"--relay", proc.await("listening").Addrs[0], "--pace", "50ms"}
}

// meet has Bob join Ada's table with nothing but the four words and flags.
func meet(ada, bob *player, flags []string, hostFlags ...string) (host, guest *process) {
	host = ada.auto("host", slices.Concat(flags, hostFlags)...)
	return host, bob.auto("join", slices.Concat(flags, []string{host.await("invite").Code})...)
}

func (p *process) awaitLink(route string) {
	p.t.Helper()
	p.awaitSaid(" is " + route + ".")
}

func TestAMatchAfterAHolePunch(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(keepsPorts)
		server, flags := newPlayer(t, "relay", "").relay()
		host, guest := meet(ada, bob, flags)
		host.awaitLink("direct")
		guest.awaitLink("direct")
		server.kill()
		finish(t, host, guest)
	})
}

func TestAMatchThroughOurRelayAndItsRestart(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(changesPorts)
		server, flags := newPlayer(t, "relay", "").relay()
		host, guest := meet(ada, bob, flags)
		host.awaitLink("relayed")
		host.awaitTurns(3)

		if err := errors.Join(server.cmd.Process.Signal(os.Interrupt), server.wait()); err != nil {
			t.Errorf("the relay did not shut down cleanly: %v", err)
		}
		server, _ = server.relay()
		host.awaitTurns(6)
		server.kill()
		server.relay()
		finish(t, host, guest)
		if strings.Contains(host.stderr.String(), "is direct") {
			t.Error("a hole was punched, so the relay went untested")
		}
	})
}

func TestAMatchThroughARelayWithDefaultLimits(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(changesPorts)
		public := l.publicNetwork(3, 5000)
		// Six seats at the host send several times the 128 KiB that a circuit carries.
		host, guest := meet(ada, bob, public.flags, "--bots", "5", "--level", "easy")
		host.awaitLink("relayed")
		finish(t, host, guest)
		if n := public.circuits.Load(); n < 4 {
			t.Errorf("only %d circuits were used, so the limit cannot have bitten", n)
		}
		if !strings.Contains(guest.stderr.String(), "shows your IP address") {
			t.Error("the guest was not told what going online shows")
		}
	})
}

func TestResumingOnlineFromNewAddresses(t *testing.T) { resumeFromNewAddresses(t, false) }

func TestTwoWhoLackEachOthersCardMeetOnline(t *testing.T) { resumeFromNewAddresses(t, true) }

func resumeFromNewAddresses(t *testing.T, withoutCards bool) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(keepsPorts)
		host, guest := meet(ada, bob, append(l.publicNetwork(3, 5000).flags, "--pace", "20ms"))
		files := []string{host.await("started").File, guest.await("started").File}
		guest.awaitTurns(3)
		host.kill()
		guest.kill()
		for _, file := range files {
			saved := store.Saved{Path: file}
			if record := saved.Record(); withoutCards {
				record.Points = nil
				if err := saved.SaveRecord(record); err != nil {
					t.Fatal(err)
				}
			}
		}
		for i, name := range []string{"ada", "bob"} {
			l.sh(`ip -n %[1]sr addr flush dev wan; ip -n %[1]sr addr add 192.0.0.%[2]d/26 dev wan
				ip -n %[1]s addr flush dev %[1]sh; ip -n %[1]s addr add 10.0.%[3]d.7/24 dev %[1]sh
				ip -n %[1]s route add default via 10.0.%[3]d.1; ip -n %[1]sr route add default via %[4]s`, name, 110+i, i, serverIP)
		}
		public := l.replacePublicNetwork()
		host, guest = ada.auto("resume", public.flags...), bob.auto("resume", public.flags...)
		match := host.await("started").Match
		finish(t, host, guest)
		if found := public.providers(meshName(match)); len(found) > 0 {
			t.Errorf("the chain file leads to %v", found)
		}
		if strings.Contains(host.stderr.String(), "shows your IP address") {
			t.Error("the warning came twice")
		}
	})
}

// Each home passes just one way, and never the same one as the other.
func TestAnyMixOfIPv4IPv6AndUDPMeets(t *testing.T) {
	const only4, only6, noUDP, noTCP = "meta nfproto ipv6 drop\n", "meta nfproto ipv4 drop\n", "meta l4proto udp drop\n", "meta l4proto tcp drop\n"
	for name, homes := range map[string][2]string{
		"quic6-tcp4": {only6 + noTCP, only4 + noUDP},
		"tcp4-quic6": {only4 + noUDP, only6 + noTCP},
		"tcp6-quic4": {only6 + noUDP, only4 + noTCP},
	} {
		t.Run(name, func(t *testing.T) {
			isolated(t, func(l lab) {
				ada, bob := l.internet(changesPorts)
				l.addIPv6()
				l.filter("ada", homes[0])
				l.filter("bob", homes[1])
				host, guest := meet(ada, bob, l.publicNetwork(3, 5000).flags, "--game", "plinko")
				finish(t, host, guest)
			})
		})
	}
}

func TestALinkLeadsToOurRelayByEitherFamily(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(changesPorts)
		l.addIPv6()
		l.sh("ip -n bob -6 route del default")
		addrs := newPlayer(t, "relay", "").start("relay").await("listening").Addrs
		by6 := addrs[slices.IndexFunc(addrs, func(a string) bool { return strings.Contains(a, serverIP6+"/tcp") })]
		host := ada.auto("host", "--game", "plinko", "--relay", by6)
		finish(t, host, bob.auto("join", host.await("invite").Link))

		bob.expect(1, "no route to its address", "doctor", "--relay", by6)
		if out := ada.expect(0, "seen only by IPv6", "doctor", "--relay", by6); strings.Contains(out, "public address") {
			t.Error("an IPv6 address passed for a public one")
		}
	})
}

func TestALinkNeedsNoDHTAndOutlivesARelay(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(changesPorts)
		public := l.publicNetwork(3, 5000)
		host := ada.auto("host", append(public.flags, "--pace", "20ms")...)
		link := host.await("invite").Link
		// Bob is given a bootstrap peer that is not there, and so has no DHT to ask.
		public.stopAnswering()
		guest := bob.auto("join", link, "--pace", "20ms", "--bootstrap", strings.Replace(public.flags[2], "/5000/", "/4999/", 1))
		guest.awaitTurns(4)
		dead := public.latestCircuit.Load()
		l.sh("nft 'table inet dead { chain in { type filter hook input priority 0; th dport %d drop; }; }'", dead)
		finish(t, host, guest)
		if public.latestCircuit.Load() == dead {
			t.Error("the match never moved to the other relay")
		}
	})
}

func TestALANGuestSharesAnOnlineTableAndSendsNothingOut(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(changesPorts)
		l.plug("cleo", "adah", "10.0.0.3/24")
		l.sh(`ip -n cleo route add default via 10.0.0.1
			ip netns exec cleo nft 'table inet count { chain out { type filter hook output priority 0;
				ip daddr != { 10.0.0.0/24, 127.0.0.0/8, 224.0.0.0/24 } counter; }; }'`)
		sentOut := func() bool { return !strings.Contains(l.sh("ip netns exec cleo nft list ruleset"), "packets 0 ") }

		_, flags := newPlayer(t, "relay", "").relay()
		host := ada.auto("host", append(flags, "--players", "3")...)
		invite := host.await("invite")
		cleo := newPlayer(t, "Cleo", "cleo")
		// Cleo is handed Bob's addresses, the relay's among them, and must not try them.
		finish(t, host, bob.auto("join", invite.Link), cleo.auto("join", invite.Code))
		if out, err := cleo.command("doctor").CombinedOutput(); err != nil || !strings.Contains(string(out), "ok      multicast") {
			t.Errorf("doctor: %v\n%s", err, out)
		}
		if sentOut() {
			t.Error("a packet left the LAN")
		}

		out, err := cleo.command("doctor", flags[0], flags[1]).CombinedOutput()
		if err != nil || !strings.Contains(string(out), "ok      relay") || !strings.Contains(string(out), "changes ports") || !sentOut() {
			t.Errorf("doctor with the relay, which the count must notice: %v\n%s", err, out)
		}
	})
}
