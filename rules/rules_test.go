package rules_test

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

func Example() {
	var card rules.Card
	card, _ = rules.ForcedJoker.Set().Score(card, rules.Dice{4, 4, 4, 4, 4}, rules.Yahtzee)

	_, err := rules.ForcedJoker.Set().Score(card, rules.Dice{6, 6, 6, 6, 6}, rules.FullHouse)
	fmt.Println(err)

	card, _ = rules.ForcedJoker.Set().Score(card, rules.Dice{6, 6, 6, 6, 6}, rules.Sixes)
	fmt.Println(card.Points(rules.Sixes), card.YahtzeeBonus(), card.Total())
	// Output:
	// this joker must go in Sixes while that box is open
	// 30 100 180
}

func score(t *testing.T, c rules.Card, d rules.Dice, boxes ...rules.Box) rules.Card {
	t.Helper()
	for _, box := range boxes {
		var err error
		if c, err = rules.NoJoker.Set().Score(c, d, box); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

func TestJokers(t *testing.T) {
	fours, junk := rules.Dice{4, 4, 4, 4, 4}, rules.Dice{1, 1, 2, 2, 6}
	fifty := score(t, rules.Card{}, fours, rules.Yahtzee)
	upperFilled := score(t, fifty, junk, rules.Fours)
	zeroed := score(t, rules.Card{}, junk, rules.Yahtzee, rules.Fours)
	lowerFilled := score(t, upperFilled, junk, rules.ThreeOfAKind, rules.FourOfAKind,
		rules.FullHouse, rules.SmallStraight, rules.LargeStraight, rules.Chance)

	const refused = -1
	for name, c := range map[string]struct {
		card  rules.Card
		box   rules.Box
		gains [3]int // forced, free, none
	}{
		"no joker while the Yahtzee box is open": {rules.Card{}, rules.FullHouse, [3]int{0, 0, 0}},
		"own upper box":                          {fifty, rules.Fours, [3]int{120, 120, 20}},
		"lower box while its own is open":        {fifty, rules.LargeStraight, [3]int{refused, 100, 0}},
		"lower box":                              {upperFilled, rules.LargeStraight, [3]int{140, 140, 0}},
		"other upper box while a lower is open":  {upperFilled, rules.Ones, [3]int{refused, 100, 0}},
		"other upper box as the last resort":     {lowerFilled, rules.Ones, [3]int{100, 100, 0}},
		"no bonus after a zeroed Yahtzee":        {zeroed, rules.FullHouse, [3]int{25, 25, 0}},
		"filled box":                             {fifty, rules.Yahtzee, [3]int{refused, refused, refused}},
	} {
		for joker, want := range c.gains {
			got := refused
			if after, err := rules.Joker(joker).Set().Score(c.card, fours, c.box); err == nil {
				got = after.Total() - c.card.Total()
			}
			if got != want {
				t.Errorf("%s, joker %v: gained %d, want %d", name, rules.Joker(joker), got, want)
			}
		}
	}
}

func TestUpperBonusStartsAt63(t *testing.T) {
	var c rules.Card
	for face := 2; face <= 6; face++ {
		c = score(t, c, rules.Dice{face, face, face, 1, 1}, rules.Box(face-1))
	}
	if got := score(t, c, rules.Dice{1, 1, 2, 2, 2}, rules.Ones).Total(); got != 62 {
		t.Errorf("62 in the upper section totals %d", got)
	}
	if got := score(t, c, rules.Dice{1, 1, 1, 2, 2}, rules.Ones).Total(); got != 98 {
		t.Errorf("63 in the upper section totals %d", got)
	}
}

func TestTurn(t *testing.T) {
	face := 0
	die := func() int { face = face%6 + 1; return face }
	var turn rules.Turn
	if turn.CheckRoll(1) == nil {
		t.Error("a die was kept before the first roll")
	}
	if _, err := rules.ForcedJoker.Set().Score(rules.Card{}, turn.Dice, rules.Chance); err == nil {
		t.Error("scored before the first roll")
	}
	keep, _ := rules.KeepOf(0, 2, 4)
	turn = turn.Roll(0, die).Roll(keep, die)
	if turn.Dice != (rules.Dice{1, 6, 3, 1, 5}) {
		t.Errorf("dice are %v", turn.Dice)
	}
	if turn.CheckRoll(keep) != nil || turn.CheckRoll(rules.KeepAll) == nil || turn.Roll(0, die).CheckRoll(0) == nil {
		t.Error("only a third roll of at least one die is legal here")
	}
	for _, positions := range [][]int{{1, 0}, {2, 2}, {5}, {-1}} {
		if _, err := rules.KeepOf(positions...); err == nil {
			t.Errorf("KeepOf(%v) passed", positions)
		}
	}
}

func TestPlinkoPaysByItsFormula(t *testing.T) {
	returns := map[int]string{}
	for rows := 8; rows <= 16; rows++ {
		weight := func(bucket int) float64 { return math.Pow(1/plinkoChance(rows, bucket), 0.62) }
		var meanWeight, meanPoints float64
		for bucket := range rows + 1 {
			meanWeight += plinkoChance(rows, bucket) * weight(bucket)
			meanPoints += plinkoChance(rows, bucket) * float64(rules.PlinkoPoints(rows, bucket))
		}
		for bucket := range rows + 1 {
			if want := int(math.Round(99 * weight(bucket) / meanWeight)); rules.PlinkoPoints(rows, bucket) != want {
				t.Errorf("bucket %d of %d rows should pay %d", bucket, rows, want)
			}
		}
		returns[rows] = fmt.Sprintf("%.2f", meanPoints)
	}
	if returns[8] != "99.05" || returns[12] != "99.08" || returns[16] != "99.06" || rules.PlinkoPoints(16, 16) != 22202 {
		t.Errorf("returns: %v", returns)
	}
}

func TestNoSuchBucket(t *testing.T) {
	for _, c := range [][2]int{{7, 0}, {17, 0}, {-1, 0}, {8, -1}, {8, 9}} {
		if points := rules.PlinkoPoints(c[0], c[1]); points != 0 {
			t.Errorf("bucket %d of %d rows pays %d", c[1], c[0], points)
		}
	}
}

func TestMinesPays(t *testing.T) {
	for c, want := range map[[2]int]int{{3, 1}: 112, {3, 2}: 128, {24, 1}: 2475, {12, 13}: 514829700, {3, 23}: 0, {3, -1}: 0, {26, 0}: 0, {-1, 1}: 0} {
		if got := rules.MinesPoints(c[0], c[1]); got != want {
			t.Errorf("%d mines, %d picks: %d, want %d", c[0], c[1], got, want)
		}
	}
}

func plinkoChance(rows, bucket int) float64 {
	return float64(new(big.Int).Binomial(int64(rows), int64(bucket)).Int64()) / float64(int(1)<<rows)
}
