package protocol

import (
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
	// Unwitnessed is the step from which one machine rolled alone, having dropped
	// all the others, or 0 if it never did.
	Unwitnessed int
}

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
	s := m.State
	if s.Phase != Sealed {
		return nil
	}
	o := &Outcome{Kind: BySeal, Winners: s.Winners(), Match: m}
	machine := s.machinesOf(SeatsOf(s.Seated.List()[0]))
	others := s.Dropped() &^ machine
	if s.Seated&^machine != 0 || others == 0 {
		return o
	}
	if !slices.ContainsFunc(others.List(), s.done) {
		o.Kind = ByForfeit
	}
	alone := slices.IndexFunc(m.Steps, func(step Step) bool { return step.After.Seated&others == 0 })
	if slices.ContainsFunc(m.Steps[alone:], func(step Step) bool { return step.Roll != nil }) {
		o.Unwitnessed = m.Steps[alone].After.Step
	}
	return o
}

// Outcome is nil while the match can go on, or if it stopped without proof against anyone.
func (s Standing) Outcome() *Outcome {
	if s.Fault != nil && len(s.Fault.Proof) > 0 {
		return disqualify(s.Match, s.Match.State.accomplices(SeatsOf(s.Fault.Seat)))
	}
	return s.Match.Outcome()
}

// disqualify decides a match among the seats that are not out.
func disqualify(m Match, out Seats) *Outcome {
	o, s := &Outcome{Kind: ByDisqualification, Cheats: out, Match: m}, m.State
	left := s.contenders() &^ out
	if left.Len() == 1 || !slices.ContainsFunc(left.List(), func(seat int) bool { return !s.done(seat) }) {
		o.Winners = s.leaders(left)
	}
	return o
}

// outcome is that of all the chains together. The verdict is on the same entries.
func (t *tree) outcome(v Verdict) *Outcome {
	switch ending := t.sealedByAll(); {
	case v.Status == Finished:
		return v.Match.Outcome()
	case ending != nil:
		return ending.match().Outcome()
	case v.Status != Cheated:
		return nil
	}
	out := v.Match.State.accomplices(t.cheats)
	if end := t.honestEnd(out); end != nil {
		return disqualify(end.match(), out)
	}
	return &Outcome{Kind: ByDisqualification, Cheats: out, Match: v.Match}
}

// accomplices adds to cheats the seats whose keys are on the same machines, or a
// cheat could spend a computer player to stop a match. Where one machine holds
// every key, each seat answers for itself.
func (s *State) accomplices(cheats Seats) Seats {
	if everyone := s.Seated | s.Dropped(); s.machinesOf(SeatsOf(0)) == everyone {
		return cheats
	}
	return s.machinesOf(cheats)
}

// machinesOf gives every seat that shares a machine with one of seats.
func (s *State) machinesOf(seats Seats) (all Seats) {
	terms := s.opening.Terms
	for seat := range terms.Players {
		if slices.ContainsFunc(seats.List(), func(other int) bool { return MachineOf(terms, other) == MachineOf(terms, seat) }) {
			all |= SeatsOf(seat)
		}
	}
	return all
}

// MachineOf gives the lowest seat of the machine that signs for seat, as the terms
// that everyone accepted say. Whatever makes no sense there is taken as absent.
func MachineOf(terms chain.Terms, seat int) int {
	if at, err := strconv.Atoi(terms.Meta["at."+strconv.Itoa(seat)]); err == nil && at >= 0 && at < seat {
		return MachineOf(terms, at)
	}
	return seat
}
