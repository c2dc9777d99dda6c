package chart

import (
	"strings"
	"testing"
)

func TestNamesStandInTheOrderOfTheirLines(t *testing.T) {
	c := Chart{Rounds: 1, Series: []Series{ByRound("Second", []float64{0, 999}), ByRound("First", []float64{0, 1000}), ByRound("Last", []float64{0, 0})}}
	lines := c.Lines(Style{Width: 40, Height: 5, ASCII: true})
	if !strings.HasSuffix(lines[0], "First") || !strings.HasSuffix(lines[1], "Second") || !strings.HasSuffix(lines[3], "Last") {
		t.Error("\n" + strings.Join(lines, "\n"))
	}
}
