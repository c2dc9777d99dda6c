package p2p

import (
	"context"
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
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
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

// RunRelay is a circuit relay and a meeting point until ctx ends, on the given
// addresses or on every interface. What it passes on is encrypted between the
// players, so it can neither read nor change it. Once it listens it reports its
// addresses, complete with its peer ID, and whether the first is public.
func RunRelay(ctx context.Context, key ed25519.PrivateKey, addrs []string,
	listening func(addrs []string, public bool)) error {
	n := newNode(key, peernet.Config{})
	var defaults []string
	for _, addr := range everywhereFar {
		defaults = append(defaults, strings.Replace(addr, "p/0", "p/"+relayPort, 1))
	}
	if err := n.bind(addrs, defaults, libp2p.Transport(tcp.NewTCPTransport), libp2p.DisableRelay()); err != nil {
		return err
	}
	resources := relay.DefaultResources()
	resources.Limit = &relay.RelayLimit{Duration: relayCircuitTime, Data: relayCircuitBytes}
	resources.MaxReservations = relayReservations
	resources.MaxReservationsPerIP = relayPlacesPerHome
	resources.MaxCircuits = relayCircuitsPerKey
	service, err := relay.New(n.host, relay.WithResources(resources))
	if err != nil {
		return errors.Join(err, n.Close())
	}
	n.accept(meetProtocol, maxMeetings, maxMeetingsPerPeer, (&meetingPlace{offers: map[*conn]chain.Hash{}}).serve)
	listening(n.relayAddrs())
	<-ctx.Done()
	return errors.Join(service.Close(), n.Close())
}

// relayAddrs has the public ones first, and of those TCP first.
func (n *node) relayAddrs() (texts []string, public bool) {
	addrs := slices.DeleteFunc(n.addrsOn(n.networks()), manet.IsIP6LinkLocal)
	addrs = slices.Concat(ma.FilterAddrs(addrs, isTCP), addrs)
	far := farAddrs(addrs)
	for _, addr := range withoutRepeats(slices.Concat(far, addrs)) {
		texts = append(texts, addr.String()+"/p2p/"+n.host.ID().String())
	}
	return texts, len(far) > 0
}
