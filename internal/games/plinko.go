package games

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

type plinko struct{ protocol.Plinko }

func (p plinko) Value() string { return strconv.Itoa(p.Rows) }
func (p plinko) Rules() string { return words.Count(p.Rows, "row") }

func (p plinko) HowToPlay() []string {
	return []string{fmt.Sprintf("Each player drops %d balls. At every peg a ball goes left or right with equal chance, "+
		"and its bucket "+
		"multiplies a stake of %d points. The edges are rare and pay most. The highest total wins.", p.Rounds(), rules.Stake)}
}

func (p plinko) Tell(o *chain.Opening, step protocol.Step) Telling {
	if step.Roll == nil {
		return Telling{}
	}
	fall := step.Roll.Seeds().Stream().Plinko(p.Rows)
	points := gain(step)
	return Telling{
		Text: fmt.Sprintf("%s landed on %d", o.Players[step.Before.Turn].Name, points), Feat: points >= bigWin,
		Facts: Facts{
			Event:  "ball",
			Roll:   &step.Roll.Number,
			Seat:   &step.Before.Turn,
			Path:   fall.Path,
			Bucket: &fall.Bucket,
			Points: &points,
		},
	}
}

func (plinko) Prompt(*protocol.State) string     { return "it is your turn. Type ball." }
func (plinko) Warning(int, protocol.Move) string { return "" }

func (p plinko) Read(s *protocol.State, verb, _ string) (protocol.Move, error) {
	if verb != "ball" {
		return protocol.Move{}, errors.New("that is no move here: " + p.Prompt(s))
	}
	return protocol.Move{Type: chain.Ball}, nil
}

func (plinko) Choose(Level, Turn, Tables) (protocol.Move, error) {
	return protocol.Move{Type: chain.Ball}, nil
}

func (p plinko) Scorecard(seats int) []Row { return roundRows("Ball", p.Plinko, seats, p.Points) }

func (p plinko) Draws(stream *fair.Stream) (lines []string) {
	bucket := 0
	for row := range p.Rows {
		float := stream.Float()
		right := int(2 * float)
		bucket += right
		lines = append(lines, fmt.Sprintf("%s: row %d goes %s", floatOf(float), row+1, []string{"left", "right"}[right]))
	}
	return append(lines, fmt.Sprintf("Bucket %d from the left, counting from 0, which pays %d",
		bucket, rules.PlinkoPoints(p.Rows, bucket)))
}

func floatOf(float float64) string {
	return fmt.Sprintf("word %08x over 2^32 is %.6f", uint32(float*(1<<32)), float)
}

// bucketLetter names a bucket by a letter, from A at either edge. Those that pay the same share it.
func bucketLetter(rows, bucket int) string { return string(rune('A' + min(bucket, rows-bucket))) }

// Pegs draws a board with the path of a ball, as far as it goes, and the buckets.
// A ball that hits a peg is drawn as the way in which it goes on.
func Pegs(rows int, path []int) (lines []string) {
	at := 0
	for row := range rows {
		pegs := slices.Repeat([]string{"·"}, row+1)
		if row < len(path) {
			pegs[at] = []string{"/", `\`}[path[row]]
			at += path[row]
		}
		lines = append(lines, strings.Repeat(" ", rows-row)+strings.Join(pegs, " "))
	}
	buckets := make([]string, rows+1)
	for bucket := range buckets {
		buckets[bucket] = bucketLetter(rows, bucket)
		if len(path) == rows && bucket == at {
			buckets[bucket] = "●"
		}
	}
	return append(lines, strings.Join(buckets, " "))
}
