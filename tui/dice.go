package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

const tumbleFrames = 6

type diceBoard struct {
	keep   rules.Keep // as the player on turn has it just now
	cursor rules.Box
}

// position is the game, and the seat on turn.
func position(s *scene) (games.Dice, int) {
	dice, _ := games.DiceOf(s.match.State.Game) // this board is only for those
	return dice, s.match.State.Turn
}

func (b *diceBoard) arrive(s *scene) {
	y, seat := position(s)
	b.keep, s.frames = y.Keep, 0
	if y.Turn.Rolls == 0 {
		return
	}
	b.cursor = y.SensibleBox(seat)
	if step, _ := s.lastRoll(); step.After == s.match.State {
		s.animate(step, tumbleFrames)
	}
}

func (b *diceBoard) progress(s *scene) string {
	y, _ := position(s)
	switch {
	case s.match.State.Rolling():
		return "rolling"
	case y.Turn.Rolls == 0 && s.choosing:
		return "space rolls"
	case y.Turn.Rolls == 0:
		return ""
	case y.Turn.Rolls == rules.RollsPerTurn && s.choosing:
		return "pick a box"
	}
	return fmt.Sprintf("roll %d of %d", y.Turn.Rolls, rules.RollsPerTurn)
}

func (b *diceBoard) draw(c *canvas, s *scene, l layout) int {
	y, seat := position(s)
	s.drawChart(c, l)
	size, top := smallDie, cardTop+2
	if l.panelW >= rules.NumDice*largeDie.w {
		size = largeDie
	}
	rolling := s.match.State.Rolling()
	atRest := y.Turn.Rolls > 0 && !rolling && s.frames == 0
	for i, face := range y.Turn.Dice {
		x, st, f, label := l.panel+i*size.w, normal, light, ""
		if s.choosing && y.Turn.CheckRoll(1) == nil {
			label = strconv.Itoa(i + 1)
			c.clickable(x, top, size.w, size.h+1, input{key: label})
		}
		switch {
		case b.keep.Has(i):
			st, f, label = accent, heavy, "kept"
		case rolling || face == 0:
			face, st = 0, faint
		case s.frames > 0:
			face, st = (face+s.frames*(i%2*4+1)+i)%rules.NumFaces+1, faint
		}
		size.draw(c, x, top, face, st, f)
		c.put(x+(size.w-len(label)+1)/2, top+size.h, emphasis(b.keep.Has(i), accent), label)
	}
	free := top + size.h + 2
	if need := y.Need(games.TurnOf(s.match.State)); need != "" && s.match.State.Phase == protocol.Playing {
		c.put(l.panel, free, accent, words.If(s.you == protocol.SeatsOf(seat), "You need ", fit(s.name(seat), 14)+" needs ")+need+".")
		free += 2
	}
	if !atRest {
		return free
	}
	b.drawPreviews(c, s, l)
	if y.Turn.Dice.IsYahtzee() {
		banner := " ★ ★ ★  " + strings.Join(strings.Split(strings.ToUpper(y.FiveAlike()+"!"), ""), " ") + "  ★ ★ ★ "
		c.put(l.panel+(rules.NumDice*size.w-width(banner))/2, top-1, festive, banner)
	}
	if joker := y.JokerNote(seat); joker != "" && s.choosing {
		free = c.paragraph(l.panel, free, l.panelW-1, accent, joker) + 1
	}
	return free
}

// drawPreviews shows what each box would score for the player on turn.
func (b *diceBoard) drawPreviews(c *canvas, s *scene, l layout) {
	y, seat := position(s)
	right := l.right(slices.Index(l.columns, s.match.State.Turn))
	for _, preview := range y.Previews(seat) {
		box, row, st := preview.Box, cardTop+1+preview.Row, faint
		if s.choosing {
			c.clickable(0, row, l.panel-1, 1, input{key: keyPick, index: int(box)})
			if preview.Points > 0 {
				st = good
			}
			if box == b.cursor {
				st = selected
				c.put(1, row, accent, "› "+preview.Title)
			}
		}
		c.putRight(right+1, row, st, fmt.Sprintf("(%d)", preview.Points))
	}
}

func (b *diceBoard) keys() string {
	return "space roll · 1-5 keep a die · ↑↓ choose a box · enter score · i hint"
}

func (b *diceBoard) hints(p *playPage) (hints []hint) {
	y, _ := position(&p.scene)
	if y.Turn.CheckRoll(1) == nil {
		hints = append(hints, hint{"1-5", "keep"})
	}
	if y.Turn.CheckRoll(0) == nil {
		hints = append(hints, hint{"space", "roll"})
	}
	if y.Turn.Rolls > 0 && p.armed() {
		hints = append(hints, hint{"↑↓", "box"}, hint{"enter", "score"})
	}
	if y.Turn.Rolls > 0 && p.live.CheckHints() == nil {
		hints = append(hints, hint{"i", "hint"})
	}
	return hints
}

func (b *diceBoard) handle(p *playPage, in input) {
	if in.key == "i" {
		p.hint(b.setUp)
		return
	}
	kept := b.keep
	move, err := b.choose(&p.scene, in)
	switch {
	case b.keep != kept:
		p.a.report(p.client.ShowKeep(p.match.State.Step, b.keep))
	case err != nil:
		p.a.report(err)
	case move.Type == chain.Score:
		p.deliberately(func() { p.move(move) })
	case move.Type == chain.Roll && !p.repeated:
		p.move(move)
	}
}

func (b *diceBoard) setUp(move protocol.Move) {
	if move.Type == chain.Score {
		b.cursor = move.Box
	} else {
		b.keep = move.Keep
	}
}

// choose follows an input, and gives the move that it asks for, if any.
func (b *diceBoard) choose(s *scene, in input) (move protocol.Move, err error) {
	y, seat := position(s)
	switch key := in.key; {
	case len(key) == 1 && key >= "1" && key <= "5" && y.Turn.CheckRoll(1) == nil:
		b.keep = b.keep.Toggle(int(key[0] - '1'))
	case key == "space" || key == "r":
		if err := y.Turn.CheckRoll(b.keep); err != nil {
			return move, fmt.Errorf("%w: choose a box and press enter", err)
		}
		return protocol.Move{Type: chain.Roll, Keep: b.keep}, nil
	case key == "left" || key == "right":
		s.scroll += horizontal(in)
	case key == "up" || key == "down":
		if open := y.Previews(seat); len(open) > 0 {
			at := slices.IndexFunc(open, func(p games.Preview) bool { return p.Box == b.cursor })
			b.cursor = cycle(open, open[max(at, 0)], map[string]int{"up": -1, "down": 1}[key]).Box
		}
	case key == keyPick && b.cursor != rules.Box(in.index):
		b.cursor = rules.Box(in.index)
	case key == keyPick || key == "enter":
		if _, err := y.Points(seat, b.cursor); err != nil {
			return move, fmt.Errorf("%w: press space", err)
		}
		return protocol.Move{Type: chain.Score, Box: b.cursor}, nil
	}
	return move, nil
}
