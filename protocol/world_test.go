package protocol

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// world runs real replicas under a simulated clock, disk and network. One seed
// fixes all that happens in it.
type world struct {
	t        *testing.T
	rng      *rand.Rand
	now      time.Time
	agenda   []event // by time
	opening  *chain.Opening
	machines []*machine

	loss, doubling float64
	maxDelay       time.Duration
	cut            func(from, to *machine) bool
	crashes        func(m *machine) bool // asked at every write
	filter         func(from, to *machine, m Message) Message

	keepsSpares  bool // as a real table does
	auditedLines int  // of the file that finish has checked

	signed   map[slot]chain.Hash
	revealed map[chain.Seed]chain.Hash
	parsed   map[string]*storedEntry // by line, since every machine stores the same ones
}

type storedEntry struct {
	chain.Entry
	id chain.Hash
}

type event struct {
	at time.Time
	do func()
}

// slot is a place in a chain that a seat may fill only once.
type slot struct {
	seat, step int
	prev       chain.Hash
	way        Seats
}

type machine struct {
	index    int
	seats    Seats
	keys     []ed25519.PrivateKey
	disk     []byte
	spare    []byte                   // what it has signed
	stored   map[chain.Signature]bool // what disk holds
	byStep   map[int][]*storedEntry
	replica  *Replica // nil while the machine is down
	boots    int
	swaps    int // of its folder for a copy
	wake     time.Time
	thinking int // the step for which a move is on the agenda
	cheats   bool
	offline  bool
}

func seatKey(seat int) ed25519.PrivateKey {
	seed := sha256.Sum256([]byte{byte(seat)})
	return ed25519.NewKeyFromSeed(seed[:])
}

func openMatch(game Game, seats int, seed uint64) *chain.Opening {
	return mustOpen(termsOf(game, seats, seed), 0)
}

// openWitnessed gives the last of the seats to a witness.
func openWitnessed(game Game, seats int, seed uint64) *chain.Opening {
	terms := termsOf(game, seats, seed)
	terms.Players, terms.Witness = terms.Players[:seats-1], &terms.Players[seats-1]
	return mustOpen(terms, seats-1)
}

func termsOf(game Game, seats int, seed uint64) chain.Terms {
	terms := chain.Terms{Game: game.Name(), Options: Options(game), Created: fmt.Sprint(seed)}
	for seat := range seats {
		terms.Players = append(terms.Players, chain.Player{Name: fmt.Sprint("P", seat), Key: chain.KeyOf(seatKey(seat))})
	}
	return terms
}

func mustOpen(terms chain.Terms, signer int) *chain.Opening {
	opening, err := chain.Open(terms, seatKey(signer))
	if err != nil {
		panic(err)
	}
	return opening
}

type opener func(game Game, seats int, seed uint64) *chain.Opening

// newWorld seats a match on machines, each of which plays as many seats as layout says.
func newWorld(t *testing.T, seed uint64, game Game, layout ...int) *world {
	return newWorldWith(t, seed, openMatch, game, layout)
}

func newWorldWith(t *testing.T, seed uint64, open opener, game Game, layout []int) *world {
	w := &world{
		t: t, rng: rand.New(rand.NewPCG(seed, 0)), now: time.Unix(1, 0), maxDelay: 10 * time.Millisecond,
		signed: map[slot]chain.Hash{}, revealed: map[chain.Seed]chain.Hash{}, parsed: map[string]*storedEntry{},
	}
	seat := 0
	for i, seats := range layout {
		m := &machine{index: i}
		for range seats {
			m.seats |= SeatsOf(seat)
			m.keys = append(m.keys, seatKey(seat))
			seat++
		}
		w.machines = append(w.machines, m)
	}
	w.opening = open(game, seat, seed)
	for _, m := range w.machines {
		m.disk = chain.Format(w.opening, nil)
		w.after(0, func() { w.boot(m) })
	}
	return w
}

func (w *world) after(d time.Duration, do func()) {
	at := w.now.Add(d)
	i, _ := slices.BinarySearchFunc(w.agenda, at.Add(1), func(e event, at time.Time) int { return e.at.Compare(at) })
	w.agenda = slices.Insert(w.agenda, i, event{at, do})
}

func (w *world) upTo(d time.Duration) time.Duration { return time.Duration(w.rng.Int64N(int64(d) + 1)) }
func (w *world) chance(p float64) bool              { return w.rng.Float64() < p }

// runUntil plays events until done holds, and fails if that takes a simulated hour.
func (w *world) runUntil(done func() bool) {
	w.t.Helper()
	for deadline := w.now.Add(time.Hour); !done(); {
		if len(w.agenda) == 0 || w.now.After(deadline) {
			w.t.Fatalf("the match is stuck\n%s", w)
		}
		next := w.agenda[0]
		w.agenda, w.now = w.agenda[1:], next.at
		next.do()
	}
}

func (w *world) String() (report string) {
	for _, m := range w.machines {
		if m.replica == nil {
			report += fmt.Sprintf("seats %v: down\n", m.seats.List())
			continue
		}
		report += describe(m.replica) + "\n"
	}
	return report
}

func describe(r *Replica) string {
	s := r.Standing()
	state := s.State
	return fmt.Sprintf("seats %v: step %d, head %.8s, seated %v, owing %v, unheard %v, votes %v, ousted %t, mending %t, fault %t",
		s.Mine.List(), state.Step, state.Head, state.Signing().List(), s.WaitingFor.List(), s.Unheard.List(), s.Votes, s.Dropped, s.Mending, s.Fault != nil)
}

func (w *world) boot(m *machine) {
	replica, err := RestoreWithSpare(w.opening, m.disk, m.spare, m.keys...)
	if err != nil {
		w.t.Fatal(err)
	}
	m.replica, m.thinking, m.wake = replica, 0, time.Time{}
	m.boots++
	for _, other := range w.machines {
		if other != m && m.boots > 1 {
			w.on(other, 0, func(r *Replica) { r.LoseTouch(m.seats) }) // as a new link does
		}
	}
	w.remember(m, m.disk, true)
	w.flush(m)
}

func (w *world) remember(m *machine, data []byte, whole bool) {
	if whole {
		m.stored, m.byStep = map[chain.Signature]bool{}, map[int][]*storedEntry{}
	}
	for line := range bytes.Lines(data) {
		e, known := w.parsed[string(line)]
		if !known {
			if entry, err := chain.ParseEntry(line); err == nil {
				e = &storedEntry{entry, w.opening.EntryID(entry)}
			}
			w.parsed[string(line)] = e
		}
		if e != nil && !m.stored[e.Sig] {
			m.stored[e.Sig], m.byStep[e.Step] = true, append(m.byStep[e.Step], e)
		}
	}
}

func (m *machine) key() chain.Key {
	if len(m.keys) == 0 {
		return chain.Key{0xff, byte(m.index)}
	}
	return chain.KeyOf(m.keys[0])
}

// flush is the loop of a real table: store, then send, then think.
func (w *world) flush(m *machine) {
	out := m.replica.Flush(w.now)
	if out.Spare != nil {
		m.spare = out.Spare
	}
	if !w.write(m, out) {
		m.replica = nil
		w.after(w.upTo(time.Second), func() { w.boot(m) })
		return
	}
	if w.keepsSpares {
		m.spare = append(m.spare, out.Signed...)
	}
	for _, to := range w.machines {
		if out.Broadcast != nil && to != m && to.seats != 0 {
			w.send(m, to, *out.Broadcast)
		}
		for _, reply := range out.Replies {
			if reply.To == to.key() {
				w.send(m, to, reply.Message)
			}
		}
	}
	if !out.Wake.IsZero() && (!m.wake.After(w.now) || out.Wake.Before(m.wake)) {
		m.wake = out.Wake
		w.on(m, out.Wake.Sub(w.now), func(*Replica) {})
	}
	w.think(m)
}

// on gives a machine an input later, unless it is down by then.
func (w *world) on(m *machine, d time.Duration, input func(*Replica)) {
	w.after(d, func() {
		if m.replica != nil {
			input(m.replica)
			w.flush(m)
		}
	})
}

// write reports whether the machine survived. A crash leaves an append undone,
// torn or done, and a replacement undone or done.
func (w *world) write(m *machine, out Output) bool {
	if len(out.Append)+len(out.Replace) == 0 {
		return true
	}
	crashed := w.crashes != nil && w.crashes(m)
	if out.Replace != nil && (!crashed || w.chance(0.5)) {
		m.disk = out.Replace
		w.remember(m, m.disk, true)
	}
	if n := len(out.Append); crashed && n > 0 {
		out.Append = out.Append[:[]int{0, w.rng.IntN(n), n - 1, n}[w.rng.IntN(4)]]
	}
	m.disk = append(m.disk, out.Append...)
	w.remember(m, out.Append, false)
	return !crashed
}

func (w *world) send(from, to *machine, msg Message) {
	if !from.cheats {
		w.checkOutgoing(from, msg)
	}
	if w.filter != nil {
		msg = w.filter(from, to, msg)
	}
	if w.cut != nil && w.cut(from, to) || from.offline || to.offline {
		return
	}
	for copies := 1; copies > 0; copies-- {
		if w.chance(w.doubling) {
			copies++
		}
		if w.chance(w.loss) {
			continue
		}
		swaps := from.swaps
		w.on(to, w.upTo(w.maxDelay), func(r *Replica) {
			if from.swaps != swaps {
				return // two copies are never on at one instant
			}
			if err := r.Receive(from.key(), msg); err != nil && !from.cheats {
				w.t.Fatalf("an honest message was refused: %v", err)
			}
		})
	}
}

// checkOutgoing holds an honest machine to what it must never let out.
func (w *world) checkOutgoing(m *machine, msg Message) {
	if r := msg.Receipt; r != nil && len(r.Signers) > 0 {
		for _, e := range m.replica.open.entries {
			if !m.stored[e.Sig] && slices.Contains(r.IDs, e.ID()) {
				w.t.Fatalf("seats %v acknowledged an entry before storing it", m.seats.List())
			}
		}
	}
	for _, e := range msg.Entries {
		if !m.seats.Has(e.Seat) {
			continue
		}
		id := w.opening.EntryID(e)
		at := slot{e.Seat, e.Step, e.Prev, SeatsOf(e.Seats...)}
		first, seen := w.signed[at]
		if seen && first != id {
			w.t.Fatalf("seat %d signed twice in step %d", e.Seat, e.Step)
		}
		if seen {
			continue
		}
		w.signed[at] = id
		if !m.stored[e.Sig] {
			w.t.Fatalf("seat %d sent its %s of step %d before storing it", e.Seat, e.Type, e.Step)
		}
		if !e.Type.Reveals() {
			continue
		}
		if _, again := w.revealed[e.Seed]; again {
			w.t.Fatalf("seat %d revealed one seed in two entries", e.Seat)
		}
		w.revealed[e.Seed] = id
		if m.storedHead(e.Step-1) != e.Prev {
			w.t.Fatalf("seat %d revealed in step %d before all of the step before was stored", e.Seat, e.Step)
		}
	}
}

// storedHead hashes what the disk holds of one step, without asking the replica.
func (m *machine) storedHead(step int) chain.Hash {
	var ids [chain.MaxPlayers]string
	for _, e := range m.byStep[step] {
		if SeatsOf(e.Seats...)&m.seats == 0 { // a drop that names it is only evidence
			ids[e.Seat] += e.id.String()
		}
	}
	return sha256.Sum256(chain.Text("step", slices.DeleteFunc(ids[:], func(id string) bool { return id == "" })...))
}

// think plays any legal move. The choice depends on the position and on the
// number of boots, so that a seat which forgot a move would sign another.
func (w *world) think(m *machine) {
	s := m.replica.match.State
	if len(s.Choices()) == 0 || !m.seats.Has(s.Turn) || m.thinking == s.Step || m.replica.unheard() != 0 {
		return
	}
	m.thinking = s.Step
	w.on(m, time.Millisecond, func(r *Replica) {
		m.thinking = 0
		if r.unheard() != 0 {
			return // whatever brings it in touch has it think again
		}
		whim := rand.New(rand.NewChaCha8(sha256.Sum256(append(s.Head[:], byte(m.boots)))))
		for range 1000 {
			if r.match.State != s || r.Play(s.Step, randomMove(whim, s)) == nil {
				return
			}
		}
		if !r.stopped() && r.open.owing().Has(s.Turn) {
			w.t.Fatalf("seat %d has no legal move", s.Turn)
		}
		m.thinking = s.Step
		w.on(m, time.Second, func(*Replica) { m.thinking = 0 })
	})
}

func randomMove(whim *rand.Rand, s *State) Move {
	choices := s.Choices()
	m := Move{Type: choices[len(choices)-1], Box: rules.Box(whim.IntN(int(rules.MaxBoxes))), Tile: whim.IntN(fair.Tiles)}
	if whim.IntN(5) == 0 || m.Type == chain.Cash && whim.IntN(2) == 0 {
		m.Type = choices[0]
	}
	if whim.IntN(2) == 0 {
		m.Keep = rules.Keep(whim.IntN(int(rules.KeepAll)))
	}
	return m
}

func (m *machine) sealed() bool { return m.replica != nil && m.replica.match.State.Phase == Sealed }

func (m *machine) step() int {
	if m.replica == nil {
		return 0
	}
	return m.replica.match.State.Step
}

// finish runs until the machines have sealed, and checks that they hold one
// sound file.
func (w *world) finish(machines ...*machine) Verdict {
	w.t.Helper()
	w.runUntil(func() bool {
		for _, m := range machines {
			if m.replica != nil && m.replica.fault != nil {
				w.t.Fatalf("an honest seat was blamed: %s", m.replica.fault.Reason)
			}
		}
		return !slices.ContainsFunc(machines, func(m *machine) bool { return !m.sealed() })
	})
	for _, m := range machines {
		if !bytes.Equal(m.disk, machines[0].disk) {
			w.t.Fatalf("those who stayed hold different chains\n%s", w)
		}
	}
	verdict := auditFile(machines[0].disk)
	w.auditedLines = bytes.Count(machines[0].disk, []byte("\n"))
	if verdict.Status != Finished {
		w.t.Fatalf("the file is %s: %+v", verdict.Status, verdict.Problem)
	}
	return verdict
}

// expectNobodyBlamed reads every machine's file together with the earlier copies,
// but for the lines that are spoiled.
func (w *world) expectNobodyBlamed(earlier ...[]byte) {
	w.t.Helper()
	for _, m := range w.machines {
		earlier = append(earlier, m.disk, m.spare)
	}
	var merged []chain.Line
	seen := map[string]bool{} // to check each signature once
	for _, file := range earlier {
		lines, _ := chain.Split(file)
		for _, line := range lines {
			if text := string(line.Data); !seen[text] && !strings.Contains(text, "\x00") {
				seen[text], merged = true, append(merged, line)
			}
		}
	}
	if len(merged) == w.auditedLines {
		return // they add nothing to a file that was found finished
	}
	if v := Audit(merged); v.Status != Finished && v.Status != Disputed {
		w.t.Fatalf("together the honest files are %s: %+v\n%s", v.Status, v.Problem, w)
	}
}
