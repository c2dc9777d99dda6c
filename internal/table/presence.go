package table

import (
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
			m.welcomeBack(seat)
		} else if p.awaySince[seat].IsZero() {
			p.awaySince[seat] = now
		}
	}
}

// welcomeBack ends a seat's absence, and forgets what it said on leaving.
func (m *match) welcomeBack(seat int) {
	p := &m.presence
	if p.awaySince[seat].IsZero() {
		return
	}
	p.awaySince[seat] = time.Time{}
	p.returning &^= protocol.SeatsOf(seat)
	if i := slices.Index(m.record.Gone, seat); i >= 0 {
		m.record.Gone, m.recordStale = slices.Delete(m.record.Gone, i, i+1), true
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

// gone are those who said that they left for good, and did. Saying it is not
// enough, since another seat could play an old note again.
func (m *match) gone() (seats protocol.Seats) {
	for _, seat := range m.meta.With(protocol.SeatsOf(m.record.Gone...)).List() {
		if !m.presence.awaySince[seat].IsZero() {
			seats |= protocol.SeatsOf(seat)
		}
	}
	return seats
}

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
