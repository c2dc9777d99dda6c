package p2p

import (
	"log/slog"
	"maps"
	"math/rand/v2"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/proto"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

// publicRelays are those of heldRelays that are not a group's own.
func (n *node) publicRelays() map[peer.ID][numWays]ma.Multiaddr {
	held := n.heldRelays()
	maps.DeleteFunc(held, func(id peer.ID, _ [numWays]ma.Multiaddr) bool { return n.isGroupRelay(id) })
	return held
}

// holdPublicRelays keeps places at the DHT servers that we meet, many of which relay.
func (n *node) holdPublicRelays() {
	asked := map[peer.ID]time.Time{}
	for lacking := time.Now(); n.ctx.Err() == nil; {
		maps.DeleteFunc(asked, func(_ peer.ID, when time.Time) bool { return time.Since(when) > askAgainAfter })
		if relay, ok := n.nextRelay(asked); ok {
			asked[relay] = time.Now()
			n.holdPublicRelay(relay)
		} else {
			pause(n.ctx, relayPoll, nil)
		}

		n.noRelay.Store(time.Since(lacking) > stagePatience)
		switch {
		case n.Reachable() || n.dht.RoutingTable().Size() == 0:
			lacking = time.Now()
			n.clearNotice(publicRelayCheck)
		case n.noRelay.Load():
			n.notice(noPublicRelay)
		default:
			n.progress(publicRelayCheck, "finding a public relay…")
		}
	}
}

func (n *node) holdPublicRelay(relay peer.ID) {
	r, err := n.reserve(n.ctx, peer.AddrInfo{ID: relay})
	if err != nil {
		slog.Debug("no reservation", "err", err)
		return
	}
	n.advertise(r)
	n.tasks.Go(func() { n.hold(r) })
}

// nextRelay picks the connected peer that opens the most new ways to us. One that
// opens none is only wanted as a spare.
func (n *node) nextRelay(asked map[peer.ID]time.Time) (best peer.ID, ok bool) {
	held := n.publicRelays()
	if len(held) >= maxRelays {
		return "", false
	}
	var covered [numWays]bool
	for _, addrs := range held {
		for w, addr := range addrs {
			covered[w] = covered[w] || addr != nil
		}
	}
	most := 0
	if len(held) < wantedRelays {
		most = -1
	}
	peers := n.host.Network().Peers()
	rand.Shuffle(len(peers), func(i, j int) { peers[i], peers[j] = peers[j], peers[i] })
	for _, id := range peers {
		_, isHeld := held[id]
		if isHeld || n.isGroupRelay(id) || !asked[id].IsZero() || !n.relays(id) || !n.dialledByUs(id) {
			continue
		}
		gain := 0
		for w, addr := range byWay(ma.FilterAddrs(n.host.Peerstore().Addrs(id), manet.IsPublicAddr)) {
			if addr != nil && !covered[w] {
				gain++
			}
		}
		if gain > most {
			best, most, ok = id, gain, true
		}
	}
	return best, ok
}

func (n *node) relays(id peer.ID) bool {
	supported, _ := n.host.Peerstore().SupportsProtocols(id, proto.ProtoIDv2Hop) // a store in memory never fails
	return len(supported) > 0
}
