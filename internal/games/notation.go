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
	if text, err = facesInDigits(dice, text); err != nil {
		return 0, err
	}
	faces, err := parseFaces(text)
	if err == nil && len(faces) == 0 {
		return 0, fmt.Errorf("keep which of %v? Type keep and their faces, or roll for five new dice", dice)
	}
	left := dice
	for _, face := range faces {
		position := slices.Index(left[:], face)
		if !slices.Contains(dice[:], face) {
			return 0, fmt.Errorf("the dice are %v, so there is no %d to keep", dice, face)
		} else if position < 0 {
			return 0, fmt.Errorf("the dice are %v, so there is no further %d to keep", dice, face)
		}
		keep = keep.Toggle(position)
		left[position] = 0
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
func (d Dice) ParseCard(text string) (card rules.Card, err error) {
	bonus := 0
	for item := range strings.FieldsFuncSeq(safe.Plain(text),
		func(r rune) bool { return strings.ContainsRune(",;、\n", r) }) {
		if strings.TrimSpace(item) == "" {
			continue
		}
		name, value, _ := strings.Cut(strings.Replace(item, ":", "=", 1), "=")
		points, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil {
			return card, fmt.Errorf("%.40q is not BOX=POINTS: write a card like ones=3,chance=22", item)
		}
		switch squeeze(name) {
		case "yahtzeebonus", "yb", d.Name() + "bonus":
			bonus = points
			continue
		case "bonus", "upperbonus", "total", "summa", "sum", "gesamt":
			err := errors.New("leave out the upper bonus and the total, which follow from the boxes")
			if d.Set().JokerBonus() > 0 {
				err = fmt.Errorf("%w; the other bonus is %s-bonus", err, d.Name())
			}
			return card, err
		}
		box, err := d.parseBox(name)
		if err == nil {
			card, err = d.Set().Write(card, box, points)
		}
		if err != nil {
			return card, err
		}
	}
	return d.Set().WriteJokerBonus(card, bonus)
}
