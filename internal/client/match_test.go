package client_test

import (
	"bytes"
	"crypto/ed25519"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func TestAnEveningWithEveryKindOfSeat(t *testing.T) {
	t.Parallel()
	w := overLibp2p(t)
	ada, bob, dora := w.player("Ada"), w.player("Bob"), w.player("Dora")
	ada.config.Policy.Pace = 0
	ada.host(0)
	bob.config.With = []string{"Cleo"}
	bob.join(ada.invite())
	dora.watch(ada.invite())
	ada.must(ada.Do(AddBot{games.Easy}))
	ada.await("everyone", func(v *View) bool { return len(v.Room.People) == 5 })
	ada.must(ada.Do(Start{}))
	finish(ada, bob, dora)

	first := ada.View().Match.Opening
	for _, p := range []*player{bob, dora} {
		p.must(p.Do(Rematch{false}))
		p.await("the lobby", inLobby)
	}
	ada.must(ada.Do(Rematch{false}))
	ada.skipCountdown()
	for _, p := range []*player{ada, bob, dora} {
		p.await("the rematch", func(v *View) bool { return v.Match.Meta.Follows == first.ID().String() })
	}
	finish(ada, bob, dora)
	v := bob.View()
	if again := v.Match.Opening.Players; len(again) != 4 || again[1].Nonce == first.Players[1].Nonce || v.Evening[bob.key()].Played != 2 {
		t.Errorf("the rematch is number %d, between %+v", v.Evening[bob.key()].Played, again)
	}
	if v.Match.People[0].Relation != identity.Known {
		t.Errorf("after a match Ada is still %s", v.Match.People[0].Relation)
	}
}

// spoil closes a player's table, and edits the lines of its file.
func (p *player) spoil(edit func(lines [][]byte)) []byte {
	p.Abandon()
	file, _ := p.saved().Read()
	lines := bytes.SplitAfter(file, []byte("\n"))
	edit(lines)
	file = bytes.Join(lines, nil)
	if err := os.WriteFile(p.saved().Path, file, 0o600); err != nil {
		p.t.Fatal(err)
	}
	return file
}

func TestADamagedFileIsMendedAndKept(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		playUntil(roundBegins(8), players...)
		damaged := players[0].spoil(func(lines [][]byte) { lines[0][40], lines[12][40] = 0, 0 })
		players[0].resume()
		finish(players...)
		kept, _ := filepath.Glob(players[0].saved().Path + ".damaged-*")
		if len(kept) != 1 {
			t.Fatalf("kept %v", kept)
		}
		if content, _ := os.ReadFile(kept[0]); !bytes.Equal(content, damaged) {
			t.Error("the damaged file was not kept as it was")
		}
	})
}

func TestAMissedSealIsFetchedLater(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		finish(players...)
		players[1].Abandon()
		players[0].spoil(func(lines [][]byte) { lines[len(lines)-2] = nil })
		finish(players[0].resume(), players[1].resume())
	})
}

func TestTellingTwoPlayersDifferentThingsStopsBoth(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob", "Eve")
		honest, eve := players[:2], players[2]
		playUntil(func(m *Match) bool { return m.State.Turn == 2 }, players...)
		eve.Abandon()

		m, key := eve.View().Match.Match, eve.config.Profile.Private
		roll := signedBy(t, m, protocol.Move{Type: chain.Roll}, players...)
		cheat := eve.intrude(honest...)
		mesh := cheat.mesh(m.Opening)
		for told := map[chain.Key]bool{}; len(told) < len(honest); {
			to := <-cheat.up
			roll.Next, told[to] = chain.Hash(to), true
			mesh.Send(to, encode(protocol.Message{Entries: []chain.Entry{m.Opening.Sign(roll, key).Entry}}))
		}

		for _, p := range honest {
			v := p.await("the proof", func(v *View) bool { return v.Match.Fault != nil })
			if r := audit.File(v.Match.File, nil); r.Status != protocol.Cheated || r.Problem.Seat != 2 ||
				!strings.Contains(present.Ending(v.Match.View).Error(), "Eve signed two different entries") {
				t.Errorf("%v; the file is %s", present.Ending(v.Match.View), r.Status)
			}
			if o := v.Match.Outcome(); o.Kind != protocol.ByDisqualification || o.Winners != 0 {
				t.Errorf("the outcome is %+v", o)
			}
		}

		honest[0].must(honest[0].Do(Rematch{false}))
		eve.join(honest[0].invite()).awaitEnd("did not let you in")
		honest[1].must(honest[1].Do(Rematch{false}))
		honest[1].await("the rematch", func(v *View) bool { return len(v.Match.People) == 2 })
	})
}

// signedBy gives a move as the player on turn would sign it.
func signedBy(t *testing.T, m protocol.Match, move protocol.Move, everyone ...*player) chain.Entry {
	var keys []ed25519.PrivateKey
	for _, p := range everyone {
		keys = append(keys, p.config.Profile.Private)
	}
	replica, err := protocol.Restore(m.Opening, m.Format(), keys...)
	if err == nil {
		err = replica.Play(m.State.Step, move)
	}
	if err != nil {
		t.Fatal(err)
	}
	return replica.Standing().Match.Steps[m.State.Step-1].Entries[0].Entry
}

func TestAStrangerWhoKnowsTheMatchIDGetsNothing(t *testing.T) {
	t.Parallel()
	w := overLibp2p(t)
	players, eve := w.seatAll("Ada", "Bob"), w.player("Eve")
	spy := eve.intrude(players...)
	opening := players[0].View().Match.Opening
	mesh := spy.mesh(opening, eve.key())
	for round := 2; round <= 13; round++ {
		hello := eve.noteFrame(talk.Note{Text: "hi"}, opening.ID())
		mesh.Publish(hello)
		mesh.Tell(hello)
		playUntil(roundBegins(round), players...)
	}
	finish(players...)
	if len(spy.heard)+len(spy.up)+len(players[0].View().Talk) > 0 {
		t.Errorf("the stranger got %d packets and %d links, and said %v", len(spy.heard), len(spy.up), players[0].View().Talk)
	}
}

func heapBytes() uint64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// Eve has a seat, and after the others drop her she still has a link to them.
func TestAFloodFromASeatLeavesTheMatchRunning(t *testing.T) {
	const maxFrame = 256 << 10 // of a mesh
	players := overLibp2p(t).seatAll("Ada", "Bob", "Eve")
	honest, eve := players[:2], players[2]
	eve.Abandon()
	opening, key, before := eve.View().Match.Opening, eve.config.Profile.Private, heapBytes()

	t.Run("flood", func(t *testing.T) {
		eve.t = t
		flooder := eve.intrude(honest...)
		mesh := flooder.mesh(opening)
		<-flooder.up
		var early protocol.Message
		for step := range 20 * protocol.MaxBatch {
			e := chain.Entry{Type: chain.Score, Seat: 2, Step: 1000 + step, Box: strings.Repeat("x", 1000)}
			if early.Entries = append(early.Entries, opening.Sign(e, key).Entry); len(early.Entries) == protocol.MaxBatch {
				mesh.Publish(encode(early))
				mesh.Tell(encode(early))
				mesh.Tell(bytes.Repeat([]byte("["), maxFrame/2))
				early.Entries = nil
			}
		}
		mesh.Tell(make([]byte, 2*maxFrame))

		for _, p := range honest { // Eve sends no receipt, so nothing else is signed
			v := p.await("Eve alone", func(v *View) bool { return v.Match.Unheard == protocol.SeatsOf(2) })
			p.must(p.Table().VoteToDrop(v.Match.State.Step, protocol.SeatsOf(2)))
		}
		for _, p := range honest {
			p.await("the drop", func(v *View) bool { return v.Match.State.Dropped() != 0 })
		}
		finish(honest...)
	})
	if after := heapBytes(); after > before+16<<20 {
		t.Errorf("the heap grew from %d to %d bytes", before, after)
	}
}

func TestASeatCannotPassOnTalkFromAnInventedKey(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Eve")
		ada, eve, zed := players[0], players[1], w.player("Zed")
		eve.Abandon()
		opening, cheat := eve.View().Match.Opening, eve.intrude(ada)
		mesh := cheat.mesh(opening)
		<-cheat.up
		for _, speaker := range []*player{zed, eve} {
			mesh.Tell(speaker.noteFrame(talk.Note{Text: "hi"}, opening.ID()))
		}
		time.Sleep(time.Second)
		if lines := ada.View().Talk; len(lines) != 1 || lines[0].Name != "Eve" {
			t.Errorf("heard %+v", lines)
		}
	})
}

// Only the other player holds the lost line, and could gain by denying that.
func TestOurOwnDamagedLastLineComesFromTheSpareCopy(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		playUntil(roundBegins(2), players...)
		steps := players[0].View().Match.Steps
		scorer := steps[len(steps)-1].Before.Turn
		players[1-scorer].Abandon()
		p := players[scorer]
		p.spoil(func(lines [][]byte) { lines[len(lines)-2][40] = 0 })
		if m := p.resume().View().Match; !m.Mending || m.WaitingFor != 0 {
			t.Errorf("mending: %t, and the lost score is owed by %v", m.Mending, m.WaitingFor.List())
		}
		finish(p, players[1-scorer].resume())
	})
}

func TestAMatchOnOneMachineKeepsItsRecordWhenItIsRefused(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada")
		ada.config.Network.Online = true
		ada.sit(Play(lobby.Setup{Rules: lobby.Rules{Game: protocol.Yahtzee{}}})(ada.config))
		playUntil(roundBegins(3), ada)
		ada.must(ada.Do(LeaveForGood{}))
		ada.Close(t.Context())
		ada.spoil(func(lines [][]byte) { lines[5][40] = 0 })
		if _, err := Resume(ada.saved().Writer())(ada.config); err == nil || !strings.Contains(err.Error(), "left as it is") {
			t.Errorf("resuming gave %v", err)
		}
		if record := ada.saved().Record(); record.Ending != table.Left || record.Reach.Far() {
			t.Errorf("the ending is %q, and the reach %+v", record.Ending, record.Reach)
		}
	})
}
