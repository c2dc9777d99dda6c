package p2p

import (
	"bytes"
	"context"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/libp2p/go-libp2p/core/network"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

const meshProtocol = protocolPrefix + "mesh/1"

// link is a conn over which both sides have said hello.
type link struct {
	*conn
	life string
	idle bool
}

// hello is the first frame in each direction. The dialler speaks first.
type hello struct {
	Mesh  chain.Hash `json:"mesh"`
	Life  string     `json:"life"`
	Addrs []string   `json:"addrs"`
	// Idle says that nobody is at the sender's screen for this match.
	Idle bool `json:"idle,omitzero"`
	// Taken refuses the link, since another program with the dialler's key has one.
	Taken bool `json:"taken,omitzero"`
}

func (m *mesh) sayHello(c *conn, taken bool) {
	data, _ := json.Marshal(hello{
		Mesh:  m.name,
		Life:  m.node.life,
		Addrs: c.addrsWithin(m.reach),
		Idle:  m.patient && (!m.pair || m.node.Idle), // members are always dialled patiently, also from a table
		Taken: taken,
	})
	c.Send(data)
}

func hearHello(c *conn) (h hello, ok bool) {
	defer time.AfterFunc(silenceLimit, c.Close).Stop() // pings alone keep no stream open
	data, err := c.Receive()
	return h, err == nil && json.Unmarshal(data, &h) == nil
}

// best is the link to send on: a direct one if there is one, and the newest.
func (p *neighbour) best() (best *link) {
	if p == nil {
		return nil
	}
	for _, l := range p.links {
		if best == nil || best.relayed || !l.relayed {
			best = l
		}
	}
	return best
}

// keepLinked dials a member for as long as there is no link to it, or a relayed
// one while a hole has been punched.
func (m *mesh) keepLinked(key chain.Key) {
	p := m.peer(key)
	if bytes.Compare(m.node.key[:], key[:]) > 0 && !m.node.hasDirectConn(key) {
		pause(m.ctx, dialCourtesy, nil)
	}
	for wait := minRedial; m.ctx.Err() == nil; {
		news := m.node.book.nextNews()
		edition := m.node.book.edition(key)
		if !m.wantsLink(key, p) {
			wait = minRedial
			pause(m.ctx, m.node.unhurried(pingInterval), p.wake)
			continue
		}
		if err := m.dial(key, p); err != nil {
			slog.Debug("no link yet", "peer", key, "err", err)
		}
		if m.patient && wait == maxRedial && !m.isRefusedBy(p) {
			m.awaitRedial(key, p, edition)
			continue
		}
		pause(m.ctx, wait, news)
		wait = min(2*wait, maxRedial)
	}
}

// awaitRedial waits until a patient mesh may dial a member again, or has reason to:
// news of it since that edition of the book, or a link that has come or gone.
func (m *mesh) awaitRedial(key chain.Key, p *neighbour, edition int) {
	n := m.node
	direct, relays := splitRoutes(n.routes(key, m.reach))
	turn := n.redials.ReserveN(time.Now(), min(len(direct)+circuitCost*len(relays), patientDialBurst))
	due := time.After(max(turn.Delay(), patientRedial))
	for news := n.book.nextNews(); n.book.edition(key) == edition; news = n.book.nextNews() {
		select {
		case <-news:
		case <-due:
			return
		case <-p.wake:
			return
		case <-m.ctx.Done():
			return
		}
	}
}

func (m *mesh) wantsLink(key chain.Key, p *neighbour) bool {
	m.mu.Lock()
	l := p.best()
	m.mu.Unlock()
	return l == nil || l.relayed && m.node.hasDirectConn(key)
}

func (n *node) hasDirectConn(key chain.Key) bool {
	return slices.ContainsFunc(n.host.Network().ConnsToPeer(peerID(key)), func(c network.Conn) bool {
		return !isRelayed(c)
	})
}

func (m *mesh) dial(key chain.Key, p *neighbour) error {
	s, err := m.node.open(m.ctx, key, meshProtocol, m.reach)
	if err != nil {
		return err
	}
	c := m.node.newConn(s, key, maxMeshFrame, p.budget)
	if !c.isWithin(m.reach) {
		c.Finish()
		return errNoRoute
	}
	stop := context.AfterFunc(m.ctx, c.Close)
	m.sayHello(c, false)
	h, ok := hearHello(c)
	if ok && h.Taken {
		m.noteRefusal(p)
	}
	m.tasks.Go(func() {
		defer stop()
		defer c.Finish()
		if ok && h.Mesh == m.name && !h.Taken {
			m.serve(c, p, h)
		}
	})
	return nil
}

// acceptLink hands a link to the mesh that its hello names. One who belongs to no
// mesh of ours is not even listened to.
func (n *node) acceptLink(s network.Stream) {
	key, _ := keyOf(s.Conn().RemotePeer()) // the zero key belongs to none
	if len(n.meshesOf(key)) == 0 {
		_ = s.Reset()
		return
	}
	n.serve(s, key, maxMeshFrame, func(c *conn) {
		h, ok := hearHello(c)
		m := n.meshesOf(key)[h.Mesh]
		if !ok || m == nil || !c.isWithin(m.reach) || !m.enter() {
			return
		}
		defer m.tasks.Done()
		defer c.Finish()
		defer context.AfterFunc(m.ctx, c.Close)()
		p := m.peer(key)
		c.budget = p.budget
		taken := m.isTaken(p, h) || n.hasGivenWay(key, h)
		m.sayHello(c, taken)
		if !taken {
			m.serve(c, p, h)
		}
	})
}

func (n *node) meshesOf(key chain.Key) map[chain.Hash]*mesh {
	n.mu.Lock()
	meshes := maps.Clone(n.meshes)
	n.mu.Unlock()
	maps.DeleteFunc(meshes, func(_ chain.Hash, m *mesh) bool { return m.peer(key) == nil })
	return meshes
}

// serve reads a link until it ends.
func (m *mesh) serve(c *conn, p *neighbour, h hello) {
	l := &link{conn: c, life: h.Life, idle: h.Idle}
	c.calm.Store(m.pair)
	m.node.Remember(c.peer, h.Addrs)
	m.editLinks(p, func() {
		p.refusedUs = time.Time{}
		for i, old := range p.links {
			if old.life != l.life {
				p.formerLife = old.life
			}
			// A peer that was killed leaves a connection that looks alive, and
			// libp2p would prefer it to the new one.
			if old.life != l.life && old.stream.Conn() != c.stream.Conn() {
				_ = old.stream.Conn().Close()
			} else if len(p.links)-i >= maxLinksPerPeer {
				old.Close()
			}
		}
		p.links = append(p.links, l)
	})
	defer m.editLinks(p, func() { p.links = slices.DeleteFunc(p.links, func(other *link) bool { return other == l }) })

	m.tasks.Go(func() { m.sendCards(l, p) })
	m.gossip.notice(c.peer)
	c.GoDirect()
	m.handler.LinkUp(c.peer)
	for {
		data, err := c.Receive()
		if err != nil {
			slog.Debug("link ended", "peer", c.peer, "err", err)
			return
		}
		m.receive(c.peer, p, data)
	}
}

// editLinks changes a neighbour's links, and tells everyone whom we now reach.
func (m *mesh) editLinks(p *neighbour, edit func()) {
	m.mu.Lock()
	edit()
	p.linksChanged = time.Now()
	reach := packet(reachPacket, m.linked(), nil)
	for _, other := range m.peers {
		if l := other.best(); l != nil && other.bit != 0 {
			l.Send(reach)
		}
	}
	m.mu.Unlock()
	nudge(p.wake)
	m.handler.LinksChanged()
}
