package table

import (
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// presence is who is here, and for how long the match has been waiting.
type presence struct {
	links     map[chain.Key]peernet.Link
	awaySince [chain.MaxPlayers]time.Time // zero while here
	returning protocol.Seats              // said that they will be back
	step      int
	stepSince time.Time
}

func (t *Table) watchPresence(now time.Time) {
	p := &t.presence
	if step := t.standing.Match.State.Step; step != p.step {
		p.step, p.stepSince = step, now
	}
	if t.mesh == nil {
		return
	}
	links := t.mesh.Links()
	for key, link := range links {
		link.Delay = steady(p.links[key].Delay, link.Delay)
		links[key] = link
	}
	p.links = links
	for _, seat := range t.remote().List() {
		if _, here := t.link(seat); here {
			t.welcomeBack(seat)
		} else if p.awaySince[seat].IsZero() {
			p.awaySince[seat] = now
		}
	}
}

// welcomeBack ends a seat's absence, and forgets what it said on leaving.
func (t *Table) welcomeBack(seat int) {
	p := &t.presence
	if p.awaySince[seat].IsZero() {
		return
	}
	p.awaySince[seat] = time.Time{}
	p.returning &^= protocol.SeatsOf(seat)
	if i := slices.Index(t.record.Gone, seat); i >= 0 {
		t.record.Gone, t.recordStale = slices.Delete(t.record.Gone, i, i+1), true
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

func (t *Table) remote() protocol.Seats { return t.meta.Everyone() &^ t.standing.Mine }

// link says how a seat is reached. A spectator knows only of its link to the host.
func (t *Table) link(seat int) (peernet.Link, bool) {
	machine := t.meta.Seats[seat].Machine
	if t.standing.Mine == 0 && machine != 0 {
		return peernet.Link{Via: true}, true
	}
	link, here := t.presence.links[t.opening.Players[machine].Key]
	return link, here
}

// gone are those who said that they left for good, and whose link is down. The note
// alone is not enough, since another seat could send an old one again.
func (t *Table) gone() (seats protocol.Seats) {
	for _, seat := range t.meta.With(protocol.SeatsOf(t.record.Gone...)).List() {
		if !t.presence.awaySince[seat].IsZero() {
			seats |= protocol.SeatsOf(seat)
		}
	}
	return seats
}

// absent are those who have left for good, or been away for that long.
func (t *Table) absent(now time.Time, least time.Duration) protocol.Seats {
	seats := t.gone()
	for seat, since := range t.presence.awaySince {
		if !since.IsZero() && now.Sub(since) >= least {
			seats |= protocol.SeatsOf(seat)
		}
	}
	return seats
}
