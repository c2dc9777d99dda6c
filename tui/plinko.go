package tui

import (
	"strings"
	"unicode"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

type plinkoBoard struct {
	roll *protocol.Roll // of the ball on show
	path []int
}

func (b *plinkoBoard) arrive(s *scene) {
	step, _ := s.lastRoll()
	if step.Roll == b.roll {
		return
	}
	b.roll, b.path = step.Roll, nil
	if step.Roll != nil && step.Before.Phase == protocol.Playing {
		b.path = step.Roll.Seeds().Stream().Plinko(s.match.State.Game.(protocol.Plinko).Rows).Path
		s.animate(step, len(b.path))
	}
}

func (b *plinkoBoard) progress(s *scene) string {
	switch {
	case s.frames > 0 || s.match.State.Rolling():
		return "falling"
	case s.choosing:
		return "space drops"
	}
	return ""
}

func (b *plinkoBoard) draw(c *canvas, s *scene, l layout) int {
	game := s.match.State.Game.(protocol.Plinko)
	path, landed := b.path[:len(b.path)-s.frames], ""
	pegs := games.Pegs(game.Rows, path)
	for row, line := range pegs {
		x, y := l.panel, cardTop+1+row
		for _, r := range line {
			st := accent
			if r == '·' {
				st = faint
			} else if unicode.IsLetter(r) {
				st = normal
			}
			if r != ' ' {
				c.put(x, y, st, string(r))
			}
			x++
		}
	}
	if len(path) == game.Rows {
		landed = games.Bucket(game.Rows, b.roll.Seeds().Stream().Plinko(game.Rows).Bucket) + " "
	}
	top := cardTop + game.Rounds() + 3
	for i, line := range games.Buckets(game.Rows) {
		st := emphasis(i == 0, faint)
		if landed != "" && strings.HasPrefix(line, landed) {
			st = accent
			c.put(1, top+i, st, "›")
		}
		c.put(3, top+i, st, line)
	}
	return cardTop + len(pegs) + 2
}

func (*plinkoBoard) keys() string           { return "space drop a ball" }
func (*plinkoBoard) hints(*playPage) []hint { return []hint{{"space", "drop a ball"}} }

func (*plinkoBoard) handle(p *playPage, in input) {
	if (in.key == "space" || in.key == "enter") && !p.repeated {
		p.move(protocol.Move{Type: chain.Ball})
	}
}
