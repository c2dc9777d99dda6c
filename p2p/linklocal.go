package p2p

import (
	"context"
	"net/netip"
	"slices"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/transport"
	"github.com/libp2p/go-libp2p/p2p/transport/tcp"
	ma "github.com/multiformats/go-multiaddr"
)

// Two machines joined by a bare cable may have only IPv6 link-local addresses,
// which libp2p accepts connections from but refuses to dial. So it is handed them
// back to front, as /tcp/4001/ip6zone/eth0/ip6/fe80::1, and our transport turns
// them round again.

// needsZone reports whether ip means something only together with an interface.
func needsZone(ip netip.Addr) bool { return ip.Is6() && ip.IsLinkLocalUnicast() }

// onEachCable gives a link-local address for each interface that it may be on.
func (nets networks) onEachCable(addr ma.Multiaddr) (addrs []ma.Multiaddr) {
	if len(addr) != 2 || !isTCP(addr) {
		return nil
	}
	for _, l := range nets {
		if zone, err := ma.NewComponent("ip6zone", l.iface.Name); err == nil && needsZone(l.ip()) {
			addrs = append(addrs, ma.Multiaddr{addr[1], *zone, addr[0]})
		}
	}
	return addrs
}

func isBackToFront(addr ma.Multiaddr) bool {
	return len(addr) == 3 && addr[0].Code() == ma.P_TCP && addr[1].Code() == ma.P_IP6ZONE && needsZone(ipOf(addr[2:]))
}

// cableTCP is libp2p's TCP, which also dials link-local addresses.
type cableTCP struct{ *tcp.TcpTransport }

func newCableTCP(upgrader transport.Upgrader, resources network.ResourceManager,
	options ...tcp.Option) (cableTCP, error) {
	t, err := tcp.NewTCPTransport(upgrader, resources, nil, append(options, tcp.WithConnectionTimeout(connectLimit))...)
	return cableTCP{t}, err
}

func (t cableTCP) CanDial(addr ma.Multiaddr) bool {
	return isBackToFront(addr) || t.TcpTransport.CanDial(addr)
}

func (t cableTCP) DialWithUpdates(ctx context.Context, addr ma.Multiaddr, id peer.ID,
	updates chan<- transport.DialUpdate) (transport.CapableConn, error) {
	if isBackToFront(addr) {
		return t.Dial(ctx, slices.Concat(addr[1:], addr[:1]), id) // updates would name an address that libp2p does not know
	}
	return t.TcpTransport.DialWithUpdates(ctx, addr, id, updates)
}
