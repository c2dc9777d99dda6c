package table

import (
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// watcherPatience is how often a spectator asks whether it has missed something. A
// seat is sent things until it signs for them, but nobody waits for a spectator.
const watcherPatience = 5 * time.Second

// AddWatcher lets a spectator link to this machine, and has the other seats do the same.
func (t *Table) AddWatcher(key chain.Key) {
	t.post(func() {
		t.addWatchers(key)
		t.replica.Prod()
	})
}

func (t *Table) addWatchers(keys ...chain.Key) {
	for _, key := range keys {
		if len(t.record.Watchers) < policy.MaxWatchers && !slices.Contains(t.record.Watchers, key) && meta.SeatOf(t.opening, key) == 0 {
			t.record.Watchers, t.recordStale = append(t.record.Watchers, key), true
			t.mesh.AddListener(key)
		}
	}
}

// askAsWatcher has a spectator say where it is, if that is due.
func (t *Table) askAsWatcher(now time.Time) {
	if t.standing.Mine == 0 && !over(t.standing) && now.Sub(t.lastAsked) >= watcherPatience {
		t.lastAsked = now
		t.replica.Prod()
	}
}

// watcherRequest reduces a spectator's message to a request for what it lacks.
func (t *Table) watcherRequest(key chain.Key, receipt *protocol.Receipt) protocol.Message {
	if receipt == nil {
		return protocol.Message{}
	}
	t.watcherHasEnd[key] = receipt.Stopped || receipt.Head == t.standing.Match.State.Head && over(t.standing)
	return protocol.Message{Receipt: &protocol.Receipt{Position: receipt.Position}}
}

// showWatchers passes on the steps that have closed since before, and any proof
// of cheating. A spectator that misses some asks for them.
func (t *Table) showWatchers(before protocol.Standing) {
	if len(t.record.Watchers) == 0 || t.standing.Unheard != 0 && !over(t.standing) {
		return // or we might show what the replica holds back
	}
	var news protocol.Message
	steps := t.standing.Match.Steps
	for _, step := range steps[min(len(before.Match.Steps), len(steps)):] {
		for _, e := range step.Entries {
			news.Entries = append(news.Entries, e.Entry)
		}
	}
	news.Entries = news.Entries[:min(len(news.Entries), protocol.MaxBatch)]
	if before.Fault == nil {
		news.Proof = t.standing.Fault.Entries()
	}
	if len(news.Entries)+len(news.Proof) > 0 {
		t.sendEach(t.record.Watchers, frame{Message: news})
	}
}

// watchersBehind are those who have not said that they hold the end of the match.
func (t *Table) watchersBehind() []chain.Key {
	return slices.DeleteFunc(slices.Clone(t.record.Watchers), func(key chain.Key) bool { return t.watcherHasEnd[key] })
}
