package p2p

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	"github.com/libp2p/go-libp2p/p2p/transport/tcp"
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

// parseRelay also tries QUIC on the port that is given for TCP, since holes are
// punched best with it, and only with a transport that the relay has seen.
func parseRelay(text string) (peer.AddrInfo, error) {
	info, err := parsePeer(text)
	if err == nil && len(info.Addrs[0]) == 2 && info.Addrs[0][1].Code() == ma.P_TCP {
		addr := info.Addrs[0]
		info.Addrs = append(info.Addrs, slices.Concat(addr[:1], ma.StringCast("/udp/"+addr[1].Value()+"/quic-v1")))
	}
	return info, err
}

func (n *Node) options() []libp2p.Option {
	if !n.config.Far() {
		return []libp2p.Option{
			libp2p.Transport(tcp.NewTCPTransport, tcp.DisableReuseport()),
			libp2p.DisableRelay(),
			libp2p.ConnectionGater(lanOnly{}),
			libp2p.MultiaddrResolver(lanOnly{}),
		}
	}
	options := []libp2p.Option{
		libp2p.Transport(tcp.NewTCPTransport),
		libp2p.EnableRelay(),
		libp2p.EnableHolePunching(),
		libp2p.SwarmOpts(swarm.WithDialRanker(directFirst)),
		libp2p.AddrsFactory(func(addrs []ma.Multiaddr) []ma.Multiaddr { return slices.Concat(addrs, n.circuitAddrs()) }),
	}
	if n.config.Online {
		options = append(options, libp2p.NATPortMap())
	}
	return options
}

// directFirst holds back circuits even behind private addresses, which libp2p
// does not: two players on one LAN would otherwise end up relayed.
func directFirst(addrs []ma.Multiaddr) []network.AddrDelay {
	ranked := swarm.DefaultDialRanker(addrs)
	for i, r := range ranked {
		if isCircuit(r.Addr) {
			ranked[i].Delay = max(r.Delay, circuitDelay)
		}
	}
	return ranked
}

// goFar starts what keeps the node reachable from other networks.
func (n *Node) goFar() error {
	if n.config.Relay != "" {
		n.tasks.Go(n.holdOwnRelay)
	}
	if n.config.Online {
		return n.goOnline()
	}
	return nil
}

func (n *Node) dialLimit() time.Duration {
	if n.config.Far() {
		return farDialLimit
	}
	return lanDialLimit
}

// routes are the addresses at which to try a peer. At a group's own relay, a
// peer's circuit address follows from its key.
func (n *Node) routes(key chain.Key) []ma.Multiaddr {
	addrs := n.book.addrs(key)
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.punchable && time.Since(n.born) < stagePatience {
		// libp2p tries to punch a hole only once for each relayed connection.
		return slices.DeleteFunc(addrs, isCircuit)
	}
	if own, held := n.circuits[n.relay.ID]; held {
		addrs = append(addrs, own)
	}
	return addrs
}

// Offer makes this node findable under a name, beyond the LAN, until ctx ends.
func (n *Node) Offer(ctx context.Context, point chain.Hash) {
	n.during(ctx, n.config.Relay != "", func(ctx context.Context) { n.meetAtRelay(ctx, meeting{Offer: point}) })
	n.during(ctx, n.config.Online, func(ctx context.Context) { n.provide(ctx, point) })
}

// Seek looks beyond the LAN for the peers that offer a name, until ctx ends. They
// turn up in [Node.Found].
func (n *Node) Seek(ctx context.Context, point chain.Hash) {
	n.during(ctx, n.config.Relay != "", func(ctx context.Context) { n.meetAtRelay(ctx, meeting{Seek: point}) })
	n.during(ctx, n.config.Online, func(ctx context.Context) { n.findProviders(ctx, point, func() bool { return true }) })
}

// during runs a task, if it is wanted, until ctx or the node ends.
func (n *Node) during(ctx context.Context, wanted bool, task func(context.Context)) {
	if !wanted || !n.enter() {
		return
	}
	go func() {
		defer n.tasks.Done()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(n.ctx, cancel)()
		task(ctx)
	}()
}

// Exposure is what a player should be told, once, before going online.
const Exposure = "Going online shows your IP address to strangers on the public libp2p network, and to those you play with. " +
	"Strangers learn neither the code nor anything of the match."
