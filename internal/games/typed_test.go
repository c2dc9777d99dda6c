package games

import (
	"crypto/ed25519"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// FuzzTypedMove types at every game, after its first move.
func FuzzTypedMove(f *testing.F) {
	keys := []ed25519.PrivateKey{ed25519.NewKeyFromSeed(make([]byte, 32)), ed25519.NewKeyFromSeed(append(make([]byte, 31), 1))}
	var states []*protocol.State
	for _, kind := range All {
		game := kind.Variants()[0]
		opening, err := chain.Open(chain.Terms{Game: game.Name(), Options: protocol.Options(game), Players: []chain.Player{
			{Name: "Ada", Key: chain.KeyOf(keys[0])}, {Name: "Bob", Key: chain.KeyOf(keys[1])},
		}}, keys[0])
		if err != nil {
			f.Fatal(err)
		}
		replica, _ := protocol.Restore(opening, chain.Format(opening, nil), keys...) // it is sound
		s := replica.Standing().State
		if err := replica.Play(s.Step, protocol.Move{Type: s.Choices()[0]}); err != nil {
			f.Fatal(err)
		}
		states = append(states, replica.Standing().State)
	}
	f.Add("keep", "⚀ 1,6")
	f.Add("score", "Große Straße")
	f.Add("pick", "b3")
	f.Add("kåk", "par=12,yatzy=50,yahtzee-bonus=100")

	f.Fuzz(func(t *testing.T, verb, rest string) {
		for _, s := range states {
			move, err := Of(s.Game).Read(s, verb, rest)
			var said string
			if err != nil {
				said = err.Error()
			} else {
				said = Of(s.Game).Warning(s.Turn, move)
			}
			if dice, ok := DiceOf(s.Game); ok {
				if _, err := dice.ParseCard(rest); err != nil {
					said += err.Error()
				}
			}
			if said != safe.Text(said, len(said)) {
				t.Errorf("%s says %q", s.Game.Name(), said)
			}
		}
	})
}
