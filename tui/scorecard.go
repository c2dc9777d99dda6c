package tui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

type layout struct {
	columns []int // the seats on show
	column  int   // the width of each
	panel   int   // where the panel begins
	panelW  int
	bottom  int // the row after the card and the panel
}

// right is where the cell of the nth column ends.
func (l layout) right(n int) int { return titlesWidth + (n+1)*l.column }

// order lists the seats in the order of play.
func (s *scene) order() []int {
	state := s.match.State
	order := slices.Clone(state.Order)
	for seat := range s.match.Opening.Players {
		if !slices.Contains(order, seat) {
			order = append(order, seat)
		}
	}
	return order
}

func (s *scene) layout(c *canvas) layout {
	order, panelW := s.order(), minPanel
	if c.w-titlesWidth-widePanel >= len(order)*(minColumn+1) && c.h > minHeight+4 {
		panelW = widePanel
	}
	room := c.w - titlesWidth - panelW
	l := layout{columns: s.columns(order, room/minColumn), bottom: c.h - footRows}
	l.column = min(room/len(l.columns), maxColumn)
	l.panel = l.right(len(l.columns)-1) + 2
	if spare := c.w - l.panel - panelW; spare > 0 {
		l.panel += min(spare/2, 3)
	}
	l.panelW = c.w - l.panel
	return l
}

// columns picks the seats that fit. You are always among them, and so is the
// player on turn or the winner.
func (s *scene) columns(order []int, room int) []int {
	if len(order) <= room {
		return order
	}
	shown := protocol.SeatsOf(s.match.State.Turn)
	if winners := s.match.State.Winners(); winners != 0 {
		shown = protocol.SeatsOf(winners.List()[0])
	}
	if s.you != 0 {
		shown |= protocol.SeatsOf(s.you.List()[0])
	}
	others := slices.DeleteFunc(slices.Clone(order), shown.Has)
	free := room - shown.Len()
	s.scroll = max(min(s.scroll, len(others)-free), 0)
	shown |= protocol.SeatsOf(others[s.scroll:][:free]...)
	return slices.DeleteFunc(order, func(seat int) bool { return !shown.Has(seat) })
}

// scrollCard reports whether in was a key that moves the scorecard's columns.
func (s *scene) scrollCard(in input) bool {
	step := map[string]int{"<": -1, ">": 1}[in.key]
	s.scroll += step
	return step != 0
}

func (s *scene) drawCard(c *canvas, l layout) {
	state := s.shown().State
	rows, claims := story.Rows(state), meta.Of(s.match.Opening.Terms)
	var before []games.Row
	if n := len(s.shown().Steps); n > 0 {
		before = story.Rows(s.match.Steps[n-1].Before)
	}
	for i, row := range rows {
		c.put(3, cardTop+1+i, cmp.Or(emphasis(i == len(rows)-1, bold), normal), row.Title)
	}
	for n, seat := range l.columns {
		right := l.right(n)
		name, header := fit(s.name(seat), l.column-1), emphasis(s.you.Has(seat), bold)
		if state.Phase == protocol.Playing && state.Turn == seat {
			name, header = "▸"+fit(s.name(seat), l.column-2), accent
		}
		c.putRight(right, cardTop, header, name)
		switch {
		case !state.Seated.Has(seat):
			c.putRight(right, cardTop-1, faint, "out")
		case claims.Seats[seat].Bot != "":
			c.putRight(right, cardTop-1, faint, "bot")
		case s.you == protocol.SeatsOf(seat) && len(claims.Seats) > 1:
			c.putRight(right, cardTop-1, faint, "you")
		}
		for i, row := range rows {
			text, st := row.Cells[seat], emphasis(i == len(rows)-1, bold)
			if text == "" {
				text, st = "·", faint
			} else if before != nil && before[i].Cells[seat] != text {
				st = accent
			}
			c.putRight(right, cardTop+1+i, st, fit(text, l.column-1))
		}
	}
	if y := cardTop + 1 + len(rows); s.forecast != nil {
		c.put(3, y, faint, "Chance to win")
		for n, seat := range l.columns {
			c.putRight(l.right(n), y, faint, cmp.Or(s.forecast.of(state, seat), "…"))
		}
	}
	if hidden := len(claims.Seats) - len(l.columns); hidden > 0 {
		end := c.put(3, cardTop, faint, fmt.Sprintf("< %d more >", hidden))
		c.clickable(3, cardTop, (end-3)/2, 1, input{key: "<"})
		c.clickable(3+(end-3)/2, cardTop, (end-3)/2, 1, input{key: ">"})
	}
}

// drawChart uses the room under the card, if there is enough.
func (s *scene) drawChart(c *canvas, l layout) {
	const chartRows = 8
	if top := cardTop + len(story.Rows(s.match.State)) + 3; l.bottom-top >= chartRows && story.Round(s.match.State) > 1 {
		totalsChart(s.shown()).draw(c, 1, top, l.panel-3, min(l.bottom-top-1, 2*chartRows))
	}
}
