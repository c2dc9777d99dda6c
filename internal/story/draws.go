package story

import (
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Draws reads the stream of the roll that step completed, and says how its words
// became the result.
func Draws(m protocol.Match, step protocol.Step, stream *fair.Stream) []string {
	if step.Before.Phase == protocol.Playing {
		return tellerOf(step.After.Game).draws(stream)
	}
	lines := []string{"The seats start in order: " + Names(m.Opening, step.After.Seated) + "."}
	for i := len(step.After.Order) - 1; i > 0; i-- {
		lines = append(lines, below(stream, i+1, func(j int) string { return fmt.Sprintf("swap places %d and %d", i+1, j+1) })...)
	}
	var order []string
	for _, seat := range step.After.Order {
		order = append(order, m.Opening.Players[seat].Name)
	}
	return append(lines, "Turn order: "+List(order)+".")
}

// below narrates one call of [fair.Stream.Below].
func below(stream *fair.Stream, n int, meaning func(value int) string) (lines []string) {
	for {
		word := stream.Word()
		value, ok := fair.Reduce(word, n)
		sum := fmt.Sprintf("word %08x = %10d, over %d gives %d", word, word, 1<<32/int64(n), value)
		if ok {
			return append(lines, sum+": "+meaning(value))
		}
		lines = append(lines, sum+": too high, so it is skipped")
	}
}
