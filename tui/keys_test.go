package tui

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func typed(text string) (keys []string) {
	var reader keyReader
	for _, r := range text {
		keys = append(keys, reader.name(tea.KeyPressMsg{Code: r, Text: string(r)}))
	}
	return keys
}

func TestKeysWorkWhereKeyboardsPutThem(t *testing.T) {
	for text, want := range map[string]string{
		"QIJY":        "q i down y",
		`&é"'(`:       "1 2 3 4 5",
		"É":           "2",
		"+ěščř":       "1 2 3 4 5",
		"ľť":          "2 5",
		"ąč":          "1 2",
		`«"(`:         "2 1 4",
		"йнЙштБЮ":     "q y q i n < >",
		"ї":           "]",
		"υ;":          "y q",
		";/":          "; /",
		"ט/'":         "y q w",
		"ضغ؟١۵":       "q y ? 1 5",
		"ㅂㅛ":          "q y",
		"ๅภๆ":         "1 4 q",
		"ぬた":          "1 q",
		"१２ｙＱ？\u3000": "1 2 y q ? space",
	} {
		if got := strings.Join(typed(text), " "); got != want {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
	for _, k := range keyboards {
		if utf8.RuneCountInString(k.typed) != len(k.meant) {
			t.Errorf("%s does not pair with %s", k.typed, k.meant)
		}
	}
	var reader keyReader
	if got := reader.name(tea.KeyPressMsg{Code: 'ღ', Text: "ღ", BaseCode: 'q'}); got != "q" {
		t.Errorf("the terminal named the key, and it was taken for %s", got)
	}
}

func TestTalkTakesWhatIsTyped(t *testing.T) {
	r, _ := atTheTable(t)
	for _, key := range "ей É&" {
		r.Update(tea.KeyPressMsg{Code: key, Text: string(key)})
	}
	if r.Update(tea.ClipboardMsg{Content: "１"}); r.prompt.field.Value() != "й É&１" {
		t.Error(r.prompt.field.Value())
	}
}

func TestAKeyKeepsTheDieThatIsShownInItsPlace(t *testing.T) {
	r := newRig(t, 80, 24)
	r.settings.SortDice = true
	r.showReview(reportOf(played(t, protocol.Yahtzee{}, 1)))
	r.finishAll()
	r.keys("right", "t", "5")
	s := r.top().(*practiceScreen)
	dice := s.exercises[0].Turn.Dice
	if kept := s.dice.keep.Faces(dice); slices.IsSorted(dice[:]) || !slices.Equal(kept, []int{slices.Max(dice[:])}) {
		t.Errorf("of %v it kept %v", dice, kept)
	}
}
