package p2p

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// parsePeer reads an address that ends in a peer ID.
func parsePeer(text string) (peer.AddrInfo, error) {
	info, err := peer.AddrInfoFromString(text)
	if err != nil || len(info.Addrs) == 0 || isCircuit(info.Addrs[0]) || !plainAddress.MatchString(text) {
		return peer.AddrInfo{}, fmt.Errorf("%.100q is no address of a peer: "+
			"write it like /ip4/203.0.113.7/tcp/4001/p2p/12D3Koo…", text)
	}
	return *info, nil
}

// plainAddress keeps an address that came in a link from meaning anything to a shell.
var plainAddress = regexp.MustCompile(`^[\w/.:-]+$`)

func parseRelay(text string) (peer.AddrInfo, error) {
	info, err := parsePeer(text)
	return withQUIC(info), err
}

// withQUIC also tries QUIC on the port that is given for a relay's TCP, since holes
// are punched best with it, and only with a transport that the relay has seen.
func withQUIC(relay peer.AddrInfo) peer.AddrInfo {
	for _, addr := range relay.Addrs {
		if len(addr) == 2 && isTCP(addr) {
			relay.Addrs = append(relay.Addrs, slices.Concat(addr[:1], ma.StringCast("/udp/"+addr[1].Value()+"/quic-v1")))
		}
	}
	return relay
}

// ownRelay is that of our own table, or zero.
func (r *relays) ownRelay() peer.AddrInfo { return r.groups[r.Relay] }

func (r *relays) isGroupRelay(id peer.ID) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(r.groups)), func(relay peer.AddrInfo) bool {
		return relay.ID == id
	})
}

// goFar starts what keeps the node reachable from other networks, if it is to be.
func (n *node) goFar() error {
	if !n.far {
		return nil
	}
	if err := n.startPuncher(); err != nil {
		return err
	}
	if n.online {
		if err := n.public.goOnline(); err != nil {
			return err
		}
	}
	held := map[peer.ID]bool{} // one relay may go by several addresses
	for _, relay := range append([]peer.AddrInfo{n.relays.ownRelay()}, slices.Collect(maps.Values(n.relays.groups))...) {
		if relay.ID != "" && !held[relay.ID] {
			held[relay.ID] = true
			n.tasks.Go(func() { n.relays.holdGroupRelay(relay) })
		}
	}
	return nil
}

func (n *node) Offer(ctx context.Context, point chain.Hash) {
	if n.Relay != "" {
		n.during(ctx, func(ctx context.Context) { n.relays.meetAtRelay(ctx, meeting{Offer: point}) })
	}
	if n.Online {
		n.during(ctx, func(ctx context.Context) { n.public.provide(ctx, always(point)) })
	}
}

func (n *node) Seek(ctx context.Context, point chain.Hash) {
	if n.Relay != "" {
		n.during(ctx, func(ctx context.Context) { n.relays.meetAtRelay(ctx, meeting{Seek: point}) })
	}
	if n.Online {
		n.during(ctx, func(ctx context.Context) { n.public.findProviders(ctx, always(point), maxSeekGap) })
	}
}
