package protocol

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

var depth = flag.Int("depth", 0, "how far TestEveryInterleaving goes: 0, 1 or 2")

// bounds say how much can happen in one search. Messages are not bounded.
type bounds struct {
	seats   int
	steps   int // in which a move is chosen, between two
	crashes int
	swaps   int // of one folder for its copy, which is taken at any time
	votes   int // by different seats, each against any one other
	// agreed has all votes name the same seat.
	agreed bool
	// inOrder has entries arrive only in reply to a receipt, and so never early.
	inOrder bool
	// careless has the copy sign without listening, as a cheat's would.
	careless bool
	// witness gives the last seat to one. Its folder is copied like any other, and it then
	// denies what it has acknowledged, as a liar would.
	witness bool
}

// searches are by depth: for the usual tests, for CI, and for scripts/simulate.
var searches = [][]bounds{
	{
		{seats: 2, steps: 1, swaps: 1, votes: 1},
		{seats: 2, steps: 1, crashes: 1, votes: 1},
		{seats: 2, steps: 2, swaps: 1, careless: true},
		{seats: 3, steps: 1, votes: 1, witness: true, inOrder: true},
	},
	{
		{seats: 2, steps: 2, crashes: 1, swaps: 2, votes: 1},
		{seats: 2, steps: 3, swaps: 1, careless: true},
		{seats: 3, steps: 1, crashes: 1},
		{seats: 3, steps: 1, swaps: 1},
		{seats: 3, steps: 1, votes: 2, agreed: true},
		{seats: 3, steps: 2, crashes: 1, witness: true},
		{seats: 3, steps: 2, swaps: 1, witness: true},
		{seats: 3, steps: 1, votes: 2, witness: true},
	},
	{
		{seats: 2, steps: 3, crashes: 1, swaps: 2, votes: 2},
		{seats: 3, steps: 1, votes: 3, inOrder: true},
		{seats: 3, steps: 1, swaps: 1, votes: 2, agreed: true, inOrder: true},
		{seats: 3, steps: 1, swaps: 1, votes: 1, agreed: true, inOrder: true, witness: true},
	},
}

// roles say whose folder is copied, and whom the votes may name. Each choice of them
// is searched apart, which takes less memory.
type roles struct {
	copier   int
	suspects Seats
}

func (b bounds) roles() (all []roles) {
	for copier := range b.seats {
		for suspect := range b.seats {
			switch {
			case copier > 0 && b.swaps == 0:
			case b.witness && b.swaps > 0 && b.votes > 0 && (suspect == b.seats-1 || copier == b.seats-1):
				// A copy cannot learn from the witness what was played without it, nor a witness its own drop.
			case b.agreed:
				all = append(all, roles{copier, SeatsOf(suspect)})
			case suspect == 0:
				all = append(all, roles{copier, ^Seats(0)})
			}
		}
	}
	return all
}

// TestEveryInterleaving drives real replicas through every order of moves, deliveries, losses,
// crashes, votes and copied folders within some bounds. In each state that it finds, no honest
// seat is blamed, and play goes on once the faults end: with everyone, and without any one.
func TestEveryInterleaving(t *testing.T) {
	for _, b := range searches[*depth] {
		if testing.Short() {
			b.crashes = 0
		}
		t.Run(fmt.Sprintf("%+v", b), func(t *testing.T) {
			t.Parallel()
			var states, stuck, leftOut int
			for _, r := range b.roles() {
				s := newSearch(t, b, r)
				s.run()
				states, stuck, leftOut = states+len(s.found), stuck+s.stuck, leftOut+s.leftOut
			}
			t.Logf("%d states, %d of them stuck as specified; %d steps left out", states, stuck, leftOut)
		})
	}
}

const mostSeats = 3

// machines are all of them at one instant. One that is gone is nil.
type machines [mostSeats]*local

// situation is a state of the search.
type situation struct {
	machines
	copied         *folder // that is not in use
	crashes, swaps int8
	voted          Seats
}

type discovery struct {
	situation
	from int32
	how  string
	by   [2]int8
}

type search struct {
	*space
	bounds
	roles
	found   []discovery
	known   map[situation]bool
	current int

	blameless      map[entrySet]bool
	endings        map[machines]machines
	stuck, leftOut int
}

func newSearch(t *testing.T, b bounds, r roles) *search {
	space, locals := newSpace(t, b)
	s := &search{space: space, bounds: b, roles: r, known: map[situation]bool{}, blameless: map[entrySet]bool{}, endings: map[machines]machines{}}
	var start situation
	copy(start.machines[:], locals)
	s.reach(start, "", 0, 0)
	return s
}

func (s *search) run() {
	for ; s.current < len(s.found); s.current++ {
		now := s.found[s.current].situation
		s.check(now)
		for seat := range s.seats {
			s.tryMessages(now, seat)
			s.tryChoices(now, seat)
			s.tryMishaps(now, seat)
		}
	}
}

func (s *search) reach(next situation, how string, seat, other int) {
	if !s.known[next] {
		s.known[next] = true
		s.found = append(s.found, discovery{next, int32(s.current), how, [2]int8{int8(seat), int8(other)}})
	}
}

func (s *search) give(all machines, seat int, in input) machines {
	all[seat] = s.step(all[seat], in).to
	return all
}

// ask delivers one machine's receipt to another, and gives the machines before and after the reply has come.
func (s *search) ask(all machines, from, to int) (asked, answered machines) {
	t := s.step(all[to], input{message: all[from].receipt})
	all[to] = t.to
	if t.reply == nil {
		return all, all
	}
	return all, s.give(all, from, input{message: t.reply})
}

func (s *search) tryMessages(now situation, from int) {
	next := now
	for to := range s.seats {
		if to == from {
			continue
		}
		for _, m := range now.machines[from].sent {
			if m.toWitness && !now.machines[to].replica.isWitness() {
				continue
			}
			next.machines = s.give(now.machines, to, input{message: m})
			s.reach(next, "an entry of %d reaches %d", from, to)
		}
		s.tryReceipts(now, from, to)
	}
}

// tryReceipts delivers any receipt at any time between two seats. Among three that makes too
// many states, so there a receipt arrives only if it moves a chain on, or as two get in touch.
func (s *search) tryReceipts(now situation, from, to int) {
	try := func(after machines, how string) {
		next := now
		next.machines = after
		s.reach(next, how, from, to)
	}
	before := now.machines
	asked, answered := s.ask(before, from, to)
	if s.seats == 2 || !sameChain(before[to], asked[to]) {
		try(asked, "the receipt of %d reaches %d")
	}
	if s.seats == 2 || answered[from].holds != before[from].holds || !sameChain(before[from], answered[from]) {
		try(answered, "the receipt of %d reaches %d, whose reply arrives")
	}
	if r := before[from].replica; s.seats > 2 && (r.unheard() | r.unanswered()).Has(to) {
		met, _ := s.ask(asked, to, from)
		met, _ = s.ask(met, from, to)
		if now := met[from].replica; now.unanswered() != r.unanswered() || now.UnheardWithout(0) != r.UnheardWithout(0) || now.unheard() != r.unheard() {
			try(met, "%d and %d exchange receipts")
		}
	}
}

func sameChain(a, b *local) bool { return a.folder == b.folder }

func (s *search) tryChoices(now situation, seat int) {
	r, next := now.machines[seat].replica, now
	if r.match.State.Step < s.horizon && r.match.State.Turn == seat {
		next.machines = s.give(now.machines, seat, input{move: chain.Roll})
		s.reach(next, "%[1]d rolls", seat, 0)
		next.machines = s.give(now.machines, seat, input{move: chain.Score})
		s.reach(next, "%[1]d scores", seat, 0)
	}
	if r.isWitness() {
		for _, seats := range r.Standing().Agreed() {
			next.machines = s.give(now.machines, seat, input{drop: seats})
			s.reach(next, "%[1]d signs the drop too", seat, 0)
		}
		return
	}
	if now.voted.Has(seat) || now.voted.Len() == s.votes {
		return
	}
	next.voted |= SeatsOf(seat)
	for _, named := range (r.match.State.Signing() & s.suspects &^ r.mine).List() {
		if s.holdsNewsOf(now.machines[named], now.machines[seat]) {
			s.leftOut++
		} else if next.machines = s.give(now.machines, seat, input{drop: SeatsOf(named)}); next.machines != now.machines {
			s.reach(next, "%d votes to drop %d", seat, named)
		}
	}
}

// dropsAHolder reports whether a seat has a vote against one that holdsNewsOf it.
func (s *search) dropsAHolder(all machines, seat int) bool {
	return slices.ContainsFunc(heldBy(all[seat].replica), func(e chain.Signed) bool {
		return e.Seat == seat && e.Type == chain.Drop && s.holdsNewsOf(all[e.Seats[0]], all[seat])
	})
}

// holdsNewsOf reports whether a machine holds an entry by another copy of a seat than the one that
// is running. A copy that drops such a machine cannot learn of it, so the search leaves that out.
func (s *search) holdsNewsOf(holder, running *local) bool {
	return slices.ContainsFunc(heldBy(holder.replica), func(e chain.Signed) bool {
		return e.Seat == running.seat && !running.replica.spare.has(e.ID())
	})
}

func (s *search) tryMishaps(now situation, seat int) {
	l := now.machines[seat]
	if int(now.crashes) < s.crashes {
		next := now
		next.machines = s.restart(now.machines, seat, input{start: l.folder})
		next.crashes++
		s.reach(next, "%[1]d crashes", seat, 0)
	}
	next := now
	switch wentOnAlone := l.replica.match.State.Signing() == l.replica.mine; {
	case seat != s.copier || int(now.swaps) == s.swaps || wentOnAlone:
	case now.copied == nil:
		next.copied = l.folder
		s.reach(next, "%[1]d copies its folder", seat, 0)
	default:
		next.machines = s.restart(now.machines, seat, input{start: now.copied, careless: s.careless})
		if s.dropsAHolder(next.machines, seat) {
			s.leftOut++
			return
		}
		next.copied = l.folder
		if next.swaps++; int(next.swaps) == s.swaps {
			next.copied = nil // it is never used again
		}
		s.reach(next, "%[1]d starts from its other folder", seat, 0)
	}
}

func (s *search) restart(all machines, seat int, start input) machines {
	return s.give(s.cutOff(all, seat), seat, start)
}

// cutOff has the others notice that their link to a seat has ended.
func (s *search) cutOff(all machines, seat int) machines {
	for other := range s.seats {
		if other != seat {
			all = s.give(all, other, input{lostLink: SeatsOf(seat)})
		}
	}
	return all
}

func (s *search) check(now situation) {
	end := s.playOn(now.machines)
	if !s.careless {
		s.expectNobodyBlamed(now.machines, false)
		s.expectNobodyBlamed(end, true)
	}
	if isStuck(end) {
		if !eachVotedAgainstAnother(end) {
			s.fail("the match is stuck", end)
		}
		s.stuck++
	}
	for gone := 0; gone < s.seats && !s.careless; gone++ {
		rest := s.cutOff(now.machines, gone)
		rest[gone] = nil
		if end := s.playOn(rest); isStuck(end) && !onlyTheGoneCouldFree(end, gone, now.swaps > 0) {
			s.fail(fmt.Sprint("the match is stuck once ", gone, " is gone"), end)
		}
	}
}

// playOn runs with no more faults, and drops a seat that is gone, until nothing changes.
func (s *search) playOn(start machines) machines {
	if end, known := s.endings[start]; known {
		return end
	}
	all := s.exchange(start)
	if all == start {
		all = s.choose(start)
	}
	if all != start {
		all = s.playOn(all)
	}
	s.endings[start] = all
	return all
}

func (s *search) exchange(all machines) machines {
	for from := range s.seats {
		for to := range s.seats {
			if from != to && all[from] != nil && all[to] != nil && s.mayMeet(all, from, to) {
				_, all = s.ask(all, from, to)
			}
		}
	}
	return all
}

// mayMeet keeps two players apart for as long as their witness should be enough for them.
func (s *search) mayMeet(all machines, a, b int) bool {
	witness := s.seats - 1
	if !s.witness || a == witness || b == witness || all[witness] == nil {
		return true
	}
	one, other := all[a].replica, all[b].replica
	return one.goesThrough()|other.goesThrough() == 0 || one.match.State.Witness&other.match.State.Witness == 0 ||
		one.goesThrough() == 0 && one.unheard() != 0 || other.goesThrough() == 0 && other.unheard() != 0
}

func (s *search) choose(all machines) machines {
	gone := SeatsOf(slices.Index(all[:s.seats], nil))
	for seat, l := range all {
		switch {
		case l == nil || isReady(all, l):
		case l.replica.isWitness():
			if slices.Contains(l.replica.Standing().Agreed(), gone) {
				all = s.give(all, seat, input{drop: gone})
			}
		case l.replica.match.State.Signing()&gone != 0:
			all = s.give(all, seat, input{drop: gone})
		default:
			all = s.give(all, seat, input{move: chain.Roll})
			all = s.give(all, seat, input{move: chain.Score})
		}
	}
	return all
}

// isReady reports whether a machine is at a choice, as at the start: with all its seats
// there and in touch, and no vote in the way.
func isReady(all machines, l *local) bool {
	state := l.replica.match.State
	for _, seat := range state.Signing().List() {
		if all[seat] == nil {
			return false
		}
		r := all[seat].replica
		if r.match.State.Head != state.Head || r.stopped() || r.unheard() != 0 || len(r.open.entries) > 0 {
			return false
		}
	}
	return len(state.Choices()) > 0
}

// isStuck reports whether a seat that is still in the match cannot get there.
func isStuck(end machines) bool {
	return slices.ContainsFunc(end[:], func(l *local) bool { return l != nil && !l.replica.stopped() && !isReady(end, l) })
}

func ownVotes(l *local) (votes []Way) {
	return slices.DeleteFunc(l.replica.open.ways(), func(w Way) bool { return w.Drops == 0 || !w.Signers.Has(l.seat) })
}

// eachVotedAgainstAnother is the second case of the specification.
func eachVotedAgainstAnother(end machines) bool {
	var named Seats
	for _, l := range end {
		if l == nil || len(ownVotes(l)) == 0 {
			return false
		}
		named |= ownVotes(l)[0].Drops
	}
	return named.Len() == len(end)
}

// onlyTheGoneCouldFree is the first case: a seat has voted to go on with the one who is gone,
// and without the other. With a copied folder it may have done so, where the one who is gone did not.
func onlyTheGoneCouldFree(end machines, gone int, copied bool) bool {
	keepsTheGone := func(e chain.Signed) bool { return e.Type == chain.Drop && !wayOf(e).Has(gone) }
	return slices.ContainsFunc(end[:], func(l *local) bool {
		if l == nil {
			return false
		}
		isOwn := func(e chain.Signed) bool { return e.Seat == l.seat && keepsTheGone(e) }
		r := l.replica
		return r.ousted() || slices.ContainsFunc(r.open.entries, isOwn) || copied && slices.ContainsFunc(r.drops(), isOwn)
	})
}

// expectNobodyBlamed audits all that has reached another machine than its signer's, or all that any holds.
func (s *search) expectNobodyBlamed(all machines, withOwn bool) {
	var shown entrySet
	for _, l := range all[:s.seats] {
		if l.replica.fault != nil {
			s.fail("an honest seat is blamed: "+l.replica.fault.Reason, all)
		}
		if shown = shown.with(l.others); withOwn {
			shown = shown.with(l.holds)
		}
	}
	if s.blameless[shown] {
		return
	}
	file := chain.Format(s.opening, nil)
	for bit, e := range s.entries {
		if shown.has(bit) {
			file = chain.Append(file, chain.Signed{Entry: e})
		}
	}
	if v := auditFile(file); v.Status == Cheated {
		s.fail("an honest seat is blamed: "+v.Problem.Reason, all)
	}
	s.blameless[shown] = true
}

// fail tells the shortest way to the current state, and where that ends.
func (s *search) fail(what string, end machines) {
	var story []string
	for d := s.found[s.current]; d.how != ""; d = s.found[d.from] {
		story = append(story, fmt.Sprintf(d.how, d.by[0], d.by[1]))
	}
	slices.Reverse(story)
	for _, l := range end {
		if l != nil {
			story = append(story, "  and then "+describe(l.replica))
		}
	}
	s.t.Fatalf("%s, after %d states:\n%s", what, len(s.found), strings.Join(story, "\n"))
}
