package protocol

import (
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Fault is proof that a seat cheated.
type Fault struct {
	Seat, Step int
	// Reason is a sentence that says who did what.
	Reason string
	// Proof is the entry that breaks a rule, or the two that contradict each other.
	Proof []chain.Signed
}

// Entries gives the proof as it is sent. A nil Fault has none.
func (f *Fault) Entries() (entries []chain.Entry) {
	if f != nil {
		for _, e := range f.Proof {
			entries = append(entries, e.Entry)
		}
	}
	return entries
}

// Way is one way to close a step, and who has signed for it.
type Way struct {
	Drops   Seats // none for the usual way
	Signers Seats
}

// ballot gathers the sound entries of one step.
type ballot struct {
	state   *State
	entries []chain.Signed
}

// concerns reports whether e is for this step and head, from a seat that has not been dropped.
// Any other entry is no evidence here, for or against its author.
func (b *ballot) concerns(e chain.Signed) bool {
	return e.Step == b.state.Step && e.Prev == b.state.Head && b.state.Signing().Has(e.Seat)
}

func (b *ballot) has(id chain.Hash) bool { return holds(b.entries, id) }

func holds(entries []chain.Signed, id chain.Hash) bool {
	return slices.ContainsFunc(entries, func(e chain.Signed) bool { return e.ID() == id })
}

// add takes an entry that concerns the ballot, unless it proves cheating.
func (b *ballot) add(e chain.Signed) *Fault {
	if b.has(e.ID()) {
		return nil
	}
	name := b.state.opening.Name(e.Seat)
	if err := b.state.check(e.Entry); err != nil {
		reason := fmt.Sprintf("%s signed a %s that breaks the rules: %v", name, e.Type, err)
		return &Fault{e.Seat, e.Step, reason, []chain.Signed{e}}
	}
	for _, other := range b.entries {
		if other.Seat == e.Seat && wayOf(other) == wayOf(e) {
			reason := fmt.Sprintf("%s signed two different entries for one step (a %s and another %s), "+
				"which is how one tells two players different things", name, other.Type, e.Type)
			return &Fault{e.Seat, e.Step, reason, []chain.Signed{other, e}}
		}
	}
	b.entries = append(b.entries, e)
	return nil
}

// ways lists every way that someone has signed for, the usual one first.
func (b *ballot) ways() (ways []Way) {
	for _, e := range b.entries {
		i := slices.IndexFunc(ways, func(w Way) bool { return w.Drops == wayOf(e) })
		if i < 0 {
			i = len(ways)
			ways = append(ways, Way{Drops: wayOf(e)})
		}
		ways[i].Signers |= SeatsOf(e.Seat)
	}
	slices.SortFunc(ways, func(a, b Way) int { return int(a.Drops) - int(b.Drops) })
	return ways
}

// complete lists the ways that have all their signatures.
func (b *ballot) complete() []Way {
	return slices.DeleteFunc(b.ways(), func(w Way) bool { return w.Signers != b.state.signers(w.Drops) })
}

// owing are the seats whose usual entry is not in.
func (b *ballot) owing() Seats {
	seats := b.state.duty().seats
	for _, e := range b.entries {
		if wayOf(e) == 0 {
			seats &^= SeatsOf(e.Seat)
		}
	}
	return seats
}

// close ends the step in a complete way.
func (b *ballot) close(way Way) Step {
	closers := slices.DeleteFunc(slices.Clone(b.entries), func(e chain.Signed) bool { return wayOf(e) != way.Drops })
	slices.SortFunc(closers, func(a, b chain.Signed) int { return a.Seat - b.Seat })
	return b.state.close(closers)
}
