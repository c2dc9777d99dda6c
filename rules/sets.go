package rules

// The rule sets beside Yahtzee's own, which [Joker.Set] gives.
var (
	// Yatzy is the Scandinavian game, of 15 boxes.
	Yatzy = newSet("yatzy", 50, joker{},
		line{OnePair, "one-pair", highestAlike(2)},
		line{TwoPairs, "two-pairs", twoPairs},
		line{ThreeOfAKind, "three-of-a-kind", highestAlike(3)},
		line{FourOfAKind, "four-of-a-kind", highestAlike(4)},
		line{SmallStraight, "small-straight", fixed(15, runFrom(1))},
		line{LargeStraight, "large-straight", fixed(20, runFrom(2))},
		line{FullHouse, "full-house", sumIf(fullHouse)},
		line{Chance, "chance", tally.sum},
		line{Yahtzee, "yatzy", fixed(50, alike(5))},
	)

	// Kniffel is the German game: Yahtzee's card, with another joker.
	Kniffel = newSet("kniffel", UpperBonusPoints, joker{bonus: 50, points: highestScore}, yahtzeeLines("kniffel")...)

	// Yacht is the game of 12 boxes that video games have made known.
	Yacht = newSet("yacht", UpperBonusPoints, joker{},
		line{Chance, "choice", tally.sum},
		line{FourOfAKind, "four-of-a-kind", sumIf(alike(4))},
		line{FullHouse, "full-house", sumIf(func(t tally) bool { return fullHouse(t) || alike(5)(t) })},
		line{SmallStraight, "small-straight", fixed(15, run(4))},
		line{LargeStraight, "large-straight", fixed(30, run(5))},
		line{Yahtzee, "yacht", fixed(50, alike(5))},
	)

	yahtzeeSets = [...]*Set{
		ForcedJoker: newYahtzee(joker{YahtzeeBonusPoints, true, forcedPoints}),
		FreeJoker:   newYahtzee(joker{YahtzeeBonusPoints, true, freePoints}),
		NoJoker:     newYahtzee(joker{}),
	}
)

func newYahtzee(j joker) *Set {
	return newSet("yahtzee", UpperBonusPoints, j, yahtzeeLines("yahtzee")...)
}

func yahtzeeLines(fiveAlike string) []line {
	return []line{
		{ThreeOfAKind, "three-of-a-kind", sumIf(alike(3))},
		{FourOfAKind, "four-of-a-kind", sumIf(alike(4))},
		{FullHouse, "full-house", fixed(25, fullHouse)},
		{SmallStraight, "small-straight", fixed(30, run(4))},
		{LargeStraight, "large-straight", fixed(40, run(5))},
		{Yahtzee, fiveAlike, fixed(50, alike(5))},
		{Chance, "chance", tally.sum},
	}
}
