package coach

import (
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

func TestAHintGivesItsReason(t *testing.T) {
	for _, c := range []struct {
		card string
		turn rules.Turn
		want string
	}{
		{"ss=30", rules.Turn{Dice: rules.Dice{2, 3, 4, 5, 5}, Rolls: 1}, "a large straight 56 times in 100"},             // 1 - (4/6)²
		{"", rules.Turn{Dice: rules.Dice{1, 2, 3, 4, 6}, Rolls: 1}, "a large straight 31 times in 100"},                  // and not the small one in hand
		{"aces=3,fh=25,yahtzee=50", rules.Turn{Dice: rules.Dice{2, 3, 4, 4, 6}, Rolls: 2}, "a straight 56 times in 100"}, // small or large
		{"", rules.Turn{Dice: rules.Dice{6, 6, 6, 6, 1}, Rolls: 1}, "a Yahtzee 31 times in 100"},
		{allButYahtzee, rules.Turn{Dice: rules.Dice{2, 2, 2, 2, 5}, Rolls: 2}, "a Yahtzee 17 times in 100"},
		{"", rules.Turn{Dice: rules.Dice{1, 2, 3, 4, 5}, Rolls: 1}, "rolling on cannot do better"},
		{"", rules.Turn{Dice: rules.Dice{1, 1, 2, 4, 6}, Rolls: 3}, "Chance is worth "},
		{allButYahtzee, rules.Turn{Dice: rules.Dice{1, 1, 2, 4, 6}, Rolls: 3}, "no other box"},
	} {
		if got := Advise(tableFor(t, forced).Plan(card(t, c.card)), c.turn).Reason; !strings.HasPrefix(got, c.want) {
			t.Errorf("%v: %q, want %q", c.turn, got, c.want)
		}
	}
}

func TestEveryMistakeCanBeTriedAgain(t *testing.T) {
	for _, name := range []string{"four-players-free-joker", "drop-during-a-roll", "solo-no-joker", "yatzy-two-players"} {
		r, err := shared.Review(t.Context(), recorded(name))
		if err != nil || len(r.Players[0].Mistakes) == 0 {
			t.Fatal(name, err)
		}
		for _, m := range r.Players[0].Mistakes {
			e := r.Exercise(m)
			dice, _ := games.DiceOf(e.Match.State.Game)
			same, _ := e.Try(m.Chosen.Move)
			best, _ := e.Try(m.Best.Move)
			if dice.Turn != m.Turn || e.Match.State.Turn != 0 || !best.Best || !strings.HasPrefix(same.Lines[0], "The same") {
				t.Errorf("%s, step %d: %v, %v, %v", name, m.Step, dice.Turn, same, best)
			}
		}
	}
}

func TestAHintInTheLastTurnAlsoSaysHowToWin(t *testing.T) {
	game := lastTurn(t, 29)
	game.Turn = rules.Turn{Dice: rules.Dice{6, 6, 6, 6, 4}, Rolls: 2}
	hint, err := shared.Hint(t.Context(), &protocol.State{Game: game.Yahtzee, Seated: 0b11})
	if err != nil || hint.Options[0].Type != chain.Score || hint.ToWin != "To win, keep four sixes: that does it 25 times in 100." {
		t.Errorf("%s, %v", hint.ToWin, err)
	}
}
