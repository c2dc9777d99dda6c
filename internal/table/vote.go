package table

import (
	"errors"
	"time"

	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// offer gives the seats to go on without, once it is fair to suggest that.
func (m *match) offer(now time.Time) protocol.Seats {
	s := m.standing
	state := s.Match.State
	if over(s) || s.Mending || s.Mine == 0 || s.Owing&s.Mine != 0 || state.Phase == protocol.Accepting {
		return 0
	}
	overdue := m.absent(now, awayPatience)
	// Someone who is connected can hold up a match too.
	if waited := now.Sub(m.presence.stepSince); waited >= thinkingPatience || waited >= awayPatience && len(state.Choices()) == 0 {
		overdue |= s.Owing | s.Apart
	}

	var offer protocol.Seats
	if overdue&(s.Owing|s.Apart) != 0 || len(s.Votes) > 0 {
		offer = m.meta.With(overdue) & state.Seated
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
func (t *Table) VoteToDrop(step int, seats protocol.Seats) {
	t.inMatch(func(m *match) error { return m.vote(step, seats) })
}

// voteUnasked has --auto go along with a vote against the absent, and go on
// without those who have said that they will not be back.
func (m *match) voteUnasked(now time.Time) {
	if !m.t.config.Auto {
		return
	}
	offer := m.offer(now)
	if offer != 0 && offer&^m.absent(now, returnPatience) == 0 && (len(m.standing.Votes) > 0 || offer&^m.gone() == 0) {
		_ = m.vote(m.standing.Match.State.Step, offer) // refused if they have just come back
	}
}

func (m *match) vote(step int, seats protocol.Seats) error {
	if step != m.replica.Standing().Match.State.Step {
		return errors.New("the match has moved on, so there was no need to vote")
	}
	return m.replica.Drop(seats)
}
