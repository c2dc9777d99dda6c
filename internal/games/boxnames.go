package games

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// boxNames are what people call each box, with commas between.
type boxNames [rules.MaxBoxes]string

// englishNames hold in every game.
var englishNames = boxNames{
	rules.Ones:         "1, 1s, one, ace, aces",
	rules.Twos:         "2, 2s, two, deuces",
	rules.Threes:       "3, 3s, three",
	rules.Fours:        "4, 4s, four",
	rules.Fives:        "5, 5s, five",
	rules.Sixes:        "6, 6s, six",
	rules.OnePair:      "pair, 1 pair, a pair, 1p, 2k, 2x, 2 of a kind, two of a kind",
	rules.TwoPairs:     "two pair, 2 pairs, 2 pair, 2p",
	rules.ThreeOfAKind: "3k, 3x, 3oak, 3 kind, 3 of a kind, three kind, trips, triple",
	rules.FourOfAKind:  "4k, 4x, 4oak, 4 kind, 4 of a kind, four kind, quads",
	rules.FullHouse:    "fh, house, full",
	rules.SmallStraight: "ss, small, s straight, sm straight, small str, low straight, short straight, little straight" +
		inARow("4", "four"),
	rules.LargeStraight: "ls, large, l straight, lg straight, large str, high straight, long straight, big straight" +
		inARow("5", "five"),
	rules.Yahtzee: "y, yahtzee, yatzy, yahtzy, yatzee, yacht, 5k, 5x, 5oak, 5 kind, 5 of a kind, five of a kind",
	rules.Chance:  "c, ch, chance, any",
}

// inARow gives the names of a straight by its length, as some cards print them.
func inARow(lengths ...string) (names string) {
	for _, n := range lengths {
		names += fmt.Sprintf(", sequence of %[1]s, run of %[1]s, straight of %[1]s, %[1]s in a row, %[1]s straight", n)
	}
	return names
}

// nordicNames are Swedish, Danish and Norwegian.
var nordicNames = boxNames{
	rules.Ones:          "ettor, enere, ettere, 1'ere, 1:or",
	rules.Twos:          "tvåor, toere, 2'ere, 2:or",
	rules.Threes:        "treor, treere, 3'ere, 3:or",
	rules.Fours:         "fyror, firere, 4'ere, 4:or",
	rules.Fives:         "femmor, femmere, 5'ere, 5:or",
	rules.Sixes:         "sexor, seksere, 6'ere, 6:or",
	rules.OnePair:       "par, ett par, et par, 1 par",
	rules.TwoPairs:      "två par, to par, 2 par",
	rules.ThreeOfAKind:  "tretal, triss, tre lika, tre ens, tre like, 3 lika, 3 ens, 3 like",
	rules.FourOfAKind:   "fyrtal, fyra lika, fire ens, fire like, 4 lika, 4 ens, 4 like",
	rules.SmallStraight: "liten stege, lilla stegen, liten straight, lille straight, liten, lille, lav",
	rules.LargeStraight: "stor stege, stora stegen, stor straight, store straight, stor, høj",
	rules.FullHouse:     "kåk, hus, fullt hus, fuldt hus",
	rules.Chance:        "chans, chancen, sjanse",
	rules.Yahtzee:       "yatsy, yatzi",
}

var germanNames = boxNames{
	rules.Ones:          "Einser, Einsen, Einer, 1er, nur Einser zählen",
	rules.Twos:          "Zweier, Zweien, 2er, nur Zweier zählen",
	rules.Threes:        "Dreier, Dreien, 3er, nur Dreier zählen",
	rules.Fours:         "Vierer, Vieren, 4er, nur Vierer zählen",
	rules.Fives:         "Fünfer, Fünfen, 5er, nur Fünfer zählen",
	rules.Sixes:         "Sechser, Sechsen, 6er, nur Sechser zählen",
	rules.ThreeOfAKind:  "Dreierpasch, 3er-Pasch, 3 Gleiche",
	rules.FourOfAKind:   "Viererpasch, 4er-Pasch, 4 Gleiche",
	rules.FullHouse:     "Volles Haus, Haus",
	rules.SmallStraight: "Kleine Straße, kl. Straße, kleine Str., kleine",
	rules.LargeStraight: "Große Straße, gr. Straße, große Str., große",
	rules.Yahtzee:       "Fünferpasch, 5er-Pasch",
}

// yachtNames are Japanese and Korean.
var yachtNames = boxNames{
	rules.Ones:          "エース, 에이스",
	rules.Twos:          "デュース, 듀스",
	rules.Threes:        "トレイ, treys, 트레이",
	rules.Fours:         "フォー",
	rules.Fives:         "ファイブ",
	rules.Sixes:         "シックス",
	rules.Chance:        "チョイス, 초이스",
	rules.FourOfAKind:   "フォーダイス, four dice, 포카드, 포커",
	rules.FullHouse:     "フルハウス, 풀하우스",
	rules.SmallStraight: "S.ストレート, 스몰 스트레이트",
	rules.LargeStraight: "B.ストレート, b straight, 라지 스트레이트",
	rules.Yahtzee:       "ヨット, 요트",
}

var (
	// These letters have no accent to leave off.
	simplified = strings.NewReplacer("ß", "ss", "ø", "o", "æ", "ae")
	// spelledOut is how people type accents that their keyboard lacks.
	spelledOut = strings.NewReplacer("å", "aa", "ä", "ae", "ö", "oe", "ø", "oe", "ü", "ue")
)

// squeeze leaves the letters and digits of a name, in lower case and without accents.
func squeeze(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, norm.NFD.String(simplified.Replace(safe.Fold(name))))
}

// parseBox reads a box by any of its usual names.
func (d Dice) parseBox(name string) (rules.Box, error) {
	var listed []string
	typed := squeeze(name)
	for _, box := range d.Set().Boxes() {
		own := d.Set().BoxName(box)
		if typed != "" && slices.ContainsFunc(strings.Split(own+","+englishNames[box]+","+d.names[box], ","),
			func(known string) bool {
				return typed == squeeze(known) || typed == squeeze(spelledOut.Replace(known))
			}) {
			return box, nil
		}
		listed = append(listed, own)
	}
	return 0, fmt.Errorf("there is no box called %.40q: the boxes are %s", name, strings.Join(listed, ", "))
}

func (d Dice) isBoxName(name string) bool {
	_, err := d.parseBox(name)
	return err == nil
}
