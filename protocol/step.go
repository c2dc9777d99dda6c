package protocol

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Match is a chain as far as it has closed. No step in it is ever overwritten, so a
// copy of a Match is a snapshot that other goroutines may read.
type Match struct {
	Opening *chain.Opening
	Steps   []Step // Steps[i] is step i+1
	State   *State // after the last of Steps
}

// Step is one closed step.
type Step struct {
	Before, After *State
	Entries       []chain.Signed // those that closed it, in seat order
	Roll          *Roll          // the roll that it completed, if any
}

// Dropped are the seats that this step dropped.
func (s Step) Dropped() Seats { return s.Before.Signing() &^ s.After.Signing() }

// Voided reports whether this step dropped someone in the middle of a roll.
func (s Step) Voided() bool { return s.Dropped() != 0 && s.Before.Rolling() }

// Plays reports whether this step is that choice by the player on turn.
func (s Step) Plays(m Move) bool {
	e := s.Entries[0].Entry
	if len(s.Before.Choices()) == 0 || e.Type != m.Type {
		return false
	}
	chosen := s.Before.Game.draft(s.Before, m, Share{})
	return slices.Equal(e.Keep, chosen.Keep) && e.Box == chosen.Box && e.Tile == chosen.Tile
}

// Format gives the chain file of the closed steps, in canonical form.
func (m Match) Format() []byte {
	file := chain.Format(m.Opening, nil)
	for _, step := range m.Steps {
		file = chain.Append(file, step.Entries...)
	}
	return file
}

// Name is that of the player or the witness in a seat.
func (m Match) Name(seat int) string { return m.Opening.Name(seat) }

// Until gives the match as it was when only its first steps had closed.
func (m Match) Until(steps int) Match {
	return Match{m.Opening, m.Steps[:steps:steps], m.stateAt(steps + 1)}
}

// stateAt gives the state in which step was open, or nil if it never was.
func (m Match) stateAt(step int) *State {
	switch {
	case step == m.State.Step:
		return m.State
	case step >= 1 && step < m.State.Step:
		return m.Steps[step-1].Before
	}
	return nil
}

func (m *Match) push(step Step) {
	m.Steps = append(m.Steps, step)
	m.State = step.After
}

// close ends the open step with checked entries that complete one way.
func (s *State) close(closers []chain.Signed) Step {
	next := *s
	next.Step = s.Step + 1
	next.Head = chain.Head(closers)
	next.shares = slices.Clone(s.shares)
	for _, e := range closers {
		if e.Type.Reveals() {
			next.shares = append(next.shares, s.shareOf(e.Entry))
		}
		if e.Type.Commits() {
			next.commitments[e.Seat] = commitment{origin{e.Prev, wayOf(e)}, s.nextRoll(), e.Next}
		}
		if s.Phase == Playing && e.Type != chain.Drop {
			next.Game, _ = next.Game.play(s, e.Entry) // check has passed it
		}
	}

	step := Step{Before: s, After: &next, Entries: closers}
	dropped := wayOf(closers[0])
	switch {
	case dropped != 0:
		next.Seated &^= dropped
		next.Witness &^= dropped
		next.Roll = s.Roll + 1
		next.shares = nil
		if s.Phase == Playing {
			next.Game = s.Game.voided(s, next.Seated)
		}
	case s.Phase == Accepting:
		next.Phase = Ordering
	case s.Phase == Sealing:
		next.Phase = Sealed
	case next.unrevealed() == 0:
		step.Roll = newRoll(s.opening.ID(), s.Roll, next.shares)
		next.Roll = s.Roll + 1
		next.shares = nil
		next.take(step.Roll)
	}
	if s.Phase == Playing && (!next.Seated.Has(s.Turn) || next.Game.Played(s.Turn) > s.Game.Played(s.Turn)) {
		next.passTurn()
	}
	if next.Phase == Playing && next.Seated.Len() < next.Game.fewestSeats() {
		next.Phase = Sealing
	}
	return step
}

func (s *State) take(r *Roll) {
	if s.Phase == Playing {
		s.Game = s.Game.rolled(s, r)
		return
	}
	s.Order = s.Seated.List()
	r.Seeds().Stream().Shuffle(s.Order)
	s.Phase = Playing
	s.Turn = s.Order[0]
}

func (s *State) passTurn() {
	seat := s.after(s.Turn, func(seat int) bool { return s.Seated.Has(seat) && !s.done(seat) })
	if seat != NoSeat {
		s.Turn = seat
	} else {
		s.Phase = Sealing
	}
}

// after gives the first seat that qualifies, going round the table from the one
// after seat to seat itself.
func (s *State) after(seat int, qualifies func(seat int) bool) int {
	at := slices.Index(s.Order, seat)
	for i := range s.Order {
		if next := s.Order[(at+1+i)%len(s.Order)]; qualifies(next) {
			return next
		}
	}
	return NoSeat
}
