package client_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func TestThoseWhoStayGoOnWithOneQuestionAndTheOtherIsTold(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob", "Cleo")
		playUntil(roundBegins(2), players...)
		i := (players[0].View().Match.State.Turn + 1) % len(players)
		leaver, staying := players[i], slices.Delete(slices.Clone(players), i, i+1)
		leaver.must(leaver.Do(LeaveForGood{}))
		leaver.Close(t.Context())

		for _, p := range staying {
			if q := p.agree(); !strings.Contains(q, leaver.name()+" left for good") || !strings.Contains(q, "permanent") || strings.Contains(q, "voids") {
				t.Errorf("%s is asked %q", p.name(), q)
			}
		}
		finish(staying...)
		if slices.ContainsFunc(staying[0].View().Match.Steps, protocol.Step.Voided) {
			t.Error("a roll was voided")
		}
		if got := leaver.history()[0].Outcome(); got != "you left" {
			t.Errorf("the leaver's history says %q", got)
		}
		m := leaver.resume().await("the news", func(v *View) bool { return v.Match.Dropped }).Match
		if m.Offer != 0 || leaver.history()[0].Outcome() != "dropped" {
			t.Errorf("%v are on offer, and the history says %q", m.Offer.List(), leaver.history()[0].Outcome())
		}
	})
}

func (p *player) history() []history.Entry {
	entries, err := history.Load(p.config.Profile, func(int, int) {})
	p.must(err)
	return entries
}

func TestAMoveThatWaitsOutlastsADrop(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob", "Cleo")
		order := players[0].View().Match.State.Order
		onTurn, other, leaver := players[order[0]], players[order[1]], players[order[2]]
		leaver.must(leaver.Do(LeaveForGood{}))
		leaver.Close(t.Context())
		other.agree()
		onTurn.await("the vote", func(v *View) bool { return len(v.Match.Votes) > 0 && len(v.Questions) > 0 })
		onTurn.must(onTurn.Do(Answer{onTurn.View().Questions[0].ID, false}))
		playUntil(func(m *Match) bool { return m.Unsigned != nil }, onTurn)
		if questions := onTurn.View().Questions; len(questions) > 0 {
			t.Errorf("a no was followed by %+v", questions[0])
		}
		onTurn.vote()
		other.await("the roll that was waiting", func(v *View) bool { return v.Match.State.Game.(protocol.Yahtzee).Turn.Rolls == 1 })
		finish(onTurn, other)
	})
}

func TestOneWhoWillBeBackGetsMinutesEvenIfWeRestart(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		ada := players[0]
		players[1].Close(t.Context())
		playUntil(func(m *Match) bool { return m.Presence[1].Returning && m.Awaited == protocol.SeatsOf(1) }, ada)
		ada.Close(t.Context())
		ada.resume()
		time.Sleep(9 * time.Minute)
		if trouble := present.Trouble(ada.View().Match, "Press d"); strings.TrimSuffix(trouble, " Your move is saved.") != "Bob quit, to come back later." {
			t.Errorf("after 9 minutes: %s", trouble)
		}
		time.Sleep(2 * time.Minute)
		if q := ada.vote(); !strings.Contains(q, "Bob meant to come back") || !strings.Contains(q, "cannot be taken back") {
			t.Errorf("the question is %q", q)
		}
		finish(ada)
	})
}

func TestOneWhoIsDroppedWhileThereCanCloseTheMatchToo(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Eve")
		ada, eve := players[0], players[1]
		playUntil(roundBegins(3), players...)
		eve.must(eve.Table().VoteToDrop(eve.View().Match.State.Step, protocol.SeatsOf(0)))
		eve.await("the drop", func(v *View) bool { return v.Match.State.Dropped() != 0 })
		finish(eve)
		ada.await("the news", func(v *View) bool { return v.Match.Dropped })
		ada.Close(t.Context())
		eve.Close(t.Context())

		if e := history.LatestUnfinished(ada.config.Profile); e == nil || !e.Players[0].Dropped {
			t.Fatalf("to resume there is %+v", e)
		}
		if err := present.Ending(ada.resume().View().Match.View); !strings.Contains(fmt.Sprint(err), "Eve went on without you in round 3") {
			t.Errorf("resuming says %v", err)
		}
		ada.vote()
		finish(ada)
		kept, _ := filepath.Glob(ada.saved().Path + ".dropped-*")
		if len(kept) != 1 || audit.File(kept[0], nil).State.Dropped() != protocol.SeatsOf(0) {
			t.Errorf("the evidence is in %v", kept)
		}
		if r := audit.Merge([]string{ada.saved().Path, eve.saved().Path}, nil); r.Status != protocol.Disputed || r.Outcome != nil {
			t.Error(r.Headline())
		}
		entries := ada.history()
		if stats := history.Tally(entries, nil, identity.Circle{}); entries[0].Outcome() != "won" || len(stats.Bests) > 0 {
			t.Errorf("the history says %q, with the bests %v", entries[0].Describe(), stats.Bests)
		}
	})
}

func TestAGuestWhoVanishesAtTheStartPutsTheOthersBackInTheLobby(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada").host(0)
		bob, cleo := w.player("Bob").join(ada.address()), w.player("Cleo").join(ada.invite())
		ada.agree()
		dora := w.player("Dora").watch(ada.invite())
		ada.await("everyone", func(v *View) bool { return len(v.Room.People) == 4 })
		ada.must(ada.Do(StartAfter(func() {
			cleo.Node().(*memoryNode).kill()
		})))
		bob.await("the match", func(v *View) bool { return v.Match != nil })
		for _, p := range []*player{ada, bob, dora} {
			v := p.await("the lobby again", func(v *View) bool { return v.Match == nil && v.Stage == lobby.InRoom && len(v.Room.People) == 3 })
			if !slices.ContainsFunc(present.Notices(v), func(n string) bool { return strings.Contains(n, "back in the lobby") }) {
				t.Errorf("%s is told %q", p.name(), present.Notices(v))
			}
		}
		if got := bob.history()[0].Outcome(); got != "not begun" || history.LatestUnfinished(bob.config.Profile) != nil {
			t.Errorf("the first match is %q, or still to be resumed", got)
		}
		ada.must(ada.Do(Start{}))
		finish(ada, bob, dora)
	})
}

func TestARematchCountsOnlyThoseWhoAreBack(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob", "Cleo")
		ada, bob, cleo := players[0], players[1], players[2]
		finish(players...)
		bob.must(bob.Do(Rematch{false}))
		if got := present.Progress(bob.await("the lobby", inLobby).Room, ""); got != "1 player back for a rematch. Waiting for Ada and Cleo." {
			t.Error(got)
		}
		ada.must(ada.Do(Rematch{false}))
		cleo.Close(t.Context())
		began := time.Now()
		bob.await("the countdown", func(v *View) bool { return v.Room.StartsIn > 0 })
		if waited := time.Since(began); waited > 2*time.Second {
			t.Errorf("one who had said goodbye was waited for: %v", waited)
		}
		bob.await("the rematch", func(v *View) bool { return len(v.Match.People) == 2 })
	})
}

func TestComingBackTakesBackAGoodbye(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		ada, bob := players[0], players[1]
		bob.must(bob.Do(LeaveForGood{}))
		bob.Close(t.Context())
		ada.await("Bob's goodbye", func(v *View) bool { return v.Match.Presence[1].Gone })
		awaitLinks(ada, bob.resume())
		bob.Abandon()
		if v := ada.await("the lost link", func(v *View) bool { return v.Match.Presence[1].Away }); v.Match.Presence[1].Gone {
			t.Error("a lost link counts as leaving for good")
		}
	})
}

func TestAVoteIsOfferedOnlyAfterAWhile(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		ada := players[0]
		players[1].Abandon()
		playUntil(func(m *Match) bool { return m.Presence[1].Away && m.Awaited == protocol.SeatsOf(1) }, ada)
		time.Sleep(policy.Person().Away / 2)
		if m := ada.View().Match; m.Offer != 0 || ada.Do(AskToDrop{}) == nil {
			t.Error("the vote was offered too soon")
		}
		time.Sleep(policy.Person().Away)
		for howToVote, want := range map[string]string{
			"":          "Waiting for Bob to come back.",
			"Type drop": "Waiting for Bob to come back. Type drop to go on without Bob.",
		} {
			if got := present.Trouble(ada.View().Match, howToVote); strings.Replace(got, " Your move is saved.", "", 1) != want {
				t.Errorf("%q", got)
			}
		}
	})
}

func TestAVoteThatACrashCutInHalfIsCompleted(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada")
		ada.sit(Host(lobby.Setup{Rules: lobby.Rules{Game: protocol.Yahtzee{}}, Bots: []games.Level{games.Easy}, Players: 4})(ada.config))
		bob, cleo := w.player("Bob").join(ada.invite()), w.player("Cleo").join(ada.invite())
		playUntil(roundBegins(2), ada, bob, cleo)
		cleo.Abandon()
		time.Sleep(time.Second)
		playUntil(func(m *Match) bool { return m.Offer != 0 }, ada, bob)
		lan := bob.Node().(*memoryNode).network
		lan.deafen(bob.key())
		ada.vote()
		ada.await("the votes", func(v *View) bool { return len(v.Match.Votes) > 0 })
		bob.Abandon()
		lan.deafen(chain.Key{})

		ada.spoil(func(lines [][]byte) { lines[len(lines)-2] = nil }) // the computer player's
		ada.saved().Writer().DropSpare()
		ada.resume()
		bob.resume().await("the offer", func(v *View) bool { return v.Match.Offer != 0 })
		bob.vote()
		finish(ada, bob)
	})
}

func TestAVoteThatNobodyAnswersIsNoDeadEnd(t *testing.T) {
	for name, trouble := range map[string]func(idle, third *player){
		"one left, and the other is idle": func(_, third *player) {
			third.must(third.Do(LeaveForGood{}))
			third.Close(third.t.Context())
		},
		"one dropped both, and the other is gone": func(idle, third *player) {
			m := third.View().Match
			third.must(third.Table().VoteToDrop(m.State.Step, m.Meta.Everyone()&^m.Mine))
			idle.await("the news", func(v *View) bool { return v.Match.Dropped })
			idle.Abandon()
		},
	} {
		t.Run(name, func(t *testing.T) {
			inMemory(t, func(t *testing.T, w world) {
				players := w.seatAll("Ada", "Bob", "Cleo")
				order := players[0].View().Match.State.Order
				onTurn := players[order[0]]
				trouble(players[order[1]], players[order[2]])
				time.Sleep(time.Second)
				for onTurn.View().Match.State.Seated.Len() > 1 {
					offer := onTurn.await("an offer", func(v *View) bool { return v.Match.Offer != 0 }).Match.Offer
					if !offer.Has(order[2]) {
						t.Fatalf("the offer is %v", offer.List())
					}
					onTurn.vote()
					onTurn.await("the vote", func(v *View) bool { return v.Match.Offer != offer })
				}
				finish(onTurn)
			})
		})
	}
}

func TestASpectatorWhoComesAsAStartIsCalledOff(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada")
		ada.config.Policy.Start = 2500 * time.Millisecond // between two heartbeats, so that a knock is first to see it
		ada.host(0)
		bob := w.player("Bob").join(ada.invite())
		bob.await("the lobby", inLobby)
		ada.must(ada.Do(StartAfter(bob.Node().(*memoryNode).kill)))
		time.Sleep(2700 * time.Millisecond)
		w.player("Dora").watch(ada.invite()).await("the lobby", inLobby)
	})
}
