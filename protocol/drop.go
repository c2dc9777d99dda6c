package protocol

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// heldBack reports whether a drop that we signed forbids closing the open step
// as step does. Another seat may already have closed by our drop, and we must
// not go on with both that seat and one that it has dropped. Where we
// doubt that our drop was followed, we do not close by that either.
func (r *Replica) heldBack(step Step) bool {
	kept := step.After.Signing()
	doubted := step.Before.Head == r.doubted
	for _, vote := range r.open.ways() {
		if vote.Signers&r.mine == 0 {
			continue
		}
		fellows := step.Before.Signing() &^ vote.Drops &^ r.mine
		if (kept&vote.Drops != 0 || doubted) && kept&fellows != 0 && !r.reachedBy(fellows, step.After) {
			return true
		}
	}
	return false
}

// reachedBy reports whether one of seats has shown, by a receipt or an entry,
// that its chain passes through s. It may be several steps past s by now, so
// the search follows whatever the waiting entries would close.
func (r *Replica) reachedBy(seats Seats, s *State) bool {
	for _, seat := range seats.List() {
		if p := r.delivery.receipts[seat]; p != nil && p.Step == s.Step && p.Head == s.Head {
			return true
		}
	}
	ahead := ballot{state: s}
	for _, e := range r.waiting(s.Step) {
		if !ahead.concerns(e) {
			continue
		}
		if seats.Has(e.Seat) {
			return true
		}
		ahead.add(e) // a fault is found again if this step ever opens
	}
	for _, way := range ahead.complete() {
		if r.reachedBy(seats, ahead.close(way).After) {
			return true
		}
	}
	return false
}

// noteVoteAgainst takes a drop that names one of our seats. We never close by
// it. Once everyone else has signed it we are out, and keep it as evidence.
func (r *Replica) noteVoteAgainst(e chain.Signed) {
	if drop := r.tally(e); drop != nil && r.ouster == nil {
		r.ouster = drop
		for _, vote := range drop.Entries {
			r.store(vote)
		}
		r.Prod()
	}
}

// followDrop takes a drop for a step that a spectator has closed another way, with
// a player whom the others then went on without. Having signed nothing, it can go
// back and follow them.
func (r *Replica) followDrop(e chain.Signed) {
	drop := r.tally(e)
	if drop == nil {
		return
	}
	r.match = r.match.Until(e.Step - 1)
	r.match.push(*drop)
	r.open = ballot{state: drop.After}
	r.rewrite = true
	r.Prod()
}

// tally holds a vote that is no part of our chain, and gives the step that it
// completes, if any. A drop counts for nothing if a signer has played on here since.
func (r *Replica) tally(e chain.Signed) *Step {
	votes := ballot{state: r.match.stateAt(e.Step)}
	// Votes are kept for the latest step that has any: the others' older ones have lapsed.
	for _, held := range r.against[e.Seat] {
		if held.Step < e.Step {
			r.against[e.Seat] = nil
		}
	}
	r.against.add(e)
	for _, vote := range r.against.at(e.Step) {
		if !votes.concerns(vote) || !r.match.State.Signing().Has(vote.Seat) {
			continue // a vote by someone since dropped can close nothing on our chain
		}
		if fault := votes.add(vote); fault != nil {
			r.stop(fault)
			return nil
		}
	}
	playedOn := func(seat int) bool {
		return r.lastStepOf(seat) > e.Step || r.match.State.Step > e.Step &&
			slices.ContainsFunc(r.open.entries, func(e chain.Signed) bool { return e.Seat == seat })
	}
	for _, way := range votes.complete() {
		drop := votes.close(way)
		if !slices.ContainsFunc(way.Signers.List(), playedOn) && !r.isAbandoned(&drop) {
			return &drop
		}
	}
	return nil
}

// isAbandoned reports whether all signers of a drop have gone on along our chain instead.
// That happens when a vote by one copy of a folder has reached only us.
func (r *Replica) isAbandoned(drop *Step) bool {
	wentOn := r.others(func(p *Position) bool { return p.Step > drop.Before.Step && r.isOnChain(p) })
	return drop.After.Signing()&^wentOn == 0
}

// forgetOuster has the file written again without the drop that names us, and kept aside with it.
func (r *Replica) forgetOuster() {
	r.ouster = nil
	r.rewrite = true
	r.delivery.showsDrop = true
}

// droppers are those who went on without us, and are still seated on our chain.
func (r *Replica) droppers() Seats { return r.ouster.After.Signing() & r.match.State.Signing() }

// ousted reports whether others have gone on without us, and we have not voted to
// go on without them.
func (r *Replica) ousted() bool {
	return r.ouster != nil && !slices.ContainsFunc(r.open.ways(), func(w Way) bool {
		return w.Signers&r.mine == r.mine && r.droppers()&^w.Drops == 0
	})
}

// others are the other seats whose latest receipt passes a test.
func (r *Replica) others(test func(*Position) bool) (seats Seats) {
	for _, seat := range (r.match.State.Signing() &^ r.mine).List() {
		if p := r.delivery.receipts[seat]; p != nil && test(p) {
			seats |= SeatsOf(seat)
		}
	}
	return seats
}

// forked reports whether p is not on our chain.
func (r *Replica) forked(p *Position) bool {
	s := r.match.stateAt(p.Step)
	return s != nil && s.Head != p.Head
}

// isOnChain reports whether our chain has passed through p, or is there now.
func (r *Replica) isOnChain(p *Position) bool { return p.Step <= r.match.State.Step && !r.forked(p) }
