package client_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func TestEachReaderIsToldEachThingOnce(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		eager, late := present.Follow(players[0].Client, ""), present.Follow(players[0].Client, "")
		var events []present.Event
		for round := 2; round <= 4; round++ {
			playUntil(roundBegins(round), players...)
			events = append(events, news(eager)...)
		}
		forScripts := func(events []present.Event) []byte {
			return encode(slices.DeleteFunc(events, func(e present.Event) bool { return !e.Kind.ForScripts() }))
		}
		if a, b := forScripts(events), forScripts(news(late)); !bytes.Equal(a, b) || bytes.Count(a, []byte(`"event":"score"`)) != 6 {
			t.Errorf("%s\n%s", a, b)
		}
	})
}

func TestATurnIsAnnouncedOnce(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		first := players[0].View().Match.State.Turn
		feed, turns := present.Follow(players[1-first].Client, ""), 0
		feed.Next()
		playUntil(func(m *Match) bool { return m.State.Turn != first }, players[first])
		for range 3 {
			for _, e := range news(feed) {
				if e.Kind == present.YourTurn {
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
		state := players[0].View().Match.State
		p, roll := players[state.Turn], Move{Step: state.Step, Move: protocol.Move{Type: chain.Roll}}
		p.must(p.Do(roll))
		if m := p.View().Match; m.WantsMove() && m.State.Step == roll.Step {
			t.Error("the move is wanted again")
		}
		for range 2 {
			if err := p.Do(roll); !errors.Is(err, ErrNotYourMove) {
				t.Errorf("a repeat gave %v", err)
			}
			time.Sleep(time.Second)
		}
		if !p.View().Match.WantsMove() {
			t.Error("the dice are there, and no move is wanted")
		}
	})
}
