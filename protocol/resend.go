package protocol

import (
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// serve answers a neighbour's request, unless it was served too recently.
func (r *Replica) serve(q *request, now time.Time) (Reply, bool) {
	if q.position == nil || now.Before(q.notBefore) {
		return Reply{}, false
	}
	p := q.position
	q.position = nil
	m := Message{Entries: r.missing(q.from, p), Proof: r.fault.Entries()}
	// One that has stopped needs nothing, unless it wrongly thinks that it was dropped.
	mistaken := r.fault == nil && r.match.State.Signing().Has(r.match.Opening.SeatOf(q.from))
	if p.Stopped && !mistaken || len(m.Entries)+len(m.Proof) == 0 {
		return Reply{}, false
	}
	q.gap = min(2*q.gap, maxResendGap)
	if q.lastPosition == nil || p.Step > q.lastPosition.Step {
		q.gap = minResendGap
		q.lastPosition = p
	}
	q.notBefore = now.Add(q.gap)
	return Reply{q.from, m}, true
}

// missing lists the next entries that a peer at p lacks. A spectator gets only
// firm steps, and never the open one, since it could not tell which way an open one will close.
func (r *Replica) missing(peer chain.Key, p *Position) (entries []chain.Entry) {
	seat := r.match.Opening.SeatOf(peer)
	var held []chain.Signed
	open := r.match.State.Step
	switch {
	case r.match.State.out().Has(seat):
		// It may be further along a branch of its own than we are along ours.
		held = r.entriesBetween(min(p.Step, r.lastStepOf(seat)), open)
	case p.Step > open, seat < 0 && r.forked(p):
		held = r.drops()
	case seat < 0:
		held = r.entriesBetween(p.Step, r.firm())
	case r.forked(p):
		held = r.entriesBetween(r.batchBefore(p.Step), open)
	default:
		held = r.entriesBetween(p.Step, open)
	}
	if r.ouster != nil && r.droppers().Has(seat) && p.Head == r.ouster.Before.Head {
		held = slices.Concat(r.ouster.Entries, held) // we may be the only ones who got a vote of its other copy
	}
	withheld := r.withheld()
	if !r.goesThrough().Has(seat) && r.goesThrough() != 0 {
		withheld = r.provisional()
	}
	for _, e := range held {
		if len(entries) < MaxBatch && !holds(withheld, e.ID()) && (e.Step != p.Step || !slices.Contains(p.IDs, e.ID())) {
			entries = append(entries, e.Entry)
		}
	}
	return entries
}

// entriesBetween lists those of some steps, as far as needed to fill a batch.
func (r *Replica) entriesBetween(first, last int) (entries []chain.Signed) {
	limit := len(r.entriesOf(first)) + MaxBatch // the peer may hold all of the first
	for step := first; step <= last && len(entries) < limit; step++ {
		entries = append(entries, r.entriesOf(step)...)
	}
	return entries
}

// batchBefore is the earliest step from which one batch reaches a given one. A chain
// that is not ours gets no further than that without our entries, so the batch holds
// the step where the two part, and any entry that was signed twice meets its twin.
func (r *Replica) batchBefore(step int) int {
	for room := MaxBatch; step > 1; step-- {
		room -= len(r.entriesOf(step - 1))
		if room < 0 {
			break
		}
	}
	return step
}

// lastStepOf is the last step that seat helped to close. Its entry there names
// the head before, so its chain and ours cannot have parted any earlier.
func (r *Replica) lastStepOf(seat int) int {
	for _, step := range slices.Backward(r.match.Steps) {
		if slices.ContainsFunc(step.Entries, func(e chain.Signed) bool { return e.Seat == seat }) {
			return step.Before.Step
		}
	}
	return 1
}

// drops lists the entries of every drop on our chain. One of those is where a peer
// that is on another took the wrong turn.
func (r *Replica) drops() (entries []chain.Signed) {
	for _, step := range r.match.Steps {
		if step.Dropped() != 0 {
			entries = append(entries, step.Entries...)
		}
	}
	return entries
}
