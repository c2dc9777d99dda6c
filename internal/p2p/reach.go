package p2p

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// Reach says how far beyond the LAN a node goes. The zero value stays on it.
type Reach struct {
	// Online uses the public libp2p network, to meet and for its relays.
	Online bool `json:"online,omitzero"`
	// Relay is the address of a `yahtzee relay`, which does both.
	Relay string `json:"relay,omitempty"`
}

// Far reports whether anything outside the LAN may be contacted.
func (r Reach) Far() bool { return r != Reach{} }

// Flags gives the command-line flags that ask for r, each after a space.
func (r Reach) Flags() (flags string) {
	if r.Online {
		flags = " --online"
	}
	if r.Relay != "" {
		flags += " --relay " + safe.Line(r.Relay)
	}
	return flags
}

// parsePeer reads an address that ends in a peer ID.
func parsePeer(text string) (peer.AddrInfo, error) {
	info, err := peer.AddrInfoFromString(text)
	if err != nil || len(info.Addrs) == 0 || isCircuit(info.Addrs[0]) || !plainAddress.MatchString(text) {
		return peer.AddrInfo{}, fmt.Errorf("%.100q is no address of a peer: write it like /ip4/203.0.113.7/tcp/4001/p2p/12D3Koo…", text)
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

// goFar starts what keeps the node reachable from other networks, if it is to be.
func (n *Node) goFar() error {
	if !n.config.Far() {
		return nil
	}
	if err := n.startPuncher(); err != nil {
		return err
	}
	if n.config.Online {
		if err := n.goOnline(); err != nil {
			return err
		}
	}
	if n.config.Relay != "" {
		n.tasks.Go(n.holdOwnRelay)
	}
	return nil
}

// Offer makes this node findable under a name, beyond the LAN, until ctx ends.
func (n *Node) Offer(ctx context.Context, point chain.Hash) {
	if n.config.Relay != "" {
		n.during(ctx, func(ctx context.Context) { n.meetAtRelay(ctx, meeting{Offer: point}) })
	}
	if n.config.Online {
		n.during(ctx, func(ctx context.Context) { n.provide(ctx, always(point)) })
	}
}

// Seek looks beyond the LAN for the peers that offer a name, until ctx ends. They
// turn up in [Node.Found].
func (n *Node) Seek(ctx context.Context, point chain.Hash) {
	if n.config.Relay != "" {
		n.during(ctx, func(ctx context.Context) { n.meetAtRelay(ctx, meeting{Seek: point}) })
	}
	if n.config.Online {
		n.during(ctx, func(ctx context.Context) { n.findProviders(ctx, always(point), maxSeekGap) })
	}
}

// Exposure is what a player should be told, once, before going online.
const Exposure = "Going online shows your IP address and your public key to the strangers who run the public libp2p network, " +
	"and to those you play with. That key is in your chain files, and a relay sees which keys talk to each other. " +
	"Strangers can tell that you run this game, but learn no name, code, talk or move, and nothing of your home network."
