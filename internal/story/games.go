package story

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Variants lists every game that can be chosen, each with its options in turn.
// The first of each name is that game's default.
func Variants() []protocol.Game {
	return []protocol.Game{
		protocol.Yahtzee{Joker: rules.ForcedJoker}, protocol.Yahtzee{Joker: rules.FreeJoker}, protocol.Yahtzee{Joker: rules.NoJoker},
	}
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
