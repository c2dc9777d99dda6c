package tui

import (
	"context"
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const hintsShown = 4

// advice is the solver's answer for one position.
type advice struct {
	task
	state   *protocol.State
	options []solver.Option // the best first
}

// hint asks the solver and has its best move set up, or puts its answer away.
func (p *playPage) hint(setUp func(best protocol.Move)) {
	y, _ := position(&p.scene)
	switch err := p.live.CheckHints(); {
	case err != nil:
		p.a.report(err)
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
		options, _ := p.a.Config.Coach.Hint(context.Background(), a.state) // for dice, it fails only if cancelled
		return func() {
			a.options = options
			if a.state == p.match.State {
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
	if percent, _ := p.a.Config.Coach.Progress(p.match.State.Game); percent > 0 || asked && a.running {
		c.put(l.panel, y, faint, p.a.solving(p.match.State.Game))
		return y + 2
	} else if !asked {
		return y
	}
	c.put(l.panel, y, faint, fmt.Sprintf("Expect a final total of %.2f", a.options[0].Expected))
	lines := coach.Compare(a.options, hintsShown)
	for i, line := range lines {
		c.put(l.panel, y+1+i, emphasis(i == 0, good), fit(line, l.panelW))
	}
	return y + len(lines) + 2
}

func (a *app) solving(game protocol.Game) string {
	percent, _ := a.Config.Coach.Progress(game)
	return fmt.Sprintf("Solving %s… %d%%", games.Of(game).Title, percent)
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
		review, err := a.Config.Coach.Review(context.Background(), m)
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

// hasCoach reports whether a game has hints and a review.
func hasCoach(game protocol.Game) bool { return games.Of(game).Board == games.DiceBoard }
