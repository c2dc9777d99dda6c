package tui

import (
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// reviewing is a review that may still be on its way.
type reviewing struct {
	task
	*coach.Review
	luck []string // in words, by seat
	err  error
}

func (a *app) startReview(m protocol.Match) *reviewing {
	r := &reviewing{}
	r.run(a, func() later {
		var luck []string
		review, err := a.Config.Coach.Review(a.ctx, m)
		for seat := 0; err == nil && seat < len(review.Players); seat++ {
			luck = append(luck, review.Players[seat].LuckInWords())
		}
		return func() { r.Review, r.luck, r.err = review, luck, err }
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
			race, _ := a.Config.Coach.Race(a.ctx, m) // it fails only if the program is ending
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
	s := &reviewScreen{a: a, report: r, review: a.startReview(r.Match), race: a.startRace(r.Match), pages: []int{protocol.NoSeat}, seat: protocol.NoSeat}
	for seat, player := range r.Match.Opening.Players {
		if a.Config.Profile != nil && player.Key == a.Config.Profile.Key() {
			s.pages = slices.Insert(s.pages, 1, seat)
		} else {
			s.pages = append(s.pages, seat)
		}
	}
	a.push(s)
}

func (s *reviewScreen) name(seat int) string { return s.report.Match.Opening.Players[seat].Name }

func (s *reviewScreen) mistakes() []coach.Moment {
	if s.seat == protocol.NoSeat || s.review.Review == nil {
		return nil
	}
	return s.review.Players[s.seat].Mistakes
}

func (s *reviewScreen) draw(c *canvas) {
	drawTitle(c, "luck and skill", normal, "")
	switch {
	case s.review.err != nil:
		drawNotices(c, 4, problem(s.review.err))
	case s.review.Review == nil:
		c.put(1, 2, normal, s.a.solving(s.report.Match.State.Game))
	case s.seat == protocol.NoSeat:
		s.drawOverview(c)
	default:
		c.put(1, 2, bold, s.name(s.seat)+": "+words.Count(len(s.mistakes()), "decision")+" gave points away")
		s.list.draw(c, 1, 4, c.h-6, len(s.mistakes()), func(i, y int, st style) {
			m := s.mistakes()[i]
			c.put(3, y, st, fit(fmt.Sprintf("%5.1f  round %d, roll %d, %v: %v", -m.Cost(), m.Round, m.Turn.Rolls, m.Turn.Dice, games.Describe(m.Chosen)), c.w-3))
		})
	}
}

func (s *reviewScreen) drawOverview(c *canvas) {
	c.put(16, 2, bold, "Total =   Par +   Luck + Skill")
	for seat, p := range s.review.Players {
		par, luck, skill := p.Rounded(1)
		c.put(1, 3+seat, normal, fit(s.name(seat), 14))
		c.put(16, 3+seat, normal, fmt.Sprintf("%5d  %6.1f   %+6.1f  %6.1f  %s", p.Total, par, luck, skill, s.review.luck[seat]))
	}
	top, graph, notes := 4+len(s.review.Players), s.review.Chart(), []notice{{faint, coach.Legend}}
	if race := s.race.Race; race != nil {
		graph, notes = race.Chart(len(race.Match.Steps)), []notice{{normal, race.TurningPoint()}, {faint, coach.Assumption}}
	} else if s.race.running {
		notes = append(notes, notice{faint, s.a.solving(s.report.Match.State.Game)})
	}
	drawnChart{graph}.draw(c, 1, top, c.w-2, drawNotices(c, c.h-1, notes...)-top)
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
	switch mistakes := s.mistakes(); {
	case in.key == "esc" || in.key == "q":
		s.a.back()
	case in.key == "left" || in.key == "right" || in.key == "tab":
		s.seat, s.cursor = cycle(s.pages, s.seat, horizontal(in)), 0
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
