package tui

import (
	"context"
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const hintsShown = 4

// advice is the solver's answer for one position.
type advice struct {
	task
	state   *protocol.State
	options []coach.Option // the best first
}

// hint asks the solver and has its best move set up, or puts its answer away.
func (p *playPage) hint(setUp func(best protocol.Move)) {
	y, card := position(&p.scene)
	switch {
	case !p.live.HintsAllowed():
		p.a.report(table.ErrNoHints)
		return
	case y.Turn.Rolls == 0:
		return
	case p.advice != nil && p.advice.state == p.match.State:
		p.advice = nil
		return
	}
	a := &advice{state: p.match.State}
	p.advice = a
	a.run(p.a, func() later {
		solver, _ := p.a.Table.Coach.Solver(context.Background(), y.Joker) // fails only if cancelled
		options := solver.Advise(card, y.Turn)
		return func() {
			if a.options = options; a.state == p.match.State {
				setUp(options[0].Move)
			}
		}
	})
}

// drawHint shows the hint, or that a computer player is waiting for the solver.
// It returns the first row left free.
func (p *playPage) drawHint(c *canvas, l layout, y int) int {
	a := p.advice
	asked := a != nil && a.state == p.match.State
	if game, ok := p.match.State.Game.(protocol.Yahtzee); ok && p.a.Table.Coach.Progress(game.Joker) > 0 || asked && a.running {
		c.put(l.panel, y, faint, p.a.solving(game))
		return y + 2
	} else if !asked {
		return y
	}
	c.put(l.panel, y, faint, fmt.Sprintf("Expect a final total of %.2f", a.options[0].Expected))
	lines := coach.Table(a.options, hintsShown)
	for i, line := range lines {
		c.put(l.panel, y+1+i, emphasis(i == 0, good), fit(line, l.panelW))
	}
	return y + len(lines) + 2
}

func (a *app) solving(game protocol.Game) string {
	y, _ := game.(protocol.Yahtzee)
	return fmt.Sprintf("Solving Yahtzee… %d%%", a.Table.Coach.Progress(y.Joker))
}

// reviewing is a review that may still be on its way.
type reviewing struct {
	task
	*coach.Review
	err error
}

func (a *app) startReview(m protocol.Match) *reviewing {
	r := &reviewing{}
	r.run(a, func() later {
		review, err := a.Table.Coach.Review(context.Background(), m)
		return func() { r.Review, r.err = review, err }
	})
	return r
}

type reviewScreen struct {
	pager
	*reviewing
	game protocol.Game
}

func (a *app) showReview(m protocol.Match) {
	a.push(&reviewScreen{pager{a: a, place: "luck and skill"}, a.startReview(m), m.State.Game})
}

func (s *reviewScreen) draw(c *canvas) {
	switch {
	case s.err != nil:
		s.lines = []notice{problem(s.err)}
	case s.Review == nil:
		s.lines = []notice{{normal, s.a.solving(s.game)}}
	default:
		s.lines = prose(s.Lines(c.w - 2))
	}
	s.pager.draw(c)
}

func isYahtzee(m protocol.Match) bool {
	_, ok := m.State.Game.(protocol.Yahtzee)
	return ok
}
