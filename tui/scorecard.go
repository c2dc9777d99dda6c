package tui

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

var shorterTitles = strings.NewReplacer("Three of a kind", "3 of a kind", "Four of a kind", "4 of a kind", "Small straight", "Sm straight", "Large straight", "Lg straight",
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
	card, rows := l.card, s.cardRows(l)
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
		line := card.paint(edge, "│") + row.draw(l, s.match.State.Turn) + card.paint(edge, "│")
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
	state, dashes := s.shown().State, func(n int) string { return p.paint(edge, strings.Repeat("─", max(n, 0))) }
	line := p.paint(edge, "╭") + dashes(1+l.titles)
	for _, seat := range l.columns {
		name, st := s.name(seat), either(state.Seated.Has(seat), player(seat), faint)
		if state.Phase == protocol.Playing && state.Turn == seat {
			name, st = words.If(width(name) < l.cell-1, "▸", "")+name, st|solid
		}
		name = p.paint(st, ansi.Truncate(steady(name), l.cell-1, ""))
		line += dashes(l.cell-width(name)) + name
	}
	p.put(0, 0, line+dashes(p.w-1-width(line))+p.paint(edge, "╮"))
	if hidden := len(s.match.Opening.Players) - len(l.columns); hidden > 0 {
		p.button(1, 0, p.paint(faint, "‹"), input{key: "<"})
		p.button(2, 0, p.paint(faint, fit(fmt.Sprint(hidden, words.If(l.titles < shortTitles, "", " more")), l.titles-1)+"›"), input{key: ">"})
	}
}

func (s *scene) cardRows(l layout) (drawn []cardRow) {
	shown := s.shown()
	rows, before := story.Rows(shown.State), []games.Row(nil)
	if n := len(shown.Steps); n > 0 {
		before = story.Rows(shown.Steps[n-1].Before)
	}
	for i, row := range rows {
		total := i == len(rows)-1
		r := cardRow{title: notice{emphasis(total, bold), row.Title}, total: total}
		if row.Bonus {
			r.title = notice{faint, strings.ToLower(row.Title)}
		}
		if row.Pace != nil {
			r.title.text = words.If(l.cell >= sumAndPace && l.titles >= longTitles, "sum, bonus pace", "bonus pace")
		}
		for _, seat := range l.columns {
			cell := notice{normal, row.Cells[seat]}
			switch changed := before != nil && before[i].Cells[seat] != cell.text; {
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
			r.cells = append(r.cells, notice{faint, strings.TrimSuffix(chance, words.If(l.cell <= len(">99%"), "%", ""))})
		}
		drawn = append(drawn, r)
	}
	return drawn
}

const sumAndPace = len(" 47-12")

// paceCell has the upper sum before the pace, if both fit.
func paceCell(row games.Row, seat int, l layout) notice {
	sum, _, open := strings.Cut(row.Cells[seat], "/")
	switch {
	case !open:
		return notice{good, row.Pace[seat]}
	case row.Pace[seat] == "":
		return notice{faint, words.If(l.cell >= sumAndPace, row.Cells[seat], "✗")}
	case l.cell >= sumAndPace && l.titles >= longTitles:
		return notice{faint, sum + words.If(l.cell > len(" 47 -12"), " ", "") + row.Pace[seat]}
	}
	return notice{faint, row.Pace[seat]}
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
	line := paint(r.title.style, words.If(r.cursor, "›", " ")) + paint(r.title.style, left(fit(title, l.titles), l.titles))
	for _, cell := range r.cells {
		line += paint(cell.style, spaces(l.cell-utf8.RuneCountInString(cell.text))+cell.text)
	}
	return line + paint(normal, spaces(l.card.w-cardEdges-l.titles-len(r.cells)*l.cell))
}
