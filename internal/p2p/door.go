package p2p

import (
	"context"
	"sync"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/protocol"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// The door has no version in its name, so that a peer of another version can
// be told so.
const doorProtocol = protocolPrefix + "door"

// OpenDoor lets anyone knock. Each visit gets a goroutine, and its Conn is
// finished when visit returns.
func (n *Node) OpenDoor(visit func(*Conn)) {
	n.accept(doorProtocol, maxVisits, maxVisitsPerPeer, visit)
}

// accept serves a protocol that is open to strangers, within limits on its streams.
func (n *Node) accept(id protocol.ID, most, mostPerPeer int, visit func(*Conn)) {
	var (
		mu      sync.Mutex
		perPeer = map[chain.Key]int{}
		total   int
	)
	count := func(key chain.Key, change int) (withinLimits bool) {
		mu.Lock()
		defer mu.Unlock()
		total += change
		if perPeer[key] += change; perPeer[key] == 0 {
			delete(perPeer, key)
		}
		return total <= most && perPeer[key] <= mostPerPeer
	}
	n.handlers.set(id, func(s network.Stream) {
		key, ok := keyOf(s.Conn().RemotePeer())
		defer count(key, -1)
		if !count(key, +1) || !ok || !n.enter() {
			_ = s.Reset()
			return
		}
		defer n.tasks.Done()
		c := n.newConn(s, key, maxDoorFrame, newBudget(doorBytesPerSecond))
		defer c.Finish()
		defer context.AfterFunc(n.ctx, c.Close)()
		visit(c)
	})
}

// Knock opens a Conn to a peer's door. The caller must Finish it.
func (n *Node) Knock(ctx context.Context, key chain.Key) (*Conn, error) {
	s, err := n.open(ctx, key, doorProtocol)
	if err != nil {
		return nil, err
	}
	return n.newConn(s, key, maxDoorFrame, newBudget(doorBytesPerSecond)), nil
}
