package tui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// The table's layout: the scorecard on the left, and a panel for the game.
const (
	cardTop     = 2
	titlesWidth = 19
	minColumn   = 6
	maxColumn   = 12
	minPanel    = 37
	widePanel   = 57
	footRows    = 4 // under the panel: who is here, and the keys
)

// scene is a moment of a match, as the table and the replay both draw it.
type scene struct {
	match protocol.Match
	board board
	you   protocol.Seats
	// choosing says that the player at this keyboard is to move.
	choosing bool
	// frames is how many are left of an animation. While it runs, the card and the
	// log show only the first stepsShown steps, so as not to give the result away.
	frames, stepsShown int
	forecast           *forecast // nil if no chances are shown
	scroll             int       // of the scorecard's columns
}

// board is the part of the screen that belongs to one game, with its cursor.
type board interface {
	// arrive takes in new steps, and may start an animation.
	arrive(s *scene)
	// progress says how far the turn has got.
	progress(s *scene) string
	// draw fills the panel from its top, and returns the first row left free.
	draw(c *canvas, s *scene, l layout) int
	hints(p *playPage) []hint
	handle(p *playPage, in input)
	// keys is a line for the help.
	keys() string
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

// lastRoll is the latest step that completed a roll.
func (s *scene) lastRoll() (protocol.Step, bool) {
	for _, step := range slices.Backward(s.match.Steps) {
		if step.Roll != nil {
			return step, true
		}
	}
	return protocol.Step{}, false
}

// animate shows a step over that many frames.
func (s *scene) animate(step protocol.Step, frames int) {
	s.frames, s.stepsShown = frames, step.Before.Step-1
}

// shown is the match without the steps that an animation has yet to get to.
func (s *scene) shown() protocol.Match {
	if s.frames > 0 {
		return s.match.Until(min(s.stepsShown, len(s.match.Steps)))
	}
	return s.match
}

func (s *scene) name(seat int) string { return s.match.Opening.Players[seat].Name }

func (s *scene) drawTitle(c *canvas, place string) {
	state := s.match.State
	round := fmt.Sprintf("round %d of %d", story.Round(state), state.Game.Rounds())
	drawTitle(c, cmp.Or(place, round), good, "✓ "+words.Count(story.Rolls(s.match), "roll")+" verified")
}

// turnStatus says whose turn it is.
func (s *scene) turnStatus() notice {
	state := s.shown().State
	switch state.Phase {
	case protocol.Accepting, protocol.Ordering:
		return notice{bold, "Rolling for the turn order"}
	case protocol.Sealing:
		return notice{bold, "Sealing the result"}
	case protocol.Sealed:
		return notice{accent, story.Outcome(s.match.Outcome())}
	}
	const nameWidth = 14
	who := fit(s.name(state.Turn), nameWidth) + "'s turn"
	if s.you == protocol.SeatsOf(state.Turn) {
		who = "Your turn"
	}
	if progress := s.board.progress(s); progress != "" {
		who += " · " + progress
	}
	return notice{cmp.Or(emphasis(s.you.Has(state.Turn), accent), bold), who}
}
