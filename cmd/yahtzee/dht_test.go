package main

import (
	"crypto/sha256"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	rcmgr "github.com/libp2p/go-libp2p/p2p/host/resource-manager"

	"github.com/ipfs/go-cid"
	"github.com/libp2p/go-libp2p"
	dht "github.com/libp2p/go-libp2p-kad-dht"
	"github.com/libp2p/go-libp2p/core/connmgr"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/peerstore"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/relay"
	quic "github.com/libp2p/go-libp2p/p2p/transport/quic"
	"github.com/libp2p/go-libp2p/p2p/transport/tcp"
	ma "github.com/multiformats/go-multiaddr"
	"github.com/multiformats/go-multihash"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// publicNetwork stands for libp2p's: DHT servers that never hang up, and have
// libp2p's default limits, as relays too.
type publicNetwork struct {
	t       *testing.T
	servers []*dht.IpfsDHT
	flags   []string // that put a player on it

	// Of the connections that players have made, these count all, and those that a limit refused.
	connections, refused atomic.Int32
	circuits             atomic.Int32 // how many connections have gone through a relay
	latestCircuit        atomic.Int32 // the port of the relay that the latest went through
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// publicNetwork starts servers on one port each. Of many, only a third relay.
func (l lab) publicNetwork(count, firstPort int, options ...relay.Option) *publicNetwork {
	const few, addresses = 10, 120
	p := &publicNetwork{t: l.t}
	hasIPv6 := slices.ContainsFunc(must(net.InterfaceAddrs()), func(a net.Addr) bool { return strings.HasPrefix(a.String(), serverIP6) })
	for i := range count {
		ips, port := []string{fmt.Sprintf("/ip4/192.0.0.%d", 130+i%addresses)}, firstPort+i
		if hasIPv6 {
			ips = append(ips, "/ip6/"+serverIP6)
		}
		var addrs []string
		for _, ip := range ips {
			addrs = append(addrs, fmt.Sprintf("%s/udp/%d/quic-v1", ip, port), fmt.Sprintf("%s/tcp/%d", ip, port))
		}
		h := must(libp2p.New(libp2p.ListenAddrStrings(addrs...), libp2p.Transport(quic.NewTransport), libp2p.Transport(tcp.NewTCPTransport),
			libp2p.ConnectionManager(connmgr.NullConnMgr{}), libp2p.ResourceManager(countedLimits{defaultLimits(), p}), libp2p.DisableMetrics()))
		p.servers = append(p.servers, must(dht.New(h, dht.Mode(dht.ModeServer), dht.DisableAutoRefresh())))
		if count <= few || i%3 == 1 {
			must(relay.New(h, append(options, relay.WithACL(circuitCounter{p, port}))...))
		}
		if i == 0 {
			p.flags = []string{"--online"}
			for _, addr := range addrs {
				p.flags = append(p.flags, "--bootstrap", addr+"/p2p/"+h.ID().String())
			}
			p.flags = slices.Clip(p.flags)
		}
	}
	// Each gets the table that it would end up with, without the hours of traffic.
	for i, server := range p.servers {
		for _, other := range slices.Concat(p.servers[i+1:], p.servers[:i]) {
			if added, _ := server.RoutingTable().TryAddPeer(other.PeerID(), true, false); added {
				server.Host().Peerstore().AddAddrs(other.PeerID(), other.Host().Network().ListenAddresses(), peerstore.PermanentAddrTTL)
			}
		}
	}
	return p
}

func defaultLimits() network.ResourceManager {
	limits := rcmgr.DefaultLimits
	libp2p.SetDefaultServiceLimits(&limits)
	return must(rcmgr.NewResourceManager(rcmgr.NewFixedLimiter(limits.AutoScale()), rcmgr.WithMetricsDisabled()))
}

type countedLimits struct {
	network.ResourceManager
	network *publicNetwork
}

func (c countedLimits) OpenConnection(direction network.Direction, usesFD bool, from ma.Multiaddr) (network.ConnManagementScope, error) {
	scope, err := c.ResourceManager.OpenConnection(direction, usesFD, from)
	if direction == network.DirInbound {
		c.network.connections.Add(1)
	}
	if direction == network.DirInbound && err != nil {
		c.network.refused.Add(1)
	}
	return scope, err
}

// replacePublicNetwork cuts the homes off from the three servers at port 5000 and
// starts others, so that no remembered relay is of any use.
func (l lab) replacePublicNetwork() *publicNetwork {
	l.filter("ada", "th sport 5000-5002 drop")
	l.filter("bob", "th sport 5000-5002 drop")
	return l.publicNetwork(3, 6000)
}

type circuitCounter struct {
	network *publicNetwork
	port    int
}

func (circuitCounter) AllowReserve(peer.ID, ma.Multiaddr) bool { return true }

func (c circuitCounter) AllowConnect(peer.ID, ma.Multiaddr, peer.ID) bool {
	c.network.circuits.Add(1)
	c.network.latestCircuit.Store(int32(c.port))
	return true
}

// stopAnswering leaves only the relays.
func (p *publicNetwork) stopAnswering() {
	for _, server := range p.servers {
		server.Host().RemoveStreamHandler(dht.ProtocolDHT)
	}
}

// meshName is what anyone can work out from a chain file.
func meshName(match string) chain.Hash { return sha256.Sum256(chain.Text("mesh", match)) }

// providers gives the peers that any server lists under a name.
func (p *publicNetwork) providers(name chain.Hash) (found []peer.AddrInfo) {
	key := cid.NewCidV1(cid.Raw, must(multihash.Encode(name[:], multihash.SHA2_256))).Hash()
	for _, server := range p.servers {
		found = append(found, must(server.ProviderStore().GetProviders(p.t.Context(), key))...)
	}
	return found
}
