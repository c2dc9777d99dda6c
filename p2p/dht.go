package p2p

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ipfs/go-cid"
	dht "github.com/libp2p/go-libp2p-kad-dht"
	"github.com/libp2p/go-libp2p/core/connmgr"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
	"github.com/multiformats/go-multihash"
	"golang.org/x/sync/errgroup"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// publicNetwork is the part of a node that uses the public libp2p network.
type publicNetwork struct {
	*node
	dht     *dht.IpfsDHT // once online
	noRelay atomic.Bool  // it has offered none for a long time
}

func bootstrapPeers(given []string) (peers []peer.AddrInfo, err error) {
	if len(given) == 0 {
		return dht.GetDefaultBootstrapPeerAddrInfos(), nil
	}
	for _, text := range given {
		info, err := parsePeer(text)
		if err != nil {
			return nil, err
		}
		peers = append(peers, info)
	}
	return peers, nil
}

// goOnline joins the Kademlia DHT as a client, which stores nothing for others.
// It does not refresh its table. That takes hundreds of connections, and begins
// at the servers next to our key, where anyone with a chain file could wait.
func (p *publicNetwork) goOnline() error {
	bootstrap, err := bootstrapPeers(p.Bootstrap)
	if err != nil {
		return err
	}
	p.dht, err = dht.New(dhtHost{p.host, p.node}, dht.Mode(dht.ModeClient),
		dht.DisableAutoRefresh(), dht.AddressFilter(farAddrs),
		dht.RoutingTableFilter(func(_ any, id peer.ID) bool { return p.dialledByUs(id) }))
	if err != nil {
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

const connectingOnline = "connecting to the public libp2p network…"

// dhtHost is the host as the DHT sees it.
type dhtHost struct {
	host.Host
	node *node
}

// Addrs are what the DHT publishes: our relays, and our own address only when
// friends have no other way.
func (h dhtHost) Addrs() []ma.Multiaddr {
	const witnesses = 4
	addrs := slices.DeleteFunc(h.node.relays.circuitAddrs(peernet.Reach{Online: true, Relay: h.node.Relay}),
		func(a ma.Multiaddr) bool {
			relay, _ := relayOf(a)
			return relay.ID == h.node.relays.ownRelay().ID && !manet.IsPublicAddr(a)
		})
	if len(addrs) == 0 && h.node.public.noRelay.Load() {
		return h.node.publicAddrs(witnesses)
	}
	return addrs
}

// ConnManager keeps the DHT from sparing its servers when connections are trimmed.
func (dhtHost) ConnManager() connmgr.ConnManager { return connmgr.NullConnMgr{} }

// Connect gives up early, since a lookup waits for each dead server that it meets.
func (h dhtHost) Connect(ctx context.Context, info peer.AddrInfo) error {
	if err := h.node.awaitRoom(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, serverDialLimit)
	defer cancel()
	return h.node.connect(ctx, info)
}

// stayOnline keeps us in the DHT, and walks it to meet relays while we lack some.
func (p *publicNetwork) stayOnline(bootstrap []peer.AddrInfo) {
	inDHT := func() bool { return p.dht.RoutingTable().Size() > 0 }
	for gap := dhtPause; p.ctx.Err() == nil; {
		if !inDHT() {
			if err := p.bootstrap(bootstrap, inDHT); err != nil {
				slog.Debug("not online", "err", err)
				p.notice(judgeBootstrap(err))
				pause(p.ctx, dhtPause, nil)
				continue
			}
		}
		p.clearNotice(onlineCheck)
		ctx, cancel := context.WithTimeout(p.ctx, dhtQueryLimit)
		_, _ = p.dht.GetClosestPeers(ctx, rand.Text()) // only for the connections that it makes
		cancel()
		pause(p.ctx, gap, nil)
		gap = min(2*gap, maxDHTPause)
		for len(p.relays.publicRelays()) >= wantedRelays && inDHT() && pause(p.ctx, holdPoll, nil) {
			gap = dhtPause
		}
	}
}

var errNoDHT = errors.New("no bootstrap peer answers as a server of the DHT")

// bootstrap returns as soon as one of the peers has let us into the DHT.
func (p *publicNetwork) bootstrap(peers []peer.AddrInfo, inDHT func() bool) error {
	ctx, cancel := context.WithCancel(p.ctx)
	defer cancel()
	failures := make([]error, len(peers))
	var dials sync.WaitGroup
	for i, info := range peers {
		dials.Go(func() {
			failures[i] = p.connect(ctx, info)
			if failures[i] == nil && within(ctx, silenceLimit, inDHT) {
				cancel()
			} else if failures[i] == nil { // the DHT looks at a peer only when it connects
				failures[i] = p.host.Network().ClosePeer(info.ID)
			}
		})
	}
	dials.Wait()
	if inDHT() {
		return nil
	}
	return errors.Join(append(failures, errNoDHT)...)
}

func contentID(point chain.Hash) cid.Cid {
	digest, _ := multihash.Encode(point[:], multihash.SHA2_256) // never fails
	return cid.NewCidV1(cid.Raw, digest)
}

// pointOf gives a meeting point, and whether it is of use just now.
type pointOf func() (chain.Hash, bool)

func always(point chain.Hash) pointOf { return func() (chain.Hash, bool) { return point, true } }

// provide keeps our current addresses in the DHT under a point.
func (p *publicNetwork) provide(ctx context.Context, wanted pointOf) {
	var (
		provided []ma.Multiaddr
		again    time.Time
	)
	defer p.clearNotice(listingCheck)
	for ; ctx.Err() == nil; pause(ctx, relayPoll, nil) {
		point, ok := wanted()
		addrs := p.dht.Host().Addrs()
		if !ok || len(addrs) == 0 || slices.EqualFunc(addrs, provided, ma.Multiaddr.Equal) && time.Now().Before(again) {
			continue
		}
		if provided == nil {
			p.progress(listingCheck, "telling the public network where we are, which can take a minute…")
		}
		query, cancel := context.WithTimeout(ctx, dhtQueryLimit)
		err := p.dht.Provide(query, contentID(point), true)
		cancel()
		if err != nil {
			slog.Debug("not listed", "err", err)
			provided = []ma.Multiaddr{}
			p.notice(notListed)
			pause(ctx, dhtPause, nil)
			continue
		}
		p.clearNotice(listingCheck)
		provided = addrs
		again = time.Now().Add(reprovideEvery)
	}
}

// findProviders asks the DHT again and again, ever more slowly up to maxGap. The
// lookups overlap, since one that finds nothing ends only when its dead servers do.
func (p *publicNetwork) findProviders(ctx context.Context, wanted pointOf, maxGap time.Duration) {
	var lookups errgroup.Group
	lookups.SetLimit(maxLookups)
	defer lookups.Wait() //nolint:errcheck // they return none
	for gap := relayPoll; ctx.Err() == nil; pause(ctx, gap, nil) {
		point, ok := wanted()
		if !ok || p.dht.RoutingTable().Size() == 0 {
			gap = p.unhurried(relayPoll)
			continue
		}
		lookups.TryGo(func() error {
			query, cancel := context.WithTimeout(ctx, dhtQueryLimit)
			defer cancel()
			for info := range p.dht.FindProvidersAsync(query, contentID(point), maxProviders) {
				p.found(info.ID, farAddrs(info.Addrs))
			}
			return nil
		})
		gap = min(max(2*gap, dhtPause), maxGap)
	}
}
