package protocol

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

var (
	seeds     = flag.Uint64("seeds", 12, "how many matches TestSimulation plays")
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first one")
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(800)       // the heap is small, and is otherwise collected all the time
	debug.SetMemoryLimit(8 << 30) // but for a deep search
	m.Run()
}

// eachSeed runs a subtest for each seed, or for a tenth of them with -short.
func eachSeed(t *testing.T, count uint64, test func(t *testing.T, seed uint64)) {
	if testing.Short() {
		count = max(count/10, 1)
	}
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			test(t, seed)
		})
	}
}

// anyTable draws a game and 2 to 8 seats. Large tables are rare, since their
// cost grows with the cube of their size.
func anyTable(seed uint64) (game Game, layout []int) {
	rng := rand.New(rand.NewPCG(seed, 1))
	seats := []int{2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5 + rng.IntN(4)}[rng.IntN(14)]
	for range seats {
		if len(layout) > 1 && rng.IntN(8) == 0 {
			layout[rng.IntN(len(layout))]++
		} else {
			layout = append(layout, 1)
		}
	}
	yahtzee, kin := Yahtzee{Joker: rules.Joker(rng.IntN(3))}, Yahtzee{Kin: []*rules.Set{rules.Yatzy, rules.Kniffel, rules.Yacht}[seed%3]}
	return []Game{yahtzee, kin, Plinko{Rows: 8 + rng.IntN(9)}, Mines{Count: 1 + rng.IntN(24)}}[rng.IntN(4)], layout
}

// storm makes the network and the machines unreliable for a while, beginning
// at some point of the match. It returns the time at which it will be calm.
func (w *world) storm() (calm time.Time) {
	begin, length := w.upTo(time.Duration(len(w.opening.Players))*400*time.Millisecond), w.upTo(20*time.Second)
	calm = w.now.Add(begin + length)
	var partition func()
	partition = func() {
		w.cut = nil
		if w.now.Before(calm) {
			if side := w.rng.IntN(256); w.chance(0.3) {
				w.cut = func(from, to *machine) bool { return side>>from.index&1 != side>>to.index&1 }
			}
			w.after(w.upTo(2*time.Second), partition)
		}
	}
	w.after(begin, func() {
		w.loss, w.doubling, w.maxDelay = w.rng.Float64()/2, w.rng.Float64()/4, w.upTo(300*time.Millisecond)
		crashRate := w.rng.Float64() / 10
		w.crashes = func(*machine) bool { return w.chance(crashRate) }
		partition()
	})
	w.after(begin+length, func() { w.loss, w.doubling, w.maxDelay, w.crashes = 0, 0, 10*time.Millisecond, nil })
	return calm
}

// impatience has the machines that stay vote, again and again, to drop some of
// the suspects that they are waiting for. The votes race the suspects' entries.
// Once it is calm, a step that stays stuck makes them all drop every suspect.
func (w *world) impatience(m *machine, suspects []*machine, calm time.Time, lastStep int) {
	pause := w.upTo(200 * time.Millisecond)
	if w.now.After(calm) {
		pause = 30 * time.Second
	}
	w.after(pause, func() {
		var named Seats
		for _, suspect := range suspects {
			if pause > time.Second || w.chance(0.7) {
				named |= suspect.seats
			}
		}
		if r := m.replica; r != nil && m.step() == lastStep && (r.open.owing()&(named|m.seats) != 0 || len(r.Standing().Votes) > 0) {
			_ = r.Drop(named & r.match.State.Seated) // refused if it names nobody
			w.flush(m)
		}
		w.impatience(m, suspects, calm, m.step())
	})
}

// spoilALine damages a machine's file, or cuts it short, and restarts it. It gives the file as it was.
func (w *world) spoilALine(m *machine) (sound []byte) {
	if m.replica == nil || m.sealed() {
		return nil
	}
	sound = m.disk
	for _, step := range slices.Sorted(maps.Keys(m.byStep)) { // what is stored may go out, also from the spare copy while the file is mended
		for _, e := range m.byStep[step] {
			w.checkOutgoing(m, Message{Entries: []chain.Entry{e.Entry}})
		}
	}
	lines := bytes.SplitAfter(bytes.Clone(sound), []byte("\n"))
	if at := w.rng.IntN(len(lines) - 1); at > 0 && w.chance(0.2) && m.replica.match.State.Seated != m.seats {
		lines = lines[:at] // an old copy, which only the others can bring up to date
	} else {
		lines[at][20] = 0
	}
	m.disk = bytes.Join(lines, nil)
	w.boot(m)
	return sound
}

// folder is a copy of what a machine has stored.
type folder struct{ disk, spare []byte }

func (m *machine) copyFolder() folder { return folder{bytes.Clone(m.disk), bytes.Clone(m.spare)} }

// swapFolder starts a machine again from a copy of its folder, and gives the one that it had.
// What it had sent that reached nobody is as good as never sent.
func (w *world) swapFolder(m *machine, f folder) folder {
	reachedNobody := func(step int, id chain.Hash) bool {
		return !slices.ContainsFunc(w.machines, func(other *machine) bool {
			return other != m && slices.ContainsFunc(other.byStep[step], func(e *storedEntry) bool { return e.id == id })
		})
	}
	for at, id := range w.signed {
		if m.seats.Has(at.seat) && reachedNobody(at.step, id) {
			delete(w.signed, at)
			maps.DeleteFunc(w.revealed, func(_ chain.Seed, in chain.Hash) bool { return in == id })
		}
	}
	had := m.copyFolder()
	m.disk, m.spare = f.disk, f.spare
	m.swaps++
	w.boot(m)
	return had
}

// useCopies has a player copy their folder, and then use the two in turn or restore the
// older. With mayDrop it waits until another who stays holds all that it has signed, since
// a copy that drops the only seats which hold its entries cannot know of them.
func (w *world) useCopies(staying []*machine, mayDrop bool) (other *folder) {
	m, other := staying[0], new(staying[0].copyFolder())
	isKnown := func(fellow *machine) bool {
		return fellow.replica != nil && m.replica.match.State.Head == fellow.replica.match.State.Head && m.replica.position().equal(fellow.replica.position())
	}
	var swap func(left int)
	swap = func(left int) {
		w.after(w.upTo(time.Second), func() {
			switch {
			case left == 0 || m.sealed():
			case m.replica == nil || mayDrop && !slices.ContainsFunc(staying[1:], isKnown):
				swap(left)
			default:
				if had := w.swapFolder(m, *other); w.chance(0.7) {
					*other = had
				}
				swap(left - 1)
			}
		})
	}
	swap(1 + w.rng.IntN(12))
	return other
}

// goOnAlone has a machine that was dropped finish the match without anyone else.
func (w *world) goOnAlone(m *machine) {
	w.runUntil(func() bool {
		if r := m.replica; r != nil && r.ousted() {
			_ = r.Drop(r.match.State.Seated &^ m.seats) // if refused, the match gets stuck
			w.flush(m)
		}
		return m.sealed()
	})
}

func TestSimulation(t *testing.T) {
	eachSeed(t, *seeds, func(t *testing.T, seed uint64) {
		game, layout := anyTable(seed)
		w := newWorld(t, seed, game, layout...)
		w.keepsSpares = true
		calm := w.storm()
		w.runUntil(func() bool { return !slices.ContainsFunc(w.machines, func(m *machine) bool { return m.step() < 2 }) })

		shuffled := slices.Clone(w.machines)
		w.rng.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
		n := w.rng.IntN(min(3, len(shuffled)))
		suspects, staying := shuffled[:n], shuffled[n:]
		for _, m := range staying {
			w.impatience(m, suspects, calm, 0)
		}
		var earlier [][]byte
		var leftBehind *folder
		if n > 0 && w.chance(0.2) {
			gone := suspects[0]
			suspects = suspects[1:]
			w.after(calm.Sub(w.now)+2*time.Second, func() { gone.replica = nil })
		} else if victim := staying[0]; w.chance(0.3) {
			w.after(w.upTo(2*time.Second), func() { earlier = append(earlier, w.spoilALine(victim)) })
		} else if w.chance(0.7) && (n == 0 || len(staying) > 1) {
			leftBehind = w.useCopies(staying, n > 0)
		}

		verdict := w.finish(staying...)
		if leftBehind != nil {
			w.swapFolder(staying[0], *leftBehind)
			w.finish(staying...)
		}
		for _, m := range suspects {
			if verdict.State.Seated&m.seats != 0 {
				w.finish(staying[0], m)
			} else {
				w.runUntil(func() bool { return m.sealed() || m.replica != nil && m.replica.ousted() })
				earlier = append(earlier, m.disk)
				w.goOnAlone(m)
			}
		}
		w.expectNobodyBlamed(earlier...)
	})
}

func TestCrashAtEveryWrite(t *testing.T) {
	writes := uint64(0)
	w := newWorld(t, 1, Yahtzee{}, 1, 1)
	w.crashes = func(*machine) bool { writes++; return false }
	w.finish(w.machines...)

	eachSeed(t, writes/uint64(stride()), func(t *testing.T, n uint64) {
		fatal := n * uint64(stride())
		w, write := newWorld(t, 1, Yahtzee{}, 1, 1), uint64(0)
		w.crashes = func(*machine) bool { write++; return write == fatal+1 }
		w.finish(w.machines...)
		if w.machines[0].boots+w.machines[1].boots != 3 {
			t.Error("nobody crashed")
		}
	})
}

// Without receipts nothing is sent twice, so an entry that came early and was
// not held would be lost for good.
func TestEarlyEntriesAreHeld(t *testing.T) {
	w := newWorld(t, 1, Yahtzee{}, 1, 1, 1)
	w.maxDelay = 50 * time.Millisecond
	w.runUntil(func() bool { return w.machines[0].step() > 5 })
	w.filter = func(_, _ *machine, m Message) Message { return Message{Entries: m.Entries} }
	w.finish(w.machines...)
}

func TestALineOfNeighboursPlays(t *testing.T) {
	w := newWorld(t, 1, Yahtzee{}, 1, 1, 1)
	w.filter = func(from, to *machine, m Message) Message {
		if from.index+to.index != 2 {
			return m
		}
		w.on(to, w.maxDelay, func(r *Replica) { _ = r.Receive(chain.Key{}, m) }) // passed on by the one between
		return Message{}
	}
	w.finish(w.machines...)
}

func TestASettledMatchFallsSilent(t *testing.T) {
	w := newWorld(t, 1, Yahtzee{}, 1, 1, 1)
	w.loss = 0.2
	w.finish(w.machines...)
	w.runUntil(func() bool { return len(w.agenda) == 0 })
	for _, m := range w.machines {
		if !m.replica.Standing().Settled {
			t.Errorf("machine %d fell silent without everyone's receipt", m.index)
		}
	}
}

func TestASpectatorCatchesUp(t *testing.T) {
	w := newWorld(t, 1, Yahtzee{}, 1, 1, 0)
	w.finish(w.machines[:2]...)
	w.on(w.machines[2], 0, (*Replica).Prod)
	w.finish(w.machines...)
}

func TestADamagedFileIsMendedBeforeAnythingIsSigned(t *testing.T) {
	eachSeed(t, *seeds/2, func(t *testing.T, seed uint64) {
		w := newWorld(t, seed, Yahtzee{}, 1, 1, 1)
		victim, at := w.machines[0], 4+w.rng.IntN(60)
		w.runUntil(func() bool { return victim.step() >= at })

		lines := bytes.SplitAfter(victim.disk, []byte("\n"))
		switch last := len(lines) - 2; seed % 3 {
		case 0:
			lines[w.rng.IntN(last+1)][20] = 0
		case 1:
			lines[last][20] = 0
		case 2:
			lines[1+w.rng.IntN(6)] = nil
		}
		damaged := bytes.Join(lines, nil)
		victim.disk = bytes.Clone(damaged)
		w.cut = func(from, to *machine) bool { return from == victim || to == victim }
		w.boot(victim)
		if victim.replica.Standing().Mending && !bytes.Equal(victim.disk, damaged) {
			t.Fatal("the file was changed before it was whole")
		}
		w.after(time.Second, func() { w.cut = nil })
		w.finish(w.machines...)
		w.expectNobodyBlamed(damaged)
	})
}

// With nobody left to ask, or with no sign of damage, only the spare copy knows of the last move.
func TestALostLastMoveIsNotMadeAgain(t *testing.T) {
	for _, layout := range [][]int{{1}, {1, 1}} {
		for _, remains := range []string{"", "junk\n", `{"box":"ch`} {
			w := newWorld(t, 1, Yahtzee{}, layout...)
			w.keepsSpares = true
			m := w.machines[0]
			w.runUntil(func() bool {
				return m.step() > 20 && m.replica.match.Steps[m.step()-2].Entries[0].Seat == 0 && m.replica.match.Steps[m.step()-2].Entries[0].Type == chain.Score
			})
			had := m.disk
			m.disk = append(bytes.Clone(had[:bytes.LastIndex(had, []byte(`{"box"`))]), remains...)
			w.boot(m)
			if w.finish(w.machines...); !bytes.HasPrefix(m.disk, had) {
				t.Errorf("%d machines, %q: the match went another way", len(layout), remains)
			}
		}
	}
}

func TestASpareCopyGetsBackWhatItLost(t *testing.T) {
	w := newWorld(t, 1, Yahtzee{}, 1, 1)
	w.keepsSpares = true
	m := w.machines[0]
	w.runUntil(func() bool { return m.step() > 20 })
	whole := m.spare
	m.spare = bytes.Join(bytes.SplitAfter(whole, []byte("\n"))[:3], nil)
	if w.boot(m); !bytes.Equal(m.spare, whole) {
		t.Errorf("it is\n%s\nand was\n%s", m.spare, whole)
	}
}

func TestALostFileIsFetchedBeforeAnythingIsSigned(t *testing.T) {
	for _, file := range []string{"", "junk\n"} {
		if _, err := Restore(openMatch(Yahtzee{}, 1, 1), []byte(file), seatKey(0)); err == nil {
			t.Errorf("the only copy was restored from %q", file)
		}
		w := newWorld(t, 1, Yahtzee{}, 1, 1)
		m := w.machines[0]
		w.runUntil(func() bool { return m.step() > 40 })
		w.swapFolder(m, folder{disk: []byte(file)})
		w.finish(w.machines...)
	}
}

func TestAFloodOfEarlyEntriesFillsOnlyItsOwnShare(t *testing.T) {
	w := newWorld(t, 1, Yahtzee{}, 1, 1, 1)
	target := w.machines[0]
	w.runUntil(func() bool { return target.step() > 3 })
	for step := range 10 * bufferShare {
		e := w.opening.Sign(chain.Entry{Type: chain.Reveal, Seat: 2, Step: 1000 + step}, seatKey(2))
		if err := target.replica.Receive(chain.Key{}, Message{Entries: []chain.Entry{e.Entry}}); err != nil {
			t.Fatal(err)
		}
	}
	if held := len(target.replica.early[2]); held != bufferShare {
		t.Errorf("%d entries are held", held)
	}
	w.finish(w.machines...)
}

var full = flag.Bool("full", false, "try every write and every byte, as CI does")

// stride is how many cases there are to each one that is tried. It is prime, so as to fall in with no pattern.
func stride() int {
	if *full {
		return 1
	}
	return 7
}
