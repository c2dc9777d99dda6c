package p2p

import (
	"net"
	"net/netip"
	"slices"
	"testing"
	"time"
)

// callers is a listener to which some addresses connect, in order.
type callers struct {
	net.Listener
	from []string
}

type caller struct {
	net.Conn
	from string
}

func (c caller) RemoteAddr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.MustParseAddrPort(c.from))
}
func (caller) Close() error { return nil }

func (c *callers) Accept() (net.Conn, error) {
	if len(c.from) == 0 {
		return nil, net.ErrClosed
	}
	next := caller{from: c.from[0]}
	c.from = c.from[1:]
	return next, nil
}

func TestThePageAnswersOnlyTheLAN(t *testing.T) {
	l := &lanListener{
		Listener: &callers{from: []string{"8.8.8.8:1", "192.168.1.9:1", "[2a00:1::1]:1", "[2a00:2::9]:1", "[::ffff:8.8.4.4]:1", "127.0.0.1:1"}},
		nets:     networks{{prefix: netip.MustParsePrefix("2a00:2::1/64")}}, read: time.Now().Add(time.Hour),
	}
	var answered []string
	for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
		answered = append(answered, conn.RemoteAddr().String())
	}
	if want := []string{"192.168.1.9:1", "[2a00:2::9]:1", "127.0.0.1:1"}; !slices.Equal(answered, want) {
		t.Error(answered)
	}
}
