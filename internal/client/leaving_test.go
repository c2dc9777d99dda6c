package client

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func TestThoseWhoStayGoOnWithOneQuestionAndTheOtherIsTold(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob", "Cleo")
		playUntil(roundBegins(2), players...)
		i := (players[0].View().Match.Match.State.Turn + 1) % len(players)
		leaver, staying := players[i], slices.Delete(slices.Clone(players), i, i+1)
		leaver.must(leaver.LeaveForGood())
		leaver.Close(t.Context())

		for _, p := range staying {
			if q := p.agree(); !strings.Contains(q, leaver.name()+" left for good") || !strings.Contains(q, "permanent") || strings.Contains(q, "voids") {
				t.Errorf("%s is asked %q", p.name(), q)
			}
		}
		finish(staying...)
		if slices.ContainsFunc(staying[0].View().Match.Match.Steps, protocol.Step.Voided) {
			t.Error("a roll was voided")
		}
		if got := leaver.history()[0].Outcome(); got != "you left" {
			t.Errorf("the leaver's history says %q", got)
		}
		m := leaver.resume().await("the news", func(v *View) bool { return v.Match.Ousted }).Match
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
		order := players[0].View().Match.Match.State.Order
		onTurn, other, leaver := players[order[0]], players[order[1]], players[order[2]]
		leaver.must(leaver.LeaveForGood())
		leaver.Close(t.Context())
		other.agree()
		onTurn.await("the vote", func(v *View) bool { return len(v.Match.Votes) > 0 })
		onTurn.must(onTurn.Answer(onTurn.View().questions[0].ID, false))
		playUntil(func(m *Match) bool { return m.Waiting != nil }, onTurn)
		if questions := onTurn.View().questions; len(questions) > 0 {
			t.Errorf("a no was followed by %q", questions[0].Text)
		}
		onTurn.vote()
		other.await("the roll that was waiting", func(v *View) bool { return v.Match.Match.State.Game.(protocol.Yahtzee).Turn.Rolls == 1 })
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
		if trouble := ada.View().Match.Trouble("Press d"); strings.TrimSuffix(trouble, " Your move is saved.") != "Bob quit, to come back later." {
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
		eve.must(eve.View().Match.table.VoteToDrop(eve.View().Match.Match.State.Step, protocol.SeatsOf(0)))
		eve.await("the drop", func(v *View) bool { return v.Match.Match.State.Dropped() != 0 })
		finish(eve)
		ada.await("the news", func(v *View) bool { return v.Match.Ousted })
		ada.Close(t.Context())
		eve.Close(t.Context())

		if e := history.LatestUnfinished(ada.config.Profile); e == nil || !e.Players[0].Dropped {
			t.Fatalf("to resume there is %+v", e)
		}
		if err := ada.resume().View().Match.Ending(); !strings.Contains(fmt.Sprint(err), "Eve went on without you in round 3") {
			t.Errorf("resuming says %v", err)
		}
		ada.vote()
		finish(ada)
		kept, _ := filepath.Glob(ada.saved().Path + ".dropped-*")
		if len(kept) != 1 || audit.File(kept[0], nil).Match.State.Dropped() != protocol.SeatsOf(0) {
			t.Errorf("the evidence is in %v", kept)
		}
		if r := audit.Merge([]string{ada.saved().Path, eve.saved().Path}, nil); r.Status != protocol.Disputed || r.Outcome != nil {
			t.Error(r.Headline())
		}
		entries := ada.history()
		if stats := history.Tally(entries, nil, profile.Circle{}); entries[0].Outcome() != "won" || len(stats.Bests) > 0 {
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
		ada.must(ada.InLobby(func(l *lobby.Lobby) error {
			cleo.node.(*memoryNode).kill()
			return l.Start()
		}))
		bob.await("the match", func(v *View) bool { return v.Match != nil })
		for _, p := range []*player{ada, bob, dora} {
			v := p.await("the lobby again", func(v *View) bool { return v.Match == nil && v.Room != nil && len(v.Room.People) == 3 })
			if !slices.ContainsFunc(v.Notices, func(n string) bool { return strings.Contains(n, "back in the lobby") }) {
				t.Errorf("%s is told %q", p.name(), v.Notices)
			}
		}
		if got := bob.history()[0].Outcome(); got != "not begun" || history.LatestUnfinished(bob.config.Profile) != nil {
			t.Errorf("the first match is %q, or still to be resumed", got)
		}
		ada.must(ada.InLobby((*lobby.Lobby).Start))
		finish(ada, bob, dora)
	})
}

func TestARematchCountsOnlyThoseWhoAreBack(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob", "Cleo")
		ada, bob, cleo := players[0], players[1], players[2]
		finish(players...)
		bob.must(bob.Rematch(false))
		if got := bob.await("the lobby", inLobby).Room.Progress(""); got != "1 player back for a rematch. Waiting for Ada and Cleo." {
			t.Error(got)
		}
		ada.must(ada.Rematch(false))
		cleo.Close(t.Context())
		began := time.Now()
		bob.await("the rematch", func(v *View) bool { return len(v.Match.People) == 2 })
		if waited := time.Since(began); waited > 2*time.Second {
			t.Errorf("one who had said goodbye was waited for: %v", waited)
		}
	})
}

func TestComingBackTakesBackAGoodbye(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		ada, bob := players[0], players[1]
		bob.must(bob.LeaveForGood())
		bob.Close(t.Context())
		ada.await("Bob's goodbye", func(v *View) bool { return v.Match.Presence[1].Gone })
		awaitLinks(ada, bob.resume())
		abandon(bob.Client)
		if v := ada.await("the lost link", func(v *View) bool { return v.Match.Presence[1].Away }); v.Match.Presence[1].Gone {
			t.Error("a lost link counts as leaving for good")
		}
	})
}

func TestAVoteIsOfferedOnlyAfterAWhile(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		ada := players[0]
		abandon(players[1].Client)
		playUntil(func(m *Match) bool { return m.Presence[1].Away && m.Awaited == protocol.SeatsOf(1) }, ada)
		time.Sleep(policy.Person().Away / 2)
		if m := ada.View().Match; m.Offer != 0 || ada.AskToDrop() == nil {
			t.Error("the vote was offered too soon")
		}
		time.Sleep(policy.Person().Away)
		for howToVote, want := range map[string]string{
			"":          "Waiting for Bob to come back.",
			"Type drop": "Waiting for Bob to come back. Type drop to go on without Bob.",
		} {
			if got := ada.View().Match.Trouble(howToVote); strings.Replace(got, " Your move is saved.", "", 1) != want {
				t.Errorf("%q", got)
			}
		}
	})
}

func TestAVoteThatACrashCutInHalfIsCompleted(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada")
		ada.sit(Host(ada.config, lobby.Setup{Game: protocol.Yahtzee{}, Bots: []games.Level{games.Easy}, Players: 4}))
		bob, cleo := w.player("Bob").join(ada.invite()), w.player("Cleo").join(ada.invite())
		playUntil(roundBegins(2), ada, bob, cleo)
		abandon(cleo.Client)
		time.Sleep(time.Second)
		playUntil(func(m *Match) bool { return m.Offer != 0 }, ada, bob)
		lan := bob.node.(*memoryNode).network
		lan.deafen(bob.key())
		ada.vote()
		ada.await("the votes", func(v *View) bool { return len(v.Match.Votes) > 0 })
		abandon(bob.Client)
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
			third.must(third.LeaveForGood())
			third.Close(third.t.Context())
		},
		"one dropped both, and the other is gone": func(idle, third *player) {
			m := third.View().Match
			third.must(m.table.VoteToDrop(m.Match.State.Step, m.Meta.Everyone()&^m.Mine))
			idle.await("the news", func(v *View) bool { return v.Match.Ousted })
			abandon(idle.Client)
		},
	} {
		t.Run(name, func(t *testing.T) {
			inMemory(t, func(t *testing.T, w world) {
				players := w.seatAll("Ada", "Bob", "Cleo")
				order := players[0].View().Match.Match.State.Order
				onTurn := players[order[0]]
				trouble(players[order[1]], players[order[2]])
				time.Sleep(time.Second)
				for onTurn.View().Match.Match.State.Seated.Len() > 1 {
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
