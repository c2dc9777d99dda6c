package p2p

import (
	"sync"
	"testing"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/p2p/security/noise"
	"github.com/libp2p/go-libp2p/p2p/transport/tcp"

	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// More servers are dialled than libp2p's own limits have room for, and none hangs up.
func TestTheDHTLeavesRoomForPlayers(t *testing.T) {
	t.Parallel()
	const servers, atOnce = 180, 10
	n := startNode(t, 1, loopback)
	n.OpenDoor(keepReading)
	var guests []peernet.Conn
	var dials sync.WaitGroup
	for i := range servers {
		server, err := libp2p.New(libp2p.ListenAddrStrings(loopback.Listen...), libp2p.Transport(tcp.NewTCPTransport),
			libp2p.Security(noise.ID, noise.New), libp2p.ResourceManager(&network.NullResourceManager{}), libp2p.DisableMetrics())
		if err != nil {
			t.Fatal(err)
		}
		defer server.Close()
		dials.Go(func() {
			if err := newDHTHost(n).Connect(t.Context(), *host.InfoFromHost(server)); err != nil {
				t.Error(err)
			}
			if open := len(n.host.Network().Conns()); open > maxPublicConns+atOnce+servers/(4*atOnce) {
				t.Errorf("%d connections are open", open)
			}
		})
		if i%atOnce == 0 {
			dials.Wait()
		}
		if i%(4*atOnce) == 0 {
			guest, err := startNode(t, byte(2+i), loopback, n).Knock(t.Context(), n.key)
			if err != nil {
				t.Fatalf("a guest after %d servers: %v", i, err)
			}
			defer guest.Close()
			guests = append(guests, guest)
			go keepReading(guest)
		}
	}
	dials.Wait()
	for i, guest := range guests {
		if guest.(*conn).stream.Conn().IsClosed() {
			t.Errorf("guest %d was trimmed", i)
		}
	}
}

// Dials that wait for room wake together, so it may be gone again a moment later.
func TestWhatHeldOnceEndsAWait(t *testing.T) {
	asked := 0
	if !within(t.Context(), dialLimit, func() bool { asked++; return asked == 2 }) {
		t.Error("the wait failed before its limit")
	}
}

func keepReading(c peernet.Conn) {
	for _, err := c.Receive(); err == nil; _, err = c.Receive() {
	}
}
