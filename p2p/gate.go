package p2p

import (
	"context"

	"github.com/libp2p/go-libp2p/core/control"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
)

// gate keeps a node that was not asked to go far from exchanging packets with
// anything outside the LAN, whatever addresses its peers hand it.
type gate struct{ node *node }

func (g gate) allows(addr ma.Multiaddr) bool {
	return g.node.far || g.node.networks().onLAN(addr) || isBackToFront(addr)
}

// InterceptAddrDial also leaves it to dialThrough to reach a relay. libp2p would
// try each of its addresses in turn, and wait a minute for a dead one.
func (g gate) InterceptAddrDial(_ peer.ID, addr ma.Multiaddr) bool {
	relay, _ := relayOf(addr)
	return g.allows(addr) && len(relay.Addrs) == 0
}

func (g gate) InterceptAccept(c network.ConnMultiaddrs) bool { return g.allows(c.RemoteMultiaddr()) }

func (gate) InterceptPeerDial(peer.ID) bool                                           { return true }
func (gate) InterceptSecured(network.Direction, peer.ID, network.ConnMultiaddrs) bool { return true }
func (gate) InterceptUpgraded(network.Conn) (bool, control.DisconnectReason)          { return true, 0 }

// noNames looks up nothing, since that would send a packet out of the LAN.
type noNames struct{}

func (noNames) ResolveDNSAddr(context.Context, peer.ID, ma.Multiaddr, int, int) ([]ma.Multiaddr, error) {
	return nil, nil
}

func (noNames) ResolveDNSComponent(context.Context, ma.Multiaddr, int) ([]ma.Multiaddr, error) {
	return nil, nil
}
