package p2p

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/sha256"
	"crypto/sha512"
	"log/slog"
	"slices"
	"time"

	"filippo.io/edwards25519"
	"github.com/go-json-experiment/json"
	"golang.org/x/crypto/curve25519"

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

func meetingPoint(secret []byte, match chain.Hash, purpose string) chain.Hash {
	point, err := hkdf.Key(sha256.New, secret, match[:], string(chain.Text(purpose)), len(chain.Hash{}))
	if err != nil {
		panic(err) // only for a length that is out of range
	}
	return chain.Hash(point)
}

// sharedSecret is X25519 between two identity keys, in their Montgomery form.
func sharedSecret(own ed25519.PrivateKey, other chain.Key) ([]byte, error) {
	point, err := new(edwards25519.Point).SetBytes(other[:])
	if err != nil {
		return nil, err
	}
	scalar := sha512.Sum512(own.Seed())
	return curve25519.X25519(scalar[:curve25519.ScalarSize], point.BytesMontgomery())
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
		if c.Key == from || p.point.IsZero() {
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
		if !p.point.IsZero() {
			points[key] = p.point
		}
	}
	return points
}

func (m *mesh) Recall(points map[chain.Key]chain.Hash) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for key, point := range points {
		if p := m.peers[key]; p != nil && p.point.IsZero() {
			p.point = point
		}
	}
}

// stayFindable lists us on the DHT, and looks up the members who are missing.
func (m *mesh) stayFindable(match chain.Hash) {
	n := m.node
	maxGap := maxDHTPause
	if m.patient {
		maxGap = patientDHTPause
	}
	provide := func(point pointOf) {
		n.during(m.ctx, func(ctx context.Context) { n.public.provide(ctx, point) })
	}
	find := func(point pointOf) {
		n.during(m.ctx, func(ctx context.Context) { n.public.findProviders(ctx, point, maxGap) })
	}
	if m.self != 0 && !m.pair {
		provide(always(m.point))
	}
	for key, p := range m.peers {
		find(func() (chain.Hash, bool) { return m.pointIfMissing(p) })

		// Two members who lack each other's card meet under a name that only they can work out.
		if secret, err := sharedSecret(n.private, key); err == nil && m.self != 0 {
			point := meetingPoint(secret, match, "meet pair")
			pair := func() (chain.Hash, bool) { return point, m.isLost(p) }
			provide(pair)
			find(pair)
		}
	}
}

func (m *mesh) pointIfMissing(p *neighbour) (chain.Hash, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return p.point, !m.pair && !p.point.IsZero() && p.missingFor(lookUpAfter)
}

// isLost reports whether a member is out of reach, and has given no card by which to look it up.
func (m *mesh) isLost(p *neighbour) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.pair {
		return p.missingFor(lookUpAfter)
	}
	return p.bit&^m.secondHand() != 0 && p.point.IsZero() && p.missingFor(pairPointAfter)
}

func (p *neighbour) missingFor(d time.Duration) bool {
	return len(p.links) == 0 && time.Since(p.linksChanged) >= d
}
