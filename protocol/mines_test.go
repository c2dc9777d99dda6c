package protocol

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
)

func TestALyingDealerIsCaught(t *testing.T) {
	for reason, lie := range map[string]struct {
		mines int
		about chain.Type
		tell  func(*chain.Entry)
	}{
		"a mine, and it is safe":    {1, chain.Answer, func(e *chain.Entry) { e.Mine = true }},
		"safe, and it hides a mine": {24, chain.Answer, func(e *chain.Entry) { e.Mine = false }},
		"another board":             {3, chain.Deal, func(e *chain.Entry) { e.Commitment[0]++ }},
	} {
		t.Run(reason, func(t *testing.T) {
			eachSeed(t, 4, func(t *testing.T, seed uint64) {
				w := newWorld(t, seed, Mines{Count: lie.mines}, 1, 1, 1)
				w.loss = float64(seed) / 10
				w.runUntil(func() bool { return w.machines[cheater].replica != nil })
				w.machines[cheater].replica = nil
				w.dealAsLiar(lie.about, lie.tell)
				w.expectCaught(reason)
			})
		})
	}
}

// dealAsLiar plays the cheating seat by hand, from the chain of an honest one. It
// has to sign what its own replica would refuse.
func (w *world) dealAsLiar(about chain.Type, tell func(*chain.Entry)) {
	liar, witness := w.machines[cheater], w.machines[0].replica
	liar.cheats = true
	w.vouchAs(liar)
	if s := witness.match.State; witness.open.owing().Has(cheater) && witness.fault == nil {
		move, own := Move{Type: s.duty().automatic}, shareFor(s, cheater)
		if move.Type == "" {
			move.Type = s.Choices()[len(s.Choices())-1]
		}
		e, next := s.Game.draft(s, move, own), s.Roll+1
		if move.Type == chain.Accept {
			next = 0
		}
		e.Type, e.Seat, e.Step, e.Prev, e.Seed, e.Salt, e.Totals = move.Type, cheater, s.Step, s.Head, own.Seed, own.Salt, s.Totals()
		e.Next = deriveShare(seatKey(cheater), w.opening.ID(), cheater, next, origin{prev: s.Head}).Commitment(w.opening.ID(), next)
		if e.Type == about {
			tell(&e)
		}
		w.send(liar, w.machines[0], Message{Entries: []chain.Entry{w.opening.Sign(e, seatKey(cheater)).Entry}})
	}
	w.after(50*time.Millisecond, func() { w.dealAsLiar(about, tell) })
}

// vouchAs sends the others a receipt for a seat that is played by hand, as a program
// that takes no challenges would.
func (w *world) vouchAs(m *machine) {
	p := Position{Step: 1, Head: w.opening.ID()}
	receipt := &Receipt{Position: p, Signers: []Signer{{m.index, chain.Sign(m.keys[0], p.text(w.opening.ID(), m.index))}}}
	for _, to := range w.machines {
		if to.replica != nil && to.replica.outOfTouch().Has(m.index) {
			w.on(to, 0, func(r *Replica) { _ = r.Receive(m.key(), Message{Receipt: receipt}) })
		}
	}
}

// atTheBoard gives two seats, of which the player has made one safe pick.
func atTheBoard(t *testing.T) (h *hands, player, dealer int) {
	h = newHands(t, Mines{Count: 1}, 2)
	player, others := h.bystanders()
	for _, move := range []Move{{Type: chain.Stake}, {Type: chain.Pick, Tile: 12}} {
		h.must(h.replicas[player].Play(h.replicas[player].match.State.Step, move))
		h.deliver(h.flush(player), h.replicas[others[0]])
		h.deliver(h.flush(others[0]), h.replicas[player])
	}
	h.flush(player)
	return h, player, others[0]
}

func TestACashOutSentTwicePaysOnce(t *testing.T) {
	h, player, dealer := atTheBoard(t)
	r, step := h.replicas[player], h.replicas[player].match.State.Step
	h.must(r.Play(step, Move{Type: chain.Cash}))
	if r.Play(step, Move{Type: chain.Cash}) == nil || r.Play(step+1, Move{Type: chain.Cash}) == nil {
		t.Error("a second cash-out was signed")
	}
	cash := h.flush(player)
	for range 2 {
		h.deliver(cash, h.replicas[dealer])
		h.deliver(h.flush(dealer), r)
	}
	s := h.replicas[dealer].match.State
	if s.Game.Total(player) != 103 || s.Game.Played(player) != 1 || r.match.State.Head != s.Head {
		t.Errorf("totals %v", s.Totals())
	}

	again := cash.Entries[0]
	again.Step, again.Prev = s.Step, s.Head
	h.deliver(Message{Entries: []chain.Entry{h.opening.Sign(again, seatKey(player)).Entry}}, h.replicas[dealer])
	if fault := h.replicas[dealer].fault; fault == nil || fault.Seat != player {
		t.Errorf("a cash-out signed anew gave %+v", fault)
	}
}

func TestABoardStaysHiddenAndTheSameAcrossACrash(t *testing.T) {
	h, player, dealer := atTheBoard(t)
	during, shown := slices.Concat(h.files...), fmt.Sprintf("%+v", h.replicas[player].match.State.Game)
	for seat, file := range h.files {
		h.restore(seat, file)
	}
	h.meet()
	r := h.replicas[player]
	h.must(r.Play(r.match.State.Step, Move{Type: chain.Cash}))
	h.deliver(h.flush(player), h.replicas[dealer])
	h.deliver(h.flush(dealer), r)

	last := r.match.Steps[len(r.match.Steps)-1]
	if r.fault != nil || last.Roll == nil || last.After.Game.(Mines).Board.Mines.Len() != 1 || !strings.Contains(shown, "Mines:0") {
		t.Fatalf("fault %+v; before the end the position was %s", r.fault, shown)
	}
	for _, secret := range []string{last.Roll.Key.String(), last.Roll.Shares[dealer].Seed.String()} {
		if bytes.Contains(during, []byte(secret)) {
			t.Error("a file held the board's seed while it was being played")
		}
	}
	if record, _ := fair.Play("mines", 1, last.Roll.Seeds()); !bytes.Contains(during, []byte(record.Commitment)) {
		t.Error("the dealer had not signed the board's GFS commitment")
	}
}

func TestMinesEndsWhenNobodyIsLeftToDeal(t *testing.T) {
	h, player, dealer := atTheBoard(t)
	r := h.replicas[player]
	h.must(r.Play(r.match.State.Step, Move{Type: chain.Cash}))
	h.vote(player, dealer)
	if v := auditFile(h.files[player]); v.Status != Finished || v.State.Winners() != SeatsOf(player) || v.State.Game.Total(player) != 0 {
		t.Errorf("%s, totals %v", v.Status, v.State.Totals())
	}
}

func TestAnEntryOfAnotherGameIsNoEntry(t *testing.T) {
	h := newHands(t, Yahtzee{}, 2)
	s := h.replicas[0].match.State
	cash := h.opening.Sign(chain.Entry{Type: chain.Cash, Step: s.Step, Prev: s.Head}, seatKey(0))
	if v := auditFile(chain.Append(h.files[0], cash)); v.Status != Damaged {
		t.Error(v.Status)
	}
	for _, options := range []string{`{"payouts":2,"rows":8}`, `{"payouts":1,"rows":7}`, `{"rows":8}`, `{"payouts":1,"rows":8,"x":1}`} {
		if _, err := ParseGame(chain.Terms{Game: "plinko", Options: []byte(options)}); !errors.Is(err, chain.ErrUnsupported) {
			t.Errorf("%s: %v", options, err)
		}
	}
}
