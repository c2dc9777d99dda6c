package protocol

import (
	"bytes"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// repair is the state of a replica whose file is being read, or has lost lines.
// What was lost may include our own entries, and signing another version of
// one would be proof of cheating. So nothing is signed, and the file is left as
// it is, until the chain is whole again.
//
// A nil *repair stands for a whole file.
type repair struct {
	// found are the file's entries by step, each until its step has closed.
	found map[int][]chain.Signed
	// damagedThrough is the last step of which a bad line may have held part.
	damagedThrough int
	damaged        bool
}

// load puts a file's entries in line for advance.
func (r *Replica) load(file []byte) error {
	lines, cutOff := chain.Split(file)
	entries, damage := readEntries(r.match.State, lines)
	r.repair = &repair{found: map[int][]chain.Signed{}, damaged: len(damage) > 0}
	if len(lines) == len(damage) {
		if r.mine == r.match.State.Signing() {
			return errors.New("nothing is left of the chain file, and no other machine has a copy")
		}
		r.repair.damaged = true
		r.repair.damagedThrough = math.MaxInt
		return nil
	}
	for _, e := range entries {
		r.repair.found[e.Step] = append(r.repair.found[e.Step], e.Signed)
	}
	if len(damage) > 0 {
		// Lines are written in the order of their steps, but for a drop that names us.
		r.repair.damagedThrough = math.MaxInt
		last := damage[len(damage)-1].Line
		i := slices.IndexFunc(entries, func(e located) bool { return e.line > last && wayOf(e.Signed)&r.mine == 0 })
		if i >= 0 {
			r.repair.damagedThrough = entries[i].Step
		}
	}
	lostOpening := len(entries)+len(damage) == len(lines)
	r.rewrite = cutOff || lostOpening || !bytes.HasSuffix(file, []byte("\n"))
	return nil
}

func (p *repair) strandedAt(step int) []chain.Signed {
	if p == nil {
		return nil
	}
	return slices.Clone(p.found[step])
}

func (p *repair) forgetFrom(step int) {
	if p != nil {
		maps.DeleteFunc(p.found, func(other int, _ []chain.Signed) bool { return other >= step })
	}
}

func (p *repair) holds(e chain.Signed) bool { return p != nil && holds(p.found[e.Step], e.ID()) }

// allows reports whether the step may close during a repair.
func (p *repair) allows(r *Replica, step Step) bool {
	if p == nil {
		return true
	}
	// Whoever supplies a lost entry could supply another than the one we answered,
	// and so get the same seed revealed for a choice made after seeing it.
	if slices.ContainsFunc(p.found[step.After.Step],
		func(e chain.Signed) bool { return r.mine.Has(e.Seat) && e.Prev != step.After.Head }) {
		return false
	}
	// A drop of ours that would hold us back may be among what was lost, so we
	// only follow where we or another seat are known to have gone.
	return !p.damaged || r.reachedBy(step.Before.Signing(), step.After)
}

// finishRepair ends the repair once nothing that we signed can be missing.
func (r *Replica) finishRepair() {
	p := r.repair
	s := r.match.State
	if p == nil {
		return
	}
	for step, entries := range p.found {
		if step < s.Step {
			delete(p.found, step)
		} else if step > s.Step && !r.over() &&
			slices.ContainsFunc(entries, func(e chain.Signed) bool { return s.Signing().Has(e.Seat) }) {
			// Still catching up with the file, unless the open step cannot close.
			p.damaged = p.damaged || len(r.open.complete()) == 0
			return
		}
	}
	if !r.over() && s.Step <= p.damagedThrough && r.unvouched() != 0 {
		return
	}
	r.repair = nil
	if p.damaged {
		r.rewrite = true
		r.delivery.mended = true
		r.Prod()
	}
}
