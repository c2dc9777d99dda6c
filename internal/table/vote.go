package table

import (
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// returnPatience passes before a vote against the absent is agreed to unasked.
const returnPatience = 5 * time.Second

// offer gives the seats to go on without, once it is fair to suggest that.
func (t *Table) offer(s protocol.Standing, now time.Time) (offer protocol.Seats) {
	state := s.Match.State
	switch {
	case s.Ousted && s.Fault == nil && !s.Mending && t.meta.Machines(ousters(s)).Len() == 1:
		// It is one player's word against ours.
		return t.withTheSilent(ousters(s), now)
	case over(s) || s.Mending || s.Mine == 0 || state.Phase == protocol.Accepting:
		return 0
	case t.isOpenElsewhere() && t.presence.waited(state.Step, now) < t.config.Policy.Break:
		return 0 // nobody is missing but this computer, unless that has been a lie
	}
	// A roll that can be completed without them is not voided.
	if overdue := t.overdue(s, now); !state.Rolling() || overdue&(s.Owing|s.Apart|s.Unheard) != 0 || len(s.Votes) > 0 {
		offer = t.withTheSilent(t.meta.With(overdue)&state.Seated, now)
	}
	for _, vote := range s.Votes {
		// Over days, the impatience of another's program is no reason to suggest anything.
		if vote.Drops&s.Mine == 0 && vote.Drops&offer == offer && (offer != 0 || !t.meta.Slow) {
			offer = vote.Drops // votes count only if they name the same seats
		}
	}
	if slices.ContainsFunc(s.Votes, func(vote protocol.Way) bool { return vote.Drops == offer && vote.Signers&s.Mine != 0 }) {
		return 0
	}
	if t.replica.UnheardWithout(offer) != 0 {
		return 0
	}
	return offer
}

// withTheSilent completes an offer. A drop needs an answer from each seat that it keeps, so
// there is none until those who owe one have had their time, and then they are part of it.
func (t *Table) withTheSilent(offer protocol.Seats, now time.Time) protocol.Seats {
	silent := t.replica.UnheardWithout(offer)
	switch {
	case offer == 0 || silent == 0:
		return offer
	case silent&t.returning() != 0 || now.Sub(t.touchLost) < t.config.Policy.Thinking:
		return 0
	}
	return offer | t.meta.With(silent)&t.standing.Match.State.Seated
}

// overdue are those for whom the table has waited long enough.
func (t *Table) overdue(s protocol.Standing, now time.Time) protocol.Seats {
	patience, state := t.config.Policy, s.Match.State
	waited, holdingUp := t.presence.waited(state.Step, now), t.awaited(s)|s.Apart
	for _, vote := range s.Votes {
		if vote.Signers&s.Mine != 0 {
			holdingUp |= state.Seated &^ vote.Drops &^ vote.Signers
		}
	}
	holdingUp &^= s.Mine
	overdue := t.gone() | ousters(s)
	if t.meta.Slow {
		// Their move may be waiting on their machine, so a link gets the time to come up.
		if now.Sub(t.record.Moved.Time) < patience.Slow || waited < patience.Away {
			return overdue
		}
		return overdue | holdingUp
	}
	overdue |= t.awayFor(now, patience.Away)
	// Someone who is connected can hold up a match too.
	if waited >= patience.Away && len(state.Choices()) == 0 {
		overdue |= t.awaited(s) | s.Apart // which takes only their program
	}
	if waited >= patience.Break {
		overdue |= holdingUp
	} else if waited >= patience.Thinking {
		overdue |= holdingUp &^ t.onBreak()
	}
	return overdue &^ (t.returning() &^ t.awayFor(now, patience.Later))
}

// ousters are those who went on without us, and are still seated on our chain.
func ousters(s protocol.Standing) protocol.Seats {
	if s.Ouster == nil {
		return 0
	}
	return s.Ouster.After.Seated & s.Match.State.Seated
}

// VoteToDrop votes to go on without the seats that were offered in step. Against
// those who will not be back, the vote is cast again if the step moves on.
func (t *Table) VoteToDrop(step int, seats protocol.Seats) error {
	return t.doAndFlush(func() error {
		if seats&^(t.gone()|ousters(t.standing)) == 0 {
			t.agreed |= seats
			return nil
		}
		return t.vote(step, seats)
	})
}

// voteUnasked casts the votes that the player has agreed to. With nobody to ask, it
// goes on without those who have left, and goes along with a vote against the absent.
func (t *Table) voteUnasked(now time.Time) {
	t.agreed &= t.gone() | ousters(t.standing)
	if t.agreed == 0 && (!t.config.Policy.Vote || t.away()|t.gone() == 0) {
		return
	}
	s, unasked := t.replica.Standing(), t.agreed
	if t.config.Policy.Vote && !s.Ousted {
		unasked |= t.gone()
		if len(s.Votes) > 0 {
			unasked |= t.awayFor(now, returnPatience)
		}
	}
	if offer := t.offer(s, now); offer != 0 && offer&^unasked == 0 {
		_ = t.replica.Drop(offer) // what is offered is never refused
	}
}

// completeVotes signs a vote for the rest of our seats, if a crash came between two
// of them. Half a vote would hold the match up for good.
func (t *Table) completeVotes() {
	s := t.standing
	for _, vote := range s.Votes {
		if signed := vote.Signers & s.Mine; signed != 0 && signed != s.Mine {
			_ = t.vote(s.Match.State.Step, vote.Drops) // if refused, it is tried at the next flush
		}
	}
}

func (t *Table) vote(step int, seats protocol.Seats) error {
	if step != t.replica.Standing().Match.State.Step {
		return errors.New("the match has moved on, so there was no need to vote")
	}
	return t.replica.Drop(seats)
}

// awaitsVotes reports whether we have voted to go on without some who are still
// missing, and the other votes are not in. A move now would only be voided.
func (t *Table) awaitsVotes() bool {
	s := t.standing
	return slices.ContainsFunc(s.Votes, func(vote protocol.Way) bool {
		return vote.Signers&s.Mine != 0 && vote.Drops&(t.away()|t.gone()|ousters(s)) != 0
	})
}

// rollIsFutile reports whether a computer had better wait for a vote than move.
func (t *Table) rollIsFutile() bool {
	state := t.standing.Match.State
	return t.awaitsVotes() || t.gone()&state.Seated != 0 && !state.Rolling()
}
