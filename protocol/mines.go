package protocol

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Mines is a position in a game of Mines. A turn is one board, and one roll,
// whose last share the dealer keeps back until the board has been played. So a
// position never holds a board that is still hidden.
type Mines struct {
	Count int // of mines on each board, 1 to 24
	// Board is the one being played, or else the last one.
	Board MinesBoard
	ledger
}

// MinesBoard is what everyone knows of one board.
type MinesBoard struct {
	Commitment chain.Hash // the dealer's, as GFS defines it
	Safe       Tiles      // as the dealer has answered
	Pick       int        // the latest
	Hit        bool       // the dealer has answered that Pick is a mine
	Mines      Tiles      // empty until the dealer has revealed

	awaits chain.Type // from the dealer, or a Pick from the player; empty between boards
}

// Tiles is a set of a board's tiles: bit i is tile i.
type Tiles uint32

// Has reports whether tile is in the set.
func (t Tiles) Has(tile int) bool { return t>>tile&1 == 1 }

// Len counts the tiles.
func (t Tiles) Len() int { return bits.OnesCount32(uint32(t)) }

func parseMines(options []byte) (Game, error) {
	count, err := parseSideGame(Mines{}.Name(), options)
	return Mines{Count: count}, err
}

func (Mines) Name() string { return "mines" }
func (Mines) Rounds() int  { return minesRounds }

// Worth is what cashing out pays after that many safe picks.
func (m Mines) Worth(picks int) int { return rules.MinesPoints(m.Count, picks) }

// Dealer is the seat that deals to the player on turn: the next that is seated.
func (Mines) Dealer(s *State) int { return s.after(s.Turn, s.Seated.Has) }

func (m Mines) options() string {
	return fmt.Sprintf(`{"mines":%d,"payouts":%d}`, m.Count, rules.PayoutVersion)
}

func (Mines) moves() []chain.Type {
	return []chain.Type{chain.Stake, chain.Deal, chain.Pick, chain.Answer, chain.Cash}
}

func (Mines) fewestSeats() int { return 2 }

func (m Mines) duty(s *State) duty {
	player := SeatsOf(s.Turn)
	dealer := SeatsOf(m.Dealer(s))
	safe := m.Board.Safe.Len()
	switch {
	case m.Board.awaits == "":
		return duty{seats: player, choices: []chain.Type{chain.Stake}}
	case s.unrevealed() != dealer:
		return duty{seats: s.unrevealed() &^ dealer, automatic: chain.Reveal}
	case m.Board.awaits != chain.Pick:
		return duty{seats: dealer, automatic: m.Board.awaits}
	case safe == 0:
		return duty{seats: player, choices: []chain.Type{chain.Pick}}
	case safe == fair.Tiles-m.Count:
		return duty{seats: player, choices: []chain.Type{chain.Cash}}
	}
	return duty{seats: player, choices: []chain.Type{chain.Pick, chain.Cash}}
}

// hidden gives what the dealer's share, with everyone else's, makes of the board.
func (m Mines) hidden(s *State, dealers Share) (commitment chain.Hash, mines Tiles) {
	return m.lay(newRoll(s.opening.ID(), s.Roll, append(slices.Clone(s.shares), dealers)))
}

func (m Mines) lay(r *Roll) (commitment chain.Hash, mines Tiles) {
	_ = commitment.UnmarshalText([]byte(r.Seeds().Commitment())) // it is a hash in hex
	for _, tile := range r.Seeds().Stream().Mines(m.Count) {
		mines |= 1 << tile
	}
	return commitment, mines
}

func (m Mines) draft(s *State, move Move, own Share) chain.Entry {
	if move.Type != chain.Deal && move.Type != chain.Answer {
		return chain.Entry{Tile: move.Tile}
	}
	commitment, mines := m.hidden(s, own)
	if move.Type == chain.Deal {
		return chain.Entry{Commitment: commitment}
	}
	return chain.Entry{Mine: mines.Has(m.Board.Pick)}
}

func (m Mines) play(s *State, e chain.Entry) (Game, error) {
	switch b := &m.Board; e.Type {
	case chain.Stake:
		*b = MinesBoard{awaits: chain.Deal}
	case chain.Deal:
		b.Commitment = e.Commitment
		b.awaits = chain.Pick
	case chain.Pick:
		if e.Tile < 0 || e.Tile >= fair.Tiles || b.Safe.Has(e.Tile) {
			return nil, errors.New("a pick must be a tile that is not yet open")
		}
		b.Pick = e.Tile
		b.awaits = chain.Answer
	case chain.Answer:
		b.Hit = e.Mine
		b.awaits = chain.Reveal
		if !b.Hit {
			b.Safe |= 1 << b.Pick
			b.awaits = chain.Pick
		}
	case chain.Cash:
		b.awaits = chain.Reveal
	case chain.Reveal:
		if b.awaits == chain.Reveal {
			return m, b.checkDealer(m.hidden(s, s.shareOf(e)))
		}
	}
	return m, nil
}

// checkDealer holds all that the dealer said to the board that the seeds give.
func (b *MinesBoard) checkDealer(commitment chain.Hash, mines Tiles) error {
	lies := b.Safe & mines
	switch {
	case commitment != b.Commitment:
		return errors.New("as dealer they had committed to another board than the seeds give")
	case lies != 0:
		return fmt.Errorf("as dealer they called %s safe, and it hides a mine", rules.TileName(bits.TrailingZeros32(uint32(lies))))
	case b.Hit && !mines.Has(b.Pick):
		return fmt.Errorf("as dealer they called %s a mine, and it is safe", rules.TileName(b.Pick))
	}
	return nil
}

func (m Mines) rolled(s *State, r *Roll) Game {
	_, m.Board.Mines = m.lay(r)
	points := 0
	m.Board.awaits = ""
	if !m.Board.Hit {
		points = m.Worth(m.Board.Safe.Len())
	}
	m.settle(s.Turn, points)
	return m
}

func (m Mines) voided(*State, Seats) Game {
	m.Board = MinesBoard{}
	return m
}
