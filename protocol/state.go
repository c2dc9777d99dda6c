package protocol

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Phase is the part of a match that the open step belongs to.
type Phase int

// The phases, in order.
const (
	Accepting Phase = iota // every seat agrees to the opening
	Ordering               // a roll decides who plays first
	Playing
	Sealing // every seat signs the totals
	Sealed
)

// State is a match between two steps. It must not be changed: closing a step
// makes a new one.
type State struct {
	Step    int        // the open step
	Head    chain.Hash // of the step before
	Phase   Phase
	Seated  Seats // the players who are not dropped
	Witness Seats // its seat, if the match has one and it is not dropped
	Order   []int // of play, from Playing on; dropped seats stay listed
	Turn    int   // the seat on turn, while Playing
	Roll    int   // the number of the roll in progress, or else of the next
	Game    Game

	opening     *chain.Opening
	commitments [chain.MaxPlayers]commitment
	shares      []Share // revealed so far for Roll
}

func newState(o *chain.Opening) (*State, error) {
	game, err := ParseGame(o.Terms)
	if err != nil {
		return nil, err
	}
	return &State{Step: 1, Head: o.ID(), Seated: playersOf(o.Terms), Witness: WitnessOf(o.Terms), Game: game, opening: o}, nil
}

func playersOf(terms chain.Terms) Seats { return Seats(1<<len(terms.Players) - 1) }

// WitnessOf gives the seat of the witness with which a match opens, if it has one.
func WitnessOf(terms chain.Terms) Seats {
	if terms.Witness == nil {
		return 0
	}
	return SeatsOf(len(terms.Players))
}

// Signing are the seats that have not been dropped, the witness's included.
func (s *State) Signing() Seats { return s.Seated | s.Witness }

// Totals gives every seat's score so far.
func (s *State) Totals() []int {
	totals := make([]int, len(s.opening.Players))
	for seat := range totals {
		totals[seat] = s.Game.Total(seat)
	}
	return totals
}

// Winners are the highest totals among those who stayed to the end, or were
// dropped only after their last round. There are none until the match is sealed.
// [Match.Outcome] also says what such a win is worth.
func (s *State) Winners() Seats {
	if s.Phase != Sealed {
		return 0
	}
	return s.leaders(s.contenders())
}

// leaders are those of seats with the highest total.
func (s *State) leaders(seats Seats) (leaders Seats) {
	best := -1
	for _, seat := range seats.List() {
		total := s.Game.Total(seat)
		switch {
		case total > best:
			best = total
			leaders = SeatsOf(seat)
		case total == best:
			leaders |= SeatsOf(seat)
		}
	}
	return leaders
}

func (s *State) contenders() (seats Seats) {
	for seat := range s.opening.Players {
		if s.Contends(seat) {
			seats |= SeatsOf(seat)
		}
	}
	return seats
}

// Contends reports whether seat can win: it is seated, or played every round.
func (s *State) Contends(seat int) bool { return s.Seated.Has(seat) || s.done(seat) }

// Dropped are the players whom the others went on without.
func (s *State) Dropped() Seats { return playersOf(s.opening.Terms) &^ s.Seated }

// out are those, and a witness that has been dropped.
func (s *State) out() Seats { return s.everyone() &^ s.Signing() }

func (s *State) everyone() Seats { return Seats(1<<s.opening.Seats() - 1) }

// nextRoll is the number to which a commitment that is made in the open step is bound.
func (s *State) nextRoll() int {
	if s.Phase == Accepting {
		return 0
	}
	return s.Roll + 1
}

// Rolling reports whether a roll has begun and is not complete, so that a drop
// would void it.
func (s *State) Rolling() bool { return s.Phase == Ordering || len(s.shares) > 0 }

// Choices lists the moves that the player on turn chooses among in the open
// step. There are none in a step that programs sign unasked.
func (s *State) Choices() []chain.Type { return s.duty().choices }

func (s *State) done(seat int) bool { return s.Game.Played(seat) == s.Game.Rounds() }

// unrevealed are the seats whose shares the roll lacks. With a witness a turn's roll takes only
// two. The turn order takes all, or the witness could choose it.
func (s *State) unrevealed() Seats {
	seats := s.Signing()
	if s.Witness != 0 && s.Phase == Playing {
		seats = SeatsOf(s.Turn) | s.Witness
	}
	for _, share := range s.shares {
		seats &^= SeatsOf(share.Seat)
	}
	return seats
}

func (s *State) duty() duty {
	switch s.Phase {
	case Accepting:
		return duty{seats: s.Signing(), automatic: chain.Accept}
	case Ordering:
		return duty{seats: s.Signing(), automatic: chain.Reveal}
	case Playing:
		return s.Game.duty(s)
	case Sealing:
		return duty{seats: s.Seated, automatic: chain.Seal}
	default:
		return duty{}
	}
}

// revealsOr is the duty in a game of open rolls: the others reveal once a roll
// has begun, and otherwise the player on turn chooses.
func (s *State) revealsOr(choices ...chain.Type) duty {
	if s.Rolling() {
		return duty{seats: s.unrevealed(), automatic: chain.Reveal}
	}
	return duty{seats: SeatsOf(s.Turn), choices: choices}
}

// signers are the seats whose entries close the open step in a given way: by
// dropping those seats, or the usual way if there are none.
func (s *State) signers(way Seats) Seats {
	if way == 0 {
		return s.duty().seats
	}
	return s.Signing() &^ way
}

// wayOf is the way of closing a step that e belongs to.
func wayOf(e chain.Signed) Seats {
	if e.Type != chain.Drop {
		return 0
	}
	return SeatsOf(e.Seats...)
}

// knows reports whether entries of type t exist in this match's game.
func (s *State) knows(t chain.Type) bool {
	return slices.Contains([]chain.Type{chain.Accept, chain.Reveal, chain.Seal, chain.Drop}, t) ||
		slices.Contains(s.Game.moves(), t)
}
