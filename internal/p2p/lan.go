package p2p

import (
	"context"
	"log/slog"
	"net"
	"slices"

	"github.com/libp2p/go-libp2p/core/control"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/discovery/mdns"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

const mdnsService = "_crypto-yahtzee._udp"

// watchLAN runs mDNS, and starts it afresh whenever our addresses change: a
// running one would go on announcing the old.
func (n *Node) watchLAN() {
	if n.config.NoLAN {
		return
	}
	for {
		addrs := interfaceAddrs(n.host)
		service := mdns.NewMdnsService(announced{n.host, addrs}, mdnsService, finder{n})
		switch err := service.Start(); {
		case !slices.ContainsFunc(addrs, func(a ma.Multiaddr) bool { return !manet.IsIPLoopback(a) }):
			n.notice("lan", "No network is connected, so only this machine can reach the table.")
		case err != nil:
			slog.Info("mDNS did not start", "err", err)
			n.notice("lan", "This network has no multicast, so tables cannot be found: use the link.")
		default:
			n.notice("lan", "")
		}
		for slices.EqualFunc(addrs, interfaceAddrs(n.host), ma.Multiaddr.Equal) && pause(n.ctx, interfacePoll, nil) {
		}
		_ = service.Close() // never fails
		if n.ctx.Err() != nil {
			return
		}
	}
}

// announced is a host with the addresses that mDNS is to announce for it.
type announced struct {
	host.Host
	addrs []ma.Multiaddr
}

type announcedNetwork struct {
	network.Network
	addrs []ma.Multiaddr
}

func (a announced) Network() network.Network { return announcedNetwork{a.Host.Network(), a.addrs} }

func (a announcedNetwork) InterfaceListenAddresses() ([]ma.Multiaddr, error) { return a.addrs, nil }

type finder struct{ *Node }

func (f finder) HandlePeerFound(info peer.AddrInfo) {
	if key, ok := keyOf(info.ID); ok && key != f.key {
		f.book.add(key, info.Addrs, true)
	}
}

// lanOnly keeps a node from exchanging packets with anything outside the LAN,
// whatever addresses its peers hand it. Looking up a name would be such a packet.
type lanOnly struct{}

func onLAN(addr ma.Multiaddr) bool {
	ip, err := manet.ToIP(addr)
	if err != nil {
		return false
	}
	if manet.IsPrivateAddr(addr) {
		return true
	}
	// Some LANs, and most with IPv6, use public addresses.
	own, _ := net.InterfaceAddrs()
	return slices.ContainsFunc(own, func(a net.Addr) bool {
		subnet, ok := a.(*net.IPNet)
		return ok && subnet.Contains(ip)
	})
}

func (lanOnly) InterceptAddrDial(_ peer.ID, addr ma.Multiaddr) bool { return onLAN(addr) }
func (lanOnly) InterceptAccept(c network.ConnMultiaddrs) bool       { return onLAN(c.RemoteMultiaddr()) }
func (lanOnly) InterceptPeerDial(peer.ID) bool                      { return true }

func (lanOnly) InterceptSecured(network.Direction, peer.ID, network.ConnMultiaddrs) bool { return true }
func (lanOnly) InterceptUpgraded(network.Conn) (bool, control.DisconnectReason)          { return true, 0 }

func (lanOnly) ResolveDNSAddr(context.Context, peer.ID, ma.Multiaddr, int, int) ([]ma.Multiaddr, error) {
	return nil, nil
}

func (lanOnly) ResolveDNSComponent(context.Context, ma.Multiaddr, int) ([]ma.Multiaddr, error) {
	return nil, nil
}
