package games

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

type mines struct{ protocol.Mines }

func (m mines) Value() string { return strconv.Itoa(m.Count) }
func (m mines) Rules() string { return words.Count(m.Count, "mine") }

func (m mines) HowToPlay() []string {
	return []string{
		"The next player deals: their program alone knows the board, and answers each pick. " +
			"When the board is over it must show its seed, and everyone checks every answer.",
		fmt.Sprintf("Each player gets %d boards of 25 tiles, with %s hidden. "+
			"Every safe pick raises what a stake of %d points is worth. "+
			"Cash out when you like; a mine makes it 0. The highest total wins.", m.Rounds(), m.Rules(), rules.Stake),
	}
}

func (m mines) Tell(o *chain.Opening, step protocol.Step) Telling {
	seat := &step.Before.Turn
	picks := m.Board.Safe.Len()
	name := o.Players[*seat].Name
	e := step.Entries[0]
	switch {
	case step.Roll != nil:
		points := gain(step)
		text := fmt.Sprintf("%s cashed %d after %s", name, points, words.Count(picks, "pick"))
		if m.Board.Hit {
			text = fmt.Sprintf("%s hit a mine on pick %d", name, picks+1)
		}
		return Telling{
			Text:  text,
			Feat:  points >= bigWin,
			Facts: Facts{Event: "board", Roll: &step.Roll.Number, Seat: seat, Mines: tiles(m.Board.Mines), Points: &points},
		}
	case e.Type == chain.Deal:
		return Telling{Text: fmt.Sprintf("%s dealt %s a board", o.Players[e.Seat].Name, name), Minor: true}
	case e.Type == chain.Answer:
		found := "safe"
		if e.Mine {
			found = "a mine"
		}
		text := fmt.Sprintf("%s picked %s: %s", name, rules.TileName(m.Board.Pick), found)
		return Telling{Text: text, Minor: true, Facts: Facts{Event: "pick", Seat: seat, Tile: &m.Board.Pick, Mine: &e.Mine}}
	}
	return Telling{}
}

func tiles(set protocol.Tiles) (list []int) {
	for tile := range fair.Tiles {
		if set.Has(tile) {
			list = append(list, tile)
		}
	}
	return list
}

func (m mines) Prompt(s *protocol.State) string {
	if !s.Rolling() {
		return "it is your turn. Type deal."
	}
	var open []string
	for _, tile := range tiles(m.Board.Safe) {
		open = append(open, rules.TileName(tile))
	}
	return fmt.Sprintf("open so far: %s. %s Type pick and a tile from A1 to E5, or cash.",
		cmp.Or(words.List(open), "none"), MinesOdds(m.Mines))
}

func (m mines) Read(s *protocol.State, verb, rest string) (protocol.Move, error) {
	move := protocol.Move{Type: map[string]chain.Type{"deal": chain.Stake, "pick": chain.Pick, "cash": chain.Cash}[verb]}
	if move.Type == chain.Pick {
		move.Tile = parseTile(rest)
	}
	if !slices.Contains(s.Choices(), move.Type) || move.Tile < 0 {
		return move, errors.New("that is no move here: " + m.Prompt(s))
	}
	return move, nil
}

func (mines) Warning(int, protocol.Move) string { return "" }

// Choose picks until its stake has doubled. In Mines every choice returns
// the same on average, so there are no levels.
func (m mines) Choose(_ Level, turn Turn, _ Tables) (protocol.Move, error) {
	if turn.Choices[0] != chain.Pick {
		return protocol.Move{Type: turn.Choices[0]}, nil
	}
	if len(turn.Choices) > 1 && m.Worth(m.Board.Safe.Len()) >= 2*rules.Stake {
		return protocol.Move{Type: chain.Cash}, nil
	}
	tile := int(m.Board.Commitment[m.Board.Safe.Len()]) % fair.Tiles // only so as not to be dull
	for m.Board.Safe.Has(tile) {
		tile = (tile + 1) % fair.Tiles
	}
	return protocol.Move{Type: chain.Pick, Tile: tile}, nil
}

func (m mines) Scorecard(seats int) []Row { return roundRows("Board", m.Mines, seats, m.Points) }

func (m mines) Draws(stream *fair.Stream) []string {
	lines := words.Lines{"The tiles start in order, 0 to 24, five to a row from the top left."}
	for i := fair.Tiles - 1; i > 0; i-- {
		float := stream.Float()
		lines.Say("%s, times %d: swap places %d and %d",
			floatOf(float), i+1, i, int(float*float64(i+1)))
	}
	var places []string
	for _, tile := range tiles(m.Board.Mines) {
		places = append(places, fmt.Sprintf("%d (%s)", tile, rules.TileName(tile)))
	}
	return append(lines, fmt.Sprintf("The first %d places hold the mines: %s", m.Count, words.List(places)))
}

// parseTile is the inverse of [rules.TileName], or else -1.
func parseTile(name string) int {
	for tile := range fair.Tiles {
		if strings.EqualFold(name, rules.TileName(tile)) {
			return tile
		}
	}
	return -1
}

// MinesOdds says what cashing out and what another pick would bring.
func MinesOdds(m protocol.Mines) string {
	safe := m.Board.Safe.Len()
	text := ""
	if safe > 0 {
		text = fmt.Sprintf("Cashing out pays %d. ", m.Worth(safe))
	}
	if left := fair.Tiles - safe; left > m.Count {
		text += fmt.Sprintf("A pick is %d%% safe, and makes it %d.", 100*(left-m.Count)/left, m.Worth(safe+1))
	}
	return strings.TrimSpace(text)
}

// Minefield draws a board with its mines.
func Minefield(mines []int) []string {
	lines := []string{"  A B C D E"}
	for tile := range fair.Tiles {
		if tile%rules.BoardSide == 0 {
			lines = append(lines, strconv.Itoa(tile/rules.BoardSide+1))
		}
		mark := " ·"
		if slices.Contains(mines, tile) {
			mark = " ●"
		}
		lines[len(lines)-1] += mark
	}
	return lines
}
