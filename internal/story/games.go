package story

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Variants lists every game that can be chosen, each with its options in turn.
// The first of each name is that game's default.
func Variants() []protocol.Game {
	variants := []protocol.Game{
		protocol.Yahtzee{Joker: rules.ForcedJoker}, protocol.Yahtzee{Joker: rules.FreeJoker}, protocol.Yahtzee{Joker: rules.NoJoker},
	}
	for _, name := range []string{"plinko", "mines"} {
		param, _ := fair.ParamOf(name)
		for i := range param.Max - param.Min + 1 {
			variants = append(variants, SideGame(name, param.Min+(param.Default-param.Min+i)%(param.Max-param.Min+1)))
		}
	}
	return variants
}

// SideGame is "plinko" with that many rows, or "mines" with that many mines.
func SideGame(name string, value int) protocol.Game {
	if name == (protocol.Plinko{}).Name() {
		return protocol.Plinko{Rows: value}
	}
	return protocol.Mines{Count: value}
}

// Variant is the game with that name and those options, or the nearest to it.
func Variant(name, options string) protocol.Game {
	variants := Variants()
	first := max(slices.IndexFunc(variants, func(g protocol.Game) bool { return g.Name() == name }), 0)
	if game, err := protocol.ParseGame(chain.Terms{Game: name, Options: []byte(options)}); err == nil {
		return game
	}
	return variants[first]
}
