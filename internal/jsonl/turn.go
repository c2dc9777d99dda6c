package jsonl

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// turn says that a move is due, with all that is needed to choose it.
type turn struct {
	Event present.Kind `json:"event"`
	Step  int          `json:"step"`
	Seat  int          `json:"seat"`
	Game  string       `json:"game"`
	Round int          `json:"round"`
	Moves []chain.Type `json:"moves"`
	Cards []card       `json:"cards"`

	// The fields of one of these are part of the event.
	Dice    *diceTurn  `json:",embed"`
	Mines   *minesTurn `json:",embed"`
	Payouts []int      `json:"payouts,omitzero"`
}

// card is what a seat has scored.
type card struct {
	Boxes  map[string]int `json:"boxes,omitzero"`  // that are filled, in a game of dice
	Rounds []int          `json:"rounds,omitzero"` // in any other
	Total  int            `json:"total"`
}

// diceTurn is the part of a turn event that only games of dice have.
type diceTurn struct {
	Dice      []int `json:"dice"`
	RollsLeft int   `json:"rolls_left"`
	Boxes     []box `json:"boxes"` // that take the dice
}

type box struct {
	Box    string `json:"box"`
	Points int    `json:"points"`
}

// minesTurn is the part that only Mines has.
type minesTurn struct {
	MineCount int   `json:"mine_count"`
	Tiles     []int `json:"tiles"` // that can be picked
	Safe      []int `json:"safe"`
	Worth     int   `json:"worth"` // of cashing now
	NextWorth int   `json:"next_worth"`
}

func turnOf(state *protocol.State) turn {
	t := turn{
		Event: present.Turn,
		Step:  state.Step,
		Seat:  state.Turn,
		Game:  state.Game.Name(),
		Round: story.Round(state),
		Moves: state.Choices(),
	}
	for seat, total := range state.Totals() {
		c := cardOf(state.Game, seat)
		c.Total = total
		t.Cards = append(t.Cards, c)
	}
	switch game := state.Game.(type) {
	case protocol.Yahtzee:
		t.Dice = diceOf(game, state.Turn)
		t.Moves = diceMoves(game.Turn)
	case protocol.Mines:
		t.Mines = minesOf(game, slices.Contains(t.Moves, chain.Pick))
	case protocol.Plinko:
		t.Payouts = present.Payouts(game)
	}
	return t
}

// inRounds is a game in which each round gives some points.
type inRounds interface {
	Played(seat int) int
	Points(seat, round int) int
}

func cardOf(game protocol.Game, seat int) (c card) {
	switch game := game.(type) {
	case protocol.Yahtzee:
		c.Boxes = map[string]int{}
		for _, b := range game.Set().Boxes() {
			if !game.Cards[seat].IsOpen(b) {
				c.Boxes[game.Set().BoxName(b)] = game.Cards[seat].Points(b)
			}
		}
	case inRounds:
		c.Rounds = []int{}
		for round := range game.Played(seat) {
			c.Rounds = append(c.Rounds, game.Points(seat, round))
		}
	}
	return c
}

func diceMoves(turn rules.Turn) (moves []chain.Type) {
	if turn.Rolls < rules.RollsPerTurn {
		moves = append(moves, chain.Roll)
	}
	if turn.Rolls > 0 {
		moves = append(moves, chain.Score)
	}
	return moves
}

func diceOf(game protocol.Yahtzee, seat int) *diceTurn {
	t := &diceTurn{RollsLeft: rules.RollsPerTurn - game.Turn.Rolls}
	if game.Turn.Rolls == 0 {
		return t
	}
	t.Dice = game.Turn.Dice[:]
	dice, _ := games.DiceOf(game)
	for _, p := range dice.Previews(seat) {
		t.Boxes = append(t.Boxes, box{game.Set().BoxName(p.Box), p.Points})
	}
	return t
}

func minesOf(game protocol.Mines, dealt bool) *minesTurn {
	t := &minesTurn{MineCount: game.Count}
	if !dealt {
		return t
	}
	for tile, shows := range present.Tiles(game) {
		if shows == present.Safe {
			t.Safe = append(t.Safe, tile)
		} else {
			t.Tiles = append(t.Tiles, tile)
		}
	}
	t.NextWorth = game.Worth(len(t.Safe) + 1)
	if len(t.Safe) > 0 {
		t.Worth = game.Worth(len(t.Safe))
	}
	return t
}
