package p2p

import (
	"context"
	"sync"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/protocol"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// The door has no version in its name, so that a peer of another version can
// be told so.
const doorProtocol = protocolPrefix + "door"

func (n *node) OpenDoor(visit func(peernet.Conn)) {
	n.accept(doorProtocol, maxVisits, maxVisitsPerPeer, func(c *conn) {
		if c.isWithin(n.Reach) {
			visit(c)
		}
	})
}

// accept serves a protocol that is open to strangers, within limits on its streams.
func (n *node) accept(id protocol.ID, most, mostPerPeer int, visit func(*conn)) {
	var (
		mu      sync.Mutex
		perPeer = map[chain.Key]int{}
		total   int
	)
	count := func(key chain.Key, change int) (withinLimits bool) {
		mu.Lock()
		defer mu.Unlock()
		total += change
		perPeer[key] += change
		if perPeer[key] == 0 {
			delete(perPeer, key)
		}
		return total <= most && perPeer[key] <= mostPerPeer
	}
	n.handlers.set(id, func(s network.Stream) {
		key, ok := keyOf(s.Conn().RemotePeer())
		withinLimits := count(key, +1)
		defer count(key, -1)
		if !ok || !withinLimits {
			_ = s.Reset()
			return
		}
		n.serve(s, key, maxDoorFrame, visit)
	})
}

// serve hands a stream that a peer has opened to visit, unless the node is closing.
func (n *node) serve(s network.Stream, key chain.Key, maxFrame int, visit func(*conn)) {
	if !n.enter() {
		_ = s.Reset()
		return
	}
	defer n.tasks.Done()
	c := n.newConn(s, key, maxFrame, newBudget(doorBytesPerSecond))
	defer c.Finish()
	defer context.AfterFunc(n.ctx, c.Close)()
	visit(c)
}

func (n *node) Knock(ctx context.Context, key chain.Key) (peernet.Conn, error) {
	return n.KnockWithin(ctx, key, n.Reach)
}

func (n *node) KnockWithin(ctx context.Context, key chain.Key, reach peernet.Reach) (peernet.Conn, error) {
	s, err := n.open(ctx, key, doorProtocol, reach)
	if err != nil {
		return nil, err
	}
	return n.newConn(s, key, maxDoorFrame, newBudget(doorBytesPerSecond)), nil
}
