package main

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/client"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/relay"
)

// A relay whose places end in the past is what a clock that is an hour fast sees.
func TestAFastClockIsNamedAndKeepsNobodyOut(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(changesPorts)
		resources := relay.DefaultResources()
		resources.ReservationTTL = -5 * time.Minute
		public := l.publicNetwork(3, 5000, relay.WithResources(resources))
		host, guest := meet(ada, bob, public.flags, "--game", "plinko")
		host.awaitSaid("clock is far ahead")
		finish(t, host, guest)
		ada.expect(0, "warning clock: this machine's clock", append([]string{"doctor"}, public.flags...)...)
	})
}

func TestAFullRelayIsNamedAndAGuestNeedsNoPlace(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(changesPorts)
		_, flags := newPlayer(t, "relay", "").relay()
		host := ada.auto("host", append(flags, "--game", "plinko")...)
		code := host.await("invite").Code

		// Sixteen others take the places of the server's own address, which Bob is then given.
		for range 16 {
			other := must(libp2p.New(libp2p.NoListenAddrs))
			defer other.Close()
			must(client.Reserve(t.Context(), other, *must(peer.AddrInfoFromString(flags[1]))))
		}
		bob.host = ""
		bob.expect(1, "the relay is full", "doctor", flags[0], flags[1])
		guest := bob.auto("join", append(flags, code)...)
		finish(t, host, guest)
	})
}

func TestDoctorAndTheScreenNameWhatIsWrongWithAServer(t *testing.T) {
	isolated(t, func(l lab) {
		ada, _ := l.internet(keepsPorts)
		_, flags := newPlayer(t, "relay", "").relay()
		address, id, _ := strings.Cut(flags[1], "/p2p/")
		noRelay := must(libp2p.New(libp2p.ListenAddrStrings("/ip4/" + serverIP + "/tcp/5000")))
		defer noRelay.Close()
		l.sh("ip netns exec ada nft 'table inet wall { chain out { type filter hook output priority 0; udp dport { 53, 5353 } drop; }; }'")
		var doctors sync.WaitGroup
		for want, server := range map[string]string{
			"has another identity":         address + "/p2p/" + noRelay.ID().String(),
			"does not relay for us":        "/ip4/" + serverIP + "/tcp/5000/p2p/" + noRelay.ID().String(),
			"nothing listens at that port": "/ip4/" + serverIP + "/tcp/4999/p2p/" + id,
			"name that cannot be looked":   "/dns4/relay.invalid/tcp/4001/p2p/" + id,
		} {
			doctors.Go(func() { ada.expect(1, want, "doctor", "--no-lan", "--relay", server) })
		}
		doctors.Wait()

		ada.expect(0, "a firewall on this machine", "doctor")
	})
}

func TestTheDoctorMakesNoPlayer(t *testing.T) {
	isolated(t, func(l lab) {
		l.plug("zed", "lan", "10.0.0.1/24")
		zed := newPlayer(t, "Zed", "zed")
		unnamed := *zed
		unnamed.name = ""
		unnamed.expect(0, "has none yet", "doctor")
		zed.expect(0, "", "play", "--auto", "--game", "plinko")
		unnamed.expect(0, "key: Zed", "doctor")
		unnamed.expect(0, "Zed's matches", "history")
	})
}
