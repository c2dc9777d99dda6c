package protocol

import (
	"crypto/ed25519"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// spare is every entry of our seats that this copy has held, also those that left the
// chain file because their step closed another way.
type spare struct {
	entries []*spareEntry
	kept    bool // by the caller, from one run to the next
	saved   int  // how many of entries the caller has been given
	rewrite bool // those, in place of what the caller has
}

// spareEntry has not been verified, which few of them ever need.
type spareEntry struct {
	chain.Entry
	id   chain.Hash
	line []byte
}

// RestoreWithSpare is [Restore] for a caller that keeps each [Output.Signed]. Of our own
// entries, the file and that spare copy each get back what the other still has.
func RestoreWithSpare(opening *chain.Opening, file, spare []byte, keys ...ed25519.PrivateKey) (*Replica, error) {
	own := readSpare(opening, spare)
	own.forgetWhatContradicts(opening, file)
	r, err := restore(opening, file, own, keys)
	switch {
	case err != nil:
		return nil, err
	case r.repair != nil:
		return restore(opening, slices.Concat(formatSpare(own.entries), file), own, keys)
	case slices.ContainsFunc(own.entries, r.hasForgotten):
		return restore(opening, slices.Concat(formatSpare(own.entries), file, []byte("\nthe end is missing\n")), own, keys)
	}
	return r, nil
}

func readSpare(opening *chain.Opening, content []byte) spare {
	s := spare{kept: true}
	lines, _ := chain.Split(content) // what is cut off or spoiled counts as missing
	for _, line := range lines {
		if e, err := chain.ParseEntry(line.Data); err == nil {
			s.entries = append(s.entries, &spareEntry{e, opening.EntryID(e), slices.Concat(line.Data, []byte("\n"))})
		}
	}
	s.entries, s.saved = slices.Clip(s.entries), len(s.entries)
	return s
}

func formatSpare(entries []*spareEntry) (content []byte) {
	for _, e := range entries {
		content = append(content, e.line...)
	}
	return content
}

// forgetWhatContradicts is for a chain file that comes from another computer than its
// spare copy. Together they would be proof against us, so the file decides.
func (s *spare) forgetWhatContradicts(opening *chain.Opening, file []byte) {
	type place struct {
		seat int
		prev chain.Hash
	}
	spared := map[place]*spareEntry{}
	for _, e := range s.entries {
		if e.Type != chain.Drop {
			spared[place{e.Seat, e.Prev}] = e
		}
	}
	if len(spared) == 0 {
		return
	}
	isSigned := func(e chain.Entry) bool {
		_, err := opening.Verify(e)
		return err == nil
	}
	for _, filed := range readSpare(opening, file).entries {
		twin := spared[place{filed.Seat, filed.Prev}]
		if twin != nil && twin.id != filed.id && filed.Type != chain.Drop && isSigned(filed.Entry) && isSigned(twin.Entry) {
			s.remove(func(e *spareEntry) bool { return e.Step >= twin.Step })
			return
		}
	}
}

// hasForgotten reports whether e was signed after all that the file holds.
func (r *Replica) hasForgotten(e *spareEntry) bool {
	if e.Step < r.match.State.Step || r.open.has(e.id) {
		return false
	}
	_, err := r.match.State.verify(e.Entry)
	return err == nil
}

func (s *spare) has(id chain.Hash) bool {
	return slices.ContainsFunc(s.entries, func(e *spareEntry) bool { return e.id == id })
}

func (s *spare) hasVoteAfter(head chain.Hash) bool {
	return slices.ContainsFunc(s.entries, func(e *spareEntry) bool { return e.Type == chain.Drop && e.Prev == head })
}

func (s *spare) add(e chain.Signed) {
	if !s.has(e.ID()) {
		s.entries = append(s.entries, &spareEntry{e.Entry, e.ID(), chain.Append(nil, e)})
	}
}

// at lists the entries that were signed in a state.
func (s *spare) at(state *State) (entries []chain.Signed) {
	for _, e := range s.entries {
		if e.Prev != state.Head {
			continue
		}
		if signed, err := state.verify(e.Entry); err == nil {
			entries = append(entries, signed)
		}
	}
	return entries
}

// forget lets go of some entries, and of all after a step.
func (s *spare) forget(step int, withdrawn []chain.Signed) {
	s.remove(func(e *spareEntry) bool { return e.Step > step || holds(withdrawn, e.id) })
}

func (s *spare) remove(unwanted func(*spareEntry) bool) {
	saved := slices.DeleteFunc(slices.Clone(s.entries[:s.saved]), unwanted)
	unsaved := slices.DeleteFunc(slices.Clone(s.entries[s.saved:]), unwanted)
	s.rewrite = s.rewrite || len(saved) < s.saved
	s.entries = slices.Concat(saved, unsaved)
	s.saved = len(saved)
}

// save gives the caller what has changed.
func (s *spare) save(out *Output) {
	if s.rewrite {
		out.Spare = append(formatSpare(s.entries[:s.saved]), '\n')
	}
	out.Signed = formatSpare(s.entries[s.saved:])
	s.saved = len(s.entries)
	s.rewrite = false
}
