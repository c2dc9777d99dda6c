package protocol

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Outcome says who won a match, and on what grounds.
type Outcome struct {
	Kind    OutcomeKind
	Winners Seats // none if a disqualification leaves the match undecided
	// Cheats are the disqualified: those who cheated, and the seats on their machines.
	Cheats Seats
	// Match is the chain on which that was decided.
	Match Match
	// AloneFrom is the step from which one machine rolled alone, having dropped
	// all the others, or 0 if it never did.
	AloneFrom int
}

// EndedAlone reports whether only one machine vouches for the end, having dropped all the others.
func (o *Outcome) EndedAlone() bool { return o.Kind == ByForfeit || o.AloneFrom > 0 }

// OutcomeKind is the grounds of an outcome, in one word.
type OutcomeKind string

// The kinds of outcome.
const (
	BySeal             OutcomeKind = "sealed"       // finished in the ordinary way
	ByForfeit          OutcomeKind = "forfeit"      // finished by one machine, which only claims the win
	ByDisqualification OutcomeKind = "disqualified" // a seat cheated
)

// Outcome is that of a sealed match, and nil for any other.
func (m Match) Outcome() *Outcome {
	if m.State.Phase != Sealed {
		return nil
	}
	return m.Foregone()
}

// Foregone is the outcome that the seals will confirm, once every round has been played, and nil before.
func (m Match) Foregone() *Outcome {
	s := m.State
	if s.Phase < Sealing {
		return nil
	}
	o := &Outcome{Kind: BySeal, Winners: s.leaders(s.contenders()), Match: m, AloneFrom: m.aloneFrom()}
	if others := s.leftBehind(); others != 0 && !slices.ContainsFunc(others.List(), s.done) {
		o.Kind = ByForfeit
	}
	return o
}

// leftBehind are the seats of all other machines, if one machine alone is seated.
func (s *State) leftBehind() Seats {
	machine := s.machinesOf(SeatsOf(s.Seated.List()[0]))
	if s.Seated&^machine != 0 {
		return 0
	}
	return s.Dropped() &^ machine
}

func (m Match) aloneFrom() (step int) {
	others := m.State.leftBehind()
	if others == 0 {
		return 0
	}
	alone := slices.IndexFunc(m.Steps, func(step Step) bool { return step.After.Seated&others == 0 })
	if !slices.ContainsFunc(m.Steps[alone:], func(step Step) bool { return step.Roll != nil }) {
		return 0
	}
	return m.Steps[alone].After.Step
}

// Outcome is nil while the match can go on, or if it stopped without proof against anyone.
func (s Standing) Outcome() *Outcome {
	if s.Fault != nil && len(s.Fault.Proof) > 0 {
		return disqualify(s.Match, s.State.accomplices(SeatsOf(s.Fault.Seat)))
	}
	return s.Match.Outcome()
}

// disqualify decides a match among the seats that are not out.
func disqualify(m Match, out Seats) *Outcome {
	o := &Outcome{Kind: ByDisqualification, Cheats: out, Match: m, AloneFrom: m.aloneFrom()}
	s := m.State
	left := s.contenders() &^ out
	// A witness that cheats must not be able to hand anyone a match.
	isLast := left.Len() == 1 && out&playersOf(m.Opening.Terms) != 0
	if isLast || !slices.ContainsFunc(left.List(), func(seat int) bool { return !s.done(seat) }) {
		o.Winners = s.leaders(left)
	}
	return o
}

// outcome is that of all the chains together. The verdict is on the same entries.
func (t *tree) outcome(v Verdict) *Outcome {
	endings := t.endings()
	sealedByAll := slices.DeleteFunc(slices.Clone(endings), func(n *node) bool { return n.state.Dropped() != 0 })
	switch {
	case v.Status == Finished:
		return v.Match.Outcome()
	case len(sealedByAll) == 1:
		return sealedByAll[0].match().Outcome()
	case v.Status == Cheated:
		out := v.State.accomplices(t.cheats)
		return disqualify(t.honestEnd(out|WitnessOf(t.opening.Terms)).match(), out)
	case v.Status == Disputed:
		return undisputed(endings)
	}
	return nil
}

// undisputed is the outcome on which all endings agree, with no machine left to roll alone.
// Without it a loser could annul a result by signing a drop afterwards.
func undisputed(endings []*node) (agreed *Outcome) {
	for _, n := range endings {
		o := n.match().Outcome()
		if o.Kind != BySeal || o.EndedAlone() || agreed != nil && o.Winners != agreed.Winners {
			return nil
		}
		agreed = cmp.Or(agreed, o)
	}
	return agreed
}

// accomplices adds to cheats the seats whose keys are on the same machines, or a
// cheat could spend a computer player to stop a match. Where one machine holds
// every key, each seat answers for itself.
func (s *State) accomplices(cheats Seats) Seats {
	if s.machinesOf(SeatsOf(0)) == playersOf(s.opening.Terms) {
		return cheats
	}
	return cheats | s.machinesOf(cheats)
}

// machinesOf gives every player who shares a machine with one of seats.
func (s *State) machinesOf(seats Seats) (all Seats) {
	terms := s.opening.Terms
	for seat := range terms.Players {
		if slices.ContainsFunc(seats.List(),
			func(other int) bool { return MachineOf(terms, other) == MachineOf(terms, seat) }) {
			all |= SeatsOf(seat)
		}
	}
	return all
}

// MachineOf gives the lowest seat of the machine that signs for seat, as the terms
// that everyone accepted say. Whatever makes no sense there is taken as absent. A witness is a machine of its own.
func MachineOf(terms chain.Terms, seat int) int {
	if seat == len(terms.Players) {
		return seat
	}
	if at, err := strconv.Atoi(terms.Meta["at."+strconv.Itoa(seat)]); err == nil && at >= 0 && at < seat {
		return MachineOf(terms, at)
	}
	return seat
}
