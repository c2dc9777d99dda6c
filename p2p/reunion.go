package p2p

import (
	"bytes"
	"context"
	"crypto/hkdf"
	"crypto/sha256"
	"log/slog"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// This file is how members find each other again after their addresses change.

// card says where a member is, and under which name it can be looked up on the
// DHT. Only those at the table learn that name: it does not follow from the chain
// file. A card is a hint and nothing more, since a connection proves who answers.
type card struct {
	Key   chain.Key  `json:"key"`
	Point chain.Hash `json:"point,omitzero"`
	Addrs []string   `json:"addrs"`
}

func (n *node) meetingPoint(match chain.Hash) chain.Hash {
	point, err := hkdf.Key(sha256.New, n.private.Seed(), match[:], string(chain.Text("meet")), len(chain.Hash{}))
	if err != nil {
		panic(err) // only for a length that is out of range
	}
	return chain.Hash(point)
}

// sendCards tells a neighbour our card, and those of the members that it has no
// link to, whenever they change. It returns when the link is closing.
func (m *mesh) sendCards(l *link, p *neighbour) {
	var sent []byte
	for live := m.self != 0; live; live = pause(l.ctx, m.node.unhurried(cardPoll), nil) {
		if data := m.cardsFor(l, p); !bytes.Equal(data, sent) {
			sent = data
			l.Send(packet(cardsPacket, 0, data))
		}
	}
}

func (m *mesh) cardsFor(l *link, p *neighbour) []byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	cards := []card{{m.node.key, m.point, l.addrsWithin(m.reach)}}
	for key, other := range m.peers {
		if p.bit != 0 && p.reach != 0 && other.bit&^(p.reach|p.bit) != 0 && len(other.links) > 0 {
			cards = append(cards, card{key, other.point, m.node.Introduce(key, l.peer)})
		}
	}
	slices.SortFunc(cards, func(a, b card) int { return bytes.Compare(a.Key[:], b.Key[:]) })
	data, _ := json.Marshal(cards) // of keys and addresses, which always fit
	return data
}

// takeCards believes a member about itself, and about those that we have no link to.
func (m *mesh) takeCards(from chain.Key, payload []byte) {
	var cards []card
	if err := json.Unmarshal(payload, &cards); err != nil || len(cards) > chain.MaxPlayers {
		slog.Debug("unreadable cards", "peer", from)
		return
	}
	m.mu.Lock()
	for _, c := range cards {
		p := m.peers[c.Key]
		if p == nil || p.bit == 0 || c.Key != from && len(p.links) > 0 {
			continue
		}
		if c.Key == from || p.point == (chain.Hash{}) {
			p.point = c.Point
		}
		m.node.Remember(c.Key, c.Addrs)
	}
	m.mu.Unlock()
	m.handler.LinksChanged()
}

func (m *mesh) MeetingPoints() map[chain.Key]chain.Hash {
	m.mu.Lock()
	defer m.mu.Unlock()
	points := map[chain.Key]chain.Hash{}
	for key, p := range m.peers {
		if p.point != (chain.Hash{}) {
			points[key] = p.point
		}
	}
	return points
}

func (m *mesh) Recall(points map[chain.Key]chain.Hash) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for key, point := range points {
		if p := m.peers[key]; p != nil && p.point == (chain.Hash{}) {
			p.point = point
		}
	}
}

// stayFindable lists us on the DHT, and looks up the members who are missing.
func (m *mesh) stayFindable() {
	n, maxGap := m.node, maxDHTPause
	if m.patient {
		maxGap = patientDHTPause
	}
	for _, p := range m.peers {
		n.during(m.ctx, func(ctx context.Context) {
			n.findProviders(ctx, func() (chain.Hash, bool) { return m.pointIfMissing(p) }, maxGap)
		})
	}
	n.during(m.ctx, func(ctx context.Context) { n.findProviders(ctx, m.publicPoint, maxGap) })
	if m.self != 0 {
		n.during(m.ctx, func(ctx context.Context) { n.provide(ctx, always(m.point)) })
		n.during(m.ctx, func(ctx context.Context) { n.provide(ctx, m.publicPoint) })
	}
}

func (m *mesh) pointIfMissing(p *neighbour) (chain.Hash, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return p.point, p.point != (chain.Hash{}) && p.missingFor(lookUpAfter)
}

// publicPoint is where version 1 peers meet: the mesh's name, which anyone with
// the chain file knows. It is used only while one who gave no card is out of reach.
func (m *mesh) publicPoint() (chain.Hash, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	secondHand := m.secondHand()
	for _, p := range m.peers {
		if p.bit&^secondHand != 0 && p.point == (chain.Hash{}) && p.missingFor(publicPointAfter) {
			return m.name, true
		}
	}
	return m.name, false
}

func (p *neighbour) missingFor(d time.Duration) bool {
	return len(p.links) == 0 && time.Since(p.linksChanged) >= d
}
