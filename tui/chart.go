package tui

import (
	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

type drawnChart struct{ chart.Chart }

// totalsChart shows each player's total after each of their turns.
func totalsChart(m protocol.Match) drawnChart {
	c := chart.Chart{Rounds: m.State.Game.Rounds()}
	for seat, player := range m.Opening.Players {
		totals := []float64{0}
		for _, step := range m.Steps {
			if game := step.After.Game; game.Played(seat) > step.Before.Game.Played(seat) {
				totals = append(totals, float64(game.Total(seat)))
			}
		}
		c.Series = append(c.Series, chart.ByRound(player.Name, totals))
	}
	return drawnChart{c}
}

func (d drawnChart) draw(c *canvas, x, y, w, h int) {
	for i, line := range d.Lines(chart.Style{Width: w, Height: h, ASCII: c.ascii}) {
		c.put(x, y+i, normal, line)
	}
}
