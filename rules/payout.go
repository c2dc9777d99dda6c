package rules

import "math/big"

// The side games, Plinko and Mines, are played for points and never for money.
const (
	// Stake is what each round is played for, so points are a multiplier in hundredths.
	Stake = 100
	// PayoutVersion names the payouts below. A match records which one settled it.
	PayoutVersion = 1

	returnPercent = 99
)

// plinkoPoints runs from the edge to the middle, by rows. A bucket's weight is
// (1 / its chance)^0.62, scaled to return 99%. The results are written out so
// that no machine's floating point has a say in a score.
var plinkoPoints = map[int][]int{
	8:  {913, 251, 116, 75, 66},
	9:  {1343, 344, 146, 86, 67},
	10: {1985, 476, 187, 102, 72, 64},
	11: {2948, 667, 246, 124, 81, 66},
	12: {4394, 941, 327, 155, 94, 70, 64},
	13: {6566, 1339, 441, 197, 112, 78, 65},
	14: {9836, 1915, 600, 254, 136, 88, 69, 63},
	15: {14765, 2755, 824, 332, 168, 103, 75, 64},
	16: {22202, 3980, 1141, 439, 211, 123, 84, 68, 63},
}

// PlinkoPoints is what a bucket, from 0 to rows, pays under 8 to 16 rows.
func PlinkoPoints(rows, bucket int) int { return plinkoPoints[rows][min(bucket, rows-bucket)] }

// PlinkoChance is how likely a ball is to land in a bucket.
func PlinkoChance(rows, bucket int) float64 {
	return float64(choose(rows, bucket)) / float64(int(1)<<rows)
}

// MinesPoints is what cashing out pays after that many safe picks, on a board of
// tiles with mines among them: 99% over the chance of getting so far, rounded down.
func MinesPoints(tiles, mines, picks int) int {
	return int(Stake * returnPercent * choose(tiles, picks) / (100 * choose(tiles-mines, picks)))
}

func choose(n, k int) int64 { return new(big.Int).Binomial(int64(n), int64(k)).Int64() }
