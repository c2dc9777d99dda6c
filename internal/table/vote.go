package table

import (
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// returnPatience passes before a vote against the absent is agreed to unasked.
const returnPatience = 5 * time.Second

// votes is the part of a table that goes on without players.
type votes struct {
	*Table
	agreed protocol.Seats // to go on without, in whichever step is open
}

// offer gives the seats to go on without, once it is fair to suggest that.
func (v *votes) offer(s protocol.Standing, now time.Time) (offer protocol.Seats) {
	state := s.State
	switch {
	case s.Dropped && s.Fault == nil && !s.Mending && v.meta.Machines(droppers(s)).Len() == 1:
		// It is one player's word against ours.
		return v.withTheSilent(droppers(s), now)
	case over(s) || s.Mending || s.Mine == 0 || state.Phase == protocol.Accepting:
		return 0
	case v.touch.isOpenElsewhere() && v.presence.waited(state.Step, now) < v.Policy.Break:
		return 0 // nobody is missing but this computer, unless that has been a lie
	}
	// A roll that can be completed without them is not voided.
	overdue := v.overdue(s, now)
	if !state.Rolling() || overdue&(s.WaitingFor|s.Forked|s.Unheard) != 0 || len(s.Votes) > 0 {
		offer = v.withTheSilent(v.meta.With(overdue)&state.Signing(), now)
	}
	for _, vote := range s.Votes {
		// Over days, the impatience of another's program is no reason to suggest anything.
		if vote.Drops&s.Mine == 0 && vote.Drops&offer == offer && (offer != 0 || !v.meta.Slow) && state.Witness&^offer == 0 {
			offer = vote.Drops // votes count only if they name the same seats
		}
	}
	if hasSigned(s, offer) || v.replica.UnheardWithout(offer) != 0 {
		return 0
	}
	return offer
}

// withTheSilent completes an offer. A drop needs an answer from each seat that it keeps, so
// there is none until those who owe one have had their time, and then they are part of it.
func (v *votes) withTheSilent(offer protocol.Seats, now time.Time) protocol.Seats {
	silent := v.replica.UnheardWithout(offer)
	switch {
	case offer == 0 || silent == 0:
		return offer
	case silent&v.goodbyes.returning() != 0 || now.Sub(v.touch.lostAt) < v.Policy.Thinking:
		return 0
	}
	return offer | v.meta.With(silent)&v.standing.State.Signing()
}

// overdue are those for whom the table has waited long enough.
func (v *votes) overdue(s protocol.Standing, now time.Time) protocol.Seats {
	if s.State.Witness != 0 {
		return v.overdueWithWitness(s, now)
	}
	patience := v.Policy
	state := s.State
	waited := v.presence.waited(state.Step, now)
	holdingUp := v.awaited(s) | s.Forked
	for _, vote := range s.Votes {
		if vote.Signers&s.Mine != 0 {
			holdingUp |= state.Seated &^ vote.Drops &^ vote.Signers
		}
	}
	holdingUp &^= s.Mine
	overdue := v.goodbyes.gone() | droppers(s)
	if v.meta.Slow {
		// Their move may be waiting on their machine, so a link gets the time to come up.
		if now.Sub(v.record.Moved.Time) < patience.Slow || waited < patience.Away {
			return overdue
		}
		return overdue | holdingUp
	}
	overdue |= v.presence.awayFor(now, patience.Away)
	// Someone who is connected can hold up a match too.
	if waited >= patience.Away && len(state.Choices()) == 0 {
		overdue |= v.awaited(s) | s.Forked // which takes only their program
	}
	if waited >= patience.Break {
		overdue |= holdingUp
	} else if waited >= patience.Thinking {
		overdue |= holdingUp &^ v.presence.onBreak()
	}
	return overdue &^ (v.goodbyes.returning() &^ v.presence.awayFor(now, patience.Later))
}

// droppers are those who went on without us, and are still seated on our chain.
func droppers(s protocol.Standing) protocol.Seats {
	if s.DroppedBy == nil {
		return 0
	}
	return s.DroppedBy.After.Signing() & s.State.Signing()
}

// VoteToDrop votes to go on without the seats that were offered in step. Against
// those who will not be back, the vote is cast again if the step moves on.
func (t *Table) VoteToDrop(step int, seats protocol.Seats) error {
	return t.doAndFlush(func() error {
		if seats&^t.votes.notComingBack() == 0 {
			t.votes.agreed |= seats
			return nil
		}
		return t.votes.vote(step, seats)
	})
}

func (v *votes) notComingBack() protocol.Seats {
	return v.goodbyes.gone() | droppers(v.standing) | v.standing.State.Witness&v.presence.away()
}

// castUnasked casts the votes that the player has agreed to. With nobody to ask, it
// goes on without those who have left, and goes along with a vote against the absent.
func (v *votes) castUnasked(now time.Time) {
	v.agreed &= v.notComingBack()
	if v.agreed == 0 && (!v.Policy.Scripted || v.presence.away()|v.goodbyes.gone() == 0) {
		return
	}
	s := v.replica.Standing()
	unasked := v.agreed
	if v.Policy.Scripted && !s.Dropped {
		unasked |= v.goodbyes.gone()
		if len(s.Votes) > 0 {
			unasked |= v.presence.awayFor(now, returnPatience)
		}
	}
	if offer := v.offer(s, now); offer != 0 && offer&^unasked == 0 {
		_ = v.replica.Drop(offer) // what is offered is never refused
	}
}

// complete signs a vote for the rest of our seats, if a crash came between two
// of them. Half a vote would hold the match up for good.
func (v *votes) complete() {
	s := v.standing
	for _, vote := range s.Votes {
		if signed := vote.Signers & s.Mine; signed != 0 && signed != s.Mine {
			_ = v.vote(s.State.Step, vote.Drops) // if refused, it is tried at the next flush
		}
	}
}

func (v *votes) vote(step int, seats protocol.Seats) error {
	if step != v.replica.Standing().State.Step {
		return errors.New("the match has moved on, so there was no need to vote")
	}
	return v.replica.Drop(seats)
}

// pending reports whether we have voted to go on without some who are still
// missing, and the other votes are not in. A move now would only be voided.
func (v *votes) pending() bool {
	s := v.standing
	missing := v.presence.away() | v.goodbyes.gone() | droppers(s)
	if s.State.Witness != 0 {
		missing &= s.State.Witness // a roll needs no other
	}
	return slices.ContainsFunc(s.Votes, func(vote protocol.Way) bool {
		return vote.Signers&s.Mine != 0 && vote.Drops&missing != 0
	})
}

// rollIsFutile reports whether a computer had better wait for a vote than move.
func (v *votes) rollIsFutile() bool {
	state := v.standing.State
	return v.pending() || v.goodbyes.gone()&state.Seated != 0 && !state.Rolling() && state.Witness == 0
}
