package games

import (
	"strings"

	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// diceGame is what a rule set needs beyond its rules, in order to be played.
type diceGame struct {
	// ID tells it from every other, in a file's name.
	ID        string
	rules     string
	howToPlay []string
	// names are what its own players call the boxes, with commas between.
	names boxNames
	// typical is roughly what it is worth to have a box still open.
	typical [rules.MaxBoxes]float64
}

const (
	upperBoxes   = "Ones to Sixes score that face; 63 or more there earns a bonus of "
	yahtzeeBoxes = upperBoxes + "35. Three and Four of a kind and Chance score all five dice. " +
		"Full house 25, Small straight (four in a row) 30, Large straight 40, "
)

var typicalInYahtzee = [rules.MaxBoxes]float64{1, 3.5, 6, 9, 12, 15, 17, 10, 18, 24, 26, 12, 21}

func yahtzeeWith(joker rules.Joker, inWords, further string) *diceGame {
	return &diceGame{
		ID: "yahtzee-" + joker.String(), rules: inWords, typical: typicalInYahtzee,
		howToPlay: []string{yahtzeeBoxes + "Yahtzee (five alike) 50.", further},
	}
}

var diceGames = map[*rules.Set]*diceGame{
	rules.ForcedJoker.Set(): yahtzeeWith(rules.ForcedJoker, "forced joker",
		"A further Yahtzee earns 100 if your Yahtzee box holds 50. It is a joker: it must go in its own "+
			"upper box if that is open, else in any lower box at full value, else in any upper box for 0."),
	rules.FreeJoker.Set(): yahtzeeWith(rules.FreeJoker, "free joker",
		"A further Yahtzee earns 100 if your Yahtzee box holds 50, and may go in any open box. "+
			"Once its own upper box is filled, it counts as a full house or a straight."),
	rules.NoJoker.Set(): yahtzeeWith(rules.NoJoker, "no joker",
		"At this table a further Yahtzee earns no bonus and is no joker."),

	rules.Yatzy: {
		ID: "yatzy", rules: "Scandinavian rules", names: nordicNames,
		howToPlay: []string{
			upperBoxes + "50. There is no joker.",
			"One pair, Two pairs (of different faces), Three and Four of a kind score only the matching dice. Small straight " +
				"(1 to 5) 15, Large straight (2 to 6) 20. Full house (three and two) and Chance score all five dice. " +
				"Yatzy (five alike) 50.",
		},
		typical: [rules.MaxBoxes]float64{
			1, 3.5, 6, 9, 12, 15, rules.OnePair: 9, rules.TwoPairs: 15, rules.ThreeOfAKind: 11, rules.FourOfAKind: 8,
			rules.SmallStraight: 6, rules.LargeStraight: 9, rules.FullHouse: 15, rules.Chance: 21, rules.Yahtzee: 12,
		},
	},
	rules.Kniffel: {
		ID: "kniffel", rules: "German rules", names: germanNames, typical: typicalInYahtzee,
		howToPlay: []string{
			yahtzeeBoxes + "Kniffel (five alike) 50.",
			"Once your Kniffel box holds 50, a further Kniffel earns 50 more, and goes in any open box for that box's " +
				"highest score, whatever its face. If the box holds 0, it is an ordinary roll.",
		},
	},
	rules.Yacht: {
		ID: "yacht", rules: "12 boxes", names: yachtNames,
		howToPlay: []string{
			upperBoxes + "35. There is no joker.",
			"Choice, Four of a kind and Full house score all five dice, and five alike count as a house. " +
				"Small straight (four in a row) 15, Large straight (five) 30, Yacht (five alike) 50.",
		},
		typical: [rules.MaxBoxes]float64{
			1, 3.5, 6, 9, 12, 15, rules.Chance: 21, rules.FourOfAKind: 11, rules.FullHouse: 14,
			rules.SmallStraight: 12, rules.LargeStraight: 18, rules.Yahtzee: 11,
		},
	},
}

// diceKind is the entry of a game of five dice.
func diceKind(game protocol.Yahtzee, option Option) *Kind {
	return &Kind{
		Name: game.Name(), Title: game.Set().BoxTitle(rules.Yahtzee), Board: DiceBoard, MinSeats: 1, Option: option,
		position: func(g protocol.Game) Position { dice, _ := DiceOf(g); return dice },
	}
}

// kinKind is that of one which leaves the host no choice.
func kinKind(set *rules.Set) *Kind {
	game := protocol.Yahtzee{Kin: set}
	return diceKind(game, Option{Values: []string{""}, Parse: func(string) (protocol.Game, error) { return game, nil }})
}

var jokerOption = Option{
	Name:   "joker",
	Usage:  "the rule for a further Yahtzee: forced, free or none",
	Values: []string{"forced", "free", "none"},
	Parse: func(value string) (protocol.Game, error) {
		joker, err := rules.ParseJoker(strings.ToLower(value))
		return protocol.Yahtzee{Joker: joker}, err
	},
}
