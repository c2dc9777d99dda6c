package table

import (
	"maps"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// updateRecord notes how the match has ended, if it has, and saves any change.
func (t *Table) updateRecord() {
	s := t.standing
	ending := t.record.Ending
	sealed := s.State.Phase == protocol.Sealed
	switch {
	case s.Mine == 0:
	case s.Fault != nil:
		ending = Cheated
	case s.Dropped && ending == Left:
	case s.Dropped:
		ending = Dropped
	case sealed && s.Settled:
		ending = Complete
	case sealed && ending != Complete:
		ending = Undelivered
	case ending == Dropped:
		ending = NotEnded // we have voted to go on without them in turn
	}
	if ending == t.record.Ending && !t.recordStale {
		return
	}
	if sealed {
		t.Store.DropSpare()
	}
	t.record.Ending = ending
	t.record.Receipts = s.Receipts
	t.recordStale = false
	if network := t.Network; network != nil {
		if t.record.Port == 0 || t.allKnowOurPort() {
			t.record.Port = network.Port()
		}
		t.record.Points = t.mesh.MeetingPoints()
		t.record.Addrs = map[chain.Key][]string{}
		for _, key := range t.machines(t.remote()) {
			t.record.Addrs[key] = network.AddrsOf(key)
		}
	}
	t.recordErr = t.Store.SaveRecord(t.record)
	t.recordStale = t.recordErr != nil // to try again
}

// allKnowOurPort reports whether nobody would still look for us at that of an earlier run.
func (t *Table) allKnowOurPort() bool {
	return t.standing.State.Seated&t.remote()&^t.presence.seen == 0
}

// checkRecord has the record saved again if a member can be found in a new way.
func (t *Table) checkRecord() {
	for key, saved := range t.record.Addrs {
		if slices.ContainsFunc(t.Network.AddrsOf(key),
			func(addr string) bool { return !slices.Contains(saved, addr) }) {
			t.recordStale = true
		}
	}
	if !maps.Equal(t.record.Points, t.mesh.MeetingPoints()) ||
		t.record.Port != t.Network.Port() && t.allKnowOurPort() {
		t.recordStale = true
	}
}
