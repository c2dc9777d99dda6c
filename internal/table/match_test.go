package table

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/p2p"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func TestAnEveningWithEveryKindOfSeat(t *testing.T) {
	t.Parallel()
	ada, bob, dora := newPlayer(t, "Ada").host(0), newPlayer(t, "Bob"), newPlayer(t, "Dora")
	bob.config.With = []string{"Cleo"}
	bob.join(ada.invite())
	dora.sit(Join(dora.config, ada.invite(), true))
	ada.AddBot(coach.Easy)
	ada.await("everyone", func(v *View) bool { return len(v.Lobby.People) == 5 })
	ada.Start()
	finish(ada, bob, dora)

	first := ada.View().Match.Match.Opening
	for _, p := range []*player{bob, dora} {
		p.Rematch()
		p.await("the lobby", inLobby)
	}
	ada.Rematch()
	for _, p := range []*player{ada, bob, dora} {
		p.await("the rematch", func(v *View) bool { return v.Match.Meta.Follows == first.ID().String() })
	}
	finish(ada, bob, dora)
	v := bob.View()
	if again := v.Match.Match.Opening.Players; len(again) != 4 || again[1].Nonce == first.Players[1].Nonce || v.Matches != 2 {
		t.Errorf("the rematch is number %d, between %+v", v.Matches, again)
	}
	if v.Match.Seats[0].Relation != profile.Known {
		t.Errorf("after a match Ada is still %s", v.Match.Seats[0].Relation)
	}
}

func TestThoseWhoStayGoOnAndTheOtherIsTold(t *testing.T) {
	t.Parallel()
	players := seatAll(t, "Ada", "Bob", "Cleo")
	ada, bob, cleo := players[0], players[1], players[2]
	playUntil(roundBegins(2), players...)
	ada.Close(t.Context())
	bob.await("Ada's goodbye", func(v *View) bool { return strings.Contains(v.Match.Trouble(""), "Ada quit, to come back later") })
	awaitLinks(ada.resume(), bob, cleo)
	ada.LeaveForGood()
	ada.Close(t.Context())

	playUntil(func(m *MatchView) bool { return m.Offer != 0 }, bob, cleo)
	for _, p := range []*player{bob, cleo} {
		m := p.View().Match
		if trouble := m.Trouble("Press d"); !strings.Contains(trouble, "Ada left for good") ||
			strings.Contains(trouble, "voids") != m.Match.State.Rolling() {
			t.Errorf("the screen says %q", trouble)
		}
		p.VoteToDrop(m.Match.State.Step, m.Offer)
	}
	finish(bob, cleo)
	ada.resume().await("the news", func(v *View) bool { return v.Match.Ousted })
	if ending := ada.saved().Record().Ending; ending != profile.Dropped {
		t.Errorf("Ada's match is on record as %q", ending)
	}
}

func TestComingBackTakesBackAGoodbye(t *testing.T) {
	t.Parallel()
	players := seatAll(t, "Ada", "Bob")
	ada, bob := players[0], players[1]
	bob.LeaveForGood()
	bob.Close(t.Context())
	ada.await("Bob's goodbye", func(v *View) bool { return v.Match.Seats[1].Gone })
	awaitLinks(ada, bob.resume())
	abandon(bob.Table)
	if v := ada.await("the lost link", func(v *View) bool { return v.Match.Seats[1].Away }); v.Match.Seats[1].Gone {
		t.Error("a lost link counts as leaving for good")
	}
}

func TestAVoteIsOfferedOnlyAfterAWhile(t *testing.T) {
	t.Parallel()
	players := seatAll(t, "Ada", "Bob")
	ada := players[0]
	abandon(players[1].Table)
	playUntil(func(m *MatchView) bool { return m.Seats[1].Away && m.Owing == protocol.SeatsOf(1) }, ada)
	offers := make(chan [2]protocol.Seats)
	ada.post(func() {
		since := ada.match.presence.awaySince[1]
		offers <- [2]protocol.Seats{ada.match.offer(since.Add(awayPatience / 2)), ada.match.offer(since.Add(awayPatience))}
	})
	if got := <-offers; got != [2]protocol.Seats{0, protocol.SeatsOf(1)} {
		t.Errorf("the offers are %v", got)
	}
}

// spoil closes a player's table, and edits the lines of its file.
func (p *player) spoil(edit func(lines [][]byte)) []byte {
	abandon(p.Table)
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
	t.Parallel()
	players := seatAll(t, "Ada", "Bob")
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
}

func TestAMissedSealIsFetchedLater(t *testing.T) {
	t.Parallel()
	players := seatAll(t, "Ada", "Bob")
	finish(players...)
	abandon(players[1].Table)
	players[0].spoil(func(lines [][]byte) { lines[len(lines)-2] = nil })
	finish(players[0].resume(), players[1].resume())
}

func TestTellingTwoPlayersDifferentThingsStopsBoth(t *testing.T) {
	t.Parallel()
	players := seatAll(t, "Ada", "Bob", "Eve")
	honest, eve := players[:2], players[2]
	playUntil(func(m *MatchView) bool { return m.Match.State.Turn == 2 }, players...)
	abandon(eve.Table)

	m, key := eve.View().Match.Match, eve.config.Profile.Private
	replica, _ := protocol.Restore(m.Opening, m.Format(), key)
	if err := replica.Play(m.State.Step, protocol.Move{Type: chain.Roll}); err != nil {
		t.Fatal(err)
	}
	roll := replica.Flush(time.Now()).Broadcast.Entries[0]
	cheat := intrude(t, key, honest...)
	mesh := cheat.mesh(t, m.Opening)
	for told := map[chain.Key]bool{}; len(told) < len(honest); {
		to := <-cheat.up
		roll.Next, told[to] = chain.Hash(to), true
		mesh.Send(to, encode(meshFrame{Message: protocol.Message{Entries: []chain.Entry{m.Opening.Sign(roll, key).Entry}}}))
	}

	for _, p := range honest {
		v := p.await("the proof", func(v *View) bool { return v.Match.Fault != nil })
		if r := audit.File(v.Match.File, nil); r.Status != protocol.Cheated || r.Problem.Seat != 2 ||
			!strings.Contains(v.Match.Ending().Error(), "Eve signed two different entries") {
			t.Errorf("%v; the file is %s", v.Match.Ending(), r.Status)
		}
	}
}

func TestAStrangerWhoKnowsTheMatchIDGetsNothing(t *testing.T) {
	t.Parallel()
	players, eve := seatAll(t, "Ada", "Bob"), newPlayer(t, "Eve")
	spy := intrude(t, eve.config.Profile.Private, players...)
	opening := players[0].View().Match.Match.Opening
	mesh := spy.mesh(t, opening, eve.key())
	for round := 2; round <= 13; round++ {
		talk := encode(meshFrame{Note: signNote(note{Kind: talkNote, Text: "hi"}, eve.config.Profile, opening.ID(), int64(round))})
		mesh.Publish(talk)
		mesh.Tell(talk)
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
	players := seatAll(t, "Ada", "Bob", "Eve")
	honest, eve := players[:2], players[2]
	abandon(eve.Table)
	opening, key, before := eve.View().Match.Match.Opening, eve.config.Profile.Private, heapBytes()

	t.Run("flood", func(t *testing.T) {
		flooder := intrude(t, key, honest...)
		mesh := flooder.mesh(t, opening)
		<-flooder.up
		var early protocol.Message
		for step := range 20 * protocol.MaxBatch {
			e := chain.Entry{Type: chain.Score, Seat: 2, Step: 1000 + step, Box: strings.Repeat("x", 1000)}
			if early.Entries = append(early.Entries, opening.Sign(e, key).Entry); len(early.Entries) == protocol.MaxBatch {
				mesh.Publish(encode(meshFrame{Message: early}))
				mesh.Tell(encode(meshFrame{Message: early}))
				mesh.Tell(bytes.Repeat([]byte("["), p2p.MaxMeshFrame/2))
				early.Entries = nil
			}
		}
		mesh.Tell(make([]byte, 2*p2p.MaxMeshFrame))

		playUntil(func(m *MatchView) bool { return m.Owing == protocol.SeatsOf(2) }, honest...)
		for _, p := range honest {
			p.VoteToDrop(p.View().Match.Match.State.Step, protocol.SeatsOf(2))
		}
		finish(honest...)
	})
	if after := heapBytes(); after > before+16<<20 {
		t.Errorf("the heap grew from %d to %d bytes", before, after)
	}
}

func TestASeatCannotPassOnTalkFromAnInventedKey(t *testing.T) {
	t.Parallel()
	players := seatAll(t, "Ada", "Eve")
	ada, eve, zed := players[0], players[1], newPlayer(t, "Zed")
	abandon(eve.Table)
	opening, cheat := eve.View().Match.Match.Opening, intrude(t, eve.config.Profile.Private, ada)
	mesh := cheat.mesh(t, opening)
	<-cheat.up
	for _, speaker := range []*player{zed, eve} {
		mesh.Tell(encode(meshFrame{Note: signNote(note{Kind: talkNote, Text: "hi"}, speaker.config.Profile, opening.ID(), 1)}))
	}
	if talk := ada.await("talk", func(v *View) bool { return len(v.Talk) > 0 }).Talk; talk[0].Name != "Eve" {
		t.Errorf("heard %+v", talk)
	}
}

// Only the other player holds the lost line, and could gain by denying that.
func TestOurOwnDamagedLastLineComesFromTheSpareCopy(t *testing.T) {
	t.Parallel()
	players := seatAll(t, "Ada", "Bob")
	playUntil(roundBegins(2), players...)
	steps := players[0].View().Match.Match.Steps
	scorer := steps[len(steps)-1].Before.Turn
	abandon(players[1-scorer].Table)
	p := players[scorer]
	p.spoil(func(lines [][]byte) { lines[len(lines)-2][40] = 0 })
	if m := p.resume().View().Match; !m.Mending || m.Owing != 0 {
		t.Errorf("mending: %t, and the lost score is owed by %v", m.Mending, m.Owing.List())
	}
	finish(p, players[1-scorer].resume())
}
