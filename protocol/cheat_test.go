package protocol

import (
	"bytes"
	"crypto/sha256"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// A trick is what a modified program sends to one machine in place of its
// honest entry e, which it made in state s.
type trick func(s *State, e chain.Entry, to *machine) []chain.Entry

const cheater = 1 // the seat, and the machine, that plays tricks

func shareFor(s *State, seat int) Share {
	return deriveShare(seatKey(seat), s.opening.ID(), seat, s.Roll, s.commitments[seat].origin)
}

func rollIn(s *State) chain.Entry {
	share := shareFor(s, cheater)
	return chain.Entry{Type: chain.Roll, Seat: cheater, Step: s.Step, Prev: s.Head, Seed: share.Seed, Salt: share.Salt}
}

// when applies edit to entries of one type.
func when(t chain.Type, edit func(s *State, e *chain.Entry, to *machine)) trick {
	return func(s *State, e chain.Entry, to *machine) []chain.Entry {
		if e.Type == t {
			edit(s, &e, to)
		}
		return []chain.Entry{e}
	}
}

func (w *world) playTrick(trick trick) {
	w.machines[cheater].cheats = true
	w.filter = func(from, to *machine, m Message) Message {
		if !from.cheats {
			return m
		}
		// It passes on no proof against itself.
		sent := Message{Receipt: m.Receipt}
		for _, e := range m.Entries {
			if e.Seat != cheater {
				sent.Entries = append(sent.Entries, e)
				continue
			}
			for _, e := range trick(from.replica.match.stateAt(e.Step), e, to) {
				sent.Entries = append(sent.Entries, w.opening.Sign(e, seatKey(cheater)).Entry)
			}
		}
		return sent
	}
}

// expectCaught checks that every honest machine stops, names the cheater in
// words that hold reason, and is left with a file that proves it.
func (w *world) expectCaught(reason string) {
	w.t.Helper()
	for _, m := range w.machines {
		if m.cheats {
			continue
		}
		w.runUntil(func() bool { return m.replica != nil && m.replica.fault != nil })
		v := auditFile(m.disk)
		if f := m.replica.fault; f.Seat != cheater || v.Status != Cheated || v.Problem.Seat != cheater || !strings.Contains(f.Reason, reason) {
			w.t.Fatalf("machine %d says %q, and its file is %s: %+v", m.index, f.Reason, v.Status, v.Problem)
		}
		live := m.replica.Standing().Outcome()
		if o := v.Outcome; o.Kind != ByDisqualification || o.Cheats != SeatsOf(cheater) || o.Winners != live.Winners || o.Winners.Has(cheater) {
			w.t.Fatalf("machine %d has the outcome %+v, and its file %+v", m.index, live, o)
		}
		if w.boot(m); m.replica != nil && m.replica.fault == nil {
			w.t.Fatal("resuming forgot the proof")
		}
	}
}

func TestCheatsAreCaughtByEveryone(t *testing.T) {
	for name, c := range map[string]struct {
		reason string
		trick  trick
	}{
		"another seed": {"not the one they had committed to", when(chain.Reveal, func(s *State, e *chain.Entry, _ *machine) {
			if s.Step > 10 {
				e.Seed[0]++
			}
		})},
		"two keeps": {"two different entries", when(chain.Roll, func(s *State, e *chain.Entry, to *machine) {
			if s.Game.(Yahtzee).Turn.Rolls > 0 {
				e.Keep = []int{to.index}
			}
		})},
		"two nexts": {"two different entries", when(chain.Reveal, func(s *State, e *chain.Entry, to *machine) {
			if s.Step > 10 && to.index == 2 {
				e.Next[0]++
			}
		})},
		"false points": {"are worth", when(chain.Score, func(_ *State, e *chain.Entry, _ *machine) { e.Points++ })},
		"false totals": {"sealed others", when(chain.Seal, func(_ *State, e *chain.Entry, _ *machine) { e.Totals = []int{0, 999, 0} })},
		"out of turn": {"'s turn", func(s *State, e chain.Entry, _ *machine) []chain.Entry {
			if e.Type != chain.Score {
				return []chain.Entry{e}
			}
			return []chain.Entry{e, rollIn(s.close([]chain.Signed{s.opening.Sign(e, seatKey(cheater))}).After)}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			eachSeed(t, 4, func(t *testing.T, seed uint64) {
				w := newWorld(t, seed, Yahtzee{}, 1, 1, 1)
				w.loss = float64(seed) / 10
				w.playTrick(c.trick)
				w.expectCaught(c.reason)
			})
		})
	}
}

func TestAFourthRollIsCaught(t *testing.T) {
	w := newWorld(t, 1, Yahtzee{}, 1, 1, 1)
	greedy := w.machines[cheater]
	w.playTrick(when(chain.Score, func(s *State, e *chain.Entry, _ *machine) { *e = rollIn(s) }))
	for range 3 {
		w.runUntil(func() bool { return greedy.step() > 0 && greedy.thinking == greedy.step() })
		if err := greedy.replica.Play(greedy.step(), Move{Type: chain.Roll}); err != nil {
			t.Fatal(err)
		}
		w.flush(greedy)
	}
	w.expectCaught("only three rolls")
}

func TestAnEchoedCommitmentIsCaught(t *testing.T) {
	w := newWorld(t, 1, Yahtzee{}, 1, 1)
	w.machines[cheater].cheats = true
	var accepts []chain.Signed
	w.filter = func(from, to *machine, m Message) Message {
		w.vouchAs(w.machines[cheater])
		for _, e := range m.Entries {
			if !from.cheats && e.Step <= 2 {
				original, _ := w.opening.Verify(e)
				e.Seat = cheater
				echo := w.opening.Sign(e, seatKey(cheater))
				accepts = append(accepts, original, echo)
				w.on(from, 0, func(r *Replica) { _ = r.Receive(to.key(), Message{Entries: []chain.Entry{echo.Entry}}) })
			}
		}
		return Message{}
	}
	w.expectCaught("not the one they had committed to")
	if head := chain.Head(accepts[:2]); w.machines[0].replica.match.State.Head != head {
		t.Error("the echo was not what closed step 1")
	}
}

func TestNoiseFromASeatChangesNothing(t *testing.T) {
	clean := newWorld(t, 1, Yahtzee{}, 1, 1, 1)
	clean.finish(clean.machines...)
	other := openMatch(Yahtzee{}, 3, 2)

	for name, noise := range map[string]func(w *world, m Message) Message{
		"entries from another match": func(_ *world, m Message) (noise Message) {
			for _, e := range m.Entries {
				e.Points++
				noise.Entries = append(noise.Entries, other.Sign(e, seatKey(e.Seat)).Entry)
			}
			return noise
		},
		"false receipts": func(w *world, _ Message) Message {
			p := Position{Step: 1 + w.rng.IntN(300), Head: sha256.Sum256(nil), IDs: []chain.Hash{{1}}, Stopped: w.chance(0.5)}
			seat := w.rng.IntN(3) // others' too, with the wrong key
			return Message{Receipt: &Receipt{Position: p, Signers: []Signer{{seat, chain.Sign(seatKey(cheater), p.text(w.opening.ID(), seat))}}, Ask: 0xff}}
		},
		"honest entries as proof": func(w *world, _ Message) Message {
			var proof []chain.Entry
			if steps := w.machines[0].replica.match.Steps; len(steps) > 0 {
				proof = append(proof, steps[len(steps)-1].Entries[0].Entry)
			}
			return Message{Proof: slices.Repeat(proof, 2)}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, 1, Yahtzee{}, 1, 1, 1)
			w.loss, w.machines[cheater].cheats = 0.1, true
			w.filter = func(from, to *machine, m Message) Message {
				if from.cheats {
					noise := noise(w, m)
					w.on(to, 0, func(r *Replica) { _ = r.Receive(from.key(), noise) })
				}
				return m
			}
			if w.finish(w.machines...); !bytes.Equal(w.machines[0].disk, clean.machines[0].disk) {
				t.Error("the match went another way")
			}
		})
	}
}

func TestWithholdingARevealGivesTheSameDice(t *testing.T) {
	clean := newWorld(t, 1, Yahtzee{}, 1, 1, 1)
	clean.finish(clean.machines...)

	w := newWorld(t, 1, Yahtzee{}, 1, 1, 1)
	shy := w.machines[cheater]
	w.runUntil(func() bool { return shy.step() > 20 && shy.replica.match.State.Turn != cheater })
	w.cut = func(from, _ *machine) bool { return from == shy }
	w.after(time.Minute, func() {
		if shy.step() <= w.machines[0].step() {
			t.Error("the seat did not see the roll first")
		}
		w.cut, shy.boots = nil, 0
		w.boot(shy)
	})
	if w.finish(w.machines...); !bytes.Equal(shy.disk, clean.machines[0].disk) {
		t.Error("walking away changed the dice")
	}
}

func TestAGuestAcceptsOnlyWhatItWasShown(t *testing.T) {
	old := openMatch(Yahtzee{}, 2, 1)
	if err := CheckOffer(old, old.Terms, old.Players[1:]); err != nil {
		t.Error(err)
	}
	fresh := old.Players[1]
	fresh.Nonce[0]++
	if CheckOffer(old, old.Terms, []chain.Player{fresh}) == nil {
		t.Error("an opening with an old nonce was accepted")
	}
	for _, shown := range []*chain.Opening{openMatch(Yahtzee{Joker: 1}, 2, 1), openMatch(Yahtzee{}, 3, 1)} {
		if CheckOffer(old, shown.Terms, old.Players[1:]) == nil {
			t.Errorf("an opening was accepted after showing %+v", shown.Terms)
		}
	}
}
