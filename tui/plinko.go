package tui

import (
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

type plinkoBoard struct {
	roll *protocol.Roll // of the ball on show
	seat int
	path []int
}

func (b *plinkoBoard) arrive(s *scene) {
	step, _ := story.LastRoll(s.Match)
	if step.Roll == b.roll {
		return
	}
	b.roll = step.Roll
	b.path = nil
	if step.Roll != nil && step.Before.Phase == protocol.Playing {
		b.path = step.Roll.Seeds().Stream().Plinko(s.State.Game.(protocol.Plinko).Rows).Path
		b.seat = step.Before.Turn
		s.animate(step, len(b.path))
	}
}

func (b *plinkoBoard) progress(s *scene) string {
	switch {
	case s.frames > 0 || s.State.Rolling():
		return "falling"
	case s.choosing:
		return "space drops"
	}
	return ""
}

// bucketRows are the buckets, and two rows for their payouts.
const bucketRows = 3

func (*plinkoBoard) widths(s *scene) (least, enough int) {
	buckets := s.State.Game.(protocol.Plinko).Rows + 1
	return 2*buckets + 1, 2*buckets + 5
}

func (b *plinkoBoard) draw(panel *pane, s *scene) []notice {
	rows := s.State.Game.(protocol.Plinko).Rows
	path := b.path[:len(b.path)-s.frames]
	colour := player(b.seat)
	// Pegs are an even number of cells apart, so that a row lies between those of the last.
	half := max(min((panel.w-1)/(2*rows+2), 3), 1)
	// Each row of pegs takes one line, or two, or shares one with the next.
	height := rows
	if room := panel.h - bucketRows - 1; room >= 2*rows && half > 1 {
		height = 2 * rows
	} else if room < rows {
		height = (rows + 1) / 2
	}
	panel.top((panel.h - height - bucketRows - 1) / 3)
	board := panel.top(height+bucketRows+1).within(2*half*(rows+1)+1, height+bucketRows+1)
	board.top(1)
	column := func(row, peg int) int { return half * (rows + 1 - row + 2*peg) }

	at := 0
	peg := "·"
	trail := "•"
	if half > 1 {
		peg = "•"
		trail = "●"
	}
	for row := range rows {
		y := row * height / rows
		if row == 0 || y > (row-1)*height/rows {
			board.put(column(row, 0), y, board.paint(faint, strings.Repeat(peg+spaces(2*half-1), row)+peg))
			if row < len(path) {
				ball := trail
				if row == len(path)-1 && s.frames > 0 {
					ball = "●"
				}
				board.put(column(row, at), y, board.paint(colour, ball))
			}
		}
		if row < len(path) {
			at += path[row]
		}
	}
	for bucket := range rows + 1 {
		points := rules.PlinkoPoints(rows, bucket)
		x := column(rows, bucket)
		heat := heatOf(points)
		label := payout(points, 2*half-1)
		y := height + 1
		if half == 1 {
			y += bucket % 2
		}
		cup := board.paint(heat|solid, spaces(2*half-1))
		if len(path) == rows && bucket == at {
			cup = board.paint(colour|solid, centred("●", 2*half-1))
			heat = colour | solid
		}
		board.put(x-half+1, height, cup)
		board.put(max(x-len(label)/2, 0), y, board.paint(heat, label))
	}
	return nil
}

func heatOf(points int) style {
	switch {
	case points >= 10*rules.Stake:
		return bad
	case points >= 2*rules.Stake:
		return accent
	case points >= rules.Stake:
		return good
	}
	return faint
}

// payout rounds to thousands what does not fit three cells, or more if there are.
func payout(points, cells int) string {
	if exact := strconv.Itoa(points); len(exact) <= max(cells, 3) {
		return exact
	}
	return strconv.Itoa((points+500)/1000) + "k"
}

func (*plinkoBoard) keys() []hint             { return []hint{{"space", "drop a ball"}} }
func (b *plinkoBoard) hints(*playPage) []hint { return b.keys() }

func (*plinkoBoard) handle(p *playPage, in input) {
	if (in.key == "space" || in.key == "enter") && !p.repeated {
		p.move(protocol.Move{Type: chain.Ball})
	}
}
