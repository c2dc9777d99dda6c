package tui

import (
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const hintsShown = 3

// advice is the solver's answer for one position.
type advice struct {
	task
	state *protocol.State
	coach.Hint
}

// hint asks the solver and has its best move set up, or puts its answer away.
func (p *playPage) hint(setUp func(best protocol.Move)) {
	y, _ := position(&p.scene)
	if err := present.CheckHints(p.live); err != nil {
		p.a.report(err)
		return
	}
	switch {
	case y.Turn.Rolls == 0:
		return
	case p.advice != nil && p.advice.state == p.State:
		p.advice = nil
		return
	}
	a := &advice{state: p.State}
	p.advice = a
	a.run(p.a, func() later {
		hint, err := p.a.Coach.Hint(p.a.ctx, a.state)
		return func() {
			a.Hint = hint
			if err != nil {
				p.advice = nil // for dice, only if the program is ending
			} else if a.state == p.State {
				setUp(hint.Options[0].Move)
			}
		}
	})
}

// hintNotes are the hint, or that a computer player is waiting for the solver.
func (p *playPage) hintNotes() []notice {
	a := p.advice
	state := p.State
	asked := a != nil && a.state == state
	_, percent := p.a.Coach.Progress(state.Game)
	switch {
	case asked && a.running, percent > 0 && games.Level(p.live.Meta.Seats[state.Turn].Bot) == games.Master:
		return []notice{{faint, p.a.solving(state.Game)}}
	case !asked:
		return nil
	}
	best := a.Options[0]
	notes := []notice{{good, fmt.Sprintf("Best: %s, for a final total of %.1f.", games.Spell(best), best.Expected)},
		{normal, words.Sentence(a.Reason)}, {accent, a.ToWin}}
	for _, o := range a.Options[1:min(len(a.Options), hintsShown)] {
		verdict := "As good"
		if cost := best.Expected - o.Expected; cost >= coach.Noticeable {
			verdict = fmt.Sprintf("%.1f less", cost)
		}
		notes = append(notes, notice{faint, verdict + ": " + games.Spell(o)})
	}
	return notes
}

func (a *app) solving(game protocol.Game) string {
	what, percent := a.Coach.Progress(game)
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
	f := &forecast{coach: a.Coach}
	if !f.coach.Ready(games.Master, game) {
		f.run(a, func() later { f.coach.Prepare(a.ctx, games.Master, game); return func() {} })
	}
	return f
}

// of is a seat's chance in words, and empty until that is known.
func (f *forecast) of(s *protocol.State, seat int) string {
	if f.state != s {
		var ready bool
		f.chances, ready = f.coach.Chances(s)
		if !ready {
			return ""
		}
		f.state = s
	}
	if !s.Contends(seat) {
		return "-"
	}
	return coach.Percent(f.chances[seat], s)
}

// showsChances holds for a past match, but not for one that friends are still playing
// without them.
func (a *app) showsChances(r audit.Report) bool {
	m := meta.Of(r.Opening.Terms)
	playing := r.Status == protocol.Unfinished && !m.Local() && a.Profile != nil &&
		meta.SeatOf(r.Opening, a.Profile.Key()) != 0
	return coach.IsRace(r.Match) && (m.Chances || !playing)
}

// hasCoach reports whether a game has hints and a review.
func hasCoach(game protocol.Game) bool { return games.Of(game).Board == games.DiceBoard }
