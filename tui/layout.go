package tui

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
)

// The widths of a card's parts.
const (
	longTitles  = 15
	shortTitles = 11
	cardEdges   = 3 // its two sides, and the cursor
	widestCell  = 14
	widestPanel = 104
)

// layout is where the parts of a table go.
type layout struct {
	card, panel pane
	below       pane  // under a short card
	deck        pane  // under both, in a large window
	columns     []int // the seats on show
	titles      int   // their width
	cell        int   // that of each column
	// What the card has room for, besides its rows.
	closed, chances, rules bool
}

func (s *scene) layout(body pane) (l layout) {
	const leastDeck, tallestTop, leastBelow = 10, 23, 6
	rows := story.Rows(s.State)
	l = s.cardLayout(body, rows)

	height := 1 + len(rows)
	spend := func(wanted bool, rows int) bool {
		wanted = wanted && height+rows <= body.h
		if wanted {
			height += rows
		}
		return wanted
	}
	sections := 1
	if slices.ContainsFunc(rows, func(r games.Row) bool { return r.Pace != nil }) {
		sections++
	}
	l.closed = spend(true, 1)
	l.chances = spend(s.forecast != nil, 1)
	l.rules = spend(true, sections)

	if body.h > height {
		body.top(1)
	}
	short := len(rows) < minHeight/2
	if spare := body.h - height; spare >= leastDeck && !short {
		l.deck = body.bottom(max(body.h-max(min(body.h-leastDeck-2, tallestTop), height), leastDeck))
	}
	cardWidth := l.card.w
	l.card = body.side(cardWidth, min(max((body.w-cardWidth-smallDie.rowWidth())/5, 1), 3))
	l.panel = body.within(widestPanel, body.h)
	if l.deck.h == 0 && l.panel.h > minHeight && !short {
		l.panel.bottom(1)
	}
	if short && l.card.h-height >= leastBelow {
		l.below = l.card.bottom(l.card.h - height)
		l.below.top(1)
	}
	l.card.h = height
	return l
}

// cardLayout makes the card as roomy as leaves the board enough. Failing that it gives
// the board its least, and failing that it shows fewer seats.
func (s *scene) cardLayout(body pane, rows []games.Row) layout {
	order := story.Order(s.State)
	longest := 0
	narrowest := 4
	for _, row := range rows {
		longest = max(longest, len(row.Title))
	}
	for _, total := range rows[len(rows)-1].Cells {
		narrowest = max(narrowest, len(total)+1)
	}
	least, enough := s.board.widths(s)
	try := func(titles, cell, board int) (layout, bool) {
		titles = min(titles, longest)
		room := body.w - board - 1
		l := layout{titles: titles, columns: order, cell: max(cell, narrowest)}
		if cardEdges+titles+len(order)*l.cell > room {
			return l, false
		}
		// A card takes a third of a wide window, and at least what it needs.
		wanted := min(max(body.w/3, min(cardEdges+titles+len(order)*(l.cell+1)+1, body.w-enough-2)), room)
		l.cell = max(min((wanted-cardEdges-titles-1)/len(order), widestCell), l.cell)
		l.card.w = max(min(cardEdges+titles+len(order)*l.cell+1, room), wanted)
		l.titles += max(l.card.w-cardEdges-titles-len(order)*l.cell-1, 0)
		return l, true
	}
	for _, t := range [][3]int{
		{longTitles, 6, enough + 1}, {shortTitles, 6, enough + 2}, {shortTitles, 5, enough + 1}, {shortTitles, 4, enough + 1},
		{shortTitles, 5, least + 1}, {shortTitles, 4, least},
	} {
		if l, fits := try(t[0], t[1], t[2]); fits {
			return l
		}
	}
	l := layout{titles: min(shortTitles, longest), cell: max(5, narrowest)}
	l.columns = s.columns(order, max((body.w-least-1-cardEdges-l.titles)/l.cell, 1))
	l.card.w = cardEdges + l.titles + len(l.columns)*l.cell
	return l
}

// columns picks the seats that fit: the player on turn or the winner, then you, then the
// others. Scrolling moves all but the first, or that too if it is alone.
func (s *scene) columns(order []int, room int) []int {
	first := append(s.State.Winners().List(), s.shown().State.Turn)[0]
	rank := func(seat int) int { return slices.Index([]bool{seat == first, s.you.Has(seat), true}, true) }
	queue := slices.SortedStableFunc(slices.Values(order), func(a, b int) int { return rank(a) - rank(b) })
	fixed := min(room-1, 1)
	s.scroll = max(min(s.scroll, len(order)-room), 0)
	shown := slices.Concat(queue[:fixed], queue[fixed+s.scroll:][:min(room, len(order))-fixed])
	return slices.DeleteFunc(order, func(seat int) bool { return !slices.Contains(shown, seat) })
}

// scrollCard reports whether in was a key that moves the scorecard's columns.
func (s *scene) scrollCard(in input) bool {
	step := map[string]int{"<": -1, ">": 1}[in.key]
	s.scroll += step
	return step != 0
}
