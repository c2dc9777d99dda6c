package protocol

import (
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Plinko is a position in a game of Plinko. A turn is one ball, and one roll.
type Plinko struct {
	Rows int // 8 to 16
	ledger
}

func parsePlinko(options []byte) (Game, error) {
	rows, err := parseSideGame(Plinko{}.Name(), options)
	return Plinko{Rows: rows}, err
}

func (Plinko) Name() string { return "plinko" }
func (Plinko) Rounds() int  { return plinkoRounds }

func (p Plinko) options() string {
	return fmt.Sprintf(`{"payouts":%d,"rows":%d}`, rules.PayoutVersion, p.Rows)
}

func (Plinko) moves() []chain.Type                      { return []chain.Type{chain.Ball} }
func (Plinko) fewestSeats() int                         { return 1 }
func (p Plinko) duty(s *State) duty                     { return s.revealsOr(chain.Ball) }
func (Plinko) draft(*State, Move, Share) chain.Entry    { return chain.Entry{} }
func (p Plinko) play(*State, chain.Entry) (Game, error) { return p, nil }
func (p Plinko) voided(*State, Seats) Game              { return p }

func (p Plinko) rolled(s *State, r *Roll) Game {
	p.settle(s.Turn, rules.PlinkoPoints(p.Rows, r.Seeds().Stream().Plinko(p.Rows).Bucket))
	return p
}
