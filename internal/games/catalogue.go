// Package games is the catalogue: for each game its option, its words, its moves
// as they are typed, and its computer player. Other packages ask a game, and never
// which game it is.
package games

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// All are the games that can be played, the default one first.
var All = []*Kind{
	diceKind(protocol.Yahtzee{}, jokerOption), kinKind(rules.Yatzy), kinKind(rules.Kniffel), kinKind(rules.Yacht),
	{
		Name: "plinko", Title: "Plinko", Board: PegBoard, MinSeats: 1,
		Option:   gfsOption("plinko", func(rows int) protocol.Game { return protocol.Plinko{Rows: rows} }),
		position: func(g protocol.Game) Position { return plinko{g.(protocol.Plinko)} },
	},
	{
		Name: "mines", Title: "Mines", Board: TileBoard, MinSeats: 2,
		Option:   gfsOption("mines", func(count int) protocol.Game { return protocol.Mines{Count: count} }),
		position: func(g protocol.Game) Position { return mines{g.(protocol.Mines)} },
	},
}

// Kind is an entry of the catalogue.
type Kind struct {
	Name, Title string
	Board       Board
	MinSeats    int
	Option      Option
	position    func(protocol.Game) Position
}

// Board is what a front end must be able to draw. Games that share one need no
// drawing of their own.
type Board int

// The boards.
const (
	DiceBoard Board = iota
	PegBoard
	TileBoard
)

// Option is the one choice that a game leaves to the host. If it leaves none, the
// option has no name and one value.
type Option struct {
	Name, Usage string
	Values      []string // the default first
	// Parse gives a game that is yet to begin.
	Parse func(value string) (protocol.Game, error)
}

// gfsOption is the parameter of a game of the Galabet Fair Spec.
func gfsOption(game string, with func(int) protocol.Game) Option {
	p, _ := fair.ParamOf(game) // a test plays every entry
	o := Option{Name: p.Name, Usage: fmt.Sprintf("`N` %s, from %d to %d, in %s", p.Name, p.Min, p.Max, game)}
	for i := range p.Max - p.Min + 1 {
		o.Values = append(o.Values, fmt.Sprint(p.Min+(p.Default-p.Min+i)%(p.Max-p.Min+1)))
	}
	o.Parse = func(text string) (protocol.Game, error) {
		value, err := p.Parse(text)
		return with(value), err
	}
	return o
}

// Names lists the games as --game takes them: all, or those with some boards.
func Names(boards ...Board) (names []string) {
	for _, kind := range All {
		if len(boards) == 0 || slices.Contains(boards, kind.Board) {
			names = append(names, kind.Name)
		}
	}
	return names
}

// Named gives the entry with a name, in any letter case.
func Named(name string) (*Kind, error) {
	if i := slices.Index(Names(), strings.ToLower(name)); i >= 0 {
		return All[i], nil
	}
	return nil, fmt.Errorf("the game is %s, not %.40q", words.Either(Names()), name)
}

// Variants gives the game with each value of its option, the default first.
func (k *Kind) Variants() (variants []protocol.Game) {
	for _, value := range k.Option.Values {
		game, _ := k.Option.Parse(value) // they are its own values
		variants = append(variants, game)
	}
	return variants
}

// Nearest is the game with that name and those options, or else the default that
// is nearest to it.
func Nearest(name, options string) protocol.Game {
	if game, err := protocol.ParseGame(chain.Terms{Game: name, Options: []byte(options)}); err == nil {
		return game
	}
	return All[max(slices.Index(Names(), name), 0)].Variants()[0]
}

// Game is a position, with its entry.
type Game struct {
	*Kind
	Position
}

// Of looks a position up. Every game of package protocol has an entry.
func Of(g protocol.Game) Game {
	kind := All[slices.IndexFunc(All, func(k *Kind) bool { return k.Name == g.Name() })]
	return Game{kind, kind.position(g)}
}
