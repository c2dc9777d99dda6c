package p2p

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/client"
	"github.com/libp2p/go-libp2p/p2p/protocol/holepunch"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

// We hold our own reservations. libp2p's AutoRelay waits minutes to be sure that
// it needs one, and does not advertise a relay at a private address.

func (n *Node) circuitAddrs() []ma.Multiaddr {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.SortedFunc(maps.Values(n.circuits), ma.Multiaddr.Compare)
}

func (n *Node) holds(relay peer.ID) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.circuits[relay] != nil
}

// connect dials without the backoff that libp2p keeps after a failure. Our
// callers pace themselves.
func (n *Node) connect(ctx context.Context, info peer.AddrInfo) error {
	ctx, cancel := context.WithTimeout(ctx, n.dialLimit())
	defer cancel()
	n.host.Network().(*swarm.Swarm).Backoff().Clear(info.ID)
	return n.host.Connect(ctx, info)
}

// reservation is a relay's promise to pass connections to us. It lasts until it
// expires or the connection to the relay ends.
type reservation struct {
	*client.Reservation
	conn network.Conn
}

func (n *Node) reserve(ctx context.Context, relay peer.AddrInfo) (reservation, error) {
	if err := n.connect(ctx, relay); err != nil {
		return reservation{}, err
	}
	conns := n.host.Network().ConnsToPeer(relay.ID)
	if len(conns) == 0 {
		return reservation{}, network.ErrNoConn
	}
	n.awaitPuncher(ctx, conns[0])
	ctx, cancel := context.WithTimeout(ctx, farDialLimit)
	defer cancel()
	granted, err := client.Reserve(ctx, n.host, relay)
	return reservation{granted, conns[0]}, err
}

// awaitPuncher gives libp2p's hole puncher time to start. It does so only when
// its own polling finds that a public peer has seen our address.
func (n *Node) awaitPuncher(ctx context.Context, witness network.Conn) {
	within(ctx, puncherPatience, func() bool {
		return !manet.IsPublicAddr(witness.RemoteMultiaddr()) || slices.Contains(n.host.Mux().Protocols(), holepunch.Protocol)
	})
	n.mu.Lock()
	defer n.mu.Unlock()
	n.punchable = true
}

// hold advertises a reservation, and returns when it is lost.
func (n *Node) hold(r reservation) {
	relay := r.conn.RemotePeer()
	n.host.ConnManager().Protect(relay, "relay")
	n.mu.Lock()
	n.circuits[relay] = slices.Concat(r.conn.RemoteMultiaddr(), ma.StringCast("/p2p/"+relay.String()+"/p2p-circuit"))
	n.mu.Unlock()
	n.book.announce()
	defer func() {
		n.host.ConnManager().Unprotect(relay, "relay")
		n.mu.Lock()
		defer n.mu.Unlock()
		delete(n.circuits, relay)
	}()

	renewAt := func() time.Time { return time.Now().Add(time.Until(r.Expiration) / 2) }
	for addrs, renew := interfaceAddrs(n.host), renewAt(); pause(n.ctx, holdPoll, nil) && !r.conn.IsClosed(); {
		if !slices.EqualFunc(addrs, interfaceAddrs(n.host), ma.Multiaddr.Equal) {
			_ = r.conn.Close() // it may be from an address that we no longer have
		} else if time.Now().After(renew) {
			var err error
			if r, err = n.reserve(n.ctx, peer.AddrInfo{ID: relay}); err != nil {
				return
			}
			renew = renewAt()
		}
	}
}

// holdOwnRelay keeps a reservation at the group's relay, across its restarts.
func (n *Node) holdOwnRelay() {
	// An idle stream's pings notice within seconds when the relay is gone.
	n.tasks.Go(func() { n.meetAtRelay(n.ctx, meeting{}) })
	for n.ctx.Err() == nil {
		done := n.stage("relay", "Connecting to the relay…",
			"The relay does not answer. Check its address, that it is running, and that its port is open; `yahtzee doctor` can test it.")
		r, err := n.reserve(n.ctx, n.relay)
		for err != nil && pause(n.ctx, maxRedial, nil) {
			slog.Debug("no reservation", "err", err)
			r, err = n.reserve(n.ctx, n.relay)
		}
		if done(); err == nil {
			n.hold(r)
		}
	}
}
