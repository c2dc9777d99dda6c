package client_test

import (
	"context"
	"crypto/ed25519"
	"errors"
	"maps"
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// network is a LAN in memory, for use under package synctest. It delays every frame,
// and in a mesh it also reorders and loses them.
type network struct {
	slowest time.Duration // one way
	loss    float64
	// inspect sees what is published, before it leaves.
	inspect func(from chain.Key, match chain.Hash, payload []byte)

	mu     sync.Mutex
	random *rand.Rand
	nodes  map[chain.Key]*memoryNode
	links  map[link]bool
	deaf   chain.Key // gets nothing in a mesh, though its links are up
}

type link struct{ from, to *memoryMesh }

func newNetwork(seed uint64) *network {
	return &network{slowest: 20 * time.Millisecond, random: rand.New(rand.NewPCG(seed, 0)), nodes: map[chain.Key]*memoryNode{}}
}

func (n *network) lock() (unlock func()) {
	n.mu.Lock()
	return n.mu.Unlock
}

func (n *network) deafen(key chain.Key) {
	defer n.lock()()
	n.deaf = key
}

func (n *network) delay() time.Duration {
	return time.Millisecond + time.Duration(n.random.Int64N(int64(n.slowest)))
}

func (n *network) connect(key ed25519.PrivateKey, _ peernet.Config) (peernet.Node, error) {
	defer n.lock()()
	node := &memoryNode{network: n, key: chain.KeyOf(key), meshes: map[chain.Hash]*memoryMesh{}}
	n.nodes[node.key] = node
	return node, nil
}

// relink works out which meshes can reach each other, and tells those for whom that is news.
func (n *network) relink() {
	links := map[link]bool{}
	for _, a := range n.nodes {
		for _, b := range n.nodes {
			for match, from := range a.meshes {
				if to := b.meshes[match]; a != b && a.up() && b.up() && from.admits(b.key) && to.admits(a.key) {
					links[link{from, to}] = true
				}
			}
		}
	}
	for l := range links {
		if !n.links[l] {
			go l.from.handler.LinkUp(l.to.key)
		}
	}
	for l := range n.links {
		if !links[l] {
			go l.from.handler.LinksChanged()
		}
	}
	n.links = links
}

type memoryNode struct {
	*network
	key    chain.Key
	door   func(peernet.Conn)
	meshes map[chain.Hash]*memoryMesh
	conns  []*memoryConn
	visits sync.WaitGroup
	off    bool
	wakes  time.Time
}

func (n *memoryNode) up() bool { return !n.off && !time.Now().Before(n.wakes) }

func (n *memoryNode) cutOff() {
	for _, c := range n.conns {
		c.snap()
	}
	n.relink()
}

// sleep closes the lid: connections break, and the tables stand still.
func (n *memoryNode) sleep(d time.Duration) {
	unlock := n.lock()
	n.wakes = time.Now().Add(d)
	n.cutOff()
	unlock()
	time.Sleep(d)
	defer n.lock()()
	n.relink()
}

// kill loses whatever the node would still send.
func (n *memoryNode) kill() {
	defer n.lock()()
	n.off = true
	n.cutOff()
}

func (n *memoryNode) Close() error {
	defer n.visits.Wait()
	defer n.lock()()
	if len(n.meshes) > 0 {
		panic("a node was closed before its meshes")
	}
	n.off = true
	for _, c := range n.conns {
		c.hangUp()
	}
	return nil
}

func (n *memoryNode) OpenDoor(visit func(peernet.Conn)) {
	defer n.lock()()
	n.door = visit
}

func (n *memoryNode) Knock(_ context.Context, key chain.Key) (peernet.Conn, error) {
	defer n.lock()()
	other := n.nodes[key]
	if other == nil || other.door == nil || !other.up() || !n.up() {
		return nil, errors.New("no route")
	}
	broken, snap := context.WithCancel(context.Background())
	end := func(node *memoryNode) *memoryConn {
		c := &memoryConn{node: node, inbox: make(chan timedFrame, 1000), broken: broken, snap: snap}
		node.conns = append(node.conns, c)
		return c
	}
	ours, theirs, visit := end(n), end(other), other.door
	ours.other, theirs.other = theirs, ours
	other.visits.Go(func() {
		defer theirs.Finish()
		visit(theirs)
	})
	return ours, nil
}

func (n *memoryNode) KnockWithin(ctx context.Context, key chain.Key, _ peernet.Reach) (peernet.Conn, error) {
	return n.Knock(ctx, key)
}

func (n *memoryNode) Found() ([]chain.Key, <-chan struct{}) {
	defer n.lock()()
	return slices.DeleteFunc(slices.Collect(maps.Keys(n.nodes)), func(key chain.Key) bool { return key == n.key }), nil
}

func (*memoryNode) Offer(context.Context, chain.Hash)  {}
func (*memoryNode) Seek(context.Context, chain.Hash)   {}
func (*memoryNode) Remember(chain.Key, []string)       {}
func (*memoryNode) AddrsOf(chain.Key) []string         { return nil }
func (*memoryNode) Introduce(_, _ chain.Key) []string  { return nil }
func (*memoryNode) LinkAddrs(int) []string             { return nil }
func (*memoryNode) Reachable() bool                    { return true }
func (*memoryNode) Port() int                          { return 0 }
func (*memoryNode) Notices() []string                  { return nil }
func (*memoryNode) Obstacle() (why string, found bool) { return "", false }

type timedFrame struct {
	data []byte
	due  time.Time
}

// memoryConn is one end of a connection.
type memoryConn struct {
	node   *memoryNode
	other  *memoryConn
	inbox  chan timedFrame
	closed bool
	broken context.Context
	snap   func()
}

func (c *memoryConn) Send(data []byte) {
	defer c.node.lock()()
	if !c.closed {
		c.other.inbox <- timedFrame{data, time.Now().Add(c.node.delay())}
	}
}

func (c *memoryConn) Receive() ([]byte, error) {
	select {
	case f, open := <-c.inbox:
		time.Sleep(time.Until(f.due))
		if open && c.broken.Err() == nil {
			return f.data, nil
		}
	case <-c.broken.Done():
	}
	return nil, net.ErrClosed
}

func (c *memoryConn) hangUp() {
	if !c.closed {
		c.closed, c.other.closed = true, true
		close(c.inbox)
		close(c.other.inbox)
	}
}

func (c *memoryConn) Close() {
	defer c.node.lock()()
	c.hangUp()
}

func (c *memoryConn) PeerHasQuit(context.Context) bool {
	defer c.node.lock()()
	return c.other.node.off
}

func (c *memoryConn) Finish()          { c.Close() }
func (c *memoryConn) Peer() chain.Key  { return c.other.node.key }
func (*memoryConn) Near() bool         { return true }
func (*memoryConn) OwnAddrs() []string { return nil }
func (*memoryConn) GoDirect()          {}

type memoryMesh struct {
	*memoryNode
	match              chain.Hash
	members, listeners []chain.Key
	handler            peernet.Handler
}

func (n *memoryNode) Mesh(config peernet.MeshConfig, handler peernet.Handler) (peernet.Mesh, error) {
	defer n.lock()()
	n.meshes[config.Match] = &memoryMesh{memoryNode: n, match: config.Match, members: config.Members, handler: handler}
	n.relink()
	return n.meshes[config.Match], nil
}

func (m *memoryMesh) admits(key chain.Key) bool {
	return m != nil && (slices.Contains(m.members, key) || slices.Contains(m.listeners, key))
}

func (m *memoryMesh) Send(to chain.Key, payload []byte) {
	defer m.lock()()
	for l := range m.links {
		if l.from == m && l.to.key == to && to != m.deaf && m.random.Float64() >= m.loss {
			time.AfterFunc(m.delay(), func() { l.to.deliver(m.key, payload) })
		}
	}
}

func (m *memoryMesh) deliver(from chain.Key, payload []byte) {
	unlock := m.lock()
	up := m.up()
	unlock()
	if up {
		m.handler.Packet(from, payload, false)
	}
}

func (m *memoryMesh) Publish(payload []byte) {
	if m.inspect != nil {
		m.inspect(m.key, m.match, payload)
	}
	m.Tell(payload)
}

func (m *memoryMesh) Tell(payload []byte) {
	for _, key := range m.members {
		m.Send(key, payload)
	}
}

func (m *memoryMesh) AddListener(key chain.Key) {
	defer m.lock()()
	m.listeners = append(m.listeners, key)
	m.relink()
}

// Links is asked at every flush, which makes it the place to hold a sleeping table.
func (m *memoryMesh) Links() map[chain.Key]peernet.Link {
	unlock := m.lock()
	wakes := m.wakes
	unlock()
	time.Sleep(time.Until(wakes))

	defer m.lock()()
	links := map[chain.Key]peernet.Link{}
	for l := range m.links {
		if l.from == m {
			links[l.to.key] = peernet.Link{}
		}
	}
	return links
}

func (m *memoryMesh) Close() {
	defer m.lock()()
	delete(m.meshes, m.match)
	m.relink()
}

func (*memoryMesh) Displaced() []chain.Key                  { return nil }
func (*memoryMesh) MeetingPoints() map[chain.Key]chain.Hash { return nil }
func (*memoryMesh) Recall(map[chain.Key]chain.Hash)         {}
