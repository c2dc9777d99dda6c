package rules_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

// statements give the lower section of each game as its leaflet would. Each takes the
// faces as sorted text, so that it shares no reasoning with the code under test.
var statements = map[*rules.Set][]statement{
	rules.ForcedJoker.Set(): yahtzeeCard("yahtzee"),
	rules.FreeJoker.Set():   yahtzeeCard("yahtzee"),
	rules.NoJoker.Set():     yahtzeeCard("yahtzee"),
	rules.Kniffel:           yahtzeeCard("kniffel"),
	rules.Yatzy: {
		{"one-pair", `^.*(11|22|33|44|55|66)`, matched, 7056},
		{"two-pairs", `(11)1*2?3?4?5?(22|33|44|55|66)|(22)2*3?4?5?(33|44|55|66)|(33)3*4?5?(44|55|66)|(44)4*5?(55|66)|(55)5*(66)`, matched, 2100},
		{"three-of-a-kind", three, matched, 1656},
		{"four-of-a-kind", four, matched, 156},
		{"small-straight", `12345`, 15, 120},
		{"large-straight", `23456`, 20, 120},
		{"full-house", house, all, 300},
		{"chance", `.`, all, 7776},
		{"yatzy", five, 50, 6},
	},
	rules.Yacht: {
		{"choice", `.`, all, 7776},
		{"four-of-a-kind", four, all, 156},
		{"full-house", house + "|" + five, all, 306},
		{"small-straight", fourInARow, 15, 1200},
		{"large-straight", `12345|23456`, 30, 240},
		{"yacht", five, 50, 6},
	},
}

type statement struct {
	box, faces string
	points     int
	rolls      int // that score there, by combinatorics
}

const (
	all     = -1 // the sum of the dice
	matched = -2 // the sum of those in brackets

	three      = `(111|222|333|444|555|666)`
	four       = `(1111|2222|3333|4444|5555|6666)`
	five       = `1{5}|2{5}|3{5}|4{5}|5{5}|6{5}`
	fourInARow = `12+3+4|23+4+5|34+5+6`
	house      = `^(111(22|33|44|55|66)|11(222|333|444|555|666)|222(33|44|55|66)|22(333|444|555|666)|` +
		`333(44|55|66)|33(444|555|666)|444(55|66)|44(555|666)|55566|55666)$`
)

func yahtzeeCard(fiveAlike string) []statement {
	return []statement{
		{"three-of-a-kind", three, all, 1656},
		{"four-of-a-kind", four, all, 156},
		{"full-house", house, 25, 300},
		{"small-straight", fourInARow, 30, 1200},
		{"large-straight", `12345|23456`, 40, 240},
		{fiveAlike, five, 50, 6},
		{"chance", `.`, all, 7776},
	}
}

func (s statement) score(pattern *regexp.Regexp, d rules.Dice) (sum int) {
	slices.Sort(d[:])
	faces := strings.ReplaceAll(d.String(), " ", "")
	switch groups := pattern.FindStringSubmatch(faces); {
	case groups == nil:
		return 0
	case s.points > 0:
		return s.points
	case s.points == matched:
		faces = strings.Join(groups[1:], "")
	}
	for _, face := range faces {
		sum += int(face - '0')
	}
	return sum
}

func TestEveryRollInEveryBox(t *testing.T) {
	for set, lower := range statements {
		var card []statement
		for i, name := range strings.Fields("ones twos threes fours fives sixes") {
			card = append(card, statement{name, fmt.Sprintf("(%d+)", i+1), matched, 4651})
		}
		if card = append(card, lower...); len(card) != set.Rounds() {
			t.Fatalf("%s has %d boxes", set.Name(), set.Rounds())
		}
		for i, box := range set.Boxes() {
			s, pattern, scoring := card[i], regexp.MustCompile(card[i].faces), 0
			for n := range 7776 {
				d := rules.Dice{n%6 + 1, n/6%6 + 1, n/36%6 + 1, n/216%6 + 1, n/1296 + 1}
				got, err := set.Score(rules.Card{}, d, box)
				if want := s.score(pattern, d); err != nil || got.Total() != want {
					t.Fatalf("%s: %v in %s = %d, %v; want %d", set.Name(), d, s.box, got.Total(), err, want)
				}
				scoring += min(got.Total(), 1)
			}
			if set.BoxName(box) != s.box || scoring != s.rolls {
				t.Errorf("%s: %d rolls score in %s, and should %d in %s", set.Name(), scoring, set.BoxName(box), s.rolls, s.box)
			}
		}
	}
}

func TestABoxOfAnotherGameIsNoBox(t *testing.T) {
	if _, err := rules.Yacht.Score(rules.Card{}, rules.Dice{1, 1, 1, 2, 3}, rules.ThreeOfAKind); err == nil {
		t.Error("Yacht scored three of a kind")
	}
	for _, name := range []string{"one-pair", "choice", "kniffel"} {
		if _, err := rules.ForcedJoker.Set().ParseBox(name); err == nil {
			t.Errorf("Yahtzee has %s", name)
		}
	}
}
