package protocol

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// hands drives replicas by hand, for orders of events that chance seldom finds.
type hands struct {
	t        *testing.T
	opening  *chain.Opening
	replicas []*Replica
	files    [][]byte
	unsent   [chain.MaxPlayers][]chain.Entry
	now      time.Time
}

// newHands gives a match in which the turn order has been rolled.
func newHands(t *testing.T, game Game, seats int) *hands {
	return handsAt(t, openMatch(game, seats, 1))
}

func handsAt(t *testing.T, opening *chain.Opening) *hands {
	seats := opening.Seats()
	h := &hands{t: t, opening: opening, replicas: make([]*Replica, seats), files: make([][]byte, seats)}
	for seat := range seats {
		h.restore(seat, chain.Format(h.opening, nil))
	}
	h.meet()
	for range 3 {
		for from := range seats {
			h.deliver(h.flush(from), h.replicas...)
		}
	}
	return h
}

func (h *hands) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *hands) restore(seat int, file []byte) *Replica {
	var err error
	h.replicas[seat], err = Restore(h.opening, file, seatKey(seat))
	h.must(err)
	h.files[seat] = file
	return h.replicas[seat]
}

// flush stores, and gives the entries that the seat would send.
func (h *hands) flush(seat int) Message {
	h.store(seat)
	defer func() { h.unsent[seat] = nil }()
	return Message{Entries: h.unsent[seat]}
}

func (h *hands) store(seat int) Output {
	h.now = h.now.Add(time.Second)
	out := h.replicas[seat].Flush(h.now)
	if h.files[seat] = append(h.files[seat], out.Append...); out.Replace != nil {
		h.files[seat] = out.Replace
	}
	if out.Broadcast != nil {
		h.unsent[seat] = append(h.unsent[seat], out.Broadcast.Entries...)
	}
	if h.opening.Witness != nil {
		for _, reply := range out.Replies {
			h.unsent[seat] = append(h.unsent[seat], reply.Message.Entries...)
		}
	}
	return out
}

func (h *hands) receipt(seat int) Message {
	h.replicas[seat].Prod()
	return Message{Receipt: h.store(seat).Broadcast.Receipt}
}

// meet has some seats, or all, exchange receipts and nothing else.
func (h *hands) meet(seats ...int) {
	if seats == nil {
		seats = h.replicas[0].match.State.everyone().List()
	}
	for _, from := range slices.Repeat(seats, 2) {
		receipt := h.receipt(from)
		for _, to := range seats {
			if to != from {
				h.deliver(receipt, h.replicas[to])
			}
		}
	}
}

func (h *hands) deliver(m Message, to ...*Replica) {
	h.t.Helper()
	for _, r := range to {
		h.must(r.Receive(chain.Key{}, m))
	}
}

func (h *hands) vote(seat int, against ...int) Message {
	h.t.Helper()
	h.must(h.replicas[seat].Drop(SeatsOf(against...)))
	return h.flush(seat)
}

// bystanders are the seats that are not on turn.
func (h *hands) bystanders() (onTurn int, others []int) {
	s := h.replicas[0].match.State
	return s.Turn, (s.Seated &^ SeatsOf(s.Turn)).List()
}

func TestAVoteHoldsItsSignerUntilAFellowMovesOn(t *testing.T) {
	h := newHands(t, Yahtzee{}, 3)
	absent, others := h.bystanders()
	voter, fellow := h.replicas[others[0]], h.replicas[others[1]]
	h.vote(others[0], absent)
	h.must(h.replicas[absent].Play(3, Move{Type: chain.Roll}))
	roll := h.flush(absent)
	h.deliver(roll, voter)
	h.flush(others[0])
	if voter = h.restore(others[0], h.files[others[0]]); voter.match.State.Step != 3 {
		t.Fatal("the voter went on with the absent seat, while its fellow could still close by the vote")
	}
	h.meet()
	h.deliver(roll, fellow)
	h.deliver(h.flush(others[1]), voter)
	if h.flush(others[0]); voter.match.State.Step != 5 || bytes.Contains(h.files[others[0]], []byte(chain.Drop)) {
		t.Errorf("the voter is at step %d, with\n%s", voter.match.State.Step, h.files[others[0]])
	}
}

func TestALateVoteBySomeoneSinceDroppedOustsNobody(t *testing.T) {
	h := newHands(t, Yahtzee{}, 4)
	absent, others := h.bystanders()
	a, b, d := others[0], others[1], others[2]
	h.deliver(h.vote(b, absent, a), h.replicas[a])
	late := h.vote(d, absent, a)
	h.deliver(h.vote(d, absent, b), h.replicas[a])
	h.vote(a, absent, b)
	if h.deliver(late, h.replicas[a]); h.replicas[a].ousted() || h.replicas[a].match.State.Step != 4 {
		t.Errorf("%+v", h.replicas[a].Standing())
	}
}

func TestAnIllegalDropThatNamesUsStaysProof(t *testing.T) {
	h := newHands(t, Yahtzee{}, 3)
	s := h.replicas[0].match.State
	drop := h.opening.Sign(chain.Entry{Type: chain.Drop, Seat: 1, Step: s.Step, Prev: s.Head, Seats: []int{0, 1}}, seatKey(1))
	h.deliver(Message{Entries: []chain.Entry{drop.Entry}}, h.replicas[0])
	h.flush(0)
	if h.restore(0, h.files[0]).fault == nil || auditFile(h.files[0]).Status != Cheated {
		t.Error("the proof was lost")
	}
}

func TestMendingNeverLeadsToAnotherBranch(t *testing.T) {
	h := newHands(t, Yahtzee{}, 2)
	roller, others := h.bystanders()
	honest, before := others[0], bytes.Clone(h.files[roller])
	h.must(h.replicas[roller].Play(3, Move{Type: chain.Roll}))
	roll := h.flush(roller)
	h.deliver(roll, h.replicas[honest])
	h.flush(honest)

	damaged := bytes.Replace(h.files[honest], []byte(`"roll"`), []byte(`"r?ll"`), 1)
	h.restore(honest, damaged)
	roll.Entries[0].Next[0]++
	other := h.opening.Sign(roll.Entries[0], seatKey(roller))
	receipt := h.restore(roller, chain.Append(before, other)).Flush(time.Unix(1, 0)).Broadcast.Receipt
	h.deliver(Message{Entries: []chain.Entry{other.Entry}, Receipt: receipt}, h.replicas[honest])
	if sent := h.flush(honest); len(sent.Entries) > 0 || !bytes.Equal(h.files[honest], damaged) {
		t.Errorf("the seat revealed again: %+v", sent.Entries)
	}
}

func TestADroppedSeatIsToldEvenIfItHasGoneFurther(t *testing.T) {
	h, player, dealer := atTheBoard(t)
	h.vote(dealer, player)
	r := h.replicas[player]
	ahead := &Receipt{Position: Position{Step: h.replicas[dealer].match.State.Step + 1}}
	h.must(h.replicas[dealer].Receive(chain.KeyOf(seatKey(player)), Message{Receipt: ahead}))
	for _, reply := range h.replicas[dealer].Flush(time.Unix(2, 0)).Replies {
		h.deliver(reply.Message, r)
	}
	if !r.ousted() {
		t.Error("it was not told")
	}
}

func TestASeatThatMissedItsDropIsAskedUntilItKnows(t *testing.T) {
	h := newHands(t, Yahtzee{}, 2)
	absent, others := h.bystanders()
	stayer := h.replicas[others[0]]
	h.vote(others[0], absent) // and the message is lost
	asks := func(minute int64) bool {
		stayer.Flush(time.Unix(60*minute, 0))
		b := stayer.Flush(time.Unix(60*minute+30, 0)).Broadcast
		return b != nil && b.Receipt.Ask.Has(absent)
	}
	if !asks(1) || !stayer.Standing().Settled {
		t.Fatal("the dropped seat must be asked, and must not be waited for")
	}
	h.deliver(Message{Entries: []chain.Entry{stayer.match.Steps[2].Entries[0].Entry}}, h.replicas[absent])
	h.replicas[absent].Prod()
	if h.deliver(*h.replicas[absent].Flush(time.Unix(100, 0)).Broadcast, stayer); asks(2) {
		t.Error("it is still asked once it knows")
	}
}

func TestOneWhoIsDroppedWhileThereKeepsTheDropAndCanGoOn(t *testing.T) {
	h := newHands(t, Yahtzee{}, 2)
	victim, others := h.bystanders()
	h.deliver(h.vote(others[0], victim), h.replicas[victim])
	h.flush(victim)
	evidence := h.files[victim]
	if v := auditFile(evidence); v.Status != Unfinished || v.State.Dropped() != SeatsOf(victim) {
		t.Fatalf("the victim's file is %s, and drops %v", v.Status, v.Match.State.Dropped().List())
	}

	r := h.restore(victim, evidence)
	if s := r.Standing(); !s.Dropped || s.DroppedBy.Before.Step != 3 || r.Play(3, Move{Type: chain.Roll}) == nil {
		t.Fatalf("after resuming: %+v", s)
	}
	h.must(r.Drop(SeatsOf(others[0])))
	out := r.Flush(time.Unix(2, 0))
	if v := auditFile(out.Replace); !out.ShowsDrop || v.Status != Unfinished || v.State.Seated != SeatsOf(victim) {
		t.Fatalf("parted: %t, and the new file is %s", out.ShowsDrop, v.Status)
	}
	h.must(r.Play(4, Move{Type: chain.Roll}))
	if v := auditFile(slices.Concat(evidence, h.files[others[0]], r.format())); v.Status != Disputed {
		t.Errorf("together the files are %s", v.Status)
	}
}

func TestTwoWhomAThirdDropsCanGoOnTogether(t *testing.T) {
	h := newHands(t, Yahtzee{}, 3)
	h.deliver(h.vote(0, 1, 2), h.replicas[1:]...)
	if h.replicas[1].Drop(SeatsOf(2)) == nil {
		t.Error("an ousted seat voted to go on with its ouster")
	}
	h.deliver(h.vote(1, 0), h.replicas[2])
	h.deliver(h.vote(2, 0), h.replicas[1])
	for _, r := range h.replicas[1:] {
		if s := r.Standing(); s.Dropped || s.State.Seated != SeatsOf(1, 2) {
			t.Errorf("%+v", s)
		}
	}
}

func TestThePlayerOnTurnCanVoteBeforeRolling(t *testing.T) {
	h := newHands(t, Yahtzee{}, 3)
	onTurn, others := h.bystanders()
	h.deliver(h.vote(onTurn, others[0]), h.replicas[others[1]])
	h.deliver(h.vote(others[1], others[0]), h.replicas[onTurn])
	if m := h.replicas[onTurn].match; m.State.Step != 4 || m.Steps[2].Voided() || m.State.Turn != onTurn {
		t.Errorf("%+v", m.State)
	}
}

func TestASpectatorWhoFollowedTheDroppedGoesBack(t *testing.T) {
	h := newHands(t, Yahtzee{}, 2)
	absent, others := h.bystanders()
	stayer := h.replicas[others[0]]
	h.must(h.replicas[absent].Play(3, Move{Type: chain.Roll}))
	h.flush(absent)
	spectator, err := Restore(h.opening, h.files[absent])
	h.must(err)
	h.vote(others[0], absent)

	h.must(stayer.Receive(chain.Key{1}, *spectator.Flush(time.Unix(1, 0)).Broadcast))
	h.deliver(stayer.Flush(time.Unix(2, 0)).Replies[0].Message, spectator)
	if file := spectator.Flush(time.Unix(3, 0)).Replace; !bytes.Equal(file, stayer.match.Format()) {
		t.Errorf("the spectator holds\n%s", file)
	}
}

func TestADropByOneWhoHasPlayedOnSinceOustsNobody(t *testing.T) {
	h := newHands(t, Yahtzee{}, 2)
	roller, others := h.bystanders()
	before := bytes.Clone(h.files[others[0]])
	h.must(h.replicas[roller].Play(3, Move{Type: chain.Roll}))
	h.deliver(h.flush(roller), h.replicas[others[0]])
	h.deliver(h.flush(others[0]), h.replicas[roller])
	h.restore(others[0], before)
	if h.deliver(h.vote(others[0], roller), h.replicas[roller]); h.replicas[roller].ousted() {
		t.Error("a drop for a step that its signer had left behind counted")
	}
}

func TestAMoveOfNoKnownTypeIsNotSigned(t *testing.T) {
	for _, game := range []Game{Yahtzee{}, Plinko{Rows: 8}, Mines{Count: 3}} {
		opening := openMatch(game, 2, 1)
		r, err := Restore(opening, chain.Format(opening, nil), seatKey(0), seatKey(1))
		if err != nil {
			t.Fatal(err)
		}
		for _, kind := range []chain.Type{"", "match", chain.Drop, chain.Reveal, chain.Seal} {
			if before := r.match.State; r.Play(before.Step, Move{Type: kind}) == nil || r.match.State != before || len(r.open.entries) > 0 {
				t.Errorf("%s took a move of type %q", game.Name(), kind)
			}
		}
	}
}
