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

// audience is the part of a table that serves spectators, or follows a match as one.
type audience struct {
	*Table
	hasEnd    map[chain.Key]bool
	lastAsked time.Time // as a spectator
}

// AddWatcher lets a spectator link to this machine, and has the other seats do the same.
func (t *Table) AddWatcher(key chain.Key) {
	t.post(func() {
		t.audience.add(key)
		t.replica.Prod()
	})
}

func (a *audience) add(keys ...chain.Key) {
	for _, key := range keys {
		if len(a.record.Watchers) < policy.MaxWatchers && !slices.Contains(a.record.Watchers, key) &&
			meta.SeatOf(a.opening, key) == 0 {
			a.record.Watchers = append(a.record.Watchers, key)
			a.recordStale = true
			a.mesh.AddListener(key)
		}
	}
}

// askAsWatcher has a spectator say where it is, if that is due.
func (a *audience) askAsWatcher(now time.Time) {
	// One that stays behind at the start would take the match for one that was called off.
	isDue := now.Sub(a.lastAsked) >= watcherPatience ||
		a.standing.State.Phase < protocol.Playing && now.Sub(a.lastAsked) >= heartbeat/2
	if a.standing.Mine == 0 && !over(a.standing) && isDue {
		a.lastAsked = now
		a.replica.Prod()
	}
}

// request reduces a spectator's message to a request for what it lacks.
func (a *audience) request(key chain.Key, receipt *protocol.Receipt) protocol.Message {
	if receipt == nil {
		return protocol.Message{}
	}
	a.hasEnd[key] = receipt.Stopped || receipt.Head == a.standing.State.Head && over(a.standing)
	return protocol.Message{Receipt: &protocol.Receipt{Position: receipt.Position}}
}

// show passes on the steps that have become firm since before, and any proof
// of cheating. A spectator that misses some asks for them.
func (a *audience) show(before protocol.Standing) {
	if len(a.record.Watchers) == 0 {
		return
	}
	var news protocol.Message
	steps := a.standing.Steps[:a.standing.Firm]
	for _, step := range steps[min(before.Firm, len(steps)):] {
		for _, e := range step.Entries {
			news.Entries = append(news.Entries, e.Entry)
		}
	}
	news.Entries = news.Entries[:min(len(news.Entries), protocol.MaxBatch)]
	if before.Fault == nil {
		news.Proof = a.standing.Fault.Entries()
	}
	if len(news.Entries)+len(news.Proof) > 0 {
		a.sendEach(a.record.Watchers, frame{Message: news})
	}
}

// behind are those who have not said that they hold the end of the match.
func (a *audience) behind() []chain.Key {
	return slices.DeleteFunc(slices.Clone(a.record.Watchers), func(key chain.Key) bool { return a.hasEnd[key] })
}
