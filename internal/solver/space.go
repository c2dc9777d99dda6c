package solver

import (
	"math/bits"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

const (
	numUppers     = rules.UpperTarget + 1
	numUpperMasks = 1 << rules.NumFaces
)

// state is all that matters of a card for the turns to come.
type state struct {
	filled uint16 // bit i is line i of the card
	fifty  bool   // five alike have scored in their box, under rules in which that matters
	upper  int    // the subtotal, up to the target
}

func (s state) has(line int) bool { return s.filled>>line&1 == 1 }

// space is the states of one rule set.
type space struct {
	numLines   int
	fiftyLine  int // that of five alike, or -1 if what it holds does not matter
	upperBonus int
	// twins maps each upper subtotal to one with the same future, by the filled upper
	// boxes. Only those that it maps to themselves, the distinct ones, need solving.
	twins    [numUpperMasks][numUppers]int
	distinct [numUpperMasks][]int
	ranks    [numUpperMasks][numUppers]uint8 // of each one's twin, among the distinct
}

func newSpace(sheet *scoresheet) space {
	s := space{numLines: len(sheet.boxes), fiftyLine: -1, upperBonus: sheet.set.UpperBonus()}
	if sheet.set.JokerBonus() > 0 {
		s.fiftyLine = slices.Index(sheet.boxes, rules.Yahtzee)
	}
	// reachable has a bit for each subtotal that a set of upper boxes can add up to.
	reachable := [numUpperMasks]uint64{1}
	for mask := range numUpperMasks {
		for _, o := range sheet.outcomes {
			if o.box.IsUpper() && mask>>o.line&1 == 0 {
				reachable[mask|1<<o.line] |= reachable[mask] << o.points
			}
		}
	}
	for mask := range numUpperMasks {
		toCome := 0
		for line := range rules.NumFaces {
			toCome += sheet.lines[line].most * (^mask >> line & 1)
		}
		s.twins[mask] = findTwins(reachable[mask], reachable[mask^(numUpperMasks-1)], toCome)
		for upper, twin := range s.twins[mask] {
			if twin == upper {
				s.distinct[mask] = append(s.distinct[mask], upper)
			}
		}
		for upper, twin := range s.twins[mask] {
			s.ranks[mask][upper] = uint8(slices.Index(s.distinct[mask], twin))
		}
	}
	return s
}

// findTwins takes the subtotals that the filled boxes can have made, and those that the
// open ones can add. Two subtotals have the same future if the same results earn them
// the bonus. One that cannot earn it, or cannot occur, is mapped to the target, since
// for neither does the bonus change any more.
func findTwins(made, addable uint64, mostToCome int) (twins [numUppers]int) {
	twin := rules.UpperTarget
	twins[twin] = twin
	for need, differs := 1, true; need <= rules.UpperTarget; need++ {
		upper := rules.UpperTarget - need
		twins[upper] = rules.UpperTarget
		if need <= mostToCome && made>>upper&1 == 1 {
			if differs {
				twin = upper
				differs = false
			}
			twins[upper] = twin
		}
		// If the open boxes can add up to exactly this need, that result earns the
		// bonus here and not for any greater need, whose future therefore differs.
		differs = differs || addable>>need&1 == 1
	}
	return twins
}

func (s *scoresheet) stateOf(c rules.Card) state {
	st := state{fifty: s.fiftyLine >= 0 && c.Points(rules.Yahtzee) > 0, upper: min(c.Upper(), rules.UpperTarget)}
	for i, box := range s.boxes {
		if !c.IsOpen(box) {
			st.filled |= 1 << i
		}
	}
	return st
}

// A row is the states that differ only in their upper subtotal.
func (s *space) row(st state) int {
	switch {
	case s.fiftyLine < 0:
		return int(st.filled)
	case st.fifty:
		return 2*int(st.filled) + 1
	}
	return 2 * int(st.filled)
}

func (s *space) numRows() int { return s.row(state{filled: 1<<s.numLines - 1, fifty: true}) + 1 }

// layer lists a state of each row that has that many boxes filled.
func (s *space) layer(count int) (rows []state) {
	for filled := range 1 << s.numLines {
		if st := (state{filled: uint16(filled)}); bits.OnesCount16(st.filled) == count {
			rows = append(rows, st)
			if s.fiftyLine >= 0 && st.has(s.fiftyLine) {
				rows = append(rows, state{filled: st.filled, fifty: true})
			}
		}
	}
	return rows
}

// after gives the state that an outcome leads to, and all that it adds to the total.
func (s *space) after(st state, o *outcome) (next state, gain int) {
	next = state{st.filled | 1<<o.line, st.fifty || o.line == s.fiftyLine && o.points > 0, st.upper}
	gain = o.points + o.bonus
	if o.box.IsUpper() && st.upper < rules.UpperTarget {
		next.upper = min(st.upper+o.points, rules.UpperTarget)
		if next.upper == rules.UpperTarget {
			gain += s.upperBonus
		}
	}
	return next, gain
}
