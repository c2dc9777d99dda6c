package table

import (
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// presence is who is here, and for how long the match has been waiting.
type presence struct {
	*Table
	links     map[chain.Key]peernet.Link
	seen      protocol.Seats               // have had a link to us
	awaySince [chain.MaxPlayers]time.Time  // zero while here
	breaks    [chain.MaxPlayers]talk.Break // as each has said since its link came up
	step      int
	stepSince time.Time
}

// noteStep starts the wait for the open step, if it is new. In a match that is played
// over days, the wait goes on while the program is off.
func (p *presence) noteStep(now time.Time) {
	moved := &p.record.Moved
	step := p.standing.State.Step
	if step == p.step {
		return
	}
	p.step = step
	p.stepSince = now
	if p.meta.Slow && moved.Step != step {
		*moved = Moment{Step: step, Time: now.UTC()}
		p.recordStale = true
	}
}

// waited is for how long step has been open.
func (p *presence) waited(step int, now time.Time) time.Duration {
	if step != p.step {
		return 0
	}
	return now.Sub(p.stepSince)
}

func (p *presence) watchLinks(now time.Time) {
	if p.mesh == nil {
		return
	}
	links := p.mesh.Links()
	for key, link := range links {
		link.Delay = steady(p.links[key].Delay, link.Delay)
		links[key] = link
		p.seen |= p.seatsAt(key)
		if old, known := p.links[key]; !known || old.Via != link.Via {
			p.touch.lose(key)
		}
	}
	for key := range p.links {
		if _, kept := links[key]; !kept {
			p.touch.lose(key)
		}
	}
	p.links = links
	for _, seat := range p.remote().List() {
		_, here := p.link(seat)
		switch {
		case here && !p.awaySince[seat].IsZero():
			p.awaySince[seat] = time.Time{}
			p.goodbyes.welcomeBack(protocol.SeatsOf(seat))
		case !here && p.awaySince[seat].IsZero():
			p.awaySince[seat] = now
			p.breaks[seat] = talk.NoBreak
		}
	}
	if p.meta.Witness != 0 {
		p.replica.SetAbsent(p.away())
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

func (t *Table) remote() protocol.Seats {
	return (t.meta.Everyone() | t.meta.Witness) &^ t.standing.Mine
}

func (p *presence) isLinked(key chain.Key) bool {
	_, linked := p.links[key]
	return linked
}

// link says how a seat is reached.
func (p *presence) link(seat int) (peernet.Link, bool) {
	link, here := p.links[p.machines(protocol.SeatsOf(seat))[0]]
	return link, here
}

// awayFor are those whose link has been down for at least that long.
func (p *presence) awayFor(now time.Time, least time.Duration) (seats protocol.Seats) {
	for seat, since := range p.awaySince {
		if !since.IsZero() && now.Sub(since) >= least {
			seats |= protocol.SeatsOf(seat)
		}
	}
	return seats
}

func (p *presence) away() protocol.Seats { return p.awayFor(time.Now(), 0) }

// onBreak are those whose program is here, and whose turns wait for them.
func (p *presence) onBreak() (seats protocol.Seats) {
	for seat, b := range p.breaks {
		if b.HoldsTurns() {
			seats |= protocol.SeatsOf(seat)
		}
	}
	return seats
}
