package members

import (
	"bytes"
	"crypto/sha256"
	"log/slog"
	"reflect"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
)

// introduction is how long a link that is about to come up is waited for before leaving.
const introduction = time.Second

// peer is another member. Each has a mesh of two, since a group can be larger than a table.
type peer struct {
	links *Links
	key   chain.Key
	mesh  peernet.Mesh
	added time.Time

	// The rest holds for the link that is up.
	heard *news
	told  news
	// wanted are their results that we lack, from their list with the digest listed.
	wanted []season.Ending
	listed chain.Hash
}

// message is a payload between two members. It may be lost or overtaken.
type message struct {
	News *news `json:"news,omitzero"`
	Want *want `json:"want,omitzero"`
	Part *part `json:"part,omitzero"`
}

// news is all that a member has to say, so that only the latest matters.
type news struct {
	Sent int64 `json:"sent,string"` // in Unix nanoseconds, and always later than the last
	group.Status
	Details group.Details `json:"details"`
	// Results is the digest of their list of results, or zero while they have none to offer.
	Results chain.Hash `json:"results,omitzero"`
	// Fetched is that of our list, once they have taken from it all that they will.
	Fetched chain.Hash             `json:"fetched,omitzero"`
	Addrs   map[chain.Key][]string `json:"addrs,omitempty"`
}

func (p *peer) send(m message) {
	data, err := json.Marshal(m, json.Deterministic(true))
	if err != nil {
		panic(err) // all text in a message has been checked
	}
	p.mesh.Send(p.key, data)
}

func (p *peer) post(job func()) { p.links.loop.Post(p.links.loop.Context, job) }

func (p *peer) Packet(_ chain.Key, payload []byte, _ bool) {
	var m message
	if err := json.Unmarshal(payload, &m); err != nil {
		slog.Debug("a member's message cannot be read", "peer", p.key, "err", err)
		return
	}
	p.post(func() { p.links.receive(p, m) })
}

func (p *peer) LinkUp(chain.Key) { p.post(func() { p.told = news{} }) }
func (p *peer) LinksChanged()    { p.links.loop.Wake() }

func (l *Links) receive(p *peer, m message) {
	switch {
	case l.peers[p.key] != p || !l.group.Has(p.key):
	case m.News != nil:
		l.hearNews(p, m.News)
	case !l.group.Has(l.group.Self):
	case m.Want != nil:
		l.serve(p, *m.Want)
	case m.Part != nil:
		l.takePart(p, *m.Part)
	}
}

// followMembers gives each member a mesh, and nobody else.
func (l *Links) followMembers() {
	wanted := l.group.Has(l.group.Self) || l.group.OwesGoodbye()
	for key, p := range l.peers {
		if !wanted || !l.group.Has(key) {
			l.tellNews(p) // so that they know why, if they are on
			l.loop.Tasks.Go(p.mesh.Close)
			delete(l.peers, key)
		}
	}
	for _, m := range l.group.Others() {
		if wanted && l.peers[m.Key] == nil {
			l.warn(l.addPeer(m.Key))
		}
	}
}

func (l *Links) addPeer(key chain.Key) (err error) {
	pair := []chain.Key{l.group.Self, key}
	slices.SortFunc(pair, func(a, b chain.Key) int { return bytes.Compare(a[:], b[:]) })
	l.Node.Remember(key, l.group.Addrs[key])
	p := &peer{links: l, key: key, added: time.Now()}
	p.mesh, err = l.Node.Mesh(peernet.MeshConfig{
		Match:   sha256.Sum256(chain.Text("members", l.Group.String(), pair[0].String(), pair[1].String())),
		Members: pair,
		Reach:   l.Reach,
		Patient: true,
		Pair:    true,
	}, p)
	if err == nil {
		l.peers[key] = p
	}
	return err
}

// followLinks forgets what was said over a link that has ended, and gives who is left.
func (l *Links) followLinks() group.Around {
	around := group.Around{}
	for key, p := range l.peers {
		if !p.isLinked() {
			p.heard = nil
			p.wanted = nil
			p.listed = chain.Hash{}
		} else if p.heard != nil {
			around[key] = p.heard.Status
		}
	}
	return around
}

func (p *peer) isLinked() bool {
	_, linked := p.mesh.Links()[p.key]
	return linked
}

// tellNews sends ours if it has changed, or may have been lost.
func (l *Links) tellNews(p *peer) {
	if !p.isLinked() {
		return
	}
	n := news{Sent: p.told.Sent, Status: l.own.Load().status, Details: l.group.Details, Results: l.shelf.digest}
	if len(p.wanted) == 0 {
		n.Fetched = p.listed
	}
	// A newcomer has no other way to those who were not at their table.
	n.Addrs = map[chain.Key][]string{}
	for key, other := range l.peers {
		if other != p && other.heard != nil {
			n.Addrs[key] = l.Node.Introduce(key, p.key)
		}
	}
	if reflect.DeepEqual(n, p.told) && time.Since(time.Unix(0, n.Sent)) < repeatAfter {
		return
	}
	n.Sent = max(n.Sent+1, time.Now().UnixNano())
	p.told = n
	p.send(message{News: &n})
}

func (l *Links) hearNews(p *peer, n *news) {
	if p.heard != nil && n.Sent <= p.heard.Sent && p.heard.Sent-n.Sent < int64(heartbeat) {
		return // overtaken; anything older is from another computer's clock
	}
	if p.heard == nil || !reflect.DeepEqual(n.Details, p.heard.Details) {
		if err := n.Details.Check(); err != nil {
			slog.Debug("a member's details are refused", "peer", p.key, "err", err)
			return
		}
	}
	p.heard = n
	for key, addrs := range n.Addrs {
		if other := l.peers[key]; other == nil && n.Details.Has(key) || other != nil && other.heard == nil {
			l.Node.Remember(key, addrs)
		}
	}
	if l.group.OwesGoodbye() && n.Details.Had(l.group.Self) && !n.Details.Has(l.group.Self) {
		l.change(func(g *group.Group) error {
			g.Left = time.Time{}
			return nil
		})
	}
	learn := func(g *group.Group) error {
		g.NoteAddrs(p.key, l.Node.AddrsOf(p.key))
		return g.Hear(p.key, n.Details)
	}
	learnt := l.group
	learnt.Members = slices.Clone(learnt.Members)
	l.warn(learn(&learnt))
	isNewAddr := func(addr string) bool { return !slices.Contains(l.group.Addrs[p.key], addr) }
	if !reflect.DeepEqual(learnt.Details, l.group.Details) || slices.ContainsFunc(learnt.Addrs[p.key], isNewAddr) {
		l.change(learn)
	}
}

// allAreServed reports whether every member who is linked has taken what we have, and we what they have.
func (l *Links) allAreServed() bool {
	for _, p := range l.peers {
		switch {
		case p.heard == nil:
			if p.isLinked() || time.Since(p.added) < introduction && meta.SeatOf(l.group.Latest, p.key) != 0 {
				return false
			}
		case !l.shelf.taken, p.heard.Fetched != l.shelf.digest, p.listed != p.heard.Results, len(p.wanted) > 0:
			return false
		}
	}
	return true
}
