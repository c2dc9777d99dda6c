package solver

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

// A hand is some dice without their order: what is kept, or a whole roll. Hands
// are numbered by size, so the empty one is 0 and the rolls come last.
type hand = uint16

const (
	numKeeps = 210 // hands of up to four dice
	numRolls = 252
	numHands = numKeeps + numRolls
)

// The lattice links each hand to those with one die more and one die less. A
// keep is worth the mean of the six above it, and the best part of a hand to
// keep is itself or the best of those below it. Both passes are so much cheaper
// than going through every outcome of every keep.
var (
	faces      [numHands][]int // ascending
	above      [numKeeps][rules.NumFaces]hand
	below      [numHands][]hand
	slotsAbove [numKeeps][rules.NumFaces]slot
	parts      []links // to each hand from those below, the small ones first
	fiveAlike  [rules.NumFaces]hand
	thrown     [numHands]float64 // the chance of each hand, among those of its size
)

func init() {
	next := hand(1)
	thrown[0] = 1
	for h := range hand(numKeeps) {
		for face := 1; face <= rules.NumFaces; face++ {
			larger := append(slices.Clone(faces[h]), face)
			slices.Sort(larger)
			up := next
			if larger[len(larger)-1] == face {
				faces[up] = larger
				next++
			} else {
				up = handOf(larger) // in ascending order, it has been reached before
			}
			above[h][face-1] = up
			below[up] = append(below[up], h)
			slotsAbove[h][face-1] = slotOf(up)
			thrown[up] += thrown[h] / rules.NumFaces
		}
	}
	for size := 1; size <= rules.NumDice; size++ {
		for sources := 1; sources <= size; sources++ {
			l := links{sources: sources}
			for h := range hand(numHands) {
				if len(faces[h]) != size || len(below[h]) != sources {
					continue
				}
				l.slots = append(l.slots, slotOf(h))
				for _, part := range below[h] {
					l.slots = append(l.slots, slotOf(part))
				}
			}
			parts = append(parts, l)
		}
	}
	for i := range fiveAlike {
		fiveAlike[i] = handOf(slices.Repeat([]int{i + 1}, rules.NumDice))
	}
}

func handOf(faces []int) (h hand) {
	for _, face := range faces {
		h = above[h][face-1]
	}
	return h
}

func diceOf(roll hand) rules.Dice { return rules.Dice(faces[roll]) }
