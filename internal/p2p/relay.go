package p2p

import (
	"crypto/ed25519"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/relay"
	"github.com/libp2p/go-libp2p/p2p/transport/tcp"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// relayPort is where a relay listens by default.
const relayPort = "4001"

// What a relay gives to anyone who knows its address. A match of eight is about
// 1 MiB, and players reconnect by themselves when a circuit runs out.
const (
	relayCircuitBytes   = 16 << 20
	relayCircuitTime    = 2 * time.Hour
	relayReservations   = 64
	relayPlacesPerHome  = 16 // reservations from one address
	relayCircuitsPerKey = 32
)

// Relay is a circuit relay and a meeting point. What it passes on is encrypted
// between the players, so it can neither read nor change it.
type Relay struct {
	node    *Node
	service *relay.Relay
}

// StartRelay opens a relay on the given addresses, or on every interface.
func StartRelay(key ed25519.PrivateKey, addrs []string) (*Relay, error) {
	n := newNode(key, Config{})
	var defaults []string
	for _, addr := range everywhereFar {
		defaults = append(defaults, strings.Replace(addr, "p/0", "p/"+relayPort, 1))
	}
	if err := n.bind(addrs, defaults, libp2p.Transport(tcp.NewTCPTransport), libp2p.DisableRelay()); err != nil {
		return nil, err
	}
	resources := relay.DefaultResources()
	resources.Limit = &relay.RelayLimit{Duration: relayCircuitTime, Data: relayCircuitBytes}
	resources.MaxReservations, resources.MaxReservationsPerIP = relayReservations, relayPlacesPerHome
	resources.MaxCircuits = relayCircuitsPerKey
	service, err := relay.New(n.host, relay.WithResources(resources))
	if err != nil {
		return nil, errors.Join(err, n.Close())
	}
	n.accept(meetProtocol, maxMeetings, maxMeetingsPerPeer, (&meetingPoint{offers: map[*Conn]chain.Hash{}}).serve)
	return &Relay{n, service}, nil
}

// Addrs are the relay's addresses, complete with its peer ID. Public ones come first.
func (r *Relay) Addrs() (texts []string, public bool) {
	addrs := r.node.relayAddrs()
	far := farAddrs(addrs)
	for _, addr := range slices.Concat(far, slices.DeleteFunc(addrs, manet.IsPublicAddr)) {
		texts = append(texts, addr.String()+"/p2p/"+r.node.host.ID().String())
	}
	return texts, len(far) > 0
}

// relayAddrs gives every address at which we listen, TCP first.
func (n *Node) relayAddrs() []ma.Multiaddr {
	addrs := slices.DeleteFunc(n.addrsOn(n.networks()), manet.IsIP6LinkLocal)
	tcp := ma.FilterAddrs(addrs, isTCP)
	return append(tcp, slices.DeleteFunc(addrs, isTCP)...)
}

// Close ends every circuit, and tells the players so.
func (r *Relay) Close() error { return errors.Join(r.service.Close(), r.node.Close()) }
