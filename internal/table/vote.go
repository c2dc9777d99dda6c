package table

import (
	"errors"
	"time"

	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// returnPatience passes before a vote against the absent is agreed to unasked.
const returnPatience = 5 * time.Second

// offer gives the seats to go on without, once it is fair to suggest that.
func (t *Table) offer(now time.Time) protocol.Seats {
	s := t.standing
	state := s.Match.State
	if over(s) || s.Mending || s.Mine == 0 || s.Owing&s.Mine != 0 || state.Phase == protocol.Accepting {
		return 0
	}
	overdue := t.absent(now, t.config.Policy.Away)
	// Someone who is connected can hold up a match too.
	if waited := now.Sub(t.presence.stepSince); waited >= t.config.Policy.Thinking || waited >= t.config.Policy.Away && len(state.Choices()) == 0 {
		overdue |= s.Owing | s.Apart
	}

	var offer protocol.Seats
	if overdue&(s.Owing|s.Apart) != 0 || len(s.Votes) > 0 {
		offer = t.meta.With(overdue) & state.Seated
	}
	for _, vote := range s.Votes {
		if vote.Drops&s.Mine == 0 && vote.Drops&offer == offer {
			offer = vote.Drops // votes count only if they name the same seats
		}
	}
	for _, vote := range s.Votes {
		if vote.Drops == offer && vote.Signers&s.Mine != 0 {
			return 0
		}
	}
	return offer
}

// VoteToDrop votes to go on without the seats that were offered in step.
func (t *Table) VoteToDrop(step int, seats protocol.Seats) error {
	return t.loop.Do(func() error {
		// The offer goes at once, so that nobody is asked again before the next flush.
		v := *t.View()
		v.Offer = 0
		t.view.Store(&v)
		return t.vote(step, seats)
	})
}

// voteUnasked goes along with a vote against the absent, and goes on
// without those who have said that they will not be back.
func (t *Table) voteUnasked(now time.Time) {
	if !t.config.Policy.Vote {
		return
	}
	offer := t.offer(now)
	if offer != 0 && offer&^t.absent(now, returnPatience) == 0 && (len(t.standing.Votes) > 0 || offer&^t.gone() == 0) {
		_ = t.vote(t.standing.Match.State.Step, offer) // refused if they have just come back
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
