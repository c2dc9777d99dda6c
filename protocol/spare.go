package protocol

import (
	"crypto/ed25519"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// RestoreWithSpare is [Restore] for a caller that keeps each [Output.Signed]. Of our own
// entries, the file and that spare copy each get back what the other still has.
func RestoreWithSpare(opening *chain.Opening, file, spare []byte, keys ...ed25519.PrivateKey) (*Replica, error) {
	var spared []chain.Entry
	lines, _ := chain.Split(spare) // what is cut off or spoiled counts as missing
	for _, line := range lines {
		if e, err := chain.ParseEntry(line.Data); err == nil {
			spared = append(spared, e)
		}
	}
	r, err := Restore(opening, file, keys...)
	switch {
	case err != nil:
	case r.repair != nil:
		r, err = Restore(opening, slices.Concat(spare, file), keys...)
	case slices.ContainsFunc(spared, r.hasForgotten):
		r, err = Restore(opening, slices.Concat(spare, file, []byte("\nthe end is missing\n")), keys...)
	}
	if err == nil && !r.over() {
		r.unspared = r.ownBeyond(spared)
	}
	return r, err
}

// hasForgotten reports whether e was signed after all that the file holds.
func (r *Replica) hasForgotten(e chain.Entry) bool {
	if e.Step < r.match.State.Step {
		return false
	}
	signed, err := r.match.State.verify(e)
	return err == nil && !r.open.has(signed.ID())
}

// ownBeyond lists our stored entries that are not among some, as when a crash came
// between the two writes.
func (r *Replica) ownBeyond(spared []chain.Entry) []chain.Signed {
	known := map[chain.Signature]bool{}
	for _, e := range spared {
		known[e.Sig] = true
	}
	for _, e := range r.unsent {
		known[e.Sig] = true
	}
	var held []chain.Signed
	for _, step := range r.match.Steps {
		held = append(held, step.Entries...)
	}
	return slices.DeleteFunc(append(held, r.open.entries...), func(e chain.Signed) bool { return !r.mine.Has(e.Seat) || known[e.Sig] })
}
