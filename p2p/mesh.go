package p2p

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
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

// mesh is a [peernet.Mesh]: a link to each member, and GossipSub beside them.
type mesh struct {
	node    *node
	name    chain.Hash
	point   chain.Hash // under which the others can look us up
	reach   peernet.Reach
	patient bool
	pair    bool
	handler peernet.Handler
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
	formerLife         string    // whose link a newer one has closed
	refusedUs          time.Time // when it last said that our seat is taken
}

func (n *node) Mesh(config peernet.MeshConfig, handler peernet.Handler) (peernet.Mesh, error) {
	m := &mesh{
		node:    n,
		name:    sha256.Sum256(chain.Text("mesh", config.Match.String())),
		reach:   config.Reach,
		patient: config.Patient,
		pair:    config.Pair,
		point:   cmp.Or(config.Point, meetingPoint(n.private.Seed(), config.Match, "meet")),
		handler: handler,
		peers:   map[chain.Key]*neighbour{},
	}
	for i, key := range config.Members {
		if key == n.key {
			m.self = 1 << i
		} else {
			m.peers[key] = newNeighbour(1 << i)
		}
	}
	n.mu.Lock()
	joined := n.meshes[m.name] != nil
	n.mu.Unlock()
	if joined {
		return nil, errors.New("this match is already being played here")
	}
	m.ctx, m.stop = context.WithCancel(n.ctx)
	if m.self != 0 && !m.patient { // a router is never idle
		var err error
		if m.gossip, err = startGossip(m); err != nil {
			m.stop()
			return nil, err
		}
	}
	for _, key := range config.Members {
		if key != n.key && !config.Passive {
			m.tasks.Go(func() { m.keepLinked(key) })
		}
	}
	if m.reach.Online && !config.Passive {
		m.stayFindable(config.Match)
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.meshes[m.name] = m
	return m, nil
}

func newNeighbour(bit memberSet) *neighbour {
	return &neighbour{
		bit: bit, budget: newBudget(meshBytesPerSecond), forwarding: newBudget(forwardBytesPerSecond),
		wake: make(chan struct{}, 1), linksChanged: time.Now(),
	}
}

func (m *mesh) AddListener(key chain.Key) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.peers[key] == nil {
		m.peers[key] = newNeighbour(0)
	}
}

func (m *mesh) peer(key chain.Key) *neighbour {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.peers[key]
}

// enter counts a goroutine among the mesh's tasks, unless the mesh is closing.
func (m *mesh) enter() bool { return m.node.admit(m.ctx, &m.tasks) }

func (m *mesh) Close() {
	m.node.mu.Lock()
	delete(m.node.meshes, m.name)
	m.stop()
	m.node.mu.Unlock()
	m.gossip.close()
	m.tasks.Wait()
}

func (m *mesh) Send(to chain.Key, payload []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if l := m.peers[to].best(); l != nil {
		l.Send(packet(privatePacket, 0, payload))
	}
}

// Publish goes by GossipSub to those it reaches, and over our links to the rest.
func (m *mesh) Publish(payload []byte) {
	subscribed := m.gossip.subscribers()
	data := m.spread(broadcastPacket, m.self, payload, subscribed)
	if len(subscribed) > 0 {
		m.gossip.publish(data)
	}
}

// Tell goes over our links alone, since GossipSub can silently stop delivering.
func (m *mesh) Tell(payload []byte) { m.spread(broadcastPacket, m.self, payload, nil) }

// spread sends a payload to each linked member that is neither covered nor
// excepted. The packet says who has been served, so that each receiver passes
// it on to just those whom the sender could not reach.
func (m *mesh) spread(kind byte, covered memberSet, payload []byte, except []chain.Key) []byte {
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

func (m *mesh) unserved(covered memberSet) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.linked()&^covered != 0
}

func (m *mesh) linked() (set memberSet) {
	for _, p := range m.peers {
		if len(p.links) > 0 {
			set |= p.bit
		}
	}
	return set
}

// secondHand are the members to whom our neighbours have links.
func (m *mesh) secondHand() (set memberSet) {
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

func (m *mesh) receive(from chain.Key, p *neighbour, data []byte) {
	if len(data) < packetHeaderBytes {
		return
	}
	kind := data[0]
	set := data[1]
	payload := data[packetHeaderBytes:]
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

func (m *mesh) Links() map[chain.Key]peernet.Link {
	m.mu.Lock()
	defer m.mu.Unlock()
	secondHand := m.secondHand()
	links := map[chain.Key]peernet.Link{}
	for key, p := range m.peers {
		if l := p.best(); l != nil {
			links[key] = peernet.Link{Relayed: l.relayed, Delay: time.Duration(max(l.delay.Load(), 0))}
		}
	}
	for key, p := range m.peers {
		if len(p.links) == 0 && secondHand&p.bit != 0 {
			links[key] = peernet.Link{Via: true}
		}
	}
	return links
}
