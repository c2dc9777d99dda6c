package coach

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

// otherNames are what people call the boxes, without spaces or punctuation.
var otherNames = [rules.NumBoxes]string{
	rules.Ones:          "1 1s one ace aces",
	rules.Twos:          "2 2s two deuces",
	rules.Threes:        "3 3s three",
	rules.Fours:         "4 4s four",
	rules.Fives:         "5 5s five",
	rules.Sixes:         "6 6s six",
	rules.ThreeOfAKind:  "3k 3x 3oak 3kind 3ofakind threekind trips triple",
	rules.FourOfAKind:   "4k 4x 4oak 4kind 4ofakind fourkind quads",
	rules.FullHouse:     "fh house full",
	rules.SmallStraight: "ss small smstraight smallstr lowstraight shortstraight littlestraight",
	rules.LargeStraight: "ls large lgstraight largestr highstraight longstraight bigstraight",
	rules.Yahtzee:       "y yatzy yahtzy yatzee yacht 5k 5x 5oak 5kind 5ofakind fiveofakind",
	rules.Chance:        "c ch any",
}

// squeeze leaves the letters and digits of a name, in lower case.
func squeeze(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// ParseBox reads a box by any of its usual names.
func ParseBox(name string) (rules.Box, error) {
	var names []string
	for box := range rules.NumBoxes {
		if key := squeeze(name); key == squeeze(box.String()) || slices.Contains(strings.Fields(otherNames[box]), key) {
			return box, nil
		}
		names = append(names, box.String())
	}
	return 0, fmt.Errorf("there is no box called %.40q: the boxes are %s", name, strings.Join(names, ", "))
}

// ParseFaces reads faces as 116, 1 1 6 or 1,1,6.
func ParseFaces(text string) (faces []int, err error) {
	for _, r := range text {
		switch {
		case r >= '1' && r <= '6' && len(faces) < rules.NumDice:
			faces = append(faces, int(r-'0'))
		case r >= '1' && r <= '6':
			return nil, fmt.Errorf("%.40q is more than five dice", text)
		case !unicode.IsSpace(r) && !strings.ContainsRune(",;-[]", r):
			return nil, fmt.Errorf("a die shows 1 to 6, not %q", r)
		}
	}
	return faces, nil
}

// KeepFaces picks dice that show the given faces, the leftmost first.
func KeepFaces(dice rules.Dice, faces []int) (keep rules.Keep, err error) {
	left := dice
	for _, face := range faces {
		position := slices.Index(left[:], face)
		if position < 0 {
			return 0, fmt.Errorf("the dice are %v, so there is no further %d to keep", dice, face)
		}
		keep, left[position] = keep.Toggle(position), 0
	}
	return keep, nil
}
