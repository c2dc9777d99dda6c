package table

import (
	"cmp"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/protocol"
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

// noteVote starts the wait for the other players' votes.
func (v *votes) noteVote(now time.Time) {
	if s := v.standing; s.State.Witness != 0 && len(s.Votes) > 0 && v.record.Voted.Step != s.State.Step {
		v.record.Voted = Moment{Step: s.State.Step, Time: now.UTC()}
		v.recordStale = true
	}
}

// hasWaitedSince reports whether a whole patience has passed in the open step.
func (v *votes) hasWaitedSince(s protocol.Standing, m Moment, now time.Time) bool {
	return m.Step == s.State.Step && min(now.Sub(m.Time), now.Sub(v.Policy.Since)) >= v.Policy.Slow
}

// keepingItWaiting are the players who have not moved for a whole patience, and those who have then not
// voted for another. With a witness, being away is no fault.
func (v *votes) keepingItWaiting(s protocol.Standing, now time.Time) protocol.Seats {
	late := s.WaitingFor & v.goodbyes.gone()
	if v.hasWaitedSince(s, v.record.Moved, now) {
		late = s.WaitingFor
	}
	late = v.meta.With(late & s.State.Seated)
	if !v.hasWaitedSince(s, v.record.Voted, now) {
		return late
	}
	silent := s.State.Seated
	for _, vote := range s.Votes {
		silent &^= vote.Signers
	}
	if slices.ContainsFunc(s.Votes, func(vote protocol.Way) bool { return vote.Drops&late != 0 }) {
		late |= silent
	}
	return late
}

// second has a witness sign a drop that all who stay have signed, if it has seen the reason itself.
func (v *votes) second(now time.Time) {
	if !v.isWitness() {
		return
	}
	s := v.replica.Standing()
	for _, seats := range s.Agreed() {
		if seats&^(v.goodbyes.gone()|v.keepingItWaiting(s, now)) == 0 {
			_ = v.replica.Drop(seats) // if refused, it is tried at the next flush
			return
		}
	}
}

// overdueWithWitness is [votes.overdue] for a player whose witness is seated.
func (v *votes) overdueWithWitness(s protocol.Standing, now time.Time) protocol.Seats {
	state := s.State
	others := state.Seated &^ s.Mine
	isSilent := (s.Unheard|s.WaitingFor)&state.Witness != 0
	if !isSilent {
		overdue := v.keepingItWaiting(s, now) &^ s.Mine
		if others&^v.goodbyes.gone() == 0 {
			return others
		}
		for _, vote := range s.Votes {
			if vote.Drops&s.WaitingFor != 0 && vote.Drops&^others == 0 {
				overdue |= vote.Drops // the witness guards against impatience
			}
		}
		return overdue
	}
	silentFor := v.presence.waited(state.Step, now)
	if s.Unheard != 0 {
		silentFor = now.Sub(v.touch.unheardSince)
	}
	allAreHere := others&v.presence.away()&^v.goodbyes.gone() == 0
	if silentFor >= v.Policy.Away && (allAreHere || v.hasWaitedSince(s, v.record.Moved, now)) {
		return state.Witness | v.goodbyes.gone()
	}
	return 0
}
