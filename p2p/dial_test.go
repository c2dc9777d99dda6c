package p2p

import (
	"errors"
	"net"
	"sync"
	"testing"

	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

func TestOneFailedDialDoesNotHideTheCauseFromAnother(t *testing.T) {
	n := startNode(t, 1, loopback)
	closed, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	closed.Close()
	addr, err := manet.FromNetAddr(closed.Addr())
	if err != nil {
		t.Fatal(err)
	}
	var dials sync.WaitGroup
	for range 2 {
		dials.Go(func() {
			for range 15_000 {
				err := n.connect(t.Context(), peer.AddrInfo{ID: peerID(chain.Key{2}), Addrs: []ma.Multiaddr{addr}})
				if err == nil || errors.Is(err, swarm.ErrDialBackoff) {
					t.Errorf("a closed port gave: %v", err)
					return
				}
			}
		})
	}
	dials.Wait()
}
