package games

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

var (
	faceWords  = []string{1: "one", "two", "three", "four", "five", "six"}
	facePlural = []string{1: "ones", "twos", "threes", "fours", "fives", "sixes"}
)

// Spell is [Describe] for a screen on which digits are keys, so that no face is taken for one.
func Spell(o solver.Option) string {
	if o.Type == chain.Score || len(o.Faces) == 0 {
		return Describe(o)
	}
	var counts [rules.NumFaces + 1]int
	for _, face := range o.Faces {
		counts[face]++
	}
	var kinds []string
	for face, n := range counts {
		if n == 1 {
			kinds = append(kinds, "a "+faceWords[face])
		} else if n > 1 {
			kinds = append(kinds, faceWords[n]+" "+facePlural[face])
		}
	}
	return "keep " + words.List(kinds)
}

var (
	fillerWord = regexp.MustCompile(`\b(a|and|the|all|both)\b`)
	// someAlike is a face in the plural, with a count if one comes straight before it.
	someAlike = regexp.MustCompile(`(?:\b([1-5]) +)?\b([1-6])'?s\b`)
)

// facesInDigits turns "two fours and a six" into 44 6. "sixes" alone are all that the dice show.
func facesInDigits(dice rules.Dice, text string) (digits string, err error) {
	text = strings.ToLower(safe.Plain(text))
	for face := 1; face <= rules.NumFaces; face++ {
		text = strings.ReplaceAll(text, facePlural[face], fmt.Sprint(face, "s"))
		text = strings.ReplaceAll(text, faceWords[face], fmt.Sprint(face))
	}
	text = someAlike.ReplaceAllStringFunc(fillerWord.ReplaceAllString(text, ","), func(phrase string) string {
		parts := someAlike.FindStringSubmatch(phrase)
		count, uncounted := strconv.Atoi(parts[1])
		if uncounted != nil {
			count = strings.Count(dice.String(), parts[2])
		}
		if count == 0 {
			err = fmt.Errorf("the dice are %v, so there is no %s to keep", dice, parts[2])
		}
		return strings.Repeat(parts[2], count)
	})
	return text, err
}
