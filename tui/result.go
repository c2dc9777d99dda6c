package tui

import (
	"fmt"
	"strconv"

	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// resultPage is a match that is over: sealed, or stopped.
type resultPage struct{ *playPage }

func (p resultPage) draw(c *canvas) {
	l := p.layout(c)
	p.forecast = nil
	p.drawTitle(c, "the result")
	p.drawCard(c, l)
	p.drawChart(c, l)

	y := cardTop
	say := func(n notice) { y = c.paragraph(l.panel, y, l.panelW-1, n.style, n.text) + 1 }
	outcome := p.live.Outcome()
	if outcome != nil {
		say(notice{accent, words.If(len(story.Ranking(outcome)) > 0, "★ ", "") + story.Outcome(outcome)})
	}
	if err := p.live.Ending(); err != nil {
		say(notice{bad, problem(err).text})
	} else {
		y = p.drawRanking(c, l, y, story.Ranking(outcome))
		say(p.verdictLine())
	}
	if trouble := p.live.Trouble("Press d"); trouble != "" {
		say(notice{accent, trouble})
	}
	if p.live.Eager != 0 {
		say(notice{accent, "Up for a rematch: " + words.Names(p.match.Opening, p.live.Eager)})
	}
	var said []notice
	for _, line := range p.view.Talk {
		if line.Match == p.match.Opening.ID() && line.Step == p.match.State.Step {
			said = append(said, talkLine(line))
		}
	}
	drawTail(c, l.panel, y, l.panelW-1, l.bottom, said)
	drawNotices(c, c.h-1, append([]notice{{faint, "Saved as " + safe.Line(p.live.File)}}, p.notices()...)...)
}

func (p resultPage) drawRanking(c *canvas, l layout, y int, places []story.Place) int {
	const nameWidth = 16
	for _, place := range places {
		rank, st := strconv.Itoa(place.Rank)+".", emphasis(place.Rank == 1, bold)
		if place.Rank == 0 {
			rank, st = "-", faint
		}
		c.put(l.panel, y, st, rank)
		c.put(l.panel+3, y, st, fit(p.name(place.Seat), nameWidth))
		c.putRight(l.panel+nameWidth+9, y, st, strconv.Itoa(place.Total))
		if wins := p.view.Wins[p.live.People[place.Seat].Key]; p.view.Matches > 1 {
			c.put(l.panel+nameWidth+11, y, faint, fmt.Sprintf("won %d/%d", wins, p.view.Matches))
		}
		y++
	}
	return y + min(len(places), 1)
}

func (p resultPage) verdictLine() notice {
	switch r := p.verdict; {
	case r == nil:
		return notice{faint, "Auditing the file…"}
	case r.Status != protocol.Finished:
		return notice{normal, fmt.Sprintf("Audit of the file: %s.", r.Status)}
	case r.Outcome.Unwitnessed > 0 || r.Outcome.Kind == protocol.ByForfeit:
		return notice{normal, "Audit: the file is sound, but only one machine vouches for its end."}
	case len(r.Caveats()) > 0:
		return notice{good, fmt.Sprintf("✓ Audit: all is sound, with %s.", words.Count(len(r.Caveats()), "note"))}
	}
	return notice{good, "✓ Audit: every signature, roll and score is sound."}
}

func (p resultPage) hints() (hints []hint) {
	switch m := p.live; {
	case m.Offer != 0:
		hints = []hint{{"d", "go on"}}
	case !m.CanRematch():
	case m.Mine == 0:
		hints = []hint{{"r", "watch on"}, {"s", "sit in"}}
	case m.Fault != nil:
		hints = []hint{{"r", "rematch without " + fit(p.name(m.Fault.Seat), 8)}}
	default:
		hints = []hint{{"r", "rematch"}}
	}
	if hasCoach(p.match.State.Game) && p.live.Fault == nil {
		hints = append(hints, hint{"v", "review"})
	}
	hints = append(hints, hint{"p", "replay"}, hint{"a", "audit"})
	if !p.live.Meta.Local() {
		hints = append(hints, hint{"t", "talk"})
	}
	return append(hints, waysOut...)
}

func (p resultPage) handle(in input) {
	switch {
	case p.leave(in), p.scrollCard(in):
	case in.key == "d" && p.live.Offer != 0:
		p.did(p.client.AskToDrop())
	case p.live.CanRematch() && (in.key == "r" || in.key == "s" && p.live.Mine == 0):
		p.did(p.client.Rematch(in.key == "s"))
	case p.verdict == nil:
	case in.key == "v":
		p.a.showReview(*p.verdict)
	case in.key == "p":
		p.a.replay(*p.verdict)
	case in.key == "a":
		p.a.showAudit(*p.verdict)
	}
}
