package witness

import (
	"crypto/ed25519"
	"fmt"
	"sync"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

const (
	// A table is put away this long after its last packet, or sooner after its last link.
	idleTime   = time.Minute
	lingerTime = 2 * time.Second
	// retryGap is between tries to open one that has failed.
	retryGap = time.Second
)

// match keeps a mesh open, and a table behind it only while a player is there. So a match
// that waits takes no goroutine, no open file and next to no memory.
type match struct {
	witness *Witness
	saved   store.Saved

	mu      sync.Mutex
	mesh    peernet.Mesh // nil once closed
	table   *table.Table
	handler peernet.Handler // the table's
	idle    *time.Timer
	retryAt time.Time
}

// serve gives nil for a table that has no match yet.
func (w *Witness) serve(t store.KeptTable) *match {
	if t.Opening == nil {
		return nil
	}
	m := &match{witness: w, saved: w.Folder.Match(t)}
	m.mu.Lock()
	defer m.mu.Unlock()
	config := table.MeshOf(t.Opening, w.Reach)
	config.Patient = true
	config.Passive = true
	config.Point = w.Folder.Link.Point
	var err error
	if m.mesh, err = w.Node.Mesh(config, m); err != nil {
		w.Warn(fmt.Errorf("%s is not served: %w", m.saved.Path, err))
		return nil
	}
	return m
}

func (m *match) Packet(neighbour chain.Key, payload []byte, forwarded bool) {
	m.wake(func() { m.handler.Packet(neighbour, payload, forwarded) })
}

func (m *match) LinkUp(neighbour chain.Key) { m.wake(func() { m.handler.LinkUp(neighbour) }) }

func (m *match) LinksChanged() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.table == nil {
		return
	}
	m.handler.LinksChanged()
	if len(m.mesh.Links()) == 0 {
		m.idle.Reset(lingerTime)
	}
}

// wake does something with the table open. What comes while it cannot be is lost, and sent again.
func (m *match) wake(do func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.table != nil && m.table.View().Err != nil {
		m.putAway()
	}
	if m.mesh == nil || time.Now().Before(m.retryAt) {
		return
	}
	if m.table == nil {
		if err := m.open(); err != nil {
			m.fail(err)
			return
		}
	}
	m.idle.Reset(idleTime)
	do()
}

func (m *match) open() error {
	w := m.witness
	saved := m.saved.Writer()
	record, err := machine.RecordOf(saved)
	if err != nil {
		return err
	}
	m.table, err = table.Open(table.Config{
		Record:  record,
		Store:   saved,
		Network: lentNetwork{m},
		Self:    w.key,
		Keys:    []ed25519.PrivateKey{w.Folder.Private},
		Policy:  policy.Witness(w.started),
		Talk:    talk.NewLog(w.Name, w.Folder.Private),
		Changed: func() {},
	})
	if err != nil {
		return err
	}
	m.idle = time.AfterFunc(idleTime, func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		// Mending takes a word from each player, and they come days apart.
		if m.table != nil && !m.table.View().Mending {
			m.putAway()
		}
	})
	return nil
}

func (m *match) putAway() {
	if m.table == nil {
		return
	}
	m.idle.Stop()
	if err := m.table.PutAway(); err != nil {
		m.fail(err)
	}
	m.table = nil
	m.handler = nil
}

func (m *match) fail(err error) {
	m.retryAt = time.Now().Add(retryGap)
	m.witness.warn(fmt.Errorf("%s: %w", m.saved.Path, err))
}

func (m *match) close() {
	if m == nil {
		return
	}
	m.mu.Lock()
	m.putAway()
	mesh := m.mesh
	m.mesh = nil
	m.mu.Unlock()
	mesh.Close() // which waits for those who want the lock
}

// lentNetwork gives a table the match's mesh. It knows no addresses, since a witness dials nobody.
type lentNetwork struct{ match *match }

func (n lentNetwork) Mesh(_ peernet.MeshConfig, handler peernet.Handler) (peernet.Mesh, error) {
	n.match.handler = handler
	return lentMesh{n.match.mesh}, nil
}

func (lentNetwork) Remember(chain.Key, []string) {}
func (lentNetwork) AddrsOf(chain.Key) []string   { return nil }
func (lentNetwork) Port() int                    { return 0 }

// lentMesh outlives its table.
type lentMesh struct{ peernet.Mesh }

func (lentMesh) Close() {}
