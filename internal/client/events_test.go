package client

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func TestEachReaderIsToldEachThingOnce(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		eager, late := players[0].Follow(""), players[0].Follow("")
		var events []Event
		for round := 2; round <= 4; round++ {
			playUntil(roundBegins(round), players...)
			events = append(events, eager.Next().Events...)
		}
		forScripts := func(events []Event) []byte {
			return encode(slices.DeleteFunc(events, func(e Event) bool { return !e.Kind.ForScripts() }))
		}
		if a, b := forScripts(events), forScripts(late.Next().Events); !bytes.Equal(a, b) || bytes.Count(a, []byte(`"event":"score"`)) != 6 {
			t.Errorf("%s\n%s", a, b)
		}
	})
}

func TestATurnIsAnnouncedOnce(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		first := players[0].View().Match.Match.State.Turn
		feed, turns := players[1-first].Follow(""), 0
		feed.Next()
		playUntil(func(m *Match) bool { return m.Match.State.Turn != first }, players[first])
		for range 3 {
			for _, e := range feed.Next().Events {
				if e.Kind == YourTurn {
					turns++
				}
			}
			time.Sleep(time.Second)
		}
		if turns != 1 {
			t.Errorf("%d times", turns)
		}
	})
}

func TestAMoveCountsOnceAndOnlyInItsStep(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		state := players[0].View().Match.Match.State
		p, roll := players[state.Turn], Move{state.Step, protocol.Move{Type: chain.Roll}}
		p.must(p.Move(roll))
		if u := p.Follow("").Next(); u.Match.MyMove() && (u.InFlight == nil || *u.InFlight != roll) {
			t.Errorf("in flight: %+v", u.InFlight)
		}
		for range 2 {
			if err := p.Move(roll); !errors.Is(err, ErrNotYourMove) {
				t.Errorf("a repeat gave %v", err)
			}
			time.Sleep(time.Second)
		}
		if u := p.Follow("").Next(); u.InFlight != nil || !u.Match.MyMove() {
			t.Errorf("once the dice are there, in flight: %+v", u.InFlight)
		}
	})
}

func TestALinkIsHeldBackUntilItHasARelay(t *testing.T) {
	feed, told := new(Client).Follow(""), ""
	for _, in := range []lobby.Invite{{Link: "early", Early: true}, {Link: "a"}, {Link: "a"}, {Link: "b"}} {
		for _, e := range feed.advance(&View{View: lobby.View{Invite: &in, Room: &lobby.Room{Game: protocol.Yahtzee{}}}}).Events {
			if e.Kind.ForScripts() {
				told += fmt.Sprintf("%s %s;", e.Kind, e.Link)
			}
		}
	}
	if told != "invite a;link b;" {
		t.Error(told)
	}
}

func TestOnlyAFaultWithProofClaimsOne(t *testing.T) {
	for proofs, claims := range []bool{false, true} {
		m := Match{View: &table.View{Standing: protocol.Standing{Fault: &protocol.Fault{Proof: make([]chain.Signed, proofs)}}}}
		if got := m.Ending().Error(); strings.Contains(got, "proof is in the file") != claims {
			t.Errorf("with %d entries of proof: %s", proofs, got)
		}
	}
}
