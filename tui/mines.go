package tui

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// lingerFrames keep a finished board on show before the result replaces it.
const lingerFrames = 40

type minesBoard struct{ cursor int }

func (*minesBoard) arrive(s *scene) {
	if s.match.State.Phase == protocol.Sealed {
		s.frames, s.stepsShown = lingerFrames, len(s.match.Steps)
	}
}

func (*minesBoard) progress(s *scene) string {
	switch state := s.match.State; {
	case state.Rolling():
		const nameWidth = 10
		return fit(s.name(state.Game.(protocol.Mines).Dealer(state)), nameWidth) + " deals"
	case s.choosing:
		return "space deals"
	}
	return ""
}

func (b *minesBoard) draw(c *canvas, s *scene, l layout) int {
	const tileWidth, tileHeight = 6, 2
	s.drawChart(c, l)
	game, playing, top := s.match.State.Game.(protocol.Mines), s.match.State.Rolling(), cardTop+2
	for tile := range fair.Tiles {
		x, y := l.panel+tile%games.BoardSide*tileWidth, top+tile/games.BoardSide*tileHeight
		face, st := "["+games.Tile(tile)+"]", emphasis(!playing, faint)
		switch board := game.Board; {
		case board.Hit && board.Pick == tile:
			face, st = "BOOM", bad
		case board.Mines.Has(tile):
			face, st = " ●● ", bad
		case board.Safe.Has(tile):
			face, st = " ✓✓ ", good
		}
		if playing && s.choosing {
			c.clickable(x, y, tileWidth, tileHeight, input{key: keyPick, index: tile})
			if tile == b.cursor {
				c.put(x, y, accent, "›")
				st = selected
			}
		}
		c.put(x+1, y, st, face)
	}
	free := top + games.BoardSide*tileHeight
	if playing && !game.Board.Hit {
		free = c.paragraph(l.panel, free, l.panelW-1, normal, games.MinesOdds(game)) + 1
	}
	return free
}

func (*minesBoard) keys() string {
	return "space get a board · arrows choose a tile · enter pick it · c cash out"
}

func (*minesBoard) hints(p *playPage) (hints []hint) {
	for _, choice := range p.match.State.Choices() {
		switch {
		case choice == chain.Stake:
			hints = append(hints, hint{"space", "get a board"})
		case !p.armed():
		case choice == chain.Pick:
			hints = append(hints, hint{"←↑↓→", "tile"}, hint{"enter", "pick"})
		default:
			hints = append(hints, hint{"c", "cash out"})
		}
	}
	return hints
}

func (b *minesBoard) handle(p *playPage, in input) {
	const side = games.BoardSide
	allowed := func(t chain.Type) bool { return slices.Contains(p.match.State.Choices(), t) }
	switch key := in.key; {
	case key == "left" || key == "right":
		b.cursor += (b.cursor%side+side+horizontal(in))%side - b.cursor%side
	case key == "up" || key == "down":
		b.cursor = (b.cursor + map[string]int{"up": fair.Tiles - side, "down": side}[key]) % fair.Tiles
	case key == "space" && allowed(chain.Stake):
		p.move(protocol.Move{Type: chain.Stake})
	case key == "c" && allowed(chain.Cash):
		p.deliberately(func() { p.move(protocol.Move{Type: chain.Cash}) })
	case (key == "enter" || key == keyPick) && allowed(chain.Pick):
		if key == keyPick {
			b.cursor = in.index
		}
		pick := protocol.Move{Type: chain.Pick, Tile: b.cursor}
		p.deliberately(func() { p.move(pick) })
	}
}
