package p2p

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/ipfs/go-cid"
	dht "github.com/libp2p/go-libp2p-kad-dht"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/proto"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
	"github.com/multiformats/go-multihash"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

func (c Config) bootstrapPeers() (peers []peer.AddrInfo, err error) {
	if len(c.Bootstrap) == 0 {
		return dht.GetDefaultBootstrapPeerAddrInfos(), nil
	}
	for _, text := range c.Bootstrap {
		info, err := parsePeer(text)
		if err != nil {
			return nil, err
		}
		peers = append(peers, info)
	}
	return peers, nil
}

// goOnline joins the Kademlia DHT as a client, which stores nothing for others.
func (n *Node) goOnline() error {
	bootstrap, err := n.config.bootstrapPeers()
	if err != nil {
		return err
	}
	n.dht, err = dht.New(n.host, dht.Mode(dht.ModeClient), dht.BootstrapPeers(bootstrap...), dht.AddressFilter(farAddrs))
	if err == nil {
		n.tasks.Go(func() { n.stayOnline(bootstrap) })
	}
	return err
}

// farAddrs are those of use from another network. The rest are none of its business.
func farAddrs(addrs []ma.Multiaddr) []ma.Multiaddr {
	return ma.FilterAddrs(addrs, func(a ma.Multiaddr) bool { return isCircuit(a) || manet.IsPublicAddr(a) })
}

// stayOnline keeps us in the DHT, with a reservation at one of its relays.
func (n *Node) stayOnline(bootstrap []peer.AddrInfo) {
	for n.ctx.Err() == nil {
		done := n.stage("online", "Connecting to the public libp2p network…",
			"The public network does not answer. Check this machine's internet connection, or use a relay of your own with --relay.")
		for !n.bootstrap(bootstrap) && pause(n.ctx, dhtPause, nil) {
		}
		done()

		done = n.stage("online", "Finding a public relay, which can take a minute…",
			"No public relay has room yet, so only friends who can reach this machine directly will get through. Still trying.")
		r, ok := n.reservePublic()
		for !ok && len(n.host.Network().Peers()) > 0 && pause(n.ctx, dhtPause, nil) {
			r, ok = n.reservePublic()
		}
		if done(); ok {
			n.hold(r)
		}
	}
}

// bootstrap reports whether any of the peers answered.
func (n *Node) bootstrap(peers []peer.AddrInfo) bool {
	var dials sync.WaitGroup
	for _, info := range peers {
		dials.Go(func() {
			if err := n.connect(n.ctx, info); err != nil {
				slog.Debug("bootstrap peer does not answer", "err", err)
			}
		})
	}
	dials.Wait()
	return len(n.host.Network().Peers()) > 0
}

// reservePublic asks the DHT servers that we are connected to, many of which
// relay. If none will, a walk through the DHT meets others for the next try.
func (n *Node) reservePublic() (reservation, bool) {
	peers := n.host.Network().Peers()
	rand.Shuffle(len(peers), func(i, j int) { peers[i], peers[j] = peers[j], peers[i] })
	for _, id := range peers {
		if relays, _ := n.host.Peerstore().SupportsProtocols(id, proto.ProtoIDv2Hop); len(relays) == 0 || id == n.relay.ID {
			continue
		}
		if r, err := n.reserve(n.ctx, peer.AddrInfo{ID: id}); err == nil {
			return r, true
		}
	}
	ctx, cancel := context.WithTimeout(n.ctx, dhtQueryLimit)
	defer cancel()
	_, _ = n.dht.GetClosestPeers(ctx, fmt.Sprint(rand.Uint64())) // only for the connections that it makes
	return reservation{}, false
}

func contentID(point chain.Hash) cid.Cid {
	digest, _ := multihash.Encode(point[:], multihash.SHA2_256) // never fails
	return cid.NewCidV1(cid.Raw, digest)
}

// provide keeps our current addresses in the DHT under point.
func (n *Node) provide(ctx context.Context, point chain.Hash) {
	var (
		provided []ma.Multiaddr
		again    time.Time
	)
	for ; ctx.Err() == nil; pause(ctx, holdPoll, nil) {
		addrs := farAddrs(n.host.Addrs())
		if len(addrs) == 0 || slices.EqualFunc(addrs, provided, ma.Multiaddr.Equal) && time.Now().Before(again) {
			continue
		}
		done := n.stage("provide", "Telling the public network where we are, which can take a minute…",
			"The public network is slow to take our address. Still trying; a relay of your own (--relay) is much quicker.")
		query, cancel := context.WithTimeout(ctx, dhtQueryLimit)
		err := n.dht.Provide(query, contentID(point), true)
		cancel()
		if done(); err == nil {
			provided, again = addrs, time.Now().Add(reprovideEvery)
		} else {
			pause(ctx, dhtPause, nil)
		}
	}
}

// findProviders asks the DHT again and again, for as long as that is wanted.
func (n *Node) findProviders(ctx context.Context, point chain.Hash, wanted func() bool) {
	for wait := holdPoll; ctx.Err() == nil; pause(ctx, wait, nil) {
		if !wanted() || n.dht.RoutingTable().Size() == 0 {
			wait = holdPoll
			continue
		}
		query, cancel := context.WithTimeout(ctx, dhtQueryLimit)
		for info := range n.dht.FindProvidersAsync(query, contentID(point), maxProviders) {
			addrs := farAddrs(info.Addrs)
			slices.SortStableFunc(addrs, func(a, b ma.Multiaddr) int { return len(b) - len(a) }) // circuits first
			finder{n}.HandlePeerFound(peer.AddrInfo{ID: info.ID, Addrs: addrs})
		}
		cancel()
		wait = min(wait+wait/2, maxDHTPause)
	}
}
