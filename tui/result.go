package tui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// resultPage is a match that is over: sealed, or stopped.
type resultPage struct{ *playPage }

// finish begins what the result shows.
func (p *playPage) finish() {
	const sparkleFrames, sparkleTime = 14, 110 * time.Millisecond
	p.forecast = nil
	p.race = &racing{}
	if !p.a.settings.NoChances && present.Ending(p.live.View) == nil {
		p.race = p.a.startRace(p.Match)
	}
	p.decider = ""
	outcome := p.live.Result()
	p.a.background(func() later {
		decider := p.a.Coach.Decider(p.a.ctx, outcome)
		return func() { p.decider = decider }
	})
	var sparkle later
	sparkle = func() {
		p.sparkles--
		if p.sparkles > 0 {
			p.a.after(sparkleTime, sparkle)
		}
	}
	if p.a.animated() {
		p.sparkles = sparkleFrames
		sparkle()
	}
}

func (p resultPage) draw(body pane) {
	p.drawHeading(&body, "the result")
	l := p.layout(body)
	p.drawCard(l)
	panel := &l.panel
	outcome := p.live.Result()
	ranking := story.Ranking(outcome)

	notes := []notice{{accent, present.Trouble(p.live, "Press d")}, {}, p.verdictLine()}
	if p.live.Eager != 0 {
		notes[1] = notice{accent, "Up for a rematch: " + story.Names(p.Opening, p.live.Eager)}
	}
	if _, err := season.ResultOf(protocol.Verdict{Outcome: outcome}); err != nil && outcome != nil && p.view.Group.IsActive() {
		notes = slices.Insert(notes, 0, notice{normal, "This match is not in the season, since " + err.Error() + "."})
	}
	if err := present.Ending(p.live.View); err != nil {
		if outcome != nil {
			panel.say(notice{accent, story.Outcome(outcome)}, blankLine)
		}
		panel.say(problem(err), blankLine)
		notes = notes[:len(notes)-1]
		outcome = nil
		ranking = nil
	}
	panel.sayLast(append(notes, p.notices()...)...)
	if said := talkOf(p.view.Talk, p.Opening.ID(), p.State.Step); len(said) > 0 {
		p.drawEntries(panel.bottom(min(len(said)+1, linesAtAGlance)), said)
	}

	if len(ranking) > 0 {
		decider := notice{normal, p.decider}
		number, table := p.seasonTable()
		seasonRows := 0
		if len(table.Rows) > 0 {
			seasonRows = len(table.Rows) + 2
		}
		p.drawBanner(panel, outcome, len(ranking)+len(panel.lines(decider))+seasonRows)
		panel.sayCentred(notice{accent, "★ " + story.Outcome(outcome)})
		if panel.h >= len(ranking)+len(panel.lines(decider)) {
			panel.sayCentred(decider)
		}
		panel.top(min(panel.h-len(ranking), 1))
		p.drawRanking(panel, ranking)
		if seasonRows > 0 && panel.h > min(len(table.Rows), 2) {
			panel.drawSeason(fmt.Sprint("Season ", number), table.Rows, p.colourOf)
			panel.top(1)
		}
	} else if outcome != nil {
		panel.say(notice{accent, story.Outcome(outcome)})
		panel.top(1)
	}
	if outcome != nil && story.Round(p.State) > 2 {
		p.drawCourse(l)
	}
}

// seasonTable is that of the match's own season. It is empty until that has been worked out.
func (p resultPage) seasonTable() (number int, table season.Table) {
	id, number := group.Of(p.Opening.Terms)
	if id != p.view.Group.ID || p.season.running {
		return number, table
	}
	return number, history.Season(p.season.results, number)
}

func (p resultPage) colourOf(r season.Row) style {
	if seats := p.live.SeatOf(r.Key); seats != 0 {
		return player(seats.List()[0])
	}
	return normal
}

// drawBanner names the winner in large letters, between sparkles, if that leaves some rows below.
func (p resultPage) drawBanner(panel *pane, o *protocol.Outcome, below int) {
	winner := o.Winners.List()[0]
	texts := []string{p.Name(winner) + " wins", p.Name(winner) + "!", strconv.Itoa(o.Match.State.Game.Total(winner))}
	switch {
	case len(p.Opening.Players) == 1:
		texts = texts[2:]
	case o.Winners.Len() > 1:
		texts = []string{"a tie"}
	case p.you == o.Winners:
		texts[0] = "you win!"
	}
	for _, scale := range []int{2, 1} {
		for _, text := range texts[:max(len(texts)+2-2*scale, 1)] {
			lines := panel.large(player(winner), text, scale, panel.w)
			if lines != nil && panel.h >= len(lines)+below+2*scale+1 {
				panel.add(p.confetti(*panel))
				panel.top(scale - 1)
				panel.addCentred(lines...)
				panel.top(scale - 1)
				return
			}
		}
	}
}

func (p resultPage) confetti(row pane) (line string) {
	random := rand.New(rand.NewPCG(uint64(p.sparkles), uint64(row.w)))
	for range row.w / 3 {
		gap := random.IntN(2)
		line += spaces(gap) + row.paint(player(random.IntN(chain.MaxPlayers)),
			[]string{"·", "•", "◆", "★", "·"}[random.IntN(5)]) + spaces(2-gap)
	}
	return line
}

func (p resultPage) drawRanking(panel *pane, places []story.Place) {
	var all []standing
	for _, place := range places {
		st := standing{Place: place, tag: notice{faint, place.Out}}
		if place.Out == "" {
			st.tag.text = present.Wins(p.view, p.live.People[place.Seat].Key)
		}
		all = append(all, st)
	}
	p.drawPlaces(panel, all)
}

// drawCourse shows how the match went, in what room is left.
func (p resultPage) drawCourse(l layout) {
	course := totalsChart(p.Match)
	name := "Totals"
	turning := notice{}
	if race := p.race.Race; race != nil {
		course = race.Chart(len(p.Steps))
		name = "The chance of winning"
		turning = notice{normal, race.TurningPoint()}
	}
	area := l.panel
	if l.below.h > area.h {
		area = l.below
	}
	if l.deck.h > 0 {
		area.sayCentred(turning)
		area = l.deck
		if turning.text != "" && area.w > 2*minWidth {
			area.side(area.w/2, 1).box(edge, "Totals").chart(totalsChart(p.Match))
		}
		area.box(edge, name).chart(course)
		return
	}
	area.bottom(1)
	if lines := area.lines(turning); len(lines) <= area.h {
		if area.h-len(lines) < fewestChartRows {
			area.add(lines...)
			return
		}
		area.sayLast(turning)
	}
	area.chart(course)
}

func (p resultPage) verdictLine() notice {
	r := p.verdict
	switch {
	case r == nil:
		return notice{faint, "Auditing the file…"}
	case r.Status == protocol.Unfinished && !p.live.Over():
		return notice{good, "✓ Audit: all is sound so far."}
	case r.Status != protocol.Finished:
		return notice{normal, fmt.Sprintf("Audit of the file: %s.", r.Status)}
	case r.Outcome.EndedAlone():
		return notice{normal, "Audit: the file is sound, but only one machine vouches for its end."}
	case p.State.Dropped() != 0:
		return notice{good, "✓ Audit: all is sound. Press a for who was dropped."}
	}
	return notice{good, "✓ Audit: all is sound. Press a to see."}
}

func (p resultPage) hints() (hints []hint) {
	m := p.live
	switch {
	case m.Offer != 0:
		hints = []hint{{"d", "go on"}}
	case !m.CanRematch():
	case m.Mine == 0:
		hints = []hint{{"r", "watch on"}, {"s", "sit in"}}
	case m.Fault != nil:
		hints = []hint{{"r", "rematch without " + fit(p.Name(m.Fault.Seat), 8)}}
	default:
		hints = []hint{{"r", "rematch"}}
	}
	if p.view.Group.IsActive() {
		hints = append(hints, hint{"g", "season"})
	}
	if hasCoach(p.State.Game) && p.live.Fault == nil {
		hints = append(hints, hint{"v", "review"})
	}
	hints = append(hints, hint{"p", "replay"}, hint{"e", "page"}, hint{"c", "copy"})
	if !p.live.Private() {
		hints = append(hints, p.talkHint())
	}
	return append(append(hints, hint{"a", "audit"}), waysOut...)
}

func (p resultPage) handle(in input) {
	switch {
	case p.leave(in), p.scrollCard(in):
	case in.key == "d" && p.live.Offer != 0:
		p.do(client.AskToDrop{})
	case p.live.CanRematch() && (in.key == "r" || in.key == "s" && p.live.Mine == 0):
		p.do(client.Rematch{TakeSeat: in.key == "s"})
	case p.verdict == nil:
	case in.key == "v":
		p.a.showReview(*p.verdict)
	case in.key == "p":
		p.a.replay(*p.verdict)
	case in.key == "a":
		p.a.showAudit(*p.verdict)
	case in.key == "e":
		p.a.savePage(p.verdict.File, p.a.PageFolder)
	case in.key == "c":
		p.a.copyResult(*p.verdict)
	}
}
