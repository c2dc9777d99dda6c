package p2p

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// A packet is one byte of kind, one byte that is a set of members, and a payload.
const (
	privatePacket   byte = iota // for the receiver alone
	broadcastPacket             // the set is of those to whom it has been sent
	forwardedPacket             // the same, but passed on by a member who did not write it
	reachPacket                 // the set is of those to whom the sender has a link
	cardsPacket                 // the payload says where members are

	packetHeaderBytes = 2
)

// memberSet has bit i for member i.
type memberSet = byte

// Handler hears from a mesh, on the mesh's goroutines. While it blocks, the
// peer in question is not read.
type Handler interface {
	// Packet is a payload from a neighbour, who wrote it unless it is forwarded.
	Packet(neighbour chain.Key, payload []byte, forwarded bool)
	// LinkUp says that a neighbour has connected, and may have missed something.
	LinkUp(neighbour chain.Key)
	// LinksChanged says that Links may give a new answer.
	LinksChanged()
}

// Mesh keeps the machines at one table linked to each other. Delivery is at
// best effort and in no order. Nobody but a member or a listener gets a byte.
type Mesh struct {
	node    *Node
	name    chain.Hash
	point   chain.Hash // under which the others can look us up
	life    string     // tells this process from an earlier one with our key
	handler Handler
	gossip  *gossip

	ctx   context.Context
	stop  context.CancelFunc
	tasks sync.WaitGroup

	mu    sync.Mutex
	self  memberSet
	peers map[chain.Key]*neighbour
}

type neighbour struct {
	bit                memberSet // zero for a listener
	budget, forwarding *rate.Limiter
	links              []*link   // the newest last
	reach              memberSet // whom it has links to
	wake               chan struct{}
	point              chain.Hash // from its card; zero until there is one
	linksChanged       time.Time
}

// Link says how a peer is reached.
type Link struct {
	Relayed bool          // through a circuit relay
	Via     bool          // only through another member
	Delay   time.Duration // round trip; zero if unknown
}

// Mesh joins the mesh of a match, once any earlier one is closed. The members are at most eight, in an order
// that all agree on. A node that is not among them is a listener, and links only
// to the member that admitted it, which is then the one to give.
func (n *Node) Mesh(match chain.Hash, members []chain.Key, handler Handler) (*Mesh, error) {
	m := &Mesh{
		node: n, name: sha256.Sum256(chain.Text("mesh", match.String())), life: rand.Text(),
		point: n.meetingPoint(match), handler: handler, peers: map[chain.Key]*neighbour{},
	}
	for i, key := range members {
		if key == n.key {
			m.self = 1 << i
		} else {
			m.peers[key] = newNeighbour(1 << i)
		}
	}
	m.ctx, m.stop = context.WithCancel(n.ctx)
	if m.self != 0 {
		var err error
		if m.gossip, err = startGossip(m); err != nil {
			m.stop()
			return nil, err
		}
	}
	for _, key := range members {
		if key != n.key {
			m.tasks.Go(func() { m.keepLinked(key) })
		}
	}
	m.tasks.Go(func() {
		for pause(m.ctx, cardPoll, nil) {
			m.sendCards()
		}
	})
	if n.config.Online {
		m.stayFindable()
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.mesh = m
	return m, nil
}

func newNeighbour(bit memberSet) *neighbour {
	return &neighbour{
		bit: bit, budget: newBudget(meshBytesPerSecond), forwarding: newBudget(forwardBytesPerSecond),
		wake: make(chan struct{}, 1), linksChanged: time.Now(),
	}
}

// AddListener lets a peer link to us. It gets only what is sent to it by name.
func (m *Mesh) AddListener(key chain.Key) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.peers[key] == nil {
		m.peers[key] = newNeighbour(0)
	}
}

func (m *Mesh) peer(key chain.Key) *neighbour {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.peers[key]
}

// Close sends what is queued, and ends every goroutine of the mesh.
func (m *Mesh) Close() {
	m.node.mu.Lock()
	m.node.mesh = nil
	m.stop()
	m.node.mu.Unlock()
	m.gossip.close()
	m.tasks.Wait()
}

// Send gives a payload to one neighbour, if there is a link to it.
func (m *Mesh) Send(to chain.Key, payload []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if l := m.peers[to].best(); l != nil {
		l.Send(packet(privatePacket, 0, payload))
	}
}

// Publish gives a payload to every member: by GossipSub to those it reaches,
// and over our links to the rest.
func (m *Mesh) Publish(payload []byte) {
	subscribed := m.gossip.subscribers()
	data := m.spread(broadcastPacket, m.self, payload, subscribed)
	if len(subscribed) > 0 {
		m.gossip.publish(data)
	}
}

// Tell gives a payload to every member over our links. It is for what must get
// through when GossipSub has silently stopped delivering.
func (m *Mesh) Tell(payload []byte) { m.spread(broadcastPacket, m.self, payload, nil) }

// spread sends a payload to each linked member that is neither covered nor
// excepted. The packet says who has been served, so that each receiver passes
// it on to just those whom the sender could not reach.
func (m *Mesh) spread(kind byte, covered memberSet, payload []byte, except []chain.Key) []byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	targets := m.linked() &^ covered
	data := packet(kind, covered|m.self|targets, payload)
	for key, p := range m.peers {
		if p.bit&targets != 0 && !slices.Contains(except, key) {
			p.best().Send(data)
		}
	}
	return data
}

func (m *Mesh) unserved(covered memberSet) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.linked()&^covered != 0
}

func (m *Mesh) linked() (set memberSet) {
	for _, p := range m.peers {
		if len(p.links) > 0 {
			set |= p.bit
		}
	}
	return set
}

// secondHand are the members to whom our neighbours have links.
func (m *Mesh) secondHand() (set memberSet) {
	for _, p := range m.peers {
		if len(p.links) > 0 {
			set |= p.reach
		}
	}
	return set
}

func packet(kind byte, set memberSet, payload []byte) []byte {
	return append([]byte{kind, set}, payload...)
}

func (m *Mesh) receive(from chain.Key, p *neighbour, data []byte) {
	if len(data) < packetHeaderBytes {
		return
	}
	kind, set, payload := data[0], data[1], data[packetHeaderBytes:]
	switch {
	case kind == privatePacket:
		m.handler.Packet(from, payload, false)
	case kind == cardsPacket && p.bit != 0:
		m.takeCards(from, payload)
	case p.bit == 0 || m.self == 0: // listeners take no part in broadcasts
	case kind == reachPacket:
		m.mu.Lock()
		p.reach = set
		m.mu.Unlock()
		m.handler.LinksChanged()
	case kind == broadcastPacket || kind == forwardedPacket:
		// What we pass on comes out of our own budget at the next member.
		if m.unserved(set|p.bit) && p.forwarding.AllowN(time.Now(), max(len(payload), minFrameCost)) {
			m.spread(forwardedPacket, set|p.bit, payload, nil)
		}
		m.handler.Packet(from, payload, kind == forwardedPacket)
	}
}

// Links says how each peer is reached. One that is away has no entry.
func (m *Mesh) Links() map[chain.Key]Link {
	m.mu.Lock()
	defer m.mu.Unlock()
	secondHand, links := m.secondHand(), map[chain.Key]Link{}
	for key, p := range m.peers {
		if l := p.best(); l != nil {
			links[key] = Link{Relayed: l.relayed, Delay: time.Duration(max(l.delay.Load(), 0))}
		}
	}
	for key, p := range m.peers {
		if len(p.links) == 0 && secondHand&p.bit != 0 {
			links[key] = Link{Via: true}
		}
	}
	return links
}
