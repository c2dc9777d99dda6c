package plain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// question tells the player on turn what they can do.
func question(state *protocol.State) string {
	switch game := state.Game.(type) {
	case protocol.Plinko:
		return "it is your turn. Type ball."
	case protocol.Mines:
		return minesQuestion(state, game)
	}
	return yahtzeeQuestion(state.Game.(protocol.Yahtzee), state.Turn)
}

func minesQuestion(state *protocol.State, m protocol.Mines) string {
	if !state.Rolling() {
		return "it is your turn. Type deal."
	}
	var open []string
	for tile := range fair.Tiles {
		if m.Board.Safe.Has(tile) {
			open = append(open, story.Tile(tile))
		}
	}
	return fmt.Sprintf("open so far: %s. %s Type pick and a tile from A1 to E5, or cash.", cmp.Or(story.List(open), "none"), story.MinesOdds(m))
}

// choose reads a move. Whether it is allowed just now is for the table to say.
func (s *session) choose(state *protocol.State, verb, rest string) error {
	if y, ok := state.Game.(protocol.Yahtzee); ok {
		return s.chooseYahtzee(state, y, verb, rest)
	}
	move := protocol.Move{Type: map[string]chain.Type{"ball": chain.Ball, "deal": chain.Stake, "pick": chain.Pick, "cash": chain.Cash}[verb]}
	if move.Type == chain.Pick {
		move.Tile = story.ParseTile(rest)
	}
	if !slices.Contains(state.Choices(), move.Type) || move.Tile < 0 {
		return errors.New("that is no move here: " + question(state))
	}
	s.move(state, move)
	return nil
}
