package protocol

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// club is a world whose last machine is a witness, and whose players are on one at a time.
type club struct {
	*world
	witness  *machine
	players  []*machine
	together bool // the players are all on
	visits   int
}

func newClub(t *testing.T, seed uint64, game Game, layout ...int) *club {
	w := newWorldWith(t, seed, openWitnessed, game, append(layout, 1))
	w.keepsSpares = true
	c := &club{world: w, witness: w.machines[len(layout)], players: w.machines[:len(layout)]}
	c.visit(0)
	return c
}

func anyClub(t *testing.T, seed uint64) *club {
	game, layout := anyTable(seed)
	if !TakesWitness(game) {
		game = Plinko{Rows: 8}
	}
	if sum(layout) == chain.MaxPlayers {
		layout = []int{1, 2, 4}
	}
	return newClub(t, seed, game, layout...)
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// visit has one player on for a while, and then the next.
func (c *club) visit(n int) {
	c.visits++
	for i, m := range c.players {
		wasOffline := m.offline
		if m.offline = !c.together && i != n%len(c.players); m.offline != wasOffline {
			c.on(m, 0, func(r *Replica) { r.LoseTouch(r.match.State.everyone()) })
			c.on(c.witness, 0, func(r *Replica) { r.LoseTouch(m.seats) })
		}
	}
	c.after(c.upTo(4*time.Second), func() { c.visit(n + 1) })
}

func (c *club) awaitAccepts() {
	c.runUntil(func() bool { return !slices.ContainsFunc(c.machines, func(m *machine) bool { return m.step() < 2 }) })
}

// often does something again and again.
func (c *club) often(gap time.Duration, do func()) {
	c.after(c.upTo(gap), func() {
		do()
		c.often(gap, do)
	})
}

// keepVoting has some machines vote against seats in every step that stands still.
func (c *club) keepVoting(voters []*machine, against Seats, gap time.Duration) {
	for _, m := range voters {
		lastStep := 0
		c.often(gap, func() {
			if m.step() == lastStep && !m.offline {
				c.on(m, 0, func(r *Replica) { _ = r.Drop(against) }) // refused out of touch, or once they are out
			}
			lastStep = m.step()
		})
	}
}

func (c *club) seconds(chance float64) {
	c.often(time.Second, func() {
		c.on(c.witness, 0, func(r *Replica) {
			for _, seats := range r.Standing().Agreed() {
				if c.chance(chance) {
					_ = r.Drop(seats) // refused while its file is mended
				}
			}
		})
	})
}

// TestSimulationWithAWitness adds to a storm one of five stories, in none of which the witness lies.
func TestSimulationWithAWitness(t *testing.T) {
	eachSeed(t, *seeds, func(t *testing.T, seed uint64) {
		c := anyClub(t, seed)
		c.storm()
		c.awaitAccepts()
		c.seconds(0.5)
		staying := slices.Clone(c.machines)
		later := c.upTo(10 * time.Second)
		var earlier [][]byte
		switch seed % 5 {
		case 0: // a player's folder is copied
			c.useCopies([]*machine{oneOf(c, c.players)}, false)
		case 1: // any file is damaged
			c.after(later, func() { earlier = append(earlier, c.spoilALine(oneOf(c, c.machines))) })
		case 2: // votes race a player's moves
			suspect := oneOf(c, c.players)
			staying = slices.DeleteFunc(staying, func(m *machine) bool { return m == suspect })
			c.keepVoting(staying[:len(staying)-1], suspect.seats, 2*time.Second)
			if c.chance(0.5) {
				c.after(later+30*time.Second, func() { suspect.replica = nil })
			}
		case 3: // the witness is gone for good, or for a while
			staying = c.players
			c.after(later, func() {
				c.witness.offline, c.together = true, true
				c.keepVoting(c.players, c.witness.seats, 2*time.Second)
			})
			if c.chance(0.5) {
				c.after(later+c.upTo(10*time.Second), func() { c.witness.offline = false })
			}
		case 4: // it is restored from a backup
			backup := c.witness.copyFolder()
			c.after(later, func() { c.swapFolder(c.witness, backup) })
		}
		c.finish(staying...)
		c.expectNobodyBlamed(earlier...)
	})
}

func oneOf(c *club, machines []*machine) *machine { return machines[c.rng.IntN(len(machines))] }

// A lying witness tells one player something else, from some step on. It can stop the match, and
// no file then blames a player or hands anyone the win.
func TestSimulationWithALyingWitness(t *testing.T) {
	lies := []func(*chain.Entry){
		func(e *chain.Entry) { e.Next[0]++ },
		func(e *chain.Entry) { e.Seed[0]++ },
		func(e *chain.Entry) { *e = chain.Entry{Type: chain.Ball, Seat: e.Seat, Step: e.Step, Prev: e.Prev} },
		func(e *chain.Entry) { e.Type, e.Seats = chain.Drop, []int{0, 1} },
	}
	eachSeed(t, *seeds/2, func(t *testing.T, seed uint64) {
		c := newClub(t, seed, Plinko{Rows: 8}, 1, 1)
		c.storm()
		c.witness.cheats = true
		victim, from := oneOf(c, c.players), 2+c.rng.IntN(16)
		c.filter = func(sender, to *machine, m Message) Message {
			m.Entries = slices.Clone(m.Entries)
			for i, e := range m.Entries {
				if sender == c.witness && to == victim && c.witness.seats.Has(e.Seat) && e.Step >= from {
					lies[seed%uint64(len(lies))](&e)
					m.Entries[i] = c.opening.Sign(e, seatKey(e.Seat)).Entry
				}
			}
			return m
		}
		end := c.now.Add(5 * time.Minute)
		c.runUntil(func() bool { return c.now.After(end) })
		v := auditFile(slices.Concat(c.players[0].disk, c.players[1].disk, c.witness.disk))
		if fault := c.witness.replica.fault; v.Status == Unfinished && fault != nil && fault.Proof == nil {
			return // its own program has been shown the lie, and is silent
		}
		if v.Status != Cheated || v.Outcome.Cheats != c.witness.seats || v.Outcome.Winners != 0 && v.Outcome.Match.Foregone() == nil {
			t.Fatalf("%s: %+v, %+v\n%s", v.Status, v.Problem, v.Outcome, c)
		}
	})
}

func TestARollTakesTheRollerAndTheWitnessAlone(t *testing.T) {
	c := newClub(t, 1, Yahtzee{}, 1, 1, 1, 1)
	for _, step := range c.finish(c.machines...).Steps {
		want := SeatsOf(step.Before.Turn) | c.witness.seats
		if step.Before.Phase == Ordering {
			want = step.Before.everyone()
		}
		var got Seats
		for i := 0; step.Roll != nil && i < len(step.Roll.Shares); i++ {
			got |= SeatsOf(step.Roll.Shares[i].Seat)
		}
		if step.Roll != nil && got != want {
			t.Fatalf("roll %d took the shares of %v", step.Roll.Number, got.List())
		}
	}
}

func TestNoPlayerGetsAMoveBeforeTheWitness(t *testing.T) {
	c := newClub(t, 1, Yahtzee{}, 1, 1)
	c.together, c.loss = true, 0.3
	c.filter = func(from, to *machine, m Message) Message {
		for _, e := range m.Entries {
			if from != c.witness && to != c.witness && e.Step > 1 && e.Type != chain.Seal && !c.witness.stored[e.Sig] {
				t.Fatalf("a %s of step %d went round the witness", e.Type, e.Step)
			}
		}
		return m
	}
	c.finish(c.machines...)
}

// Without the receipts that the witness passes on, the voter would wait for ever to hear from its fellow.
func TestAVoteAgainstAWitnessThatReturnsHoldsNobodyForEver(t *testing.T) {
	c := newClub(t, 1, Yahtzee{}, 1, 1)
	c.together = true
	c.runUntil(func() bool {
		return !slices.ContainsFunc(c.players, func(m *machine) bool { return m.step() < 3 || m.replica.outOfTouch() != 0 })
	})
	var voter *machine
	c.runUntil(func() bool {
		i := slices.IndexFunc(c.players, func(m *machine) bool { return m.thinking == m.step() })
		voter = c.players[max(i, 0)]
		return i >= 0
	})
	c.cut = func(from, to *machine) bool { return from != c.witness && to != c.witness }
	if err := voter.replica.Drop(c.witness.seats); err != nil {
		t.Fatal(err)
	}
	if c.flush(voter); !bytes.Contains(voter.disk, []byte(chain.Drop)) {
		t.Fatal("there was no vote")
	}
	c.finish(c.machines...)
}

func TestAWitnessRepeatsNothingForTheAbsent(t *testing.T) {
	h := handsAt(t, openWitnessed(Yahtzee{}, 3, 1))
	witness := h.replicas[2]
	witness.SetAbsent(SeatsOf(1))
	h.meet(0, 2)
	h.store(2)
	if out := h.store(2); out.Broadcast != nil || !out.Wake.IsZero() || witness.Standing().Settled {
		t.Errorf("%+v", out)
	}
}
