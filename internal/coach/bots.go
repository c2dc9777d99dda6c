package coach

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Level is how well a computer plays.
type Level string

// The levels.
const (
	Easy   Level = "easy"   // goes by a rule of thumb
	Medium Level = "medium" // plays each turn well, but looks no further
	Hard   Level = "hard"   // cannot be bettered

	Default = Medium
)

// Levels lists the levels, the weakest first.
var Levels = []Level{Easy, Medium, Hard}

// ParseLevel checks the name of a level.
func ParseLevel(name string) (Level, error) {
	if level := Level(strings.ToLower(name)); slices.Contains(Levels, level) {
		return level, nil
	}
	return "", fmt.Errorf("the level is easy, medium or hard, not %.40q", name)
}

// Position is all that a computer player sees. It holds no seed.
type Position struct {
	Game    protocol.Game
	Seat    int
	Seated  protocol.Seats
	Choices []chain.Type
}

// PositionOf gives the position of the player on turn.
func PositionOf(s *protocol.State) Position { return Position{s.Game, s.Turn, s.Seated, s.Choices()} }

// Prepare does ahead of time what a level's first move in a game would wait for.
func (c *Coach) Prepare(ctx context.Context, level Level, game protocol.Game) {
	if y, ok := game.(protocol.Yahtzee); ok && level == Hard {
		_, _ = c.Solver(ctx, y.Joker) // fails only if ctx has ended
	}
}

// Choose gives a legal move. It fails only if ctx ends.
func (c *Coach) Choose(ctx context.Context, level Level, p Position) (protocol.Move, error) {
	switch game := p.Game.(type) {
	case protocol.Plinko:
		return protocol.Move{Type: chain.Ball}, nil
	case protocol.Mines:
		return chooseMines(game, p.Choices), nil
	}
	return c.chooseYahtzee(ctx, level, p.Game.(protocol.Yahtzee), p)
}

// chooseMines picks until its stake has doubled. In Mines every choice returns
// the same on average, so there are no levels.
func chooseMines(m protocol.Mines, choices []chain.Type) protocol.Move {
	if choices[0] != chain.Pick {
		return protocol.Move{Type: choices[0]}
	}
	if len(choices) > 1 && m.Worth(m.Board.Safe.Len()) >= 2*rules.Stake {
		return protocol.Move{Type: chain.Cash}
	}
	tile := int(m.Board.Commitment[m.Board.Safe.Len()]) % fair.Tiles // only so as not to be dull
	for m.Board.Safe.Has(tile) {
		tile = (tile + 1) % fair.Tiles
	}
	return protocol.Move{Type: chain.Pick, Tile: tile}
}

func (c *Coach) chooseYahtzee(ctx context.Context, level Level, y protocol.Yahtzee, p Position) (protocol.Move, error) {
	card, measure := y.Cards[p.Seat], roughWorth
	switch target, known := totalToBeat(p); {
	case y.Turn.Rolls == 0:
		return protocol.Move{Type: chain.Roll}, nil
	case level == Easy:
		return byRuleOfThumb(y.Joker, card, y.Turn), nil
	case level == Hard && known && card.Filled() == int(rules.NumBoxes)-1:
		measure = shareOfWin(target)
	case level == Hard:
		solver, err := c.Solver(ctx, y.Joker)
		if err != nil {
			return protocol.Move{}, err
		}
		measure = solver.Expected
	}
	return newPlan(y.Joker, card, measure).options(y.Turn)[0].Move, nil
}

// totalToBeat is the best rival's, once no rival has a turn left.
func totalToBeat(p Position) (best int, known bool) {
	for seat := range chain.MaxPlayers {
		switch done := p.Game.Played(seat) == p.Game.Rounds(); {
		case seat == p.Seat:
		case done:
			best, known = max(best, p.Game.Total(seat)), true
		case p.Seated.Has(seat):
			return 0, false
		}
	}
	return best, known
}

// shareOfWin counts a tie as half. Points only choose among moves that are
// equally likely to win: the smallest step in those chances is 6^-10.
func shareOfWin(target int) func(rules.Card) float64 {
	const pointWeight = 1e-11
	return func(c rules.Card) float64 {
		return float64(cmp.Compare(c.Total(), target)+1)/2 + pointWeight*float64(c.Total()-target)
	}
}
