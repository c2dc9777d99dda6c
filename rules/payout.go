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

func isBucket(rows, bucket int) bool {
	return plinkoPoints[rows] != nil && bucket >= 0 && bucket <= rows
}

// PlinkoPoints is what a bucket, from 0 to rows, pays under 8 to 16 rows. It is
// 0 if there is no such bucket.
func PlinkoPoints(rows, bucket int) int {
	if !isBucket(rows, bucket) {
		return 0
	}
	return plinkoPoints[rows][min(bucket, rows-bucket)]
}

// MinesPoints is what cashing out pays after that many safe picks, on 25 tiles
// with mines among them: 99% over the chance of getting so far, rounded down.
// It is 0 if nobody can get so far.
func MinesPoints(mines, picks int) int {
	const tiles = 25
	if mines < 0 || mines > tiles || picks < 0 || picks > tiles-mines {
		return 0
	}
	return int(Stake * returnPercent * choose(tiles, picks) / (100 * choose(tiles-mines, picks)))
}

func choose(n, k int) int64 { return new(big.Int).Binomial(int64(n), int64(k)).Int64() }
