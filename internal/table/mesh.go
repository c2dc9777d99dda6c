package table

import (
	"log/slog"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func (m *match) joinMesh() (err error) {
	if m.t.node == nil {
		return nil
	}
	members := m.machines(m.meta.Everyone())
	if m.standing.Mine == 0 {
		members = members[:1] // a spectator is served by the host
	}
	if m.mesh, err = m.t.node.Mesh(m.standing.Match.Opening.ID(), members, m); err != nil {
		return err
	}
	m.mesh.Recall(m.record.Points)
	for _, key := range m.record.Watchers {
		m.mesh.AddListener(key)
	}
	return nil
}

// Packet implements [p2p.Handler].
func (m *match) Packet(neighbour chain.Key, payload []byte, forwarded bool) {
	f, err := decode[meshFrame](payload)
	if err != nil {
		slog.Debug("unreadable frame", "peer", neighbour)
		return
	}
	m.post(func() {
		if f.Note != nil {
			m.hear(neighbour, f.Note)
		}
		if slices.Contains(m.record.Watchers, neighbour) {
			f.Message = m.heedWatcher(neighbour, f.Receipt)
		}
		author := neighbour
		if forwarded {
			author = chain.Key{}
		}
		if err := m.replica.Receive(author, f.Message); err != nil {
			slog.Debug("message refused", "peer", neighbour, "err", err)
		}
	})
}

// LinkUp implements [p2p.Handler].
func (m *match) LinkUp(neighbour chain.Key) {
	m.post(func() {
		m.replica.Prod()
		m.watchPresence(time.Now()) // before any goodbye that comes over the new link
		m.checkRecord()
	})
}

// LinksChanged implements [p2p.Handler].
func (m *match) LinksChanged() { m.post(m.checkRecord) }

// send carries out what the replica asked for, once it has been stored.
func (m *match) send(out protocol.Output, before protocol.Standing) {
	if m.mesh == nil {
		return
	}
	if b := out.Broadcast; b != nil && b.Receipt == nil {
		m.mesh.Publish(encode(meshFrame{Message: *b}))
	} else if b != nil {
		m.tell(meshFrame{Message: *b})
	}
	for _, reply := range out.Replies {
		m.mesh.Send(reply.To, encode(meshFrame{Message: reply.Message}))
	}
	m.showWatchers(before)
}

// tell sends a frame to every seat, or from a spectator to the host.
func (m *match) tell(f meshFrame) {
	switch {
	case m.mesh == nil:
	case m.standing.Mine == 0:
		m.mesh.Send(m.people[0].Key, encode(f))
	default:
		m.mesh.Tell(encode(f))
	}
}
