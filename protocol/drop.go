package protocol

import "github.com/crypto-yahtzee/yahtzee/chain"

// heldBack reports whether a drop that we signed forbids closing the open step
// as step does. Another seat may already have closed by our drop, and we must
// not go on with both that seat and one that it has dropped.
func (r *Replica) heldBack(step Step) bool {
	kept := step.After.Seated
	for _, vote := range r.open.ways() {
		if vote.Signers&r.mine == 0 {
			continue
		}
		fellows := step.Before.Seated &^ vote.Drops &^ r.mine
		if kept&vote.Drops != 0 && kept&fellows != 0 && !r.reachedBy(fellows, step.After) {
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
// it, or store it except as proof, but once everyone else has signed it we are out.
func (r *Replica) noteVoteAgainst(e chain.Signed) {
	votes := ballot{state: r.match.stateAt(e.Step)}
	// Votes are kept for the latest step that has any: the others' older ones have lapsed.
	for _, held := range r.against[e.Seat] {
		if held.Step < e.Step {
			r.against[e.Seat] = nil
		}
	}
	r.against.add(e)
	for _, vote := range r.against.at(e.Step) {
		if !votes.concerns(vote) || !r.match.State.Seated.Has(vote.Seat) {
			continue // a vote by someone since dropped can close nothing on our chain
		}
		if fault := votes.add(vote); fault != nil {
			r.stop(fault)
			return
		}
	}
	r.ousted = r.ousted || len(votes.complete()) > 0
}

// apart are the other seats whose latest receipt is not on our chain.
func (r *Replica) apart() (seats Seats) {
	for _, seat := range (r.match.State.Seated &^ r.mine).List() {
		if p := r.delivery.receipts[seat]; p != nil && r.forked(p) {
			seats |= SeatsOf(seat)
		}
	}
	return seats
}

func (r *Replica) forked(p *Position) bool {
	s := r.match.stateAt(p.Step)
	return s != nil && s.Head != p.Head
}
