package tui

import (
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// scene is a moment of a match, as the table and the replay both draw it.
type scene struct {
	protocol.Match
	board board
	you   protocol.Seats
	// choosing says that the player at this keyboard is to move.
	choosing bool
	// saved is a move that has been made, and waits for the others' machines.
	saved string
	clock table.Clock
	// frames is how many are left of an animation. While it runs, the card and the
	// log show only the first stepsShown steps, so as not to give the result away.
	frames, stepsShown int
	// over says that no move will follow, so that none is previewed.
	over      bool
	sortsDice bool
	forecast  *forecast // nil if no chances are shown
	scroll    int       // of the scorecard's columns
}

// board is the part of the screen that belongs to one game, with its cursor.
type board interface {
	// arrive takes in new steps, and may start an animation.
	arrive(s *scene)
	// progress says how far the turn has got.
	progress(s *scene) string
	// widths are the least that the board needs, and what it should have.
	widths(s *scene) (least, enough int)
	// draw adds the board to a panel, and gives what is to be said under it.
	draw(panel *pane, s *scene) []notice
	hints(p *playPage) []hint
	handle(p *playPage, in input)
	// keys are for the help.
	keys() []hint
}

func (a *app) newScene(m protocol.Match) scene {
	return scene{Match: m, board: boardFor(m.State.Game), sortsDice: a.settings.SortDice}
}

func boardFor(game protocol.Game) board {
	switch games.Of(game).Board {
	case games.PegBoard:
		return &plinkoBoard{}
	case games.TileBoard:
		return &minesBoard{cursor: fair.Tiles / 2}
	}
	return &diceBoard{}
}

// animate shows a step over that many frames.
func (s *scene) animate(step protocol.Step, frames int) {
	s.frames = frames
	s.stepsShown = step.Before.Step - 1
}

// shown is the match without the steps that an animation has yet to get to.
func (s *scene) shown() protocol.Match {
	if s.frames > 0 {
		return s.Until(min(s.stepsShown, len(s.Steps)))
	}
	return s.Match
}

func (s *scene) drawHeading(p *pane, place string) {
	const roomForWords = 70
	state := s.State
	rolls := story.Rolls(s.Match)
	if place == "" {
		place = fmt.Sprintf("round %d of %d", story.Round(state), state.Game.Rounds())
	}
	verified := "✓ " + words.Count(rolls, "roll")
	if p.w >= roomForWords {
		verified += " verified"
	}
	corner := notice{good, verified}
	if left := present.Clock(s.clock); left != "" {
		corner = notice{either(s.clock.Left <= present.Hurry, bad|solid, accent), " " + left + " left "}
	}
	p.heading(place, corner)
}

// turnStatus says whose turn it is, and how far it has got.
func (s *scene) turnStatus() notice {
	const nameWidth = 12
	state := s.shown().State
	status := present.TurnStatus(state, s.you, func(seat int) string { return fit(s.Name(seat), nameWidth) })
	switch {
	case state.Phase == protocol.Sealed:
		return notice{accent, story.Outcome(s.Outcome())}
	case state.Phase != protocol.Playing:
		return notice{bold, status}
	case s.saved != "":
		return notice{player(state.Turn), s.saved}
	}
	if progress := s.board.progress(s); progress != "" {
		status += " · " + progress
	}
	return notice{player(state.Turn), status}
}

// asides are what a screen shows beside the card and the board.
type asides struct {
	notes []notice
	// tag says who a seat is, or how they are reached.
	tag       func(seat int) notice
	log, talk []entry // with the talk among the log
	talks     bool    // there is somebody to talk to
}

func (s *scene) draw(body pane, aside asides) {
	l := s.layout(body)
	s.drawCard(l)
	status := s.turnStatus()
	if s.choosing {
		status = notice{status.style | solid, " " + fit(status.text, l.panel.w-2) + " "}
	}
	l.panel.addCentred(l.panel.paint(status.style, fit(status.text, l.panel.w)))
	notes := append(s.board.draw(&l.panel, s), aside.notes...)
	if lines := l.panel.lines(notes...); len(lines) <= l.panel.h {
		if l.panel.w > minWidth {
			l.panel.sayCentred(notes...)
		} else {
			l.panel.add(lines...)
		}
		l.panel.top(min(len(lines), 1))
	} else {
		defer body.sayLast(notes...)
	}

	rest := &l.panel
	if l.below.h > 0 {
		rest = &l.below
	}
	s.drawStandings(rest, l, aside.tag)
	switch {
	case l.below.h >= minHeight:
		l.below.top(l.below.h/2).box(edge, "Totals").chart(totalsChart(s.shown()))
		s.drawEntries(l.below.box(edge, "Log"), aside.log)
	case !s.drawDeck(l.deck, aside):
		s.drawEntries(*rest, aside.log)
	}
}

// drawDeck fills the room under a large table, and reports whether the log is there.
func (s *scene) drawDeck(deck pane, aside asides) bool {
	const roomForLog, roomForTalk = 96, 136
	if deck.h == 0 {
		return false
	}
	charted := deck
	logged := deck.w >= roomForLog
	if logged {
		charted = deck.side(deck.w/2, 1)
		if deck.w*2 >= roomForTalk && aside.talks {
			talk := deck
			deck = talk.side(talk.w/2, 1)
			aside.log = slices.DeleteFunc(aside.log, func(e entry) bool { return e.said })
			s.drawTalk(talk.box(edge, "Talk"), aside.talk)
		}
		s.drawEntries(deck.box(edge, "Log"), aside.log)
	}
	charted.box(edge, "Totals").chart(totalsChart(s.shown()))
	return logged
}

// totalsChart shows each player's total after each of their turns.
func totalsChart(m protocol.Match) chart.Chart {
	c := chart.Chart{Rounds: m.State.Game.Rounds()}
	for seat, player := range m.Opening.Players {
		totals := []float64{0}
		for _, step := range m.Steps {
			if game := step.After.Game; game.Played(seat) > step.Before.Game.Played(seat) {
				totals = append(totals, float64(game.Total(seat)))
			}
		}
		c.Series = append(c.Series, chart.ByRound(player.Name, totals))
	}
	return c
}
