package p2p

import (
	"net"
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"time"

	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// ListenOnLAN opens a plain TCP port for phones: the first of ports that is free, or else
// any. It keeps to the first address that config listens on, if that names one.
func ListenOnLAN(config peernet.Config, ports ...int) (_ peernet.LANListener, err error) {
	l := &lanListener{}
	host := ""
	for _, text := range config.Listen[:min(len(config.Listen), 1)] {
		if addr, err := ma.NewMultiaddr(text); err == nil && ipOf(addr).IsValid() && !ipOf(addr).IsUnspecified() {
			l.only = ipOf(addr)
			host = ipOf(addr).String()
		}
	}
	for _, port := range append(ports, 0) {
		if l.Listener, err = net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port))); err == nil {
			return l, nil
		}
	}
	return nil, err
}

type lanListener struct {
	net.Listener
	only netip.Addr

	mu   sync.Mutex
	nets networks
	read time.Time
}

func (l *lanListener) networks() networks {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.read) > interfacePoll {
		l.nets = readNetworks()
		l.read = time.Now()
	}
	return l.nets
}

func (l *lanListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if from, err := manet.FromNetAddr(conn.RemoteAddr()); err == nil && l.networks().onLAN(from) {
			return conn, nil
		}
		_ = conn.Close() // nothing was said on it
	}
}

func (l *lanListener) Best() netip.AddrPort {
	// No browser takes an address with a zone.
	usable := slices.DeleteFunc(slices.Clone(l.networks()), func(n localNet) bool { return needsZone(n.ip()) })
	ip := l.only
	if !ip.IsValid() {
		ip = append(usable, localNet{prefix: netip.MustParsePrefix("127.0.0.1/8")})[0].ip()
	}
	return netip.AddrPortFrom(ip, l.Addr().(*net.TCPAddr).AddrPort().Port())
}
