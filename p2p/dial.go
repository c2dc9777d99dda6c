package p2p

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"syscall"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/protocol"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// open gives a stream to a peer, and dials its known addresses if need be.
func (n *node) open(ctx context.Context, key chain.Key, id protocol.ID, reach peernet.Reach) (network.Stream, error) {
	ctx, cancel := context.WithTimeout(network.WithAllowLimitedConn(ctx, string(id)), dialLimit)
	defer cancel()
	if err := n.dial(ctx, key, reach); err != nil {
		return nil, fmt.Errorf("no answer: %w", err)
	}
	return n.newStream(ctx, peerID(key), id)
}

// newStream opens a stream on a connection that is there.
func (n *node) newStream(ctx context.Context, to peer.ID, id protocol.ID) (network.Stream, error) {
	// The peer does not list the protocol. Without this, libp2p would ask first.
	if err := n.host.Peerstore().AddProtocols(to, id); err != nil {
		return nil, err
	}
	return n.host.NewStream(network.WithNoDial(ctx, "dialled before"), to, id)
}

// dial tries every route to a peer at once, also those that turn up meanwhile,
// until one leads there or all have failed.
func (n *node) dial(ctx context.Context, key chain.Key, reach peernet.Reach) error {
	id := peerID(key)
	if len(n.host.Network().ConnsToPeer(id)) > 0 {
		return nil
	}
	n.host.Peerstore().ClearAddrs(id) // the book decides what is worth trying
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var (
		tried    []ma.Multiaddr
		failures []error
		results  = make(chan error)
		pending  int
	)
	try := func(attempt func() error) {
		pending++
		go func() {
			select {
			case results <- attempt():
			case <-ctx.Done():
			}
		}()
	}
	for {
		news := n.book.nextNews()
		fresh := slices.DeleteFunc(n.routes(key, reach), func(a ma.Multiaddr) bool { return ma.Contains(tried, a) })
		tried = append(tried, fresh...)
		direct, relays := splitRoutes(fresh)
		if len(direct) > 0 {
			try(func() error { return n.connect(ctx, peer.AddrInfo{ID: id, Addrs: direct}) })
		}
		for _, relay := range relays {
			try(func() error { return n.dialThrough(ctx, relay, id) })
		}
		if pending == 0 {
			return errors.Join(append(failures, errNoRoute)...)
		}
		select {
		case err := <-results:
			if err == nil {
				n.clearNotice(circuitCheck)
				return nil
			}
			failures = append(failures, err)
			pending--
		case <-news:
			if len(n.host.Network().ConnsToPeer(id)) > 0 {
				return nil
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

var errNoRoute = errors.New("no address is left to try")

// routes are the addresses at which to try a peer. At a group's own relay, a
// peer's circuit follows from its key.
func (n *node) routes(key chain.Key, reach peernet.Reach) (routes []ma.Multiaddr) {
	relay := n.relays.groups[reach.Relay]
	for _, addr := range append(n.book.addrs(key), circuitsAt(relay.ID, relay.Addrs)...) {
		switch {
		case !reach.Far() && !n.networks().onLAN(addr):
		case !isCircuit(addr) && needsZone(ipOf(addr)):
			routes = append(routes, n.networks().onEachCable(addr)...)
		default:
			routes = append(routes, addr)
		}
	}
	return routes
}

// splitRoutes gathers the circuits by their relay.
func splitRoutes(routes []ma.Multiaddr) (direct []ma.Multiaddr, relays []peer.AddrInfo) {
	for _, addr := range routes {
		relay, relayed := relayOf(addr)
		i := slices.IndexFunc(relays, func(r peer.AddrInfo) bool { return r.ID == relay.ID })
		switch {
		case !relayed:
			direct = append(direct, addr)
		case i < 0:
			relays = append(relays, withQUIC(relay))
		default:
			relays[i].Addrs = append(relays[i].Addrs, relay.Addrs...)
		}
	}
	return direct, relays
}

// dialThrough reaches a peer through a relay, at which we need no place ourselves.
func (n *node) dialThrough(ctx context.Context, relay peer.AddrInfo, id peer.ID) error {
	if err := n.connect(ctx, relay); err != nil {
		return err
	}
	if _, err := n.relays.ping(ctx, relay.ID); err != nil {
		return err
	}
	err := n.connect(ctx, peer.AddrInfo{ID: id, Addrs: circuitsAt(relay.ID, []ma.Multiaddr{nil})})
	if isFull(err) {
		n.notice(Finding{circuitCheck, Warning, "a relay has no room for another connection", "Still trying."})
	}
	return err
}

// connect dials without the backoff that libp2p keeps after a failure. Our
// callers pace themselves.
func (n *node) connect(ctx context.Context, info peer.AddrInfo) error {
	ctx, cancel := context.WithTimeout(ctx, dialLimit)
	defer cancel()
	for {
		n.host.Network().(*swarm.Swarm).Backoff().Clear(info.ID)
		if err := n.host.Connect(ctx, info); !backedOff(err) {
			return err
		}
	}
}

// backedOff reports whether an address was skipped, because another dial of the same
// peer had failed just before. That error would hide the cause.
func backedOff(err error) bool {
	dial, ok := errors.AsType[*swarm.DialError](err)
	return ok && slices.ContainsFunc(dial.DialErrors, func(attempt swarm.TransportError) bool {
		return attempt.Cause == swarm.ErrDialBackoff //nolint:errorlint // a wrapped one is a relay's, which we do not clear
	})
}

// rankDials tries our own subnets first. libp2p dials only eight addresses of a
// peer at a time, so those that lead nowhere must not come before the right one.
func (n *node) rankDials(addrs []ma.Multiaddr) (ranked []network.AddrDelay) {
	nets := n.networks()
	nets.nearestFirst(addrs)
	var far []ma.Multiaddr
	for i, addr := range addrs {
		delay := time.Duration(i) * dialStagger
		d := nets.distanceTo(addr)
		switch {
		case isCircuit(addr): // two players on one LAN should not end up relayed
			ranked = append(ranked, network.AddrDelay{Addr: addr, Delay: circuitDelay})
		case d == farAway, d < farAway && manet.IsPublicAddr(addr):
			far = append(far, addr)
		case d > farAway:
			ranked = append(ranked, network.AddrDelay{Addr: addr, Delay: delay + circuitDelay})
		default:
			ranked = append(ranked, network.AddrDelay{Addr: addr, Delay: delay})
		}
	}
	return append(ranked, swarm.DefaultDialRanker(far)...)
}

// windowsRefused is WSAECONNREFUSED, which Go does not map to ECONNREFUSED.
const windowsRefused = syscall.Errno(10061)

func isRefused(err error) bool {
	return errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, windowsRefused)
}

// PeerHasQuit goes by a machine that answers, and has nothing on that port. Beyond
// the LAN a router may answer so for a machine that sleeps.
func (c *conn) PeerHasQuit(ctx context.Context) bool {
	conn := c.stream.Conn()
	kind, address, err := manet.DialArgs(conn.RemoteMultiaddr())
	if err != nil || !c.near || conn.Stat().Direction != network.DirOutbound || conn.ConnState().Transport != "tcp" {
		return false
	}
	socket, err := (&net.Dialer{Timeout: connectLimit}).DialContext(ctx, kind, address)
	if err == nil {
		_ = socket.Close() // nothing was sent
	}
	return isRefused(err)
}
