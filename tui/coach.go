package tui

import (
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const hintsShown = 4

// advice is the solver's answer for one position.
type advice struct {
	task
	state *protocol.State
	coach.Hint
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
		hint, err := p.a.Config.Coach.Hint(p.a.ctx, a.state)
		return func() {
			if a.Hint = hint; err != nil {
				p.advice = nil // for dice, only if the program is ending
			} else if a.state == p.match.State {
				setUp(hint.Options[0].Move)
			}
		}
	})
}

// drawHint shows the hint, or that a computer player is waiting for the solver.
// It returns the first row left free.
func (p *playPage) drawHint(c *canvas, l layout, y int) int {
	a := p.advice
	asked := a != nil && a.state == p.match.State
	if _, percent := p.a.Config.Coach.Progress(p.match.State.Game); percent > 0 && !p.choosing && p.live.Meta.Seats[p.match.State.Turn].Bot == string(games.Master) || asked && a.running {
		c.put(l.panel, y, faint, p.a.solving(p.match.State.Game))
		return y + 2
	} else if !asked {
		return y
	}
	y = c.paragraph(l.panel, y, l.panelW-1, good, words.Sentence(a.Reason))
	c.put(l.panel, y, faint, fmt.Sprintf("Expect a final total of %.2f", a.Options[0].Expected))
	lines := coach.Compare(a.Options, hintsShown)
	for i, line := range lines {
		c.put(l.panel, y+1+i, emphasis(i == 0, good), fit(line, l.panelW))
	}
	return y + len(lines) + 2
}

func (a *app) solving(game protocol.Game) string {
	what, percent := a.Config.Coach.Progress(game)
	return fmt.Sprintf("%s… %d%%", what, percent)
}

// forecast is the chances of winning on a card. It keeps those of the last state.
type forecast struct {
	task
	coach   *coach.Coach
	state   *protocol.State
	chances coach.Chances
}

func (a *app) startForecast(game protocol.Game) *forecast {
	f := &forecast{coach: a.Config.Coach}
	if !f.coach.Ready(games.Master, game) {
		f.run(a, func() later { f.coach.Prepare(a.ctx, games.Master, game); return func() {} })
	}
	return f
}

// of is a seat's chance in words, and empty until that is known.
func (f *forecast) of(s *protocol.State, seat int) string {
	if f.state != s {
		var ready bool
		if f.chances, ready = f.coach.Chances(s); !ready {
			return ""
		}
		f.state = s
	}
	if !s.Contends(seat) {
		return "-"
	}
	return coach.Percent(f.chances[seat], s)
}

// hasCoach reports whether a game has hints and a review.
func hasCoach(game protocol.Game) bool { return games.Of(game).Board == games.DiceBoard }
