package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

const tumbleFrames = 6

type diceBoard struct {
	keep   rules.Keep // as the player on turn has it just now
	cursor rules.Box
	last   rules.Dice         // of the turn before, as they were shown
	order  [rules.NumDice]int // the position of each die on show
}

// position is the game, and the seat on turn.
func position(s *scene) (games.Dice, int) {
	dice, _ := games.DiceOf(s.State.Game) // this board is only for those
	return dice, s.State.Turn
}

func (b *diceBoard) arrive(s *scene) {
	y, seat := position(s)
	b.keep = y.Keep
	b.order = [...]int{0, 1, 2, 3, 4}
	s.frames = 0
	if s.sortsDice {
		slices.SortStableFunc(b.order[:], func(i, j int) int { return y.Turn.Dice[i] - y.Turn.Dice[j] })
	}
	if y.Turn.Rolls == 0 {
		b.last = story.LastDice(s.Match)
		if s.sortsDice {
			slices.Sort(b.last[:])
		}
		return
	}
	b.cursor = y.SensibleBox(seat)
	if step, _ := story.LastRoll(s.Match); step.After == s.State {
		s.animate(step, tumbleFrames)
	}
}

func (b *diceBoard) progress(s *scene) string {
	y, _ := position(s)
	switch {
	case s.State.Rolling():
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

func (*diceBoard) widths(*scene) (least, enough int) {
	return smallDie.rowWidth(), mediumDie.rowWidth()
}

func (b *diceBoard) atRest(s *scene) bool {
	y, _ := position(s)
	return y.Turn.Rolls > 0 && !s.State.Rolling() && s.frames == 0
}

func (b *diceBoard) draw(panel *pane, s *scene) (notes []notice) {
	const otherRows = 11 // that the panel needs
	y, seat := position(s)
	size := panel.largestDie(panel.h - otherRows)
	if size.w != mediumDie.w {
		panel.top(1)
	}
	row := panel.top(size.h+2).within(size.rowWidth(), size.h+2)
	fiveAlike := b.atRest(s) && y.Turn.Dice.IsYahtzee()
	for n, i := range b.order {
		face := y.Turn.Dice[i]
		colour := either(fiveAlike, accent, ivory)
		key := strconv.Itoa(n + 1)
		switch {
		case b.keep.Has(i):
			colour = player(seat)
		case s.State.Rolling():
			face, colour = 0, edge
		case face == 0:
			face = b.last[n]
			colour = edge
		case s.frames > 0:
			face = (face+s.frames*(i%2*4+1)+i)%rules.NumFaces + 1
			colour = faint
		}
		// A kept die is lifted.
		lines := append([]string{""}, size.draw(row.theme, face, colour)...)
		if b.keep.Has(i) {
			lines = append(lines[1:], centred(row.paint(colour, "kept"), size.w+1-size.w%2))
		}
		if x := n * (size.w + size.gap); s.choosing && y.Turn.CheckRoll(1) == nil {
			row.button(x, 0, strings.Join(append(lines, centred(row.key(key), size.w)), "\n"), input{key: key})
		} else {
			row.put(x, 0, strings.Join(lines, "\n"))
		}
	}
	if panel.h > otherRows || size.w > mediumDie.w {
		panel.top(1)
	}
	if fiveAlike {
		panel.addCentred(panel.paint(accent|solid,
			" ★ "+strings.Join(strings.Split(strings.ToUpper(y.FiveAlike()+"!"), ""), " ")+" ★ "))
	}
	if need := story.Need(s.Match, s.you == protocol.SeatsOf(seat)); need != "" {
		notes = append(notes, notice{player(seat), need})
	}
	if s.choosing && b.atRest(s) {
		notes = append(notes, notice{accent, y.JokerNote(seat)})
	}
	return notes
}

// preview writes into the card what each box would score for the player on turn.
func (b *diceBoard) preview(s *scene, l layout, rows []cardRow) {
	y, seat := position(s)
	column := slices.Index(l.columns, seat)
	if column < 0 || s.over || !b.atRest(s) {
		return
	}
	for _, preview := range y.Previews(seat) {
		row := &rows[preview.Row]
		format := "+%d"
		if l.cell > len("(12)") {
			format = "(%d)"
		}
		row.cells[column] = notice{faint, fmt.Sprintf(format, preview.Points)}
		if s.choosing {
			row.cursor = preview.Box == b.cursor
			row.click = &input{key: keyPick, index: int(preview.Box)}
			row.cells[column].style = either(preview.Points > 0, good, faint)
		}
	}
}

func (b *diceBoard) keys() []hint {
	return []hint{{"space", "roll"}, {"1-5", "keep a die"}, {"↑↓", "choose a box"}, {"enter", "score"}, {"i", "hint"}}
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
	if y.Turn.Rolls > 0 && present.CheckHints(p.live) == nil {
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
		p.a.report(p.client.Do(client.ShowKeep{Step: p.State.Step, Keep: b.keep}))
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
	key := in.key
	switch {
	case len(key) == 1 && key >= "1" && key <= "5" && y.Turn.CheckRoll(1) == nil:
		b.keep = b.keep.Toggle(b.order[key[0]-'1'])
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
