package p2p

import (
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/libp2p/go-libp2p/core/host"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

// Where a node listens by default. Only the first address must work.
var (
	everywhere    = []string{"/ip4/0.0.0.0/tcp/0", "/ip6/::/tcp/0"}
	everywhereFar = append(everywhere, "/ip4/0.0.0.0/udp/0/quic-v1", "/ip6/::/udp/0/quic-v1")
)

// forwardedTo is where a router is taken to forward an address that has been checked: to the same port here.
func forwardedTo(address string) []string {
	addr := ma.StringCast(address)
	listen := []string{"/ip4/0.0.0.0/tcp/" + addr[1].Value()}
	if addr[0].Code() == ma.P_IP6 {
		listen = append(listen, "/ip6/::/tcp/"+addr[1].Value())
	}
	return listen
}

// windowsAddrInUse is WSAEADDRINUSE, which Go does not map to EADDRINUSE.
const windowsAddrInUse = syscall.Errno(10048)

func checkListen(text string) error {
	addr, err := ma.NewMultiaddr(text)
	if err != nil || !manet.IsThinWaist(addr) || len(addr) < 2 {
		return fmt.Errorf("%.100q is no address to listen on: write it like /ip4/0.0.0.0/tcp/4001", text)
	}
	return nil
}

// listen binds h to the given addresses, or else to defaults. Those that leave
// the port open get one port, the preferred one if it is free, which is returned.
func listen(h host.Host, given, defaults []string, port int) (int, error) {
	addrs := given
	if len(given) == 0 {
		addrs = defaults
	}
	for i, text := range addrs {
		if err := checkListen(text); err != nil {
			return 0, err
		}
		addr := ma.StringCast(text)
		open := addr[1].Value() == "0"
		if open && port != 0 && probe(withPort(addr, port)) == nil {
			addr = withPort(addr, port)
		}
		err := probe(addr)
		if err == nil {
			err = h.Network().Listen(addr)
		}
		switch {
		case err == nil && i == 0:
			port = boundPort(h)
		case err == nil || len(given) == 0 && i > 0:
		case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, windowsAddrInUse):
			return 0, fmt.Errorf("port %s is in use: close the program that has it, "+
				"or give --listen another port (0 picks a free one)", addr[1].Value())
		default:
			return 0, fmt.Errorf("cannot listen on %s: %w; check that this machine has that address", text, err)
		}
	}
	return port, nil
}

func withPort(addr ma.Multiaddr, port int) ma.Multiaddr {
	return slices.Concat(addr[:1], ma.StringCast(fmt.Sprintf("/%s/%d", addr[1].Protocol().Name, port)), addr[2:])
}

// probe tries a port in the plain way, since libp2p would share one that is taken.
func probe(addr ma.Multiaddr) error {
	kind, address, err := manet.DialArgs(addr[:2])
	if err != nil {
		return err
	}
	var socket io.Closer
	if strings.HasPrefix(kind, "udp") {
		socket, err = net.ListenPacket(kind, address)
	} else {
		socket, err = net.Listen(kind, address)
	}
	if err != nil {
		return err
	}
	return socket.Close()
}

func boundPort(h host.Host) (port int) {
	for _, addr := range h.Network().ListenAddresses() {
		if manet.IsThinWaist(addr) {
			port, _ = strconv.Atoi(addr[1].Value())
		}
	}
	return port
}

// listenBeside also takes the port of each match beside our own, where its players
// will look for us first. One that is taken leaves them to be dialled.
func (n *node) listenBeside() {
	own := ma.FilterAddrs(n.host.Network().ListenAddresses(), isTCP)
	for _, place := range n.Beside {
		for _, addr := range own {
			addr = withPort(addr, place.Port)
			if place.Port != 0 && probe(addr) == nil && n.host.Network().Listen(addr) == nil {
				n.besidePorts = append(n.besidePorts, addr)
			}
		}
	}
}
