package p2p

import (
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// A player's data folder can be on two computers. A member links to the one that came last,
// or to the one with a person at it, and tells the other so each time that it dials.

// refusalLife is how long a refusal holds without being repeated.
const refusalLife = 2*maxRedial + time.Second

// isTaken reports whether a hello is from a program that has been displaced by one that
// still has its link. A program that was killed never comes back, so it is not taken for one.
func (m *mesh) isTaken(p *neighbour, h hello) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return h.Life == p.formerLife && slices.ContainsFunc(p.links, func(l *link) bool {
		return l.life != h.Life && (h.Idle || !l.idle)
	})
}

// hasGivenWay reports whether an idle program has been displaced in any mesh. It then gets no
// link in the others either, since that would close the connection which they all share.
func (n *node) hasGivenWay(key chain.Key, h hello) bool {
	if !h.Idle {
		return false
	}
	for _, m := range n.meshesOf(key) {
		if m.isTaken(m.peer(key), h) {
			return true
		}
	}
	return false
}

func (m *mesh) noteRefusal(p *neighbour) {
	m.mu.Lock()
	p.refusedUs = time.Now()
	m.mu.Unlock()
	m.handler.LinksChanged()
}

func (m *mesh) isRefusedBy(p *neighbour) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return p.refusesUs()
}

func (p *neighbour) refusesUs() bool { return time.Since(p.refusedUs) < refusalLife }

func (m *mesh) Displaced() (keys []chain.Key) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for key, p := range m.peers {
		if p.refusesUs() {
			keys = append(keys, key)
		}
	}
	return keys
}
