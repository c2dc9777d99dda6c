package protocol

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// An entry of ours is provisional until another machine shows that it holds it. Another
// copy of our seats may have played on without it, and then it must never be seen.

// provisional lists those entries, by step.
func (r *Replica) provisional() (entries []chain.Signed) {
	others := r.match.State.everyone() &^ r.mine
	const afterAccepting = 2
	for step := max(r.reached(others), afterAccepting); step <= r.match.State.Step; step++ {
		if r.wasFreedIn(step) {
			entries = nil
			continue
		}
		for _, e := range r.entriesOf(step) {
			if r.mine.Has(e.Seat) && !r.isInAReceipt(e, others) {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// firm counts the closed steps that a spectator may see. No copy of us asks a spectator
// what it holds, so with a provisional move it could come to hold proof against us.
func (r *Replica) firm() int {
	steps := len(r.match.Steps)
	if r.over() || r.vouching(0) == 0 {
		return steps // no acknowledgement is still to come
	}
	if provisional := r.provisional(); len(provisional) > 0 {
		return provisional[0].Step - 1
	}
	return steps
}

// wasFreedIn reports whether we closed a step the usual way after voting in it. That took
// another seat's word that it had closed the step, even if we no longer have that word.
func (r *Replica) wasFreedIn(step int) bool {
	if step == r.match.State.Step {
		return false
	}
	closed := r.match.Steps[step-1]
	return closed.Dropped() == 0 && r.spare.hasVoteAfter(closed.Before.Head)
}

// reached is the latest step of our chain that one of seats is known to have opened.
func (r *Replica) reached(seats Seats) int {
	step := r.match.State.Step
	for ; step > 1; step-- {
		signedThere := slices.ContainsFunc(r.entriesOf(step), func(e chain.Signed) bool { return seats.Has(e.Seat) })
		if signedThere || r.ouster != nil && r.ouster.Before.Step == step && r.ouster.After.Signing()&seats != 0 {
			break
		}
	}
	for _, seat := range seats.List() {
		if p := r.delivery.receipts[seat]; p != nil && r.isOnChain(p) {
			step = max(step, p.Step)
		}
	}
	return step
}

func (r *Replica) isInAReceipt(e chain.Signed, seats Seats) bool {
	return slices.ContainsFunc(seats.List(), func(seat int) bool {
		p := r.delivery.receipts[seat]
		return p != nil && slices.Contains(p.IDs, e.ID())
	})
}

// withheld are the provisional entries, until we are in touch with all who vouch for us, with or
// without those that a vote of ours names.
func (r *Replica) withheld() []chain.Signed {
	if r.unvouched() == 0 {
		return nil
	}
	for _, vote := range r.open.ways() {
		if vote.Drops != 0 && vote.Signers&r.mine != 0 && r.UnheardWithout(vote.Drops) == 0 {
			return nil
		}
	}
	return r.provisional()
}

// yieldTo makes room for an entry that another copy of our seats has signed: a choice in
// place of ours, or a vote that should have held us in a step which we have closed.
// We go back to that step, unless it is too late because others have followed us.
func (r *Replica) yieldTo(e chain.Signed) {
	then := ballot{r.match.stateAt(e.Step), r.entriesOf(e.Step)}
	if then.state == nil || !then.concerns(e) || r.spare.has(e.ID()) || then.state.check(e.Entry) != nil {
		return
	}
	givesWay := func(own chain.Signed) bool { return r.mine.Has(own.Seat) && (own.Step > e.Step || sameSlot(own, e)) }
	// Without a spare copy, an old vote of our own would pass for another copy's.
	missedVote := wayOf(e) != 0 && e.Step < r.match.State.Step && r.spare.kept
	if !missedVote && !slices.ContainsFunc(then.entries, givesWay) {
		return
	}
	if r.reached(r.match.State.Signing()&^r.mine&^wayOf(e)) > e.Step {
		return
	}
	provisional := r.provisional()
	var withdrawn []chain.Signed
	for step := e.Step; step <= r.match.State.Step; step++ {
		for _, own := range r.entriesOf(step) {
			// Beside a vote, the other copy may have made a move that only the named seats hold.
			isProvisional := holds(provisional, own.ID())
			switch {
			case isProvisional && (givesWay(own) || own.Type != chain.Drop):
				withdrawn = append(withdrawn, own)
			case givesWay(own):
				return
			}
		}
	}
	r.withdrawn = append(slices.Clip(r.withdrawn), withdrawn...)
	r.spare.forget(e.Step, withdrawn)
	r.reopen(e.Step, withdrawn)
}

// dropIsUnseen reports whether the last step was a drop that no other seat is known to
// have closed. Until one has, we sign nothing after it, and so can still go back.
func (r *Replica) dropIsUnseen() bool {
	s := r.match.State
	steps := r.match.Steps
	kept := s.Signing() &^ r.mine
	if r.mine == 0 || r.isWitness() || kept == 0 || len(steps) == 0 || steps[len(steps)-1].Dropped() == 0 {
		return false
	}
	return r.reached(kept) < s.Step
}

// doubtUnseenDrop goes back behind such a drop if e suggests that a kept seat has closed
// its step another way, as it would if our vote was lost and another copy went along.
func (r *Replica) doubtUnseenDrop(e chain.Signed) {
	if e.Step != r.match.State.Step-1 || !r.dropIsUnseen() {
		return
	}
	drop := r.match.Steps[e.Step-1]
	wentOn := r.others(func(p *Position) bool { return p.Step > e.Step }) != 0
	votedAgain := slices.ContainsFunc(r.open.entries, func(own chain.Signed) bool { return r.mine.Has(own.Seat) })
	if e.Prev == drop.Before.Head && wayOf(e) != drop.Dropped() && wentOn && !votedAgain {
		r.doubted = drop.Before.Head
		r.reopen(e.Step, nil)
	}
}

// reopen goes back to a step, with all that we held or signed there but some entries.
// The others have whatever counts after it.
func (r *Replica) reopen(step int, without []chain.Signed) {
	entries := slices.Concat(r.entriesOf(step), r.spare.at(r.match.stateAt(step)))
	r.match = r.match.Until(step - 1)
	r.open = ballot{state: r.match.State}
	r.rewrite = true
	r.repair.forgetFrom(step)
	for _, e := range entries {
		if !holds(without, e.ID()) {
			r.admit(e)
		}
	}
	r.LoseTouch(r.match.State.Signing())
}
