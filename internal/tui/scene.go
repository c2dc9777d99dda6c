package tui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// The table's layout: the scorecard on the left, and a panel for the game.
const (
	cardTop     = 2
	titlesWidth = 19
	minColumn   = 6
	maxColumn   = 12
	minPanel    = 37
	widePanel   = 57
	footRows    = 4 // under the panel: who is here, and the keys
)

// scene is a moment of a match, as the table and the replay both draw it.
type scene struct {
	match protocol.Match
	board board
	you   protocol.Seats
	// choosing says that the player at this keyboard is to move.
	choosing bool
	// frames is how many are left of an animation, which shows the step after
	// the first settled.
	frames, settled int
	scroll          int // of the scorecard's columns
}

// board is the part of the screen that belongs to one game, with its cursor.
type board interface {
	// arrive takes in new steps, and may start an animation.
	arrive(s *scene)
	// progress says how far the turn has got.
	progress(s *scene) string
	// draw fills the panel from its top, and returns the first row left free.
	draw(c *canvas, s *scene, l layout) int
	hints(p *playPage) []hint
	handle(p *playPage, in input)
	// keys is a line for the help.
	keys() string
}

func boardFor(game protocol.Game) board {
	switch game.(type) {
	case protocol.Plinko:
		return &plinkoBoard{}
	case protocol.Mines:
		return &minesBoard{cursor: fair.Tiles / 2}
	}
	return &yahtzeeBoard{}
}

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

// lastRoll is the latest step that completed a roll.
func (s *scene) lastRoll() (protocol.Step, bool) {
	for _, step := range slices.Backward(s.match.Steps) {
		if step.Roll != nil {
			return step, true
		}
	}
	return protocol.Step{}, false
}

// animate shows a step over that many frames.
func (s *scene) animate(step protocol.Step, frames int) {
	s.frames, s.settled = frames, step.Before.Step-1
}

// shown is the match without the steps that an animation has yet to get to.
func (s *scene) shown() protocol.Match {
	if s.frames > 0 {
		return s.match.Until(s.settled)
	}
	return s.match
}

func (s *scene) name(seat int) string { return s.match.Opening.Players[seat].Name }

func (s *scene) drawTitle(c *canvas, place string) {
	state := s.match.State
	round := fmt.Sprintf("round %d of %d", story.Round(state), state.Game.Rounds())
	drawTitle(c, cmp.Or(place, round), good, "✓ "+story.Count(story.Rolls(s.match), "roll")+" verified")
}

func (s *scene) drawCard(c *canvas, l layout) {
	state := s.shown().State
	rows, claims := story.Rows(state), meta.Of(s.match.Opening.Terms)
	var before []story.Row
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
			c.putRight(right, cardTop-1, faint, "left")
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
	if hidden := len(claims.Seats) - len(l.columns); hidden > 0 {
		end := c.put(3, cardTop, faint, fmt.Sprintf("< %d more >", hidden))
		c.clickable(3, cardTop, (end-3)/2, 1, input{key: "<"})
		c.clickable(3+(end-3)/2, cardTop, (end-3)/2, 1, input{key: ">"})
	}
}

// drawChart uses the room under the card, if there is enough.
func (s *scene) drawChart(c *canvas, l layout) {
	const chartRows = 8
	if top := cardTop + len(story.Rows(s.match.State)) + 2; l.bottom-top >= chartRows {
		totalsChart(s.shown()).draw(c, 1, top, l.panel-3, min(l.bottom-top-1, 2*chartRows))
	}
}

func emphasis(on bool, s style) style {
	if on {
		return s
	}
	return normal
}

// turnStatus says whose turn it is.
func (s *scene) turnStatus() notice {
	state := s.shown().State
	switch state.Phase {
	case protocol.Accepting, protocol.Ordering:
		return notice{bold, "Rolling for the turn order"}
	case protocol.Sealing:
		return notice{bold, "Sealing the result"}
	case protocol.Sealed:
		return notice{accent, story.Outcome(s.match.Opening, state)}
	}
	const nameWidth = 14
	who := fit(s.name(state.Turn), nameWidth) + "'s turn"
	if s.you == protocol.SeatsOf(state.Turn) {
		who = "Your turn"
	}
	if progress := s.board.progress(s); progress != "" {
		who += " · " + progress
	}
	return notice{cmp.Or(emphasis(s.you.Has(state.Turn), accent), bold), who}
}

// log gives the latest things that happened and were said, the oldest first.
func (s *scene) log(talk []table.Line, minor bool) (lines []notice) {
	m := s.shown()
	talk = slices.DeleteFunc(slices.Clone(talk), func(l table.Line) bool { return l.Match != m.Opening.ID() })
	for n := len(m.Steps); n >= 0 && len(lines) < maxHeight; n-- {
		for ; len(talk) > 0 && talk[len(talk)-1].Step > n; talk = talk[:len(talk)-1] {
			lines = append(lines, talkLine(talk[len(talk)-1]))
		}
		if n == 0 {
			break
		}
		if e := story.Tell(m.Opening, m.Steps[n-1]); e.Text != "" && (minor || !e.Minor) {
			if e.Feat {
				e.Text = "★ " + e.Text
			}
			lines = append(lines, notice{emphasis(e.Feat, accent), e.Text})
		}
	}
	slices.Reverse(lines)
	return lines
}

// drawLog fills the panel from top. If the board has taken all of that, the
// latest line goes under it.
func (s *scene) drawLog(c *canvas, l layout, top int, lines []notice) {
	if n := len(lines); top+1 >= l.bottom && n > 0 {
		c.put(1, l.bottom, lines[n-1].style, fit(lines[n-1].text, c.w-2))
		return
	}
	drawTail(c, l.panel, top, l.panelW-1, l.bottom, lines)
}
