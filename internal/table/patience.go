package table

import (
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// With a witness, being away is no fault. This file says who has kept a match waiting all the
// same. Each player works that out in order to vote, and the witness again before it signs.

// Ballot is the widest vote of the open step that there was a reason for, and when it was first seen.
type Ballot struct {
	Moment
	Drops protocol.Seats `json:"drops"`
}

// hasWaitedSince reports whether a whole patience has passed in the open step.
func (v *votes) hasWaitedSince(s protocol.Standing, m Moment, now time.Time) bool {
	return m.Step == s.State.Step && min(now.Sub(m.Time), now.Sub(v.Policy.Since)) >= v.Policy.Slow
}

// late are the players whom the open step has waited for in vain.
func (v *votes) late(s protocol.Standing, now time.Time) protocol.Seats {
	late := s.WaitingFor & s.State.Seated
	if !v.hasWaitedSince(s, v.record.Moved, now) {
		late &= v.goodbyes.gone()
	}
	return v.meta.With(late)
}

// droppable are those, all who have left, and all who have then let a vote wait for a whole patience.
func (v *votes) droppable(s protocol.Standing, now time.Time) protocol.Seats {
	late := v.late(s, now)
	if late == 0 {
		return 0
	}
	seats := late | v.goodbyes.gone()
	for _, vote := range s.Votes {
		if ballot := v.record.Ballot; ballot.Step == s.State.Step && ballot.Drops == vote.Drops {
			seats |= vote.Drops
			if v.hasWaitedSince(s, ballot.Moment, now) {
				seats |= v.meta.With(s.State.Seated &^ vote.Signers)
			}
		}
	}
	return seats & s.State.Seated
}

// hasReason reports whether a drop takes out all who hold up the step, and nobody who has done no harm.
func (v *votes) hasReason(s protocol.Standing, drops protocol.Seats, now time.Time) bool {
	return v.late(s, now)&^drops == 0 && drops&^v.droppable(s, now) == 0
}

// noteBallot starts the wait for the other players' votes.
func (v *votes) noteBallot(now time.Time) {
	s := v.standing
	for _, vote := range s.Votes {
		known := v.record.Ballot
		isWider := known.Step != s.State.Step || vote.Drops != known.Drops && known.Drops&^vote.Drops == 0
		if s.State.Witness != 0 && isWider && v.hasReason(s, vote.Drops, now) {
			v.record.Ballot = Ballot{Moment{s.State.Step, now.UTC()}, vote.Drops}
			v.recordStale = true
		}
	}
}

// second has a witness sign a drop that all who stay have signed, if it has seen the reason itself.
func (v *votes) second(now time.Time) {
	if !v.isWitness() {
		return
	}
	s := v.replica.Standing()
	for _, seats := range s.Agreed() {
		if seats&^v.goodbyes.gone() == 0 || v.hasReason(s, seats, now) {
			_ = v.replica.Drop(seats) // if refused, it is tried at the next flush
			return
		}
	}
}

// overdueWithWitness is [votes.overdue] for a player whose witness is seated.
func (v *votes) overdueWithWitness(s protocol.Standing, now time.Time) protocol.Seats {
	if (s.Unheard|s.WaitingFor)&s.State.Witness != 0 {
		return v.silentWitness(s, now)
	}
	others := s.State.Seated &^ s.Mine
	if others&^v.goodbyes.gone() == 0 {
		return others
	}
	ballot := v.record.Ballot
	if slices.Contains(s.Agreed(), ballot.Drops) && v.hasWaitedSince(s, ballot.Moment, now) {
		return ballot.Drops | s.State.Witness // which will not sign, or never stays on for long enough
	}
	own := v.droppable(s, now)
	if own&s.Mine != 0 {
		own = ballot.Drops &^ s.Mine // it is we who have kept a vote waiting
	}
	if own&s.WaitingFor != 0 && !hasSigned(s, own) {
		return own
	}
	// Another may have seen the step open earlier. The witness guards against their impatience.
	for _, vote := range s.Votes {
		if vote.Drops&s.WaitingFor != 0 && vote.Drops&^others == 0 && !hasSigned(s, vote.Drops) {
			return vote.Drops
		}
	}
	return 0
}

func hasSigned(s protocol.Standing, drops protocol.Seats) bool {
	return slices.ContainsFunc(s.Votes, func(vote protocol.Way) bool { return vote.Drops == drops && vote.Signers&s.Mine != 0 })
}

// silentWitness gives its seat once the players can do without it, or have waited long enough for anything.
func (v *votes) silentWitness(s protocol.Standing, now time.Time) protocol.Seats {
	silentFor := v.presence.waited(s.State.Step, now)
	if s.Unheard != 0 {
		silentFor = now.Sub(v.touch.unheardSince)
	}
	allAreHere := s.State.Seated&v.presence.away()&^v.goodbyes.gone() == 0
	if silentFor >= v.Policy.Away && (allAreHere || v.hasWaitedSince(s, v.record.Moved, now)) {
		return s.State.Witness | v.goodbyes.gone()
	}
	return 0
}
