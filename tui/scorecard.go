package tui

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

var shorterTitles = strings.NewReplacer("Three of a kind", "3 of a kind", "Four of a kind", "4 of a kind",
	"Small straight", "Sm straight", "Large straight", "Lg straight",
	"Chance to win", "% to win",
	"yahtzee bonus", "joker bonus", "kniffel bonus", "joker bonus")

// cardRow is one line of the card as it is drawn, with a cell for each column.
type cardRow struct {
	title  notice
	cells  []notice
	cursor bool
	total  bool
	click  *input
}

func (s *scene) drawCard(l layout) {
	card := l.card
	rows := s.cardRows(l)
	s.drawNames(card.top(1), l)
	rule := func() {
		if l.rules {
			card.add(card.rule(edge, "├", "┤"))
		}
	}
	for i, row := range rows {
		if row.total {
			rule()
		}
		line := card.paint(edge, "│") + row.draw(l, s.State.Turn) + card.paint(edge, "│")
		if row.click != nil {
			card.top(1).button(0, 0, line, *row.click)
		} else {
			card.add(line)
		}
		if i == rules.NumFaces && len(rows) > minHeight/2 {
			rule()
		}
	}
	if l.closed {
		card.add(card.rule(edge, "╰", "╯"))
	}
}

// drawNames is the card's top edge.
func (s *scene) drawNames(p pane, l layout) {
	state := s.shown().State
	dashes := func(n int) string { return p.paint(edge, strings.Repeat("─", max(n, 0))) }
	var line strings.Builder
	line.WriteString(p.paint(edge, "╭") + dashes(1+l.titles))
	for _, seat := range l.columns {
		name := s.Name(seat)
		st := either(state.Seated.Has(seat), player(seat), faint)
		if state.Phase == protocol.Playing && state.Turn == seat {
			st |= solid
			if width(name) < l.cell-1 {
				name = "▸" + name
			}
		}
		name = p.paint(st, ansi.Truncate(steady(name), l.cell-1, ""))
		line.WriteString(dashes(l.cell-width(name)) + name)
	}
	p.put(0, 0, line.String()+dashes(p.w-1-width(line.String()))+p.paint(edge, "╮"))
	if hidden := len(s.Opening.Players) - len(l.columns); hidden > 0 {
		p.button(1, 0, p.paint(faint, "‹"), input{key: "<"})
		more := fmt.Sprint(hidden)
		if l.titles >= shortTitles {
			more += " more"
		}
		p.button(2, 0, p.paint(faint, fit(more, l.titles-1)+"›"), input{key: ">"})
	}
}

func (s *scene) cardRows(l layout) (drawn []cardRow) {
	shown := s.shown()
	rows := story.Rows(shown.State)
	before := []games.Row(nil)
	if n := len(shown.Steps); n > 0 {
		before = story.Rows(shown.Steps[n-1].Before)
	}
	for i, row := range rows {
		total := i == len(rows)-1
		r := cardRow{title: notice{emphasis(total, bold), row.Title}, total: total}
		if row.Bonus {
			r.title = notice{faint, strings.ToLower(row.Title)}
		}

		for _, seat := range l.columns {
			cell := notice{normal, row.Cells[seat]}
			changed := before != nil && before[i].Cells[seat] != cell.text
			switch {
			case row.Pace != nil:
				cell = paceCell(row, seat, l)
			case cell.text == "" || row.Bonus && cell.text == "0":
				cell = notice{edge, "·"}
			case total || changed:
				cell.style = player(seat)
			case cell.text == "0":
				cell.style = faint
			}
			r.cells = append(r.cells, cell)
		}
		drawn = append(drawn, r)
	}
	if dice, ok := s.board.(*diceBoard); ok {
		dice.preview(s, l, drawn)
	}
	if l.chances {
		r := cardRow{title: notice{faint, "Chance to win"}}
		for _, seat := range l.columns {
			chance := cmp.Or(s.forecast.of(shown.State, seat), "…")
			if l.cell <= len(">99%") {
				chance = strings.TrimSuffix(chance, "%")
			}
			r.cells = append(r.cells, notice{faint, chance})
		}
		drawn = append(drawn, r)
	}
	return drawn
}

// paceCell is the upper sum, with its target if that fits, after an arrow that says if it is ahead or behind.
func paceCell(row games.Row, seat int, l layout) notice {
	sum, _, open := strings.Cut(row.Cells[seat], "/")
	pace := row.Pace[seat]
	switch {
	case !open:
		return notice{good, pace}
	case pace == "":
		return notice{faint, "✗"}
	case l.cell >= len(" ^47/63"):
		sum = row.Cells[seat]
	}
	return notice{faint, map[byte]string{'+': "↑", '-': "↓"}[pace[0]] + sum}
}

func (r cardRow) draw(l layout, turn int) string {
	title := r.title.text
	if l.titles < longTitles {
		title = shorterTitles.Replace(title)
	}
	paint := l.card.paint
	if r.cursor {
		paint = func(_ style, text string) string { return l.card.paint(player(turn)|solid, text) }
	}
	mark := " "
	if r.cursor {
		mark = "›"
	}
	var line strings.Builder
	line.WriteString(paint(r.title.style, mark) + paint(r.title.style, left(fit(title, l.titles), l.titles)))
	for _, cell := range r.cells {
		line.WriteString(paint(cell.style, spaces(l.cell-utf8.RuneCountInString(cell.text))+cell.text))
	}
	return line.String() + paint(normal, spaces(l.card.w-cardEdges-l.titles-len(r.cells)*l.cell))
}
