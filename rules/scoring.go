package rules

import "slices"

// scoring gives what a roll is worth in one box, and pattern whether it fits there.
type (
	scoring func(tally) int
	pattern func(tally) bool
)

func sumOfFace(face int) scoring { return func(t tally) int { return face * t[face] } }

func fixed(points int, fits pattern) scoring {
	return func(t tally) int {
		if fits(t) {
			return points
		}
		return 0
	}
}

func sumIf(fits pattern) scoring {
	return func(t tally) int {
		if fits(t) {
			return t.sum()
		}
		return 0
	}
}

// highestAlike scores only the matching dice, of the highest face that has enough.
func highestAlike(count int) scoring {
	return func(t tally) int {
		for face := NumFaces; face >= 1; face-- {
			if t[face] >= count {
				return count * face
			}
		}
		return 0
	}
}

func twoPairs(t tally) int {
	high := highestAlike(2)(t)
	t[high/2] = 0
	if low := highestAlike(2)(t); low > 0 {
		return high + low
	}
	return 0
}

func alike(count int) pattern { return func(t tally) bool { return slices.Max(t[:]) >= count } }
func run(length int) pattern  { return func(t tally) bool { return t.longestRun() >= length } }
func fullHouse(t tally) bool  { return slices.Contains(t[:], 3) && slices.Contains(t[:], 2) }

// runFrom is five in a row that begin at a face.
func runFrom(face int) pattern {
	return func(t tally) bool { return !slices.Contains(t[face:face+NumDice], 0) }
}
