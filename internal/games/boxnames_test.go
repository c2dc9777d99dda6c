package games

import (
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

func TestBoxesGoByTheirPlayersNames(t *testing.T) {
	for set, boxes := range map[*rules.Set]map[rules.Box][]string{
		rules.Yatzy: {
			rules.OnePair: {"par", "ETT PAR", "1 par", "pair"}, rules.TwoPairs: {"två par", "tva par", "TVÅ PAR", "to par"},
			rules.FullHouse: {"kåk", "KAK", "ka\u030ak", "kaak", "hus", "Fuldt hus"}, rules.SmallStraight: {"Liten stege", "lille straight"},
			rules.LargeStraight: {"høj", "hoj", "hoej", "Stor stege"}, rules.Twos: {"Tvåor", "2'ere", "2’ere"},
		},
		rules.Kniffel: {
			rules.ThreeOfAKind: {"Dreierpasch", "3er Pasch"}, rules.Fives: {"Fünfer", "fuenfer", "FUNFER"}, rules.Yahtzee: {"KNIFFEL"},
			rules.LargeStraight: {"Große Straße", "grosse strasse", "GROẞE STRAẞE", "GROSSE STRASSE"},
		},
		rules.Yacht: {rules.Chance: {"Choice", "チョイス", "ﾁｮｲｽ", "초이스"}, rules.SmallStraight: {"S. Straight", "Ｓ．ストレート"}},
	} {
		dice, _ := DiceOf(protocol.Yahtzee{Kin: set})
		for want, names := range boxes {
			for _, name := range names {
				if box, err := dice.parseBox(name); box != want || err != nil {
					t.Errorf("%s: %s is %s, %v", set.Name(), name, set.BoxName(box), err)
				}
			}
		}
	}
}

func TestNoNameStandsForTwoBoxes(t *testing.T) {
	for set := range diceGames {
		dice, _ := DiceOf(protocol.Yahtzee{Kin: set})
		for _, want := range set.Boxes() {
			for name := range strings.SplitSeq(englishNames[want]+","+dice.names[want], ",") {
				if box, _ := dice.parseBox(name); name != "" && box != want {
					t.Errorf("%s: %s is %s, and %s too", set.Name(), name, set.BoxName(want), set.BoxName(box))
				}
			}
		}
	}
}
