package table

import (
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/p2p"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// presence is who is here, and for how long the match has been waiting.
type presence struct {
	links     map[chain.Key]p2p.Link
	awaySince [chain.MaxPlayers]time.Time // zero while here
	returning protocol.Seats              // said that they will be back
	step      int
	stepSince time.Time
}

func (m *match) watchPresence(now time.Time) {
	p := &m.presence
	if step := m.standing.Match.State.Step; step != p.step {
		p.step, p.stepSince = step, now
	}
	if m.mesh == nil {
		return
	}
	links := m.mesh.Links()
	for key, link := range links {
		link.Delay = steady(p.links[key].Delay, link.Delay)
		links[key] = link
	}
	p.links = links
	for _, seat := range m.remote().List() {
		if _, here := m.link(seat); here {
			p.awaySince[seat] = time.Time{}
		} else if p.awaySince[seat].IsZero() {
			p.awaySince[seat] = now
		}
	}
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

// welcomeBack forgets what seats said on leaving, once they have linked up again.
func (m *match) welcomeBack(seats protocol.Seats) {
	m.presence.returning &^= seats
	if m.gone()&seats != 0 && !m.presence.awaySince[seats.List()[0]].IsZero() {
		m.record.Gone, m.recordStale = slices.DeleteFunc(m.record.Gone, seats.Has), true
	}
}

// steady keeps jitter in a delay from redrawing an idle screen.
func steady(shown, measured time.Duration) time.Duration {
	const slack = 10 * time.Millisecond
	if shown != 0 && (measured-shown).Abs() < max(shown/2, slack) {
		return shown
	}
	return measured
}

func (m *match) remote() protocol.Seats { return m.meta.Everyone() &^ m.standing.Mine }

// link says how a seat is reached. A spectator knows only of its link to the host.
func (m *match) link(seat int) (p2p.Link, bool) {
	machine := m.meta.Seats[seat].Machine
	if m.standing.Mine == 0 && machine != 0 {
		return p2p.Link{Via: true}, true
	}
	link, here := m.presence.links[m.people[machine].Key]
	return link, here
}

func (m *match) gone() protocol.Seats { return m.meta.With(protocol.SeatsOf(m.record.Gone...)) }

// absent are those who have left for good, or been away for that long.
func (m *match) absent(now time.Time, least time.Duration) protocol.Seats {
	seats := m.gone()
	for seat, since := range m.presence.awaySince {
		if !since.IsZero() && now.Sub(since) >= least {
			seats |= protocol.SeatsOf(seat)
		}
	}
	return seats
}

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

func (m *match) view(now time.Time) *MatchView {
	s := m.standing
	v := &MatchView{Standing: s, Meta: m.meta, File: m.file.Path, Restored: m.restored, Human: s.Mine, Offer: m.offer(now)}
	for seat, p := range m.people {
		sv := SeatView{Person: p, Remote: !s.Mine.Has(seat), Gone: m.gone().Has(seat), Returning: m.presence.returning.Has(seat)}
		sv.Link, _ = m.link(seat)
		if since := m.presence.awaySince[seat]; !since.IsZero() {
			sv.Away, sv.AwayFor = true, now.Sub(since).Truncate(time.Second)
		}
		if _, isBot := m.bots[seat]; isBot {
			v.Human &^= protocol.SeatsOf(seat)
		}
		if m.eager.Has(seat) {
			v.Eager = append(v.Eager, p.Name)
		}
		v.Seats = append(v.Seats, sv)
	}
	if !over(s) && m.record.Ending == profile.NotEnded {
		v.ResumeCommand = "yahtzee resume" + m.record.Reach.Flags()
	}
	if m.keep.Step == s.Match.State.Step {
		v.Keep = new(m.keep.Keep)
	}
	v.Stalled = len(s.Match.State.Choices()) == 0 && now.Sub(m.presence.stepSince) >= stallPatience
	return v
}

// VoteToDrop votes to go on without the seats that were offered in step.
func (t *Table) VoteToDrop(step int, seats protocol.Seats) {
	t.inMatch(func(m *match) error { return m.vote(step, seats) })
}

// leave says that we will be back, unless we are not needed, and has released
// closed once it is fine to go.
func (m *match) leave(released chan struct{}) {
	if m.release = released; !over(m.standing) && m.record.Ending == profile.NotEnded {
		m.announce(note{Kind: laterNote})
	}
}

// LeaveForGood tells the others not to wait, and takes the match off the list of
// those to resume. Close the table after it.
func (t *Table) LeaveForGood() {
	t.inMatch(func(m *match) error {
		if !over(m.standing) && m.standing.Mine != 0 {
			m.announce(note{Kind: leaveNote})
			m.record.Ending, m.recordStale = profile.Left, true
		}
		return nil
	})
}
