package main

import (
	"crypto/ed25519"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	dht "github.com/libp2p/go-libp2p-kad-dht"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/p2p"
)

func TestThePublicNetworkIsToldNothingOfHomeOrMatch(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(keepsPorts)
		public := l.publicNetwork(3, 5000)
		host, guest := meet(ada, bob, append(public.flags, "--pace", "50ms"))
		match := host.await("started").Match
		host.awaitLink("direct")
		host.awaitTurns(8)

		var told []string
		for _, server := range public.servers {
			store := server.Host().Peerstore()
			for _, id := range store.Peers() {
				if !slices.ContainsFunc(public.servers, func(s *dht.IpfsDHT) bool { return s.PeerID() == id }) {
					agent, _ := store.Get(id, "AgentVersion") // none for a peer that it has only heard of
					told = append(told, fmt.Sprint(agent, must(store.GetProtocols(id)), store.Addrs(id)))
				}
			}
		}
		all := strings.Join(told, "\n")
		if !strings.Contains(all, "/ipfs/id/") || !strings.Contains(all, "/p2p-circuit") {
			t.Errorf("the servers have not met the players:\n%s", all)
		}
		for _, secret := range []string{"yahtzee", "meshsub", "/10.0.", "/127.0.", "/192.0.0.100/", "/192.0.0.101/"} {
			if strings.Contains(all, secret) {
				t.Errorf("the servers were told %q:\n%s", secret, all)
			}
		}
		if found := public.providers(meshName(match)); len(found) > 0 {
			t.Errorf("the chain file leads to %v", found)
		}
		finish(t, host, guest)
	})
}

func TestAStrangerFromAfarLearnsNothingAtTheDoor(t *testing.T) {
	isolated(t, func(l lab) {
		ada, bob := l.internet(keepsPorts)
		_, flags := newPlayer(t, "relay", "").relay()
		host := ada.auto("host", flags...)
		in := must(invite.Parse(host.await("invite").Link))

		players := fmt.Sprintf(`"players":[{"name":"Eve","key":"KEY","nonce":"%032d"}]`, 1)
		for _, knock := range []string{
			`{"version":1,"purpose":"look"}`,
			`{"version":1,"purpose":"play",` + players + `}`,
			`{"version":1,"purpose":"watch","proof":"` + chain.Hash{1}.String() + `",` + players + `}`,
			`{"version":2}`,
		} {
			// Each comes from a new key: one that knocks this fast meets the door's limit.
			_, key, _ := ed25519.GenerateKey(nil)
			stranger := must(p2p.Start(key, peernet.Config{NoLAN: true, Reach: peernet.Reach{Relay: in.Relay}}))
			defer stranger.Close()
			conn := must(stranger.Knock(t.Context(), in.Host))
			conn.Send([]byte(strings.Replace(knock, "KEY", chain.KeyOf(key).String(), 1)))
			if answer, err := conn.Receive(); string(answer) != `{"version":1,"refusal":"no-table"}` {
				t.Errorf("%s got %s (%v)", knock, answer, err)
			}
			conn.Finish()
		}

		stale := in
		stale.Code = invite.NewCode()
		bob.expect(1, "no table open for this invite", "join", "--auto", stale.Link())
		finish(t, host, bob.auto("join", in.Link()))
	})
}

func TestAFalseTableDoesNotHearWhoIsLooking(t *testing.T) {
	isolated(t, func(l lab) {
		_, bob := l.internet(keepsPorts)
		_, flags := newPlayer(t, "relay", "").relay()
		_, key, _ := ed25519.GenerateKey(nil)
		eve := must(p2p.Start(key, peernet.Config{NoLAN: true, Reach: peernet.Reach{Relay: flags[1]}}))
		defer eve.Close()
		knocks := make(chan string, 100)
		eve.OpenDoor(func(c peernet.Conn) {
			knock, _ := c.Receive()
			knocks <- string(knock)
			c.Send([]byte(`{"version":1,"host":"Ada"}`))
		})
		code := invite.NewCode()
		eve.Offer(t.Context(), code.Stretch().MeetingPoint()) // as any server that has seen it could
		bob.auto("join", append(flags, code.String())...)
		for range 2 {
			select {
			case knock := <-knocks:
				if !strings.Contains(knock, `"look"`) || strings.Contains(knock, "Bob") || strings.Contains(knock, "/ip4/") {
					t.Errorf("it heard %s", knock)
				}
			case <-time.After(patience):
				t.Fatal("nobody knocked")
			}
		}
	})
}
