package table

import (
	"cmp"
	"time"
)

// This file is what differs at a table with a witness, for its players and for the witness itself.

// witnessLinkTime is how long a table that is closing waits for a link to its witness.
const witnessLinkTime = 2 * time.Second

func (t *Table) isWitness() bool { return t.standing.Mine&t.meta.Witness != 0 }

// PutAway stores what a witness passes on at its next run, and stops the table.
func (t *Table) PutAway() error {
	defer t.Stop()
	err := t.doAndFlush(func() error {
		t.recordStale = true
		return nil
	})
	return cmp.Or(t.View().Err, err, t.View().RecordErr)
}

// owesWitness reports whether ours lacks something, and may get it in a moment.
func (t *Table) owesWitness() bool {
	s := t.standing
	inReach := s.State.Witness &^ t.presence.awayFor(time.Now(), witnessLinkTime)
	return inReach != 0 && !over(s) && !t.hasLeft() && !t.touch.isOpenElsewhere() && (!s.Settled || t.record.Waiting != nil)
}
