package p2p

import (
	"net/netip"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// This file decides who is told which of our addresses. Peers that merely
// connect are told none: see newHost.

// addrsOn gives the addresses at which we listen on some networks, in their order.
func (n *node) addrsOn(nets networks) (addrs []ma.Multiaddr) {
	listening := slices.SortedFunc(slices.Values(n.host.Network().ListenAddresses()), ma.Multiaddr.Compare)
	listening = slices.DeleteFunc(listening, func(a ma.Multiaddr) bool { return ma.Contains(n.besidePorts, a) })
	for _, l := range nets {
		var here []ma.Multiaddr
		for _, addr := range listening {
			ip := ipOf(addr)
			if ip.IsUnspecified() && ip.Is4() == l.ip().Is4() {
				here = append(here, withIP(addr, l.ip()))
			} else if l.prefix.Contains(ip) {
				here = append(here, addr)
			}
		}
		// QUIC is for punching holes. On a LAN it would only double the list.
		if tcp := ma.FilterAddrs(here, isTCP); len(tcp) > 0 && !manet.IsPublicAddr(tcp[0]) {
			here = tcp
		}
		addrs = append(addrs, here...)
	}
	return withoutRepeats(addrs)
}

func withIP(addr ma.Multiaddr, ip netip.Addr) ma.Multiaddr {
	head, _ := manet.FromIP(ip.AsSlice()) // fails only for an address of no family
	return slices.Concat(head, addr[1:])
}

// directAddrs are those that need no relay, the likeliest first.
func (n *node) directAddrs() []ma.Multiaddr {
	addrs := n.addrsOn(n.networks())
	if i := slices.IndexFunc(addrs, manet.IsIPLoopback); i >= 0 {
		addrs = addrs[:i+1] // one way to this machine from itself is enough
	}
	return withoutRepeats(slices.Insert(addrs, min(len(addrs), 1), n.mappedAddrs()...))
}

// mappedAddrs are the ports that the router has opened for us by UPnP.
func (n *node) mappedAddrs() []ma.Multiaddr {
	return ma.FilterAddrs(n.host.AllAddrs(), manet.IsPublicAddr, func(a ma.Multiaddr) bool {
		return n.networks().subnetOf(ipOf(a)) < 0
	})
}

// publicAddrs are our own on the internet, with those at which that many peers have seen us.
func (n *node) publicAddrs(observers int) []ma.Multiaddr {
	return ma.Unique(ma.FilterAddrs(slices.Concat(n.directAddrs(), n.seenAs.Addrs(observers)), manet.IsPublicAddr))
}

func (c *conn) OwnAddrs() []string { return c.addrsWithin(c.node.Reach) }

func (c *conn) addrsWithin(reach peernet.Reach) []string {
	direct := c.node.directAddrs()
	if !c.near {
		direct = farAddrs(direct)
	}
	return formatAddrs(shareRoom(maxListedAddrs, direct, c.node.relays.circuitAddrs(reach)))
}

func (n *node) LinkAddrs(room int) []string {
	nets := n.networks()
	direct := ma.FilterAddrs(n.directAddrs(), func(a ma.Multiaddr) bool { return nets.worthNaming(ipOf(a)) })
	if tcp := ma.FilterAddrs(direct, isTCP); len(tcp) > 0 {
		direct = tcp
	}
	return formatAddrs(shareRoom(room, direct,
		circuitsForLink(n.relays.circuitAddrs(n.Reach), n.relays.ownRelay())))
}

// circuitsForLink picks a way through each of two relays, and one in each IP
// family. The group's own relay is in the link already, by its given address.
func circuitsForLink(circuits []ma.Multiaddr, own peer.AddrInfo) (picked []ma.Multiaddr) {
	for _, c := range circuits {
		relay, _ := relayOf(c)
		sameFamily := func(a ma.Multiaddr) bool { return !ipOf(a).IsValid() || ipOf(a).Is4() == ipOf(c).Is4() }
		sameRelay := func(a ma.Multiaddr) bool { other, _ := relayOf(a); return other.ID == relay.ID }
		switch {
		case relay.ID == own.ID && slices.ContainsFunc(own.Addrs, sameFamily):
		case !slices.ContainsFunc(picked, sameFamily), len(picked) < wantedRelays && !slices.ContainsFunc(picked, sameRelay):
			picked = append(picked, c)
		}
	}
	return picked
}

// shareRoom joins two lists. Each gets half the room, and what the other leaves.
func shareRoom(room int, first, second []ma.Multiaddr) []ma.Multiaddr {
	first = first[:min(len(first), max(room/2, room-len(second)))]
	return slices.Concat(first, second[:min(len(second), room-len(first))])
}

// farAddrs are those of use from another network.
func farAddrs(addrs []ma.Multiaddr) []ma.Multiaddr {
	return ma.FilterAddrs(addrs, func(a ma.Multiaddr) bool { return isCircuit(a) || manet.IsPublicAddr(a) })
}

func isTCP(addr ma.Multiaddr) bool { return len(addr) > 1 && addr[1].Code() == ma.P_TCP }

// withoutRepeats keeps the order, which ma.Unique does not.
func withoutRepeats(addrs []ma.Multiaddr) (unique []ma.Multiaddr) {
	for _, addr := range addrs {
		if !ma.Contains(unique, addr) {
			unique = append(unique, addr)
		}
	}
	return unique
}

func formatAddrs(addrs []ma.Multiaddr) []string {
	texts := make([]string, min(len(addrs), maxListedAddrs))
	for i := range texts {
		texts[i] = addrs[i].String()
	}
	return texts
}
