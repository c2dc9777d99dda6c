package protocol

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// withoutEcho is a receipt as a program that takes no challenges sends it.
func withoutEcho(m Message) Message {
	receipt := *m.Receipt
	receipt.Fresh = nil
	return Message{Receipt: &receipt}
}

func TestOnlyAFreshReceiptBringsASeatInTouch(t *testing.T) {
	for name, c := range map[string]struct {
		echoes, stripped, direct, knownToEcho bool
		want                                  bool
	}{
		"an echo, passed on":                            {echoes: true, want: true},
		"an old receipt, passed on":                     {},
		"an old receipt, on a link":                     {direct: true},
		"an old receipt with its echo cut off":          {stripped: true, knownToEcho: true},
		"a program without echoes, on a link":           {stripped: true, knownToEcho: true, direct: true, want: true},
		"a program that has never echoed, from a third": {stripped: true, want: true},
	} {
		h := newHands(t, Yahtzee{}, 2)
		roller, others := h.bystanders()
		receipt := h.receipt(others[0])
		r := h.restore(roller, h.files[roller])
		if c.knownToEcho {
			r.ExpectEchoes(SeatsOf(others...))
		}
		if c.echoes {
			h.deliver(h.receipt(roller), h.replicas[others[0]])
			receipt = h.receipt(others[0])
		}
		if c.stripped {
			receipt = withoutEcho(receipt)
		}
		var neighbour chain.Key
		if c.direct {
			neighbour = chain.KeyOf(seatKey(others[0]))
		}
		h.must(r.Receive(neighbour, receipt))
		if err := r.Play(3, Move{Type: chain.Roll}); (err == nil) != c.want || err != nil && !errors.Is(err, ErrOutOfTouch) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnEchoCannotBeMovedToAnOldReceipt(t *testing.T) {
	h := newHands(t, Yahtzee{}, 2)
	roller, others := h.bystanders()
	old, before := h.receipt(others[0]), bytes.Clone(h.files[roller])
	h.must(h.replicas[roller].Play(3, Move{Type: chain.Roll}))
	h.deliver(h.flush(roller), h.replicas[others[0]])

	r := h.restore(roller, before)
	h.deliver(h.receipt(roller), h.replicas[others[0]])
	old.Receipt.Fresh = h.receipt(others[0]).Receipt.Fresh
	if err := r.Receive(chain.Key{}, old); err == nil || r.unheard() == 0 {
		t.Errorf("the receipt gave %v, and %v are unheard", err, r.unheard().List())
	}
}

func TestAnOldCopyRevealsNothingForOneWhoWasDropped(t *testing.T) {
	h := newHands(t, Yahtzee{}, 3)
	cleo, others := h.bystanders()
	ada, bob := others[0], others[1]
	old := bytes.Clone(h.files[ada])
	h.deliver(h.vote(ada, cleo), h.replicas[bob])
	h.vote(bob, cleo)
	h.must(h.replicas[cleo].Play(3, Move{Type: chain.Roll}))

	r, err := RestoreWithSpare(h.opening, old, nil, seatKey(ada))
	h.must(err)
	h.replicas[ada], h.files[ada] = r, old
	h.deliver(h.flush(cleo), r)
	if h.meet(ada, cleo); r.match.State.Step != 4 || len(h.flush(ada).Entries) > 0 {
		t.Fatalf("with only the dropped seat to ask: %s", describe(r))
	}
	h.must(h.replicas[bob].Receive(chain.KeyOf(seatKey(ada)), h.receipt(ada)))
	h.deliver(h.store(bob).Replies[0].Message, r)
	if r.match.State.Head != h.replicas[bob].match.State.Head {
		t.Errorf("it did not follow its own drop: %s", describe(r))
	}
}

func TestASpareCopyFromAnotherComputerProvesNothing(t *testing.T) {
	h := newHands(t, Mines{Count: 1}, 2)
	player, others := h.bystanders()
	h.must(h.replicas[player].Play(3, Move{Type: chain.Stake}))
	h.deliver(h.flush(player), h.replicas[others[0]])
	h.deliver(h.flush(others[0]), h.replicas[player])
	h.flush(player)
	var picks [2][]byte
	for tile := range picks {
		r := clone(h.replicas[player])
		h.must(r.Play(r.match.State.Step, Move{Type: chain.Pick, Tile: tile}))
		picks[tile] = r.Flush(h.now).Signed
	}
	r, err := RestoreWithSpare(h.opening, slices.Concat(h.files[player], picks[0], []byte("junk\n")), picks[1], seatKey(player))
	if h.must(err); r.fault != nil {
		t.Error(r.fault.Reason)
	}
}

// Whoever can make a seat go back could have it sign on two branches.
func TestOurOwnOldVoteTakesUsNowhere(t *testing.T) {
	h := newHands(t, Yahtzee{}, 3)
	absent, others := h.bystanders()
	voter, liar := others[0], others[1]
	vote := h.vote(voter, absent)
	h.must(h.replicas[absent].Play(3, Move{Type: chain.Roll}))
	h.deliver(h.flush(absent), h.replicas[voter], h.replicas[liar])
	h.deliver(h.receipt(liar), h.replicas[voter])
	synced := h.store(voter).Spare

	r, err := RestoreWithSpare(h.opening, h.files[voter], synced, seatKey(voter))
	h.must(err)
	head := r.match.State.Head
	if h.deliver(vote, r); r.match.State.Step != 4 || r.match.State.Head != head {
		t.Error(describe(r))
	}
}

func TestALiarCannotSpeakForAnotherSeat(t *testing.T) {
	h := newHands(t, Yahtzee{}, 3)
	both := withoutEcho(h.receipt(1))
	both.Receipt.Signers = append(both.Receipt.Signers, h.receipt(2).Receipt.Signers...)
	r := h.restore(0, h.files[0])
	r.ExpectEchoes(SeatsOf(1, 2))
	if h.must(r.Receive(chain.KeyOf(seatKey(2)), both)); r.unheard() != SeatsOf(1) {
		t.Errorf("%v are unheard", r.unheard().List())
	}
}
