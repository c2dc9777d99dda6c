package table

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func (m *match) addWatcher(key chain.Key) {
	if !slices.Contains(m.record.Watchers, key) {
		m.record.Watchers, m.recordStale = append(m.record.Watchers, key), true
		m.mesh.AddListener(key)
	}
}

// heedWatcher reduces a spectator's message to a request for what it lacks.
func (m *match) heedWatcher(key chain.Key, receipt *protocol.Receipt) protocol.Message {
	if receipt == nil {
		return protocol.Message{}
	}
	m.watcherHasEnd[key] = receipt.Stopped || receipt.Head == m.standing.Match.State.Head && over(m.standing)
	return protocol.Message{Receipt: &protocol.Receipt{Position: receipt.Position}}
}

// showWatchers passes on the steps that have closed since before, and any proof
// of cheating. A spectator that misses some asks for them.
func (m *match) showWatchers(before protocol.Standing) {
	if len(m.record.Watchers) == 0 {
		return
	}
	var news protocol.Message
	for _, step := range m.standing.Match.Steps[len(before.Match.Steps):] {
		for _, e := range step.Entries {
			news.Entries = append(news.Entries, e.Entry)
		}
	}
	news.Entries = news.Entries[:min(len(news.Entries), protocol.MaxBatch)]
	if before.Fault == nil {
		news.Proof = m.standing.Fault.Entries()
	}
	if len(news.Entries)+len(news.Proof) > 0 {
		m.tellWatchers(meshFrame{Message: news})
	}
}

func (m *match) tellWatchers(f meshFrame) {
	for _, key := range m.record.Watchers {
		m.mesh.Send(key, encode(f))
	}
}

func (m *match) watchersBehind() bool {
	return slices.ContainsFunc(m.record.Watchers, func(key chain.Key) bool {
		_, linked := m.presence.links[key]
		return linked && !m.watcherHasEnd[key]
	})
}
