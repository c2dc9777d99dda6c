package client_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func isPlaying(v *View) bool { return v.Match != nil && v.Match.State.Phase == protocol.Playing }

func TestAnySeatServesASpectator(t *testing.T) {
	t.Parallel()
	w := overLibp2p(t)
	players := w.seatAll("Ada", "Bob", "Cleo")
	ada, bob, cleo := players[0], players[1], players[2]
	dora := w.player("Dora").watch(ada.invite())
	dora.await("the match", isPlaying)
	awaitLinks(dora)
	ada.must(ada.Do(LeaveForGood{}))
	ada.Close(t.Context())
	dora.await("the news", func(v *View) bool { return strings.Contains(present.Trouble(v.Match, ""), "Ada left for good") })
	bob.agree()
	cleo.agree()
	dora.must(dora.Do(Say{"still here"}))
	cleo.await("talk", func(v *View) bool { return len(v.Talk) == 1 })
	finish(bob, cleo, dora)

	dora.must(dora.Do(Rematch{true}))
	dora.await("the lobby", inLobby)
	bob.must(bob.Do(Rematch{false}))
	cleo.must(cleo.Do(Rematch{false}))
	bob.skipCountdown()
	for _, p := range []*player{bob, cleo, dora} {
		p.await("a seat", func(v *View) bool { return v.Match.Mine != 0 && !v.Match.Over() })
	}
	finish(bob, cleo, dora)
}

func TestASpectatorWhoSleptThroughTheEndGetsItDuringTheRematch(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		cleo := w.player("Cleo").watch(players[0].invite())
		cleo.await("the match", isPlaying)
		var asleep sync.WaitGroup
		asleep.Go(func() { cleo.Node().(*memoryNode).sleep(10 * time.Minute) })
		finish(players...)
		for _, p := range players {
			p.must(p.Do(Rematch{false}))
		}
		asleep.Wait()
		cleo.await("the end", func(v *View) bool { return v.Match.Over() })
		cleo.must(cleo.Do(Rematch{true}))
		if q := cleo.agree(); !strings.Contains(q, "has already started. Watch it?") {
			t.Error(q)
		}
		cleo.await("the rematch", isPlaying)
		finish(append(players, cleo)...)
	})
}

func TestASpectatorIsToldWhenNobodyIsLeft(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players, cleo := w.seatAll("Ada", "Bob"), w.player("Cleo")
		cleo.config.Policy = autoplay()
		cleo.watch(players[0].invite()).await("the match", isPlaying)
		for _, p := range players {
			p.Abandon()
		}
		cleo.await("a word", func(v *View) bool {
			return strings.HasPrefix(present.Trouble(v.Match, ""), "No player's machine can be reached")
		})
		time.Sleep(autoplay().SilentHost)
		cleo.awaitEnd("ask one of them for its file")
	})
}

func TestASpectatorAsksAgainForWhatWasLost(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		cleo := w.player("Cleo")
		cleo.watch(players[0].invite()).await("the match", func(v *View) bool { return v.Match != nil && v.Match.State.Step > 1 })
		lan := cleo.Node().(*memoryNode).network
		lan.deafen(cleo.key())
		finish(players...)
		time.Sleep(time.Minute)
		lan.deafen(chain.Key{})
		finish(players[0], cleo)
	})
}

func TestAMatchPlayedAloneIsResumedForItsSpectator(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada").host(1)
		bob := w.player("Bob").watch(ada.invite())
		bob.await("the match", func(v *View) bool { return v.Match != nil })
		ada.Close(t.Context())
		finish(ada.resume(), bob)
	})
}

func TestASpectatorIsNotShownAMoveThatNoPlayerGot(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada, bob := w.afterARoll()
		host := ada
		if bob.name() == "Ada" {
			host = bob
		}
		step := ada.View().Match.State.Step
		cleo := w.player("Cleo").watch(host.invite())
		cleo.await("the dice", func(v *View) bool { return v.Match != nil && v.Match.State.Step == step })
		awaitLinks(cleo)

		desktop, lan := ada.copyFolder(), bob.Node().(*memoryNode).network
		lan.deafen(bob.key())
		ada.score(0)
		time.Sleep(time.Minute) // in which the spectator also asks for what it lacks
		if cleo.View().Match.State.Step != step {
			t.Error("the spectator alone holds the move")
		}
		ada.Abandon()
		lan.deafen(chain.Key{})

		ada.swapFolder(desktop)
		ada.resume().score(1)
		if fault := cleo.View().Match.Fault; fault != nil {
			t.Fatal(fault.Reason)
		}
		finish(ada, bob, cleo)
	})
}
