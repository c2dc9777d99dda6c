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
	if p.Stopped || len(m.Entries)+len(m.Proof) == 0 {
		return Reply{}, false
	}
	q.gap = min(2*q.gap, maxResendGap)
	if q.lastPosition == nil || p.Step > q.lastPosition.Step {
		q.gap, q.lastPosition = minResendGap, p
	}
	q.notBefore = now.Add(q.gap)
	return Reply{q.from, m}, true
}

// missing lists the next entries that a peer at p lacks. A spectator gets only
// closed steps, since it could not tell which way an open one will close.
func (r *Replica) missing(peer chain.Key, p *Position) (entries []chain.Entry) {
	seat := slices.IndexFunc(r.match.Opening.Players, func(player chain.Player) bool { return player.Key == peer })
	if seat < 0 && (r.forked(p) || p.Step > r.match.State.Step) {
		return r.drops()
	}
	from := p.Step
	// One whom we dropped may be further along a branch of its own than we are along ours.
	if r.forked(p) || r.match.State.Dropped().Has(seat) {
		from = min(from, r.lastStepOf(seat))
	}
	for step := from; step <= r.match.State.Step && len(entries) < MaxBatch; step++ {
		var held []chain.Signed
		if step < r.match.State.Step {
			held = r.match.Steps[step-1].Entries
		} else if seat >= 0 {
			held = r.open.entries
		}
		for _, e := range held {
			if len(entries) < MaxBatch && (step != p.Step || !slices.Contains(p.IDs, e.ID())) {
				entries = append(entries, e.Entry)
			}
		}
	}
	return entries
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

// drops lists the entries of every drop on our chain. One of those is where a
// spectator who is on another took the wrong turn.
func (r *Replica) drops() (entries []chain.Entry) {
	for _, step := range r.match.Steps {
		for _, e := range step.Entries {
			if e.Type == chain.Drop {
				entries = append(entries, e.Entry)
			}
		}
	}
	return entries
}
