package tui

import (
	"math"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// lingerFrames keep a finished board on show before the result replaces it.
const lingerFrames = 40

type minesBoard struct{ cursor int }

func (*minesBoard) arrive(s *scene) {
	if s.State.Phase == protocol.Sealed {
		s.frames = lingerFrames
		s.stepsShown = len(s.Steps)
	}
}

func (*minesBoard) progress(s *scene) string {
	state := s.State
	switch {
	case state.Rolling():
		const nameWidth = 10
		return fit(s.Name(state.Game.(protocol.Mines).Dealer(state)), nameWidth) + " deals"
	case s.choosing:
		return "space deals"
	}
	return ""
}

func (*minesBoard) widths(*scene) (least, enough int) { return 31, 36 }

func (b *minesBoard) draw(panel *pane, s *scene) []notice {
	const side, labelWidth, otherRows = rules.BoardSide, 2, 5
	state := s.State
	game := state.Game.(protocol.Mines)
	playing := state.Rolling()
	// A tile is about as wide as it is high, with a gap after it.
	h := max(min((panel.h-otherRows)/side, (panel.w-labelWidth)/side/2, 7), 2)
	w := max(2*h-1, 5)
	panel.top(min(panel.h-otherRows-side*h, 1))
	board := panel.top(1+side*h).within(labelWidth+side*(w+1)-1, 1+side*h)
	for n := range side {
		name := rules.TileName(n*side + n)
		board.put(labelWidth+n*(w+1)+(w-1)/2, 0, board.paint(faint, name[:1]))
		board.put(0, 1+n*h+(h-1)/2, board.paint(faint, name[1:]))
	}
	for tile, shows := range present.Tiles(game) {
		face := hidden
		colour := either(playing, faint, edge)
		switch shows {
		case present.Hit:
			face = exploded
			colour = bad
		case present.Mine:
			face = mine
			colour = bad
		case present.Safe:
			face = gem
			colour = good
		}
		choosing := playing && s.choosing
		if choosing && tile == b.cursor {
			face = face.pointedAt()
			colour = player(state.Turn)
		}
		block := strings.Join(face.draw(board.theme, colour, w, h), "\n")
		if x, y := labelWidth+tile%side*(w+1), 1+tile/side*h; choosing {
			board.button(x, y, block, input{key: keyPick, index: tile})
		} else {
			board.put(x, y, block)
		}
	}
	if playing && !game.Board.Hit {
		return []notice{{normal, games.MinesOdds(game)}}
	}
	if last, _ := story.LastRoll(s.Match); !playing && game.Board.Mines != 0 {
		return []notice{{faint, "That was " + s.Name(last.Before.Turn) + "'s board."}}
	}
	return nil
}

// tileFace is what a tile shows: some text, or on a large one a shape. That is cut out of a
// square from -1 to 1.
type tileFace struct {
	text  string
	shape func(x, y float64) bool
}

var (
	hidden   = tileFace{" ", func(float64, float64) bool { return false }}
	gem      = tileFace{"◆", func(x, y float64) bool { return x+y < 0.65 }}
	mine     = tileFace{"●", func(x, y float64) bool { return math.Hypot(x, y) < 0.45 || x*y == 0 && x+y < 0.7 }}
	exploded = tileFace{"X", func(x, y float64) bool { return x == y && x < 0.7 }}
)

func (f tileFace) pointedAt() tileFace {
	return tileFace{"›" + f.text + "‹", func(x, y float64) bool {
		return f.shape(x, y) || min(x, y) > 0.35 && max(x, y) > 0.6 && max(x, y) < 0.8
	}}
}

// draw leaves the last half row as a gap.
func (f tileFace) draw(t *theme, s style, w, h int) (lines []string) {
	const fewestPixels = 11
	if w >= fewestPixels && !t.plain {
		fromMiddle := func(n int) float64 { return math.Abs(float64(2*n+1-w)) / float64(w) }
		return t.picture(s, w, w, func(x, y int) bool { return !f.shape(fromMiddle(x), fromMiddle(y)) })
	}
	for row := range h - 1 {
		text := ""
		if row == (h-1)/2 {
			text = f.text
		}
		if t.plain {
			lines = append(lines, t.paint(s|solid, "["+centred(text, w-2)+"]"))
		} else {
			lines = append(lines, t.paint(s|solid, centred(text, w)))
		}
	}
	return append(lines, t.paint(s, strings.Repeat("▀", w)))
}

func (*minesBoard) keys() []hint {
	return []hint{{"space", "get a board"}, {"←↑↓→", "choose a tile"}, {"enter", "pick it"}, {"c", "cash out"}}
}

func (*minesBoard) hints(p *playPage) (hints []hint) {
	for _, choice := range p.State.Choices() {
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
	const side = rules.BoardSide
	allowed := func(t chain.Type) bool { return slices.Contains(p.State.Choices(), t) }
	key := in.key
	switch {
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
