package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Status is the verdict on a chain file, in one word.
type Status string

// The statuses, from the most to the least pressing.
const (
	Unsupported Status = "unsupported" // needs another version of the program
	Damaged     Status = "damaged"     // changed or incomplete; nobody is blamed
	Cheated     Status = "cheated"     // holds signed proof against a seat
	Disputed    Status = "disputed"    // a step is complete in two ways
	Unfinished  Status = "unfinished"  // sound so far
	Finished    Status = "finished"    // sound and sealed
)

// Verdict is what a chain file proves.
type Verdict struct {
	Status Status
	// Match is the sound part of the chain, up to any problem. Its Opening is
	// nil if the file has none that this program can play.
	Match
	// WaitingFor are the seats whose entry an Unfinished match is waiting for.
	WaitingFor Seats
	// Ways are those that have been signed for in the step after Match.
	Ways []Way
	// Problem is nil for Unfinished and Finished.
	Problem *Problem
	// Outcome is nil unless the file decides the match. One that every seat sealed
	// stands under any status, and its chain may go on beyond Match.
	Outcome *Outcome
}

// Problem says what is wrong with a file, and where.
type Problem struct {
	Reason string
	Line   int // 0 if unknown
	Step   int // 0 if unknown
	Seat   int // who cheated; NoSeat under any other status
}

// NoSeat stands where nobody is meant.
const NoSeat = -1

// located is an entry and the line on which it was found.
type located struct {
	chain.Signed
	line int
}

// Audit gives the verdict on the lines of a chain file. Their order does not
// matter and a repeated entry counts once, so several copies of one match can
// be read together.
func Audit(lines []chain.Line) Verdict {
	opening, line, err := findOpening(lines)
	var state *State
	if err == nil {
		state, err = newState(opening)
	}
	if err != nil {
		verdict := Verdict{Status: Damaged, Problem: &Problem{Reason: err.Error(), Line: line, Seat: NoSeat}}
		if errors.Is(err, chain.ErrUnsupported) {
			verdict.Status = Unsupported
		}
		return verdict
	}

	entries, damage := readEntries(state, lines)
	slices.SortStableFunc(entries, func(a, b located) int { return cmp.Or(a.Step-b.Step, a.Seat-b.Seat) })
	chains := growTree(state, entries)
	verdict := chains.verdict(entries)
	if len(damage) > 0 {
		verdict.Status = Damaged
		verdict.Problem = &damage[0]
		verdict.WaitingFor = 0
	}
	verdict.Outcome = chains.outcome(verdict)
	return verdict
}

// FindOpening gives the first valid opening among lines.
func FindOpening(lines []chain.Line) (*chain.Opening, error) {
	opening, _, err := findOpening(lines)
	return opening, err
}

func findOpening(lines []chain.Line) (_ *chain.Opening, number int, failure error) {
	failure = errors.New("the opening entry, which names the players, is missing or cannot be read")
	for _, line := range lines {
		if _, err := chain.ParseEntry(line.Data); !errors.Is(err, chain.ErrOpening) {
			continue
		}
		opening, err := chain.ParseOpening(line.Data)
		switch {
		case err == nil:
			return opening, line.Number, nil
		case errors.Is(err, chain.ErrUnsupported):
			number = line.Number
			failure = err
		case !errors.Is(failure, chain.ErrUnsupported):
			number = line.Number
			failure = fmt.Errorf("the opening entry is not valid: %w", err)
		}
	}
	return nil, number, failure
}

// readEntries checks every line. It gives the entries in the order of the
// file, and a problem for each line that is neither one nor the opening.
func readEntries(s *State, lines []chain.Line) (entries []located, damage []Problem) {
	entries = make([]located, 0, len(lines))
	checked := make(map[chain.Signature]int, len(lines)) // copies of a match repeat nearly every line
	for _, line := range lines {
		var signed chain.Signed
		e, err := chain.ParseEntry(line.Data)
		first, isRepeat := checked[e.Sig]
		switch {
		case err == nil && isRepeat && s.opening.EntryID(e) == entries[first].ID():
			signed = entries[first].Signed
		case errors.Is(err, chain.ErrOpening):
			if err = s.checkOwnOpening(line.Data); err == nil {
				continue
			}
		case err == nil:
			signed, err = s.verify(e)
		}
		if err != nil {
			reason := fmt.Sprintf("this line is no entry of the match: %v", err)
			damage = append(damage, Problem{Reason: reason, Line: line.Number, Seat: NoSeat})
			continue
		}
		checked[signed.Sig] = len(entries)
		entries = append(entries, located{signed, line.Number})
	}
	return entries, damage
}

func (s *State) checkOwnOpening(data []byte) error {
	if own, _ := s.opening.MarshalJSON(); slices.Equal(own, data) {
		return nil
	}
	other, err := chain.ParseOpening(data)
	if err == nil && other.ID() != s.opening.ID() {
		return errors.New("it opens another match")
	}
	return err
}

func (s *State) verify(e chain.Entry) (chain.Signed, error) {
	if !s.knows(e.Type) {
		return chain.Signed{}, fmt.Errorf("%s has no entry of type %s", s.Game.Name(), e.Type)
	}
	return s.opening.Verify(e)
}

// verdict judges the entries from which the tree was grown.
func (t *tree) verdict(entries []located) Verdict {
	if t.first != nil {
		return Verdict{Status: Cheated, Match: t.first.soundTo.match(), Problem: &t.first.Problem}
	}
	end := t.trunk()
	m := end.match()
	if complete := end.complete(); len(complete) > 1 {
		reason := fmt.Sprintf("step %d was signed to its end in %d different ways", m.State.Step, len(complete))
		return Verdict{
			Status:  Disputed,
			Match:   m,
			Ways:    complete,
			Problem: &Problem{Reason: reason, Step: m.State.Step, Seat: NoSeat},
		}
	}
	for _, e := range entries {
		if at := m.stateAt(e.Step); m.State.Signing().Has(e.Seat) && (at == nil || at.Head != e.Prev) {
			step := min(e.Step, m.State.Step)
			reason := fmt.Sprintf("a line is missing: the chain breaks at step %d, and never reaches this entry", step)
			return Verdict{Status: Damaged, Match: m, Problem: &Problem{reason, e.line, step, NoSeat}}
		}
	}
	if m.State.Phase == Sealed {
		return Verdict{Status: Finished, Match: m}
	}
	return Verdict{Status: Unfinished, Match: m, WaitingFor: end.owing(), Ways: end.ways()}
}
