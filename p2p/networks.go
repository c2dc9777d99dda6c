package p2p

import (
	"cmp"
	"log/slog"
	"net"
	"net/netip"
	"regexp"
	"slices"

	"github.com/libp2p/go-netroute"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

// localNet is one address of this machine, and the subnet that it is on.
type localNet struct {
	iface  net.Interface
	prefix netip.Prefix

	defaultRoute bool
	bare         bool // its interface has nothing but IPv6 link-local addresses
	further      bool // its interface has an earlier address of the same family
}

// networks are the ones that this machine is on, the likeliest to hold a friend first.
type networks []localNet

// readNetworks asks the system. libp2p's own list can be a minute old.
func readNetworks() networks {
	interfaces, err := net.Interfaces()
	if err != nil {
		slog.Info("the network interfaces cannot be listed", "err", err)
	}
	var nets networks
	routed := defaultRoutes()
	for _, iface := range interfaces {
		if iface.Flags&net.FlagUp != 0 {
			nets = append(nets, networksOf(iface, prefixesOf(iface), slices.Contains(routed, iface.Index))...)
		}
	}
	return nets.ranked()
}

// defaultRoutes gives the indexes of the interfaces that lead to the internet.
func defaultRoutes() (indexes []int) {
	router, err := netroute.New()
	if err != nil {
		return nil // the other signs in localNet.doubts have to do
	}
	// These are reserved for examples, and nothing is sent to them.
	for _, elsewhere := range []string{"203.0.113.1", "2001:db8::1"} {
		if iface, _, _, err := router.Route(net.ParseIP(elsewhere)); err == nil && iface != nil {
			indexes = append(indexes, iface.Index)
		}
	}
	return indexes
}

func prefixesOf(iface net.Interface) (prefixes []netip.Prefix) {
	addrs, _ := iface.Addrs() // fails for an interface that has just gone
	for _, addr := range addrs {
		if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
			prefixes = append(prefixes, prefix)
		}
	}
	return prefixes
}

func networksOf(iface net.Interface, prefixes []netip.Prefix, defaultRoute bool) (nets networks) {
	bare := !slices.ContainsFunc(prefixes, func(p netip.Prefix) bool { return !needsZone(p.Addr()) })
	for _, prefix := range prefixes {
		further := slices.ContainsFunc(nets, func(l localNet) bool {
			return !needsZone(l.ip()) && l.ip().Is4() == prefix.Addr().Is4()
		})
		nets = append(nets, localNet{iface, prefix, defaultRoute, bare, further})
	}
	return nets
}

// ranked orders the networks and leaves out those that lead nowhere.
func (nets networks) ranked() networks {
	slices.SortStableFunc(nets, func(a, b localNet) int { return slices.Compare(a.doubts(), b.doubts()) })
	// A new interface is reported as running up to a second after it works.
	plugged := slices.ContainsFunc(nets, func(l localNet) bool { return l.running() && !l.ip().IsLoopback() })
	var kept networks
	linkLocal := 0
	for _, l := range nets {
		if needsZone(l.ip()) {
			linkLocal++
		}
		if (l.running() || !plugged) && (!needsZone(l.ip()) || linkLocal <= maxLinkLocalNets) {
			kept = append(kept, l)
		}
	}
	return kept[:min(len(kept), maxLocalNets)]
}

// doubts are the signs that no friend is on a network, the weightiest first.
// Address ranges are none: homes, containers and VPNs all use the same ones.
func (l localNet) doubts() []int {
	signs := []bool{
		l.ip().IsLoopback(),
		!l.running(),
		needsZone(l.ip()) && !l.bare,
		l.further && !needsZone(l.ip()),
		!l.defaultRoute,
		bridgeName.MatchString(l.iface.Name),
		l.ip() == l.prefix.Masked().Addr().Next(), // we are its gateway, as for containers
		l.virtual(),
		l.ip().IsLinkLocalUnicast(),
		!l.ip().Is4(),
	}
	doubts := make([]int, len(signs))
	for i, sign := range signs {
		if sign {
			doubts[i] = 1
		}
	}
	return doubts
}

// bridgeName is how containers and virtual machines name their networks.
var bridgeName = regexp.MustCompile(`(?i)^(docker|br-|podman|cni|lx[cd]br|virbr|vmnet|vmware|vboxnet|vethernet)`)

// virtual reports whether the interface has no hardware address from a manufacturer.
func (l localNet) virtual() bool {
	const madeUpBit = 2
	return len(l.iface.HardwareAddr) == 0 || l.iface.HardwareAddr[0]&madeUpBit != 0
}

func (l localNet) ip() netip.Addr { return l.prefix.Addr() }
func (l localNet) running() bool  { return l.iface.Flags&net.FlagRunning != 0 }

func (nets networks) equal(others networks) bool {
	return slices.EqualFunc(nets, others, func(a, b localNet) bool {
		return a.prefix == b.prefix && a.iface.Index == b.iface.Index && a.iface.Flags == b.iface.Flags
	})
}

// connected reports whether any other machine could reach this one.
func (nets networks) connected() bool { return len(nets) > 0 && !nets[0].ip().IsLoopback() }

// worthNaming leaves out our link-local addresses, but for those on a bare cable.
// Each container has a virtual one, which counts only if we have nothing better.
func (nets networks) worthNaming(ip netip.Addr) bool {
	return !needsZone(ip) || slices.ContainsFunc(nets, func(l localNet) bool {
		return l.ip() == ip && l.bare && (!l.virtual() || nets[0].bare)
	})
}

// subnetOf gives the index of the first network that holds ip, or -1.
func (nets networks) subnetOf(ip netip.Addr) int {
	return slices.IndexFunc(nets, func(l localNet) bool { return l.prefix.Contains(ip) })
}

// onLAN reports whether addr is in a private range or on one of our subnets.
// Some LANs, and most with IPv6, use public addresses.
func (nets networks) onLAN(addr ma.Multiaddr) bool {
	ip := ipOf(addr)
	return ip.IsValid() && !isCircuit(addr) && (manet.IsPrivateAddr(addr) || nets.subnetOf(ip) >= 0)
}

// distance is how unlikely a peer is to be found at an address. Below farAway it
// is the index of one of our own networks.
type distance int

const (
	farAway      distance = maxLocalNets + iota // public, or at a relay
	otherSubnet                                 // private, and perhaps behind a router
	onSomeCable                                 // IPv6 link-local
	ourOwnDouble                                // an address that we have too, as every Docker host has 172.17.0.1
)

func (nets networks) distanceTo(addr ma.Multiaddr) distance {
	ip := ipOf(addr)
	subnet := nets.subnetOf(ip)
	switch {
	case isCircuit(addr):
		return farAway
	case !ip.IsValid() && isBackToFront(addr), needsZone(ip):
		return onSomeCable
	case !ip.IsLoopback() && slices.ContainsFunc(nets, func(l localNet) bool { return l.ip() == ip }):
		return ourOwnDouble
	case subnet >= 0:
		return distance(subnet)
	case manet.IsPublicAddr(addr):
		return farAway
	}
	return otherSubnet
}

// nearestFirst sorts a peer's addresses, and keeps the order of equals.
func (nets networks) nearestFirst(addrs []ma.Multiaddr) {
	slices.SortStableFunc(addrs, func(a, b ma.Multiaddr) int {
		return cmp.Compare(nets.distanceTo(a), nets.distanceTo(b))
	})
}

// ipOf gives the IP address that addr begins with, or the zero one.
func ipOf(addr ma.Multiaddr) netip.Addr {
	ip, _ := manet.ToIP(addr) // nil for a name
	parsed, _ := netip.AddrFromSlice(ip)
	return parsed.Unmap()
}

// networks gives them as they were a moment ago.
func (n *node) networks() networks { return *n.nets.Load() }

// followNetworks keeps that answer fresh.
func (n *node) followNetworks() {
	for pause(n.ctx, n.unhurried(interfacePoll), nil) {
		if now := readNetworks(); !now.equal(n.networks()) {
			n.nets.Store(&now)
			nudge(n.netsChanged)
			n.book.announce()
		}
	}
}
