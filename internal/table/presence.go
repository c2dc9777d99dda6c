package table

import (
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// presence is who is here, and for how long the match has been waiting.
type presence struct {
	links     map[chain.Key]peernet.Link
	seen      protocol.Seats               // have had a link to us
	awaySince [chain.MaxPlayers]time.Time  // zero while here
	breaks    [chain.MaxPlayers]talk.Break // as each has said since its link came up
	step      int
	stepSince time.Time

	leaving protocol.Seats // have said goodbye for good over the link that they have now
	// Our own goodbye is repeated until the one time, and was last said at the other.
	farewellUntil, lastFarewell time.Time
}

// noteStep starts the wait for the open step, if it is new. In a match that is played
// over days, the wait goes on while the program is off.
func (t *Table) noteStep(now time.Time) {
	p, moved, step := &t.presence, &t.record.Moved, t.standing.Match.State.Step
	if step == p.step {
		return
	}
	p.step, p.stepSince = step, now
	if t.meta.Slow && moved.Step != step {
		*moved, t.recordStale = profile.Moment{Step: step, Time: now.UTC()}, true
	}
}

// waited is for how long step has been open.
func (p *presence) waited(step int, now time.Time) time.Duration {
	if step != p.step {
		return 0
	}
	return now.Sub(p.stepSince)
}

func (t *Table) watchLinks(now time.Time) {
	if t.mesh == nil {
		return
	}
	p, links := &t.presence, t.mesh.Links()
	for key, link := range links {
		link.Delay = steady(p.links[key].Delay, link.Delay)
		links[key] = link
		p.seen |= t.seatsAt(key)
		if old, known := p.links[key]; !known || old.Via != link.Via {
			t.loseTouch(key)
		}
	}
	for key := range p.links {
		if _, kept := links[key]; !kept {
			t.loseTouch(key)
		}
	}
	p.links = links
	for _, seat := range t.remote().List() {
		switch _, here := t.link(seat); {
		case here && !p.awaySince[seat].IsZero():
			p.awaySince[seat] = time.Time{}
			t.welcomeBack(protocol.SeatsOf(seat))
		case !here && p.awaySince[seat].IsZero():
			p.awaySince[seat], p.breaks[seat] = now, talk.NoBreak
		}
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

func (t *Table) isLinked(key chain.Key) bool {
	_, linked := t.presence.links[key]
	return linked
}

// link says how a seat is reached. Not every program serves spectators, so to one
// of those, a seat that it has never seen counts as here while another is.
func (t *Table) link(seat int) (peernet.Link, bool) {
	link, here := t.presence.links[t.opening.Players[t.meta.Seats[seat].Machine].Key]
	if t.standing.Mine == 0 && !t.presence.seen.Has(seat) {
		return peernet.Link{Via: true}, len(t.presence.links) > 0
	}
	return link, here
}

// awayFor are those whose link has been down for at least that long.
func (t *Table) awayFor(now time.Time, least time.Duration) (seats protocol.Seats) {
	for seat, since := range t.presence.awaySince {
		if !since.IsZero() && now.Sub(since) >= least {
			seats |= protocol.SeatsOf(seat)
		}
	}
	return seats
}

func (t *Table) away() protocol.Seats { return t.awayFor(t.config.Clock(), 0) }

// onBreak are those whose program is here, and whose turns wait for them.
func (t *Table) onBreak() (seats protocol.Seats) {
	for seat, b := range t.presence.breaks {
		if b.HoldsTurns() {
			seats |= protocol.SeatsOf(seat)
		}
	}
	return seats
}
