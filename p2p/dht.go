package p2p

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"slices"
	"sync"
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
func (n *node) goOnline() error {
	bootstrap, err := bootstrapPeers(n.config.Bootstrap)
	if err != nil {
		return err
	}
	n.dht, err = dht.New(dhtHost{n.host, n}, dht.Mode(dht.ModeClient), dht.DisableAutoRefresh(), dht.AddressFilter(farAddrs),
		dht.RoutingTableFilter(func(_ any, id peer.ID) bool { return n.dialledByUs(id) }))
	if err != nil {
		return err
	}
	n.progress(onlineCheck, connectingOnline)
	n.tasks.Go(func() { n.stayOnline(bootstrap) })
	n.tasks.Go(n.holdPublicRelays)
	return nil
}

// dialledByUs tells a server from a stranger who came through a relay and claims
// to be one. Dialling such a one would show it our IP address.
func (n *node) dialledByUs(id peer.ID) bool {
	return slices.ContainsFunc(n.host.Network().ConnsToPeer(id), func(c network.Conn) bool {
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
	addrs := slices.DeleteFunc(h.node.circuitAddrs(peernet.Reach{Online: true, Relay: h.node.config.Relay}), func(a ma.Multiaddr) bool {
		relay, _ := relayOf(a)
		return relay.ID == h.node.ownRelay().ID && !manet.IsPublicAddr(a)
	})
	if len(addrs) == 0 && h.node.noRelay.Load() {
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
func (n *node) stayOnline(bootstrap []peer.AddrInfo) {
	inDHT := func() bool { return n.dht.RoutingTable().Size() > 0 }
	for gap := dhtPause; n.ctx.Err() == nil; {
		if !inDHT() {
			if err := n.bootstrap(bootstrap, inDHT); err != nil {
				slog.Debug("not online", "err", err)
				n.notice(judgeBootstrap(err))
				pause(n.ctx, dhtPause, nil)
				continue
			}
		}
		n.clearNotice(onlineCheck)
		ctx, cancel := context.WithTimeout(n.ctx, dhtQueryLimit)
		_, _ = n.dht.GetClosestPeers(ctx, rand.Text()) // only for the connections that it makes
		cancel()
		pause(n.ctx, gap, nil)
		gap = min(2*gap, maxDHTPause)
		for len(n.publicRelays()) >= wantedRelays && inDHT() && pause(n.ctx, holdPoll, nil) {
			gap = dhtPause
		}
	}
}

var errNoDHT = errors.New("no bootstrap peer answers as a server of the DHT")

// bootstrap returns as soon as one of the peers has let us into the DHT.
func (n *node) bootstrap(peers []peer.AddrInfo, inDHT func() bool) error {
	ctx, cancel := context.WithCancel(n.ctx)
	defer cancel()
	failures := make([]error, len(peers))
	var dials sync.WaitGroup
	for i, info := range peers {
		dials.Go(func() {
			failures[i] = n.connect(ctx, info)
			if failures[i] == nil && within(ctx, silenceLimit, inDHT) {
				cancel()
			} else if failures[i] == nil { // the DHT looks at a peer only when it connects
				failures[i] = n.host.Network().ClosePeer(info.ID)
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
func (n *node) provide(ctx context.Context, wanted pointOf) {
	var (
		provided []ma.Multiaddr
		again    time.Time
	)
	defer n.clearNotice(listingCheck)
	for ; ctx.Err() == nil; pause(ctx, relayPoll, nil) {
		point, ok := wanted()
		addrs := n.dht.Host().Addrs()
		if !ok || len(addrs) == 0 || slices.EqualFunc(addrs, provided, ma.Multiaddr.Equal) && time.Now().Before(again) {
			continue
		}
		if provided == nil {
			n.progress(listingCheck, "telling the public network where we are, which can take a minute…")
		}
		query, cancel := context.WithTimeout(ctx, dhtQueryLimit)
		err := n.dht.Provide(query, contentID(point), true)
		cancel()
		if err != nil {
			slog.Debug("not listed", "err", err)
			provided = []ma.Multiaddr{}
			n.notice(notListed)
			pause(ctx, dhtPause, nil)
			continue
		}
		n.clearNotice(listingCheck)
		provided, again = addrs, time.Now().Add(reprovideEvery)
	}
}

// findProviders asks the DHT again and again, ever more slowly up to maxGap. The
// lookups overlap, since one that finds nothing ends only when its dead servers do.
func (n *node) findProviders(ctx context.Context, wanted pointOf, maxGap time.Duration) {
	var lookups errgroup.Group
	lookups.SetLimit(maxLookups)
	defer lookups.Wait() //nolint:errcheck // they return none
	for gap := relayPoll; ctx.Err() == nil; pause(ctx, gap, nil) {
		point, ok := wanted()
		if !ok || n.dht.RoutingTable().Size() == 0 {
			gap = n.unhurried(relayPoll)
			continue
		}
		lookups.TryGo(func() error {
			query, cancel := context.WithTimeout(ctx, dhtQueryLimit)
			defer cancel()
			for info := range n.dht.FindProvidersAsync(query, contentID(point), maxProviders) {
				n.found(info.ID, farAddrs(info.Addrs))
			}
			return nil
		})
		gap = min(max(2*gap, dhtPause), maxGap)
	}
}
