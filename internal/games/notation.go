package games

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/crypto-yahtzee/yahtzee/internal/safe"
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
	rules.SmallStraight: "ss small smstraight smallstr lowstraight shortstraight littlestraight " + inARow("4", "four"),
	rules.LargeStraight: "ls large lgstraight largestr highstraight longstraight bigstraight " + inARow("5", "five"),
	rules.Yahtzee:       "y yatzy yahtzy yatzee yacht 5k 5x 5oak 5kind 5ofakind fiveofakind",
	rules.Chance:        "c ch any",
}

// inARow gives the names of a straight by its length, as some cards print them.
func inARow(lengths ...string) (names string) {
	for _, n := range lengths {
		names += fmt.Sprintf("sequenceof%[1]s runof%[1]s straightof%[1]s %[1]sinarow %[1]sstraight ", n)
	}
	return names
}

// squeeze leaves the letters and digits of a name, in lower case.
func squeeze(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, safe.Fold(name))
}

// parseBox reads a box by any of its usual names.
func parseBox(name string) (rules.Box, error) {
	var names []string
	for box := range rules.NumBoxes {
		if key := squeeze(name); key == squeeze(box.String()) || slices.Contains(strings.Fields(otherNames[box]), key) {
			return box, nil
		}
		names = append(names, box.String())
	}
	return 0, fmt.Errorf("there is no box called %.40q: the boxes are %s", name, strings.Join(names, ", "))
}

// keycap frames a digit as an emoji.
const keycap = "\u20e3"

// parseFaces reads faces as 116, 1 1 6, 1,1,6 or ⚀⚀⚅.
func parseFaces(text string) (faces []int, err error) {
	for _, r := range safe.Plain(text) {
		if r >= '⚀' && r <= '⚅' {
			r += '1' - '⚀'
		}
		switch {
		case r >= '1' && r <= '6' && len(faces) < rules.NumDice:
			faces = append(faces, int(r-'0'))
		case r >= '1' && r <= '6':
			return nil, fmt.Errorf("%.40q is more than five dice", text)
		case !unicode.IsSpace(r) && !unicode.Is(unicode.Dash, r) && !strings.ContainsRune(",;、[]()"+keycap, r):
			return nil, fmt.Errorf("a die shows 1 to 6, not %q", r)
		}
	}
	return faces, nil
}

// keepFaces picks dice that show the typed faces, the leftmost first.
func keepFaces(dice rules.Dice, text string) (keep rules.Keep, err error) {
	faces, err := parseFaces(text)
	left := dice
	for _, face := range faces {
		position := slices.Index(left[:], face)
		if position < 0 {
			return 0, fmt.Errorf("the dice are %v, so there is no further %d to keep", dice, face)
		}
		keep, left[position] = keep.Toggle(position), 0
	}
	return keep, err
}

// ParseDice reads a whole roll.
func ParseDice(text string) (rules.Dice, error) {
	faces, err := parseFaces(text)
	if err != nil {
		return rules.Dice{}, err
	}
	if len(faces) != rules.NumDice {
		return rules.Dice{}, fmt.Errorf("a roll is five dice, such as 11666, and %.40q has %d", text, len(faces))
	}
	return rules.Dice(faces), nil
}

// ParseCard reads the filled boxes, as in "ones=3,full house=25,yahtzee-bonus=100".
func ParseCard(joker rules.Joker, text string) (card rules.Card, err error) {
	bonus := 0
	for item := range strings.FieldsFuncSeq(safe.Plain(text), func(r rune) bool { return strings.ContainsRune(",;、\n", r) }) {
		if strings.TrimSpace(item) == "" {
			continue
		}
		name, value, _ := strings.Cut(strings.Replace(item, ":", "=", 1), "=")
		points, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil {
			return card, fmt.Errorf("%.40q is not BOX=POINTS: write a card like ones=3,chance=22", item)
		}
		switch squeeze(name) {
		case "yahtzeebonus", "yb":
			bonus = points
			continue
		case "bonus", "upperbonus", "total":
			return card, errors.New("leave out the upper bonus and the total, which follow from the boxes; the other bonus is yahtzee-bonus")
		}
		box, err := parseBox(name)
		if err == nil {
			card, err = card.Write(box, points)
		}
		if err != nil {
			return card, err
		}
	}
	return joker.WriteYahtzeeBonus(card, bonus)
}
