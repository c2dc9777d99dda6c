package tui

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

const tumbleFrames = 6

type yahtzeeBoard struct {
	keep   rules.Keep // as the player on turn has it just now
	cursor rules.Box
}

// position is the game, and the card of the player on turn.
func position(s *scene) (protocol.Yahtzee, rules.Card) {
	y := s.match.State.Game.(protocol.Yahtzee)
	return y, y.Cards[s.match.State.Turn]
}

func (b *yahtzeeBoard) arrive(s *scene) {
	y, card := position(s)
	if b.keep, s.frames = y.Keep, 0; y.Turn.Rolls == 0 {
		return
	}
	b.cursor = coach.SensibleBox(y.Joker, card, y.Turn.Dice)
	if step, _ := s.lastRoll(); step.After == s.match.State {
		s.animate(step, tumbleFrames)
	}
}

func (b *yahtzeeBoard) progress(s *scene) string {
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

func (b *yahtzeeBoard) draw(c *canvas, s *scene, l layout) int {
	y, card := position(s)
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
	if !atRest {
		return free
	}
	b.drawPreviews(c, s, l)
	if y.Turn.Dice.IsYahtzee() {
		const banner = " ★ ★ ★  Y A H T Z E E !  ★ ★ ★ "
		c.put(l.panel+(rules.NumDice*size.w-width(banner))/2, top-1, festive, banner)
	}
	if joker := story.Joker(y.Joker, card, y.Turn.Dice); joker != "" && s.choosing {
		free = c.paragraph(l.panel, free, l.panelW-1, accent, joker) + 1
	}
	return free
}

// drawPreviews shows what each box would score for the player on turn.
func (b *yahtzeeBoard) drawPreviews(c *canvas, s *scene, l layout) {
	y, card := position(s)
	right := l.right(slices.Index(l.columns, s.match.State.Turn))
	for box := range rules.NumBoxes {
		after, err := y.Joker.Score(card, y.Turn.Dice, box)
		if err != nil {
			continue
		}
		row, st := cardTop+1+int(box), faint
		if !box.IsUpper() {
			row++ // past the bonus
		}
		if s.choosing {
			c.clickable(0, row, l.panel-1, 1, input{key: keyPick, index: int(box)})
			if after.Points(box) > 0 {
				st = good
			}
			if box == b.cursor {
				st = selected
				c.put(1, row, accent, "› "+box.Title())
			}
		}
		c.putRight(right+1, row, st, fmt.Sprintf("(%d)", after.Points(box)))
	}
}

func (b *yahtzeeBoard) keys() string {
	return "space roll · 1-5 keep a die · ↑↓ choose a box · enter score · i hint"
}

func (b *yahtzeeBoard) hints(p *playPage) (hints []hint) {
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
	if y.Turn.Rolls > 0 && p.live.HintsAllowed() {
		hints = append(hints, hint{"i", "hint"})
	}
	return hints
}

func (b *yahtzeeBoard) handle(p *playPage, in input) {
	y, card := position(&p.scene)
	switch in.key {
	case "1", "2", "3", "4", "5":
		if y.Turn.CheckRoll(1) == nil {
			b.keep = b.keep.Toggle(int(in.key[0] - '1'))
			p.table.ShowKeep(p.match.State.Step, b.keep)
		}
	case "space", "r":
		if err := y.Turn.CheckRoll(b.keep); err != nil {
			p.a.report(fmt.Errorf("%w: choose a box and press enter", err))
		} else if !p.repeated {
			p.move(protocol.Move{Type: chain.Roll, Keep: b.keep})
		}
	case "left", "right":
		p.scroll += horizontal(in)
	case "up", "down":
		step := map[string]rules.Box{"up": rules.NumBoxes - 1, "down": 1}[in.key]
		for range rules.NumBoxes {
			b.cursor = (b.cursor + step) % rules.NumBoxes
			if _, err := y.Joker.Score(card, y.Turn.Dice, b.cursor); err == nil {
				break
			}
		}
	case keyPick:
		if b.cursor == rules.Box(in.index) {
			b.score(p)
		}
		b.cursor = rules.Box(in.index)
	case "i":
		p.hint(func(best protocol.Move) {
			if best.Type == chain.Score {
				b.cursor = best.Box
			} else {
				b.keep = best.Keep
			}
		})
	case "enter":
		b.score(p)
	}
}

func (b *yahtzeeBoard) score(p *playPage) {
	y, card := position(&p.scene)
	after, err := y.Joker.Score(card, y.Turn.Dice, b.cursor)
	if err != nil {
		p.a.report(fmt.Errorf("%w: press space", err))
		return
	}
	move := protocol.Move{Type: chain.Score, Box: b.cursor}
	p.deliberately(func() {
		if after.Points(move.Box) > 0 {
			p.move(move)
			return
		}
		p.a.ask(fmt.Sprintf("Score 0 in %s?", move.Box.Title()), "no", choice{hint{"y", "yes"}, func() { p.move(move) }})
	})
}
