package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/libp2p/go-libp2p"
	dht "github.com/libp2p/go-libp2p-kad-dht"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/relay"
	ma "github.com/multiformats/go-multiaddr"
)

// The lab's internet is 192.0.0.64/26, which libp2p takes to be public.
const (
	serverIP = "192.0.0.65"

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
	l.sh("ip addr add %s/26 dev wan", serverIP)
	return newPlayer(l.t, "Ada", "ada"), newPlayer(l.t, "Bob", "bob")
}

func (p *player) relay() (*process, []string) {
	proc := p.start("relay")
	return proc, []string{"--relay", proc.await("listening").Addrs[0], "--pace", "50ms"}
}

// circuits counts the connections that pass through a relay.
type circuits struct{ atomic.Int32 }

func (*circuits) AllowReserve(peer.ID, ma.Multiaddr) bool { return true }

func (c *circuits) AllowConnect(peer.ID, ma.Multiaddr, peer.ID) bool { c.Add(1); return true }

// publicNetwork starts a DHT of three servers, which relay with libp2p's default limits.
func (l lab) publicNetwork(firstPort int) (flags []string, relayed *circuits) {
	check := func(err error) {
		if err != nil {
			l.t.Fatal(err)
		}
	}
	relayed = new(circuits)
	var servers []host.Host
	for i := range 3 {
		h, err := libp2p.New(libp2p.ListenAddrStrings(fmt.Sprintf("/ip4/%s/udp/%d/quic-v1", serverIP, firstPort+i)))
		check(err)
		_, err = dht.New(h, dht.Mode(dht.ModeServer))
		check(err)
		_, err = relay.New(h, relay.WithACL(relayed))
		check(err)
		for _, other := range servers {
			check(h.Connect(l.t.Context(), *host.InfoFromHost(other)))
		}
		servers = append(servers, h)
	}
	return []string{"--online", "--bootstrap", fmt.Sprintf("%s/p2p/%s", servers[0].Addrs()[0], servers[0].ID())}, relayed
}

// meet has Bob join Ada's table with nothing but the four words and flags.
func meet(ada, bob *player, flags []string, hostFlags ...string) (host, guest *process) {
	host = ada.auto("host", slices.Concat(flags, hostFlags)...)
	return host, bob.auto("join", slices.Concat(flags, []string{host.await("invite").Code})...)
}

func (p *process) awaitLink(route string) {
	p.t.Helper()
	p.stderr.awaitFrom(p.t, 0, " is "+route+".")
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
		flags, relayed := l.publicNetwork(5000)
		// Six seats at the host send several times the 128 KiB that a circuit carries.
		host, guest := meet(ada, bob, flags, "--bots", "5", "--level", "easy")
		host.awaitLink("relayed")
		finish(t, host, guest)
		if n := relayed.Load(); n < 4 {
			t.Errorf("only %d circuits were used, so the limit cannot have bitten", n)
		}
		if !strings.Contains(guest.stderr.String(), "shows your IP address") {
			t.Error("the guest was not told what going online shows")
		}
	})
}

func TestResumingOnlineFromNewAddresses(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(keepsPorts)
		flags, _ := l.publicNetwork(5000)
		host, guest := meet(ada, bob, append(flags, "--pace", "20ms"))
		guest.awaitTurns(3)
		host.kill()
		guest.kill()
		for i, name := range []string{"ada", "bob"} {
			l.sh(`ip -n %[1]sr addr flush dev wan; ip -n %[1]sr addr add 192.0.0.%[2]d/26 dev wan
				ip -n %[1]s addr flush dev %[1]sh; ip -n %[1]s addr add 10.0.%[3]d.7/24 dev %[1]sh
				ip -n %[1]s route add default via 10.0.%[3]d.1`, name, 110+i, i)
		}
		// Another network altogether, so that no remembered relay is of any use.
		l.filter("ada", "udp sport 5000-5002 drop")
		l.filter("bob", "udp sport 5000-5002 drop")
		flags, _ = l.publicNetwork(6000)
		host, guest = ada.auto("resume", flags...), bob.auto("resume", flags...)
		finish(t, host, guest)
		if strings.Contains(host.stderr.String(), "shows your IP address") {
			t.Error("the warning came twice")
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
