package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// reviewing is a review that may still be on its way.
type reviewing struct {
	task
	*coach.Review
	luck    []string // in words, by seat
	decider string
	err     error
}

func (a *app) startReview(report audit.Report) *reviewing {
	r := &reviewing{}
	r.run(a, func() later {
		var luck []string
		review, err := a.Coach.Review(a.ctx, report.Match)
		for seat := 0; err == nil && seat < len(review.Players); seat++ {
			luck = append(luck, review.Players[seat].LuckInWords())
		}
		decider := a.Coach.Decider(a.ctx, report.Outcome)
		return func() {
			r.Review = review
			r.decider = decider
			r.luck = luck
			r.err = err
		}
	})
	return r
}

// racing is the same for how the chances went.
type racing struct {
	task
	*coach.Race
}

func (a *app) startRace(m protocol.Match) *racing {
	r := &racing{}
	if coach.IsRace(m) {
		r.run(a, func() later {
			race, _ := a.Coach.Race(a.ctx, m) // it fails only if the program is ending
			return func() { r.Race = race }
		})
	}
	return r
}

// reviewScreen has a page for the whole match, and then one for each player's decisions.
type reviewScreen struct {
	a      *app
	report audit.Report
	review *reviewing
	race   *racing
	pages  []int // seats, after protocol.NoSeat
	seat   int
	list
}

func (a *app) showReview(r audit.Report) {
	s := &reviewScreen{
		a:      a,
		report: r,
		review: a.startReview(r),
		race:   &racing{},
		pages:  []int{protocol.NoSeat},
		seat:   protocol.NoSeat,
	}
	if a.showsChances(r) {
		s.race = a.startRace(r.Match)
	}
	for seat, player := range r.Opening.Players {
		if a.Profile != nil && player.Key == a.Profile.Key() {
			s.pages = slices.Insert(s.pages, 1, seat)
		} else {
			s.pages = append(s.pages, seat)
		}
	}
	a.push(s)
}

func (s *reviewScreen) name(seat int) string { return s.report.Name(seat) }

func (s *reviewScreen) mistakes() []coach.Moment {
	if s.seat == protocol.NoSeat || s.review.Review == nil {
		return nil
	}
	return s.review.Players[s.seat].Mistakes
}

func (s *reviewScreen) draw(body pane) {
	body.heading("luck and skill", notice{})
	switch {
	case s.review.err != nil:
		body.top(1)
		body.say(problem(s.review.err))
	case s.review.Review == nil:
		body.top(1)
		body.say(notice{normal, s.a.solving(s.report.State.Game)})
	case s.seat == protocol.NoSeat:
		s.drawOverview(body)
	default:
		s.drawDecisions(body.column(textWidth))
	}
}

func (s *reviewScreen) drawOverview(body pane) {
	const nameWidth, roomForTwo = 12, 120
	table := body.column(textWidth)
	table.say(notice{accent, s.review.decider})
	table.add(spaces(nameWidth) + table.paint(faint, " Total =   Par +   Luck - Mistakes"))
	for seat, p := range s.review.Players {
		par, luck, mistakes := p.Parts()
		line := left(table.paint(player(seat), fit(s.name(seat), nameWidth)), nameWidth) +
			table.paint(bold, fmt.Sprintf("%6d", p.Total)) +
			table.paint(normal, fmt.Sprintf("%8s%9s%11s", par, luck, mistakes))
		if rank := "   " + cmp.Or(s.review.Extent(seat), s.review.luck[seat]); width(line+rank) <= table.w {
			line += table.paint(faint, rank)
		}
		table.add(line)
	}
	if table.h > minHeight-6 {
		table.say(notice{faint, coach.Legend})
	}
	body.top(table.y - body.y + min(body.h/24, 1))

	race := s.race.Race
	if race != nil {
		body.sayLast(notice{normal, race.TurningPoint()}, notice{faint, coach.Assumption})
	} else if s.race.running {
		body.sayLast(notice{faint, s.a.solving(s.report.State.Game)})
	}
	if race == nil {
		body.box(edge, "The final total to expect").chart(s.review.Chart())
		return
	}
	if body.w >= roomForTwo {
		body.side(body.w/2, 1).box(edge, "The final total to expect").chart(s.review.Chart())
	}
	if body.h >= fewestChartRows+2 {
		body = body.box(edge, "The chance of winning")
	}
	body.chart(race.Chart(len(race.Match.Steps)))
}

func (s *reviewScreen) drawDecisions(page pane) {
	mistakes := s.mistakes()
	page.add(page.paint(player(s.seat), s.name(s.seat)) +
		page.paint(faint, fit(" · "+s.review.luck[s.seat], page.w-width(s.name(s.seat)))))
	page.top(1)
	if len(mistakes) == 0 {
		page.say(notice{good, "No decision gave anything away."})
		return
	}
	size := page.largestDie(page.h / 4)
	shown := page.bottom(size.h + 2)
	page.h = min(page.h, len(mistakes)+2)
	shown.y = page.y + page.h + min(size.h-smallDie.h, 1)
	rows := page.box(edge, words.Count(len(mistakes), "decision")+" gave points away")
	s.list.draw(&rows, len(mistakes), func(i int, st style) string {
		m := mistakes[i]
		return rows.paint(bold, fmt.Sprintf("%5.1f", -m.Cost())) +
			rows.paint(faint, fmt.Sprintf("  round %-2d  ", m.Round)) + rows.paint(st, games.Describe(m.Chosen))
	})

	m := mistakes[s.cursor]
	dice := shown.top(size.h).within(size.rowWidth(), size.h)
	for i, face := range m.Turn.Dice {
		dice.put(i*(size.w+size.gap), 0, strings.Join(size.draw(dice.theme, face,
			either(m.Chosen.Keep.Has(i), player(s.seat), ivory)), "\n"))
	}
	shown.sayCentred(notice{faint, fmt.Sprintf("Roll %d of %d. Try it again, or see the better move in the replay.",
		m.Turn.Rolls, rules.RollsPerTurn)})
}

func (s *reviewScreen) hints() []hint {
	hints := []hint{{"←→", "decisions"}}
	if len(s.mistakes()) > 0 {
		hints = []hint{{"←→", "player"}, {"↑↓", "choose"}, {"enter", "replay it"}, {"t", "try again"}}
	} else if s.seat == protocol.NoSeat && s.race.Race != nil && s.race.Turning > 0 {
		hints = append(hints, hint{"enter", "replay the turning point"})
	}
	return append(hints, hint{"esc", "back"})
}

func (s *reviewScreen) handle(in input) {
	mistakes := s.mistakes()
	switch {
	case in.key == "esc" || in.key == "q":
		s.a.back()
	case in.key == "left" || in.key == "right" || in.key == "tab":
		s.seat = cycle(s.pages, s.seat, horizontal(in))
		s.cursor = 0
	case s.move(in, len(mistakes)):
		s.a.replayFrom(s.report, mistakes[s.cursor].Step)
	case in.key == "t" && len(mistakes) > 0:
		var exercises []coach.Exercise
		for _, m := range mistakes[s.cursor:] {
			exercises = append(exercises, s.review.Exercise(m))
		}
		s.a.practise(exercises, func(coach.Exercise) {})
	case in.key == "enter" && s.seat == protocol.NoSeat && s.race.Race != nil:
		s.a.replayFrom(s.report, s.race.Stages[s.race.Turning].Steps)
	}
}
