package p2p

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/client"
	"github.com/libp2p/go-libp2p/p2p/protocol/ping"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// We hold our own reservations. libp2p's AutoRelay waits minutes to be sure that
// it needs one, and does not advertise a relay at a private address.

// relays is the part of a node that deals with circuit relays.
type relays struct {
	*node
	groups map[string]peer.AddrInfo // the groups' own, by their given address

	mu   sync.Mutex
	held map[peer.ID]ways // the addresses of each that holds a place for us
}

func isRelayed(c network.Conn) bool { return isCircuit(c.RemoteMultiaddr()) }

func isCircuit(addr ma.Multiaddr) bool {
	_, err := addr.ValueForProtocol(ma.P_CIRCUIT)
	return err == nil
}

// relayOf gives the relay that a circuit goes through.
func relayOf(addr ma.Multiaddr) (relay peer.AddrInfo, ok bool) {
	before, circuit := ma.SplitFunc(addr, func(c ma.Component) bool { return c.Code() == ma.P_CIRCUIT })
	info, err := peer.AddrInfoFromP2pAddr(before)
	if len(circuit) == 0 || err != nil {
		return relay, false
	}
	return *info, true
}

// circuitsAt gives a circuit for each address of a relay.
func circuitsAt(relay peer.ID, addrs []ma.Multiaddr) (circuits []ma.Multiaddr) {
	for _, addr := range addrs {
		circuits = append(circuits, slices.Concat(addr, ma.StringCast("/p2p/"+relay.String()+"/p2p-circuit")))
	}
	return circuits
}

// way is an IP family and a transport, of which a friend's network may pass just one.
type way int

// The ways, the one that most networks pass first.
const (
	tcp4 way = iota
	tcp6
	quic4
	quic6
	numWays
)

// ways has an address for each way, or nil.
type ways [numWays]ma.Multiaddr

// wayOf fails for an address that we could not dial, such as one for browsers.
func wayOf(addr ma.Multiaddr) (w way, ok bool) {
	switch {
	case len(addr) == 2 && isTCP(addr):
		w = tcp4
	case len(addr) == 3 && addr[2].Code() == ma.P_QUIC_V1:
		w = quic4
	default:
		return 0, false
	}
	if code := addr[0].Code(); code == ma.P_IP6 || code == ma.P_DNS6 {
		w++
	}
	return w, true
}

// byWay picks the first address for each way.
func byWay(addrs []ma.Multiaddr) (picked ways) {
	for _, addr := range addrs {
		if w, ok := wayOf(addr); ok && picked[w] == nil {
			picked[w] = addr
		}
	}
	return picked
}

// circuitAddrs are ours within a reach, in an order in which any first few serve the most friends.
func (r *relays) circuitAddrs(reach peernet.Reach) (circuits []ma.Multiaddr) {
	held := r.heldRelays()
	maps.DeleteFunc(held, func(id peer.ID, _ ways) bool {
		return id != r.groups[reach.Relay].ID && (!reach.Online || r.isGroupRelay(id))
	})
	for w := range numWays {
		for _, relay := range slices.Sorted(maps.Keys(held)) {
			if addr := held[relay][w]; addr != nil {
				circuits = append(circuits, circuitsAt(relay, []ma.Multiaddr{addr})...)
			}
		}
	}
	return circuits
}

func (r *relays) heldRelays() map[peer.ID]ways {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.held)
}

func (n *node) Reachable() bool { return len(n.relays.circuitAddrs(n.Reach)) > 0 }

// reservation is a relay's promise to pass connections to us. It lasts until it
// expires or the connection to the relay ends.
type reservation struct {
	conn  network.Conn
	addrs ways // of the relay
	renew time.Time
}

func (r *relays) reserve(ctx context.Context, relay peer.AddrInfo) (reservation, error) {
	if err := r.connect(ctx, relay); err != nil {
		return reservation{}, err
	}
	conns := r.host.Network().ConnsToPeer(relay.ID)
	if len(conns) == 0 {
		return reservation{}, network.ErrNoConn
	}
	place := reservation{conn: conns[0], renew: time.Now().Add(maxRenewalGap)}
	ctx, cancel := context.WithTimeout(ctx, silenceLimit)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = place.conn.Close() })() // Reserve does not heed ctx while it reads

	granted, err := client.Reserve(ctx, r.host, relay)
	switch {
	case expiredOnArrival(err): // by our clock; the relay holds the place all the same
		r.notice(clockIsFast)
	case err != nil:
		return reservation{}, err
	default:
		r.clearNotice(clockCheck)
		place.renew = time.Now().Add(min(max(time.Until(granted.Expiration)/2, relayPingGap), maxRenewalGap))
	}
	// A friend may be unable to use the address that we dialled, so all public ones count.
	dialled := []ma.Multiaddr{place.conn.RemoteMultiaddr()}
	known := ma.FilterAddrs(slices.Concat(dialled, r.host.Peerstore().Addrs(relay.ID)), manet.IsPublicAddr)
	if len(known) == 0 {
		known = dialled
	}
	place.addrs = byWay(known)
	return place, nil
}

// advertise makes a reservation part of our addresses.
func (r *relays) advertise(place reservation) {
	r.host.ConnManager().Protect(place.conn.RemotePeer(), reservationTag)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.held[place.conn.RemotePeer()] = place.addrs
}

const reservationTag = "reservation"

// hold renews an advertised reservation until it is lost, and then withdraws it.
func (r *relays) hold(place reservation) {
	relay := place.conn.RemotePeer()
	defer func() {
		r.host.ConnManager().Unprotect(relay, reservationTag)
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.held, relay)
	}()
	for pinged := time.Now(); pause(r.ctx, r.unhurried(holdPoll), nil) && !place.conn.IsClosed(); {
		var err error
		switch {
		case time.Now().After(place.renew):
			place, err = r.reserve(r.ctx, peer.AddrInfo{ID: relay})
		case time.Since(pinged) >= relayPingGap:
			pinged = time.Now()
			_, err = r.ping(r.ctx, relay)
		}
		if err != nil {
			slog.Debug("a relay is lost", "err", err)
			return
		}
	}
}

var errSilentRelay = errors.New("the relay has fallen silent")

// ping hangs up on a relay that does not answer, as after a change of networks.
// libp2p would go on using the connection for half a minute.
func (r *relays) ping(ctx context.Context, relay peer.ID) (time.Duration, error) {
	patience, cancel := context.WithTimeout(network.WithNoDial(ctx, "dialled before"), silenceLimit)
	defer cancel()
	result := <-ping.Ping(patience, r.host, relay) // a refusal is an answer too
	if patience.Err() == nil || ctx.Err() != nil {
		return result.RTT, ctx.Err()
	}
	return 0, errors.Join(errSilentRelay, r.host.Network().ClosePeer(relay))
}

// holdGroupRelay keeps a reservation at a group's relay, across its restarts. Only
// that of our own table is worth a notice, or the traffic of a standing stream.
func (r *relays) holdGroupRelay(relay peer.AddrInfo) {
	notice := func(Finding) {}
	if relay.ID == r.ownRelay().ID {
		notice = r.notice
		// An idle stream's pings notice within seconds when the relay is gone.
		r.tasks.Go(func() { r.meetAtRelay(r.ctx, meeting{}) })
	}
	for r.ctx.Err() == nil {
		notice(Finding{relayCheck, underWay, "connecting to the relay…", ""})
		place, err := r.reserve(r.ctx, relay)
		for err != nil && pause(r.ctx, r.unhurried(maxRedial), nil) {
			slog.Debug("no reservation", "err", err)
			notice(judgeRelay(err))
			place, err = r.reserve(r.ctx, relay)
		}
		if err == nil {
			notice(Finding{Check: relayCheck, Health: Fine})
			r.advertise(place)
			r.hold(place)
		}
	}
}
