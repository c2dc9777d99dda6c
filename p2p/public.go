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
func (r *relays) publicRelays() map[peer.ID]ways {
	held := r.heldRelays()
	maps.DeleteFunc(held, func(id peer.ID, _ ways) bool { return r.isGroupRelay(id) })
	return held
}

// holdPublicRelays keeps places at the DHT servers that we meet, many of which relay.
func (p *publicNetwork) holdPublicRelays() {
	asked := map[peer.ID]time.Time{}
	for lacking := time.Now(); p.ctx.Err() == nil; {
		maps.DeleteFunc(asked, func(_ peer.ID, when time.Time) bool { return time.Since(when) > askAgainAfter })
		if relay, ok := p.nextRelay(asked); ok {
			asked[relay] = time.Now()
			p.holdPublicRelay(relay)
		} else {
			pause(p.ctx, relayPoll, nil)
		}

		p.noRelay.Store(time.Since(lacking) > stagePatience)
		switch {
		case p.Reachable() || !p.isInDHT():
			lacking = time.Now()
			p.clearNotice(publicRelayCheck)
		case p.noRelay.Load():
			p.notice(noPublicRelay)
		default:
			p.progress(publicRelayCheck, "finding a public relay…")
		}
	}
}

func (p *publicNetwork) holdPublicRelay(relay peer.ID) {
	place, err := p.relays.reserve(p.ctx, peer.AddrInfo{ID: relay})
	if err != nil {
		slog.Debug("no reservation", "err", err)
		return
	}
	p.relays.advertise(place)
	p.tasks.Go(func() { p.relays.hold(place) })
}

// nextRelay picks the connected peer that opens the most new ways to us. One that
// opens none is only wanted as a spare.
func (p *publicNetwork) nextRelay(asked map[peer.ID]time.Time) (best peer.ID, ok bool) {
	held := p.relays.publicRelays()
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
	peers := p.host.Network().Peers()
	rand.Shuffle(len(peers), func(i, j int) { peers[i], peers[j] = peers[j], peers[i] })
	for _, id := range peers {
		_, isHeld := held[id]
		if isHeld || p.relays.isGroupRelay(id) || !asked[id].IsZero() || !p.isRelay(id) || !p.dialledByUs(id) {
			continue
		}
		gain := 0
		for w, addr := range byWay(ma.FilterAddrs(p.host.Peerstore().Addrs(id), manet.IsPublicAddr)) {
			if addr != nil && !covered[w] {
				gain++
			}
		}
		if gain > most {
			best = id
			most = gain
			ok = true
		}
	}
	return best, ok
}

func (p *publicNetwork) isRelay(id peer.ID) bool {
	supported, _ := p.host.Peerstore().SupportsProtocols(id, proto.ProtoIDv2Hop) // a store in memory never fails
	return len(supported) > 0
}
