package games

import (
	"slices"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

func TestFacesAreKeptAsTheyAreSaid(t *testing.T) {
	dice := rules.Dice{6, 2, 6, 4, 6}
	for typed, want := range map[string]string{
		"sixes": "6 6 6", "6s": "6 6 6", "all the Sixes": "6 6 6", "two sixes and a four": "6 6 4", "2 6's": "6 6",
		"2, sixes": "6 2 6 6", "a two and the sixes": "6 2 6 6", "six four": "6 4", "664": "6 6 4",
		"": "keep which", "the": "keep which", "fives": "no 5", "four sixes": "no further 6",
	} {
		keep, err := keepFaces(dice, typed)
		if got := words.Numbers(keep.Faces(dice)); err == nil && !slices.Equal(sorted(got), sorted(want)) || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q keeps %q, %v", typed, got, err)
		}
	}
}

func sorted(faces string) []string { return slices.Sorted(strings.FieldsSeq(faces)) }

func TestAHintHasNoDigitForAFaceAndCanBeTypedBack(t *testing.T) {
	dice := rules.Dice{1, 4, 4, 6, 6}
	for keep := rules.Keep(1); keep < rules.KeepAll; keep++ {
		hint := Spell(solver.Option{Move: protocol.Move{Type: chain.Roll}, Faces: keep.Faces(dice)})
		typed, err := keepFaces(dice, strings.TrimPrefix(hint, "keep"))
		if err != nil || strings.ContainsAny(hint, "123456") || !slices.Equal(typed.Faces(dice), keep.Faces(dice)) {
			t.Errorf("%q keeps %v, %v", hint, typed.Faces(dice), err)
		}
	}
}
