package table

import (
	"log/slog"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// frame is what travels between the machines of a match.
type frame struct {
	protocol.Message
	Note *talk.Note `json:"note,omitzero"`
	// Missed is the latest talk, for one who has just linked.
	Missed []talk.Note `json:"missed,omitempty"`
	// Watchers are those whom the host has let in to watch.
	Watchers []chain.Key `json:"watchers,omitempty"`
}

func (f frame) encode() []byte {
	data, err := json.Marshal(f)
	if err != nil {
		panic(err) // all text in a frame has been checked
	}
	return data
}

// machines gives the network identities behind seats.
func (t *Table) machines(seats protocol.Seats) []chain.Key {
	return keysOf(t.opening, t.meta.Machines(seats))
}

func keysOf(o *chain.Opening, seats protocol.Seats) (keys []chain.Key) {
	for _, seat := range seats.List() {
		keys = append(keys, o.At(seat).Key)
	}
	return keys
}

// MeshOf is that of a match.
func MeshOf(o *chain.Opening, reach peernet.Reach) peernet.MeshConfig {
	m := meta.Of(o.Terms)
	return peernet.MeshConfig{Match: o.ID(), Members: keysOf(o, m.Machines(m.Everyone()|m.Witness)), Reach: reach}
}

func (t *Table) host() chain.Key { return t.opening.Players[0].Key }

func (t *Table) joinMesh() (err error) {
	if t.Network == nil {
		return nil
	}
	for key, addrs := range t.record.Addrs {
		t.Network.Remember(key, addrs)
	}
	witness := t.record.Witness
	if !witness.IsZero() {
		t.Network.Remember(witness.Host, witness.Addrs)
	}
	config := MeshOf(t.opening, t.Reach)
	config.Patient = t.Policy.Unattended
	if t.mesh, err = t.Network.Mesh(config, meshHandler{t}); err != nil {
		return err
	}
	t.mesh.Recall(t.record.Points)
	t.mesh.Recall(map[chain.Key]chain.Hash{witness.Host: witness.Point})
	for _, key := range t.record.Watchers {
		t.mesh.AddListener(key)
	}
	return nil
}

// meshHandler posts what the mesh hears to the table's loop.
type meshHandler struct{ *Table }

func (t meshHandler) Packet(neighbour chain.Key, payload []byte, forwarded bool) {
	var f frame
	if err := json.Unmarshal(payload, &f); err != nil {
		slog.Debug("unreadable frame", "peer", neighbour)
		return
	}
	t.post(func() {
		t.notes.catchUp(neighbour, f.Missed)
		if f.Note != nil {
			t.notes.hear(neighbour, f.Note)
		}
		if slices.Contains(t.record.Watchers, neighbour) {
			f.Message = t.audience.request(neighbour, f.Receipt)
		}
		author := neighbour
		if forwarded {
			author = chain.Key{}
		}
		if author == t.host() && t.standing.Mine != 0 && t.meta.Witness == 0 {
			t.audience.add(f.Watchers...)
		}
		if err := t.replica.Receive(author, f.Message); err != nil {
			slog.Debug("message refused", "peer", neighbour, "err", err)
		}
	})
}

func (t meshHandler) LinkUp(neighbour chain.Key) {
	t.post(func() {
		t.touch.lose(neighbour)
		t.presence.watchLinks(time.Now()) // before any goodbye that comes over the new link
		t.goodbyes.welcomeBack(t.seatsAt(neighbour))
		t.checkRecord()
		t.notes.offerTalk(neighbour)
		t.goodbyes.offerTo(neighbour)
		t.notes.announceBreaks()
	})
}

func (t meshHandler) LinksChanged() { t.post(t.checkRecord) }

// send carries out what the replica asked for, once it has been stored.
func (t *Table) send(out protocol.Output, before protocol.Standing) {
	if t.mesh == nil {
		return
	}
	if b := out.Broadcast; b != nil && b.Receipt == nil {
		t.mesh.Publish(frame{Message: *b}.encode())
	} else if b != nil {
		f := frame{Message: *b}
		if t.Self == t.host() {
			f.Watchers = t.record.Watchers // receipts are repeated until everyone has one
		}
		t.tell(f)
	}
	for _, reply := range out.Replies {
		t.mesh.Send(reply.To, frame{Message: reply.Message}.encode())
	}
	t.audience.show(before)
}

// tell sends a frame to every seat.
func (t *Table) tell(f frame) {
	switch {
	case t.mesh == nil:
	case t.standing.Mine == 0:
		t.sendEach(t.machines(t.meta.Everyone()), f)
	default:
		t.mesh.Tell(f.encode())
	}
}

func (t *Table) sendEach(keys []chain.Key, f frame) {
	if len(keys) == 0 {
		return
	}
	data := f.encode()
	for _, key := range keys {
		t.mesh.Send(key, data)
	}
}
