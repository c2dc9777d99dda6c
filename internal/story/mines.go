package story

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// BoardSide is the number of tiles in a row of a Mines board.
const BoardSide = 5

type mines struct{ protocol.Mines }

func (mines) title() string   { return "Mines" }
func (m mines) rules() string { return Count(m.Count, "mine") }

func (m mines) howToPlay() []string {
	return []string{
		"The next player deals: their program alone knows the board, and answers each pick. When the board is over it must show its seed, and everyone checks every answer.",
		fmt.Sprintf("Each player gets %d boards of 25 tiles, with %s hidden. Every safe pick raises what a stake of %d points is worth. "+
			"Cash out when you like; a mine makes it 0. The highest total wins.", m.Rounds(), m.rules(), rules.Stake),
	}
}

func (m mines) tell(o *chain.Opening, step protocol.Step) Event {
	const feat = 4 * rules.Stake
	name, picks := o.Players[step.Before.Turn].Name, m.Board.Safe.Len()
	switch e := step.Entries[0]; {
	case step.Roll != nil && m.Board.Hit:
		return Event{Text: fmt.Sprintf("%s hit a mine on pick %d", name, picks+1)}
	case step.Roll != nil:
		return Event{Text: fmt.Sprintf("%s cashed %d after %s", name, Gain(step), Count(picks, "pick")), Feat: Gain(step) >= feat}
	case e.Type == chain.Deal:
		return Event{Text: fmt.Sprintf("%s dealt %s a board", o.Players[e.Seat].Name, name), Minor: true}
	case e.Type == chain.Answer:
		return Event{Text: fmt.Sprintf("%s picked %s: %s", name, Tile(m.Board.Pick), map[bool]string{true: "a mine", false: "safe"}[e.Mine]), Minor: true}
	}
	return Event{}
}

func (m mines) rows(seats int) []Row { return ledgerRows("Board", m.Mines, seats, m.Points) }

func (m mines) draws(stream *fair.Stream) []string {
	lines := []string{"The tiles start in order, 0 to 24, five to a row from the top left."}
	for i := fair.Tiles - 1; i > 0; i-- {
		float := stream.Float()
		lines = append(lines, fmt.Sprintf("%s, times %d: swap places %d and %d", floatOf(float), i+1, i, int(float*float64(i+1))))
	}
	var tiles []string
	for tile := range fair.Tiles {
		if m.Board.Mines.Has(tile) {
			tiles = append(tiles, fmt.Sprintf("%d (%s)", tile, Tile(tile)))
		}
	}
	return append(lines, fmt.Sprintf("The first %d places hold the mines: %s", m.Count, List(tiles)))
}

// Tile names a tile by its column and row, from A1 to E5.
func Tile(tile int) string { return fmt.Sprintf("%c%d", 'A'+tile%BoardSide, tile/BoardSide+1) }

// ParseTile is the inverse of Tile, or else -1.
func ParseTile(name string) int {
	for tile := range fair.Tiles {
		if strings.EqualFold(name, Tile(tile)) {
			return tile
		}
	}
	return -1
}

// MinesOdds says what cashing out and what another pick would bring.
func MinesOdds(m protocol.Mines) string {
	safe, text := m.Board.Safe.Len(), ""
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
		if tile%BoardSide == 0 {
			lines = append(lines, strconv.Itoa(tile/BoardSide+1))
		}
		lines[len(lines)-1] += map[bool]string{true: " ●", false: " ·"}[slices.Contains(mines, tile)]
	}
	return lines
}
