package web

import (
	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

type dice struct {
	Faces     rules.Dice `json:"faces"` // of the turn, or between turns those of the last
	Keep      rules.Keep `json:"keep"`
	Thrown    int        `json:"thrown"` // how often, in this turn
	Left      int        `json:"left"`
	Rolling   bool       `json:"rolling"`
	FiveAlike string     `json:"fiveAlike"` // the word for it, if they are
	Sensible  rules.Box  `json:"sensible"`
}

// bonus is how far a card is on the way to that of its upper boxes.
type bonus struct {
	Have   int    `json:"have"`
	Target int    `json:"target"`
	Pace   string `json:"pace"` // against three of each face; empty once it is missed
}

// preview is what the dice would score in a box.
type preview struct {
	Box     rules.Box `json:"box"`
	Points  int       `json:"points"`
	Warning string    `json:"warning"`
}

type plinko struct {
	Payouts []int `json:"payouts"`
	Path    []int `json:"path"` // of the last ball
	Seat    int   `json:"seat"` // that dropped it
}

type mines struct {
	Tiles   []tile       `json:"tiles"`
	Choices []chain.Type `json:"choices"`
}

type tile struct {
	Name  string       `json:"name"`
	Shows present.Tile `json:"shows"`
}

// addBoard reads the public state only, which holds no seed and no mine that is still hidden.
func (shown *match) addBoard(m *client.Match) {
	state := m.State
	switch games.Of(state.Game).Board {
	case games.DiceBoard:
		shown.addDice(m)
	case games.PegBoard:
		game := state.Game.(protocol.Plinko)
		shown.Plinko = &plinko{Payouts: present.Payouts(game)}
		if last, rolled := story.LastRoll(m.Match); rolled && last.Before.Phase == protocol.Playing {
			shown.Plinko.Path = last.Roll.Seeds().Stream().Plinko(game.Rows).Path
			shown.Plinko.Seat = last.Before.Turn
		}
	case games.TileBoard:
		shown.addMines(state)
	}
}

func (shown *match) addDice(m *client.Match) {
	state := m.State
	y, _ := games.DiceOf(state.Game)
	d := &dice{
		Faces:   y.Turn.Dice,
		Keep:    y.Keep,
		Thrown:  y.Turn.Rolls,
		Left:    rules.RollsPerTurn - y.Turn.Rolls,
		Rolling: state.Rolling(),
	}
	shown.Dice = d
	shown.Hints = present.CheckHints(m) == nil
	pace := y.Scorecard(len(shown.Players))[rules.NumFaces].Pace
	for seat := range shown.Players {
		shown.Players[seat].Bonus = &bonus{y.Cards[seat].Upper(), rules.UpperTarget, pace[seat]}
	}
	if m.Keep != nil && !d.Rolling {
		d.Keep = *m.Keep
	}
	if y.Turn.Rolls == 0 {
		d.Faces = story.LastDice(m.Match)
	}
	if shown.Turn == protocol.NoSeat {
		return
	}
	if need := story.Need(m.Match, shown.Seat == state.Turn); need != "" {
		shown.Notes = append(shown.Notes, need)
	}
	if y.Turn.Rolls == 0 || d.Rolling {
		return
	}
	if y.Turn.Dice.IsYahtzee() {
		d.FiveAlike = y.FiveAlike()
	}
	d.Sensible = y.SensibleBox(state.Turn)
	for _, p := range y.Previews(state.Turn) {
		shown.Rows[p.Row].Preview = &preview{p.Box, p.Points,
			y.Warning(state.Turn, protocol.Move{Type: chain.Score, Box: p.Box})}
	}
	if joker := y.JokerNote(state.Turn); joker != "" && shown.MyMove {
		shown.Notes = append(shown.Notes, joker)
	}
}

func (shown *match) addMines(state *protocol.State) {
	game := state.Game.(protocol.Mines)
	shown.Mines = &mines{Choices: state.Choices()}
	for n, shows := range present.Tiles(game) {
		shown.Mines.Tiles = append(shown.Mines.Tiles, tile{rules.TileName(n), shows})
	}
	if state.Rolling() && !game.Board.Hit {
		shown.Notes = append(shown.Notes, games.MinesOdds(game))
	}
}
