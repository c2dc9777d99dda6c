package p2p

import (
	"context"
	"crypto/rand"
	"slices"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/ipfs/go-datastore"
	dhtpb "github.com/libp2p/go-libp2p-kad-dht/pb"
	"golang.org/x/time/rate"

	dht "github.com/libp2p/go-libp2p-kad-dht"
	"github.com/libp2p/go-libp2p/core/connmgr"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/protocol"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// publicNetwork is the part of a node that uses the public libp2p network.
type publicNetwork struct {
	*node
	dht       *dht.IpfsDHT // once online
	messenger *dhtpb.ProtocolMessenger
	noRelay   atomic.Bool // it has offered none for a long time
}

// goOnline joins the Kademlia DHT as a client, which stores nothing for others.
// It does not refresh its table. That takes hundreds of connections, and begins
// at the servers next to our key, where anyone with a chain file could wait.
func (p *publicNetwork) goOnline() error {
	bootstrap, err := bootstrapPeers(p.Bootstrap)
	if err != nil {
		return err
	}
	p.dht, err = dht.New(newDHTHost(p.node), dht.Mode(dht.ModeClient),
		dht.DisableAutoRefresh(), dht.Datastore(serversIn(p.Config)), dht.RoutingTablePersistence(p.unhurried(saveServersEvery)),
		dht.ProviderDatastore(datastore.NewNullDatastore()), dht.ValueDatastore(datastore.NewNullDatastore()),
		dht.AddressFilter(farAddrs),
		dht.RoutingTableFilter(func(_ any, id peer.ID) bool { return p.dialledByUs(id) }))
	if err != nil {
		return err
	}
	if p.messenger, err = dhtpb.NewProtocolMessenger(p.dht.MessageSender()); err != nil {
		return err
	}
	p.progress(onlineCheck, connectingOnline)
	p.tasks.Go(func() { p.stayOnline(bootstrap) })
	p.tasks.Go(p.holdPublicRelays)
	return nil
}

// dialledByUs tells a server from a stranger who came through a relay and claims
// to be one. Dialling such a one would show it our IP address.
func (p *publicNetwork) dialledByUs(id peer.ID) bool {
	return slices.ContainsFunc(p.host.Network().ConnsToPeer(id), func(c network.Conn) bool {
		return c.Stat().Direction == network.DirOutbound && !isRelayed(c)
	})
}

const connectingOnline = "connecting to the IPFS network…"

// dhtHost is the host as the DHT sees it.
type dhtHost struct {
	host.Host
	node *node
	// visits has the allowance of connections to each server.
	visits *lru.Cache[peer.ID, *rate.Limiter]
}

func newDHTHost(n *node) dhtHost {
	visits, _ := lru.New[peer.ID, *rate.Limiter](maxKnownServers) // it fails only for a size below 1
	return dhtHost{n.host, n, visits}
}

// Addrs are what the DHT publishes: our relays, and our own address only when
// friends have no other way.
func (h dhtHost) Addrs() []ma.Multiaddr {
	const observers = 4
	addrs := slices.DeleteFunc(h.node.relays.circuitAddrs(peernet.Reach{Online: true, Relay: h.node.Relay}),
		func(a ma.Multiaddr) bool {
			relay, _ := relayOf(a)
			return relay.ID == h.node.relays.ownRelay().ID && !manet.IsPublicAddr(a)
		})
	if len(addrs) == 0 && h.node.public.noRelay.Load() {
		return h.node.publicAddrs(observers)
	}
	return addrs
}

// ConnManager keeps the DHT from sparing its servers when connections are trimmed.
func (dhtHost) ConnManager() connmgr.ConnManager { return connmgr.NullConnMgr{} }

// Connect keeps within what a server allows one address. It gives up early, since a lookup waits
// for each dead server that it meets.
func (h dhtHost) Connect(ctx context.Context, info peer.AddrInfo) error {
	if h.Network().Connectedness(info.ID) == network.Connected {
		return nil
	}
	if err := h.node.awaitRoom(ctx); err != nil {
		return err
	}
	allowance := rate.NewLimiter(rate.Every(serverVisitGap), serverVisitBurst)
	if earlier, known, _ := h.visits.PeekOrAdd(info.ID, allowance); known {
		allowance = earlier
	}
	if err := allowance.Wait(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, serverDialLimit)
	defer cancel()
	return h.node.connect(ctx, info)
}

// NewStream would otherwise dial by itself.
func (h dhtHost) NewStream(ctx context.Context, id peer.ID, protocols ...protocol.ID) (network.Stream, error) {
	if err := h.Connect(ctx, peer.AddrInfo{ID: id}); err != nil {
		return nil, err
	}
	return h.Host.NewStream(network.WithNoDial(ctx, "dialled before"), id, protocols...)
}

func (p *publicNetwork) hasRelays() bool { return len(p.relays.publicRelays()) >= wantedRelays }

// stayOnline keeps us in the DHT, and walks it to meet relays while we lack some.
func (p *publicNetwork) stayOnline(bootstrap []peer.AddrInfo) {
	for gap := dhtPause; p.ctx.Err() == nil; {
		if !p.isInDHT() {
			p.enterDHT(bootstrap)
		}
		p.clearNotice(onlineCheck)
		p.meetServers()
		pause(p.ctx, gap, nil)
		gap = min(2*gap, walkEvery)
		for p.hasRelays() && p.isInDHT() && pause(p.ctx, holdPoll, nil) {
			gap = dhtPause
		}
	}
}

// meetServers walks at random, only until we have relays and enough servers to come back by.
func (p *publicNetwork) meetServers() {
	ctx, cancel := context.WithTimeout(p.ctx, dhtQueryLimit)
	defer cancel()
	p.tasks.Go(func() {
		defer cancel()
		within(ctx, dhtQueryLimit, func() bool { return p.hasRelays() && p.dht.RoutingTable().Size() >= serversToSave })
	})
	_, _ = p.dht.GetClosestPeers(ctx, rand.Text()) // only for the connections that it makes
}
