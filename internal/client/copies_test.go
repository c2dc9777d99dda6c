package client_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/server"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// afterARoll gives two players, of whom the first is looking at their first dice.
func (w world) afterARoll() (onTurn, other *player) {
	players := w.seatAll("Ada", "Bob")
	order := players[0].View().Match.State.Order
	onTurn, other = players[order[0]], players[order[1]]
	playUntil(func(m *Match) bool { return m.State.Game.(protocol.Yahtzee).Turn.Rolls == 1 }, onTurn, other)
	return onTurn, other
}

// score fills the nth open box, and gives the machines a moment.
func (p *player) score(nth int) {
	state := p.View().Match.State
	p.insist(state.Step, protocol.Move{Type: chain.Score, Box: legalBoxes(state)[nth]})
	time.Sleep(time.Second)
}

func (p *player) isToldOfALateMove() bool {
	time.Sleep(time.Second)
	return slices.ContainsFunc(news(present.Follow(p.Client, "")), func(e present.Event) bool {
		return e.Kind == present.Warning && strings.Contains(e.Lines[0], "came too late")
	})
}

func TestAMoveFromAnOldCopyComesTooLate(t *testing.T) {
	for name, c := range map[string]struct {
		box         int
		bobPlays    bool
		saidItsLate bool
	}{
		"another move":                    {1, false, true},
		"another move, and Bob played on": {1, true, true},
		"the same move":                   {0, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			inMemory(t, func(t *testing.T, w world) {
				ada, bob := w.afterARoll()
				old := ada.copyFolder()
				if ada.score(0); c.bobPlays {
					playUntil(roundBegins(2), ada, bob)
				}
				ada.Abandon()
				bob.Abandon()

				ada.swapFolder(old)
				ada.resume().score(c.box)
				ada.Abandon()
				if file, _ := ada.saved().Read(); !bytes.Equal(file, old.content) {
					t.Error("the move was signed with nobody to ask")
				}
				if prompt := history.MostPressing(ada.config.Profile).Prompt(); prompt != "Your move waits for the machine of "+bob.name() {
					t.Errorf("the home screen says %q", prompt)
				}
				if got := present.SavedMove(ada.resume().View().Match); !strings.HasPrefix(got, "Waiting to score ") {
					t.Errorf("after a restart the table says %q", got)
				}
				if bob.resume(); ada.isToldOfALateMove() != c.saidItsLate {
					t.Errorf("told that it came too late: %t", !c.saidItsLate)
				}
				finish(ada, bob)
			})
		})
	}
}

func TestAMoveThatNobodyGotGivesWayToTheOtherComputers(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada, bob := w.afterARoll()
		desktop, lan := ada.copyFolder(), bob.Node().(*memoryNode).network
		lan.deafen(bob.key())
		ada.score(0)
		lost := ada.View().Match.Steps[len(ada.View().Match.Steps)-1].Entries[0].Sig.String()
		ada.Abandon()
		lan.deafen(chain.Key{})

		laptop := ada.swapFolder(desktop)
		ada.resume().score(1)
		playUntil(roundBegins(3), ada, bob)
		ada.Abandon()

		ada.swapFolder(laptop)
		if !ada.resume().isToldOfALateMove() {
			t.Error("the move went without a word")
		}
		if now := ada.copyFolder(); bytes.Contains(slices.Concat(now.content, now.spare), []byte(lost)) {
			t.Error("the move is still in the folder")
		}
		finish(ada, bob)
	})
}

func TestThoseWhoWaitForAnAbsentPlayerAreNotOfferedForADrop(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob", "Cleo")
		order := players[0].View().Match.State.Order
		onTurn, other, absent := players[order[0]], players[order[1]], players[order[2]]
		absent.Close(t.Context())
		time.Sleep(time.Second)
		playUntil(func(m *Match) bool { return m.Unsigned != nil }, onTurn)
		time.Sleep(9 * time.Minute)
		if offer := other.View().Match.Offer; offer != 0 {
			t.Errorf("before the absent one's time is up, the offer is %v", offer.List())
		}
		time.Sleep(2 * time.Minute)
		if offer := other.View().Match.Offer; offer != protocol.SeatsOf(order[2]) {
			t.Errorf("the offer is %v", offer.List())
		}
	})
}

func (p *player) records() history.Stats { return history.Tally(p.history(), nil, identity.Circle{}) }

func TestAGoodbyeReachesAFriendWhoWasOff(t *testing.T) {
	for name, carry := range map[string]func(dev, eve *player){
		"by a standby":       func(dev, _ *player) { dev.standBy() },
		"by the next match":  func(dev, _ *player) { dev.host(0) },
		"by another who saw": func(_, eve *player) { eve.resume() },
	} {
		t.Run(name, func(t *testing.T) {
			inMemory(t, func(t *testing.T, w world) {
				players := w.seatAll("Cal", "Dev", "Eve")
				cal, dev, eve := players[0], players[1], players[2]
				cal.Abandon()
				time.Sleep(time.Second)
				dev.must(dev.Do(LeaveForGood{}))
				dev.Close(t.Context())
				saved := dev.saved()
				eve.await("the goodbye", func(v *View) bool { return v.Match.Presence[1].Gone })
				eve.Close(t.Context())

				carry(dev, eve)
				time.Sleep(time.Hour)
				cal.resume()
				time.Sleep(time.Minute)
				if !cal.View().Match.Presence[1].Gone {
					t.Error("Cal never heard")
				}
				if owed := saved.Record().OwesGoodbye(); owed != (name == "by another who saw") {
					t.Errorf("Dev still owes it: %t", owed)
				}
				cals, devs := cal.records().Rivals, dev.records().Rivals
				if len(cals) != 1 || cals[0].Won != 1 || len(devs) != 2 || devs[0].Lost != 1 || devs[1].Lost != 1 {
					t.Errorf("Cal has %+v, and Dev %+v", cals, devs)
				}
			})
		})
	}
}

func TestABreakInWhichTheComputerPlaysSetsNoRecord(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		ada, bob := players[0], players[1]
		bob.must(bob.Do(TakeBreak{talk.ComputerPlays}))
		playUntil(roundBegins(3), ada)
		bob.must(bob.Do(TakeBreak{talk.NoBreak}))
		finish(ada, bob)
		adas, bobs := ada.records(), bob.records()
		if len(adas.Bests) != 1 || len(bobs.Bests) != 0 || bobs.Helped != 1 {
			t.Errorf("Ada has %+v, and Bob %+v", adas, bobs)
		}
		if a, b := adas.Rivals[0], bobs.Rivals[0]; a.Won != b.Lost || a.Lost != b.Won || a.Won+a.Lost+a.Tied != 1 {
			t.Errorf("their records of each other are %+v and %+v", a, b)
		}
		handovers := bob.saved().Record().Handovers
		if len(handovers) != 2 || !handovers.ByComputer(1, handovers[1].Step-1) || handovers.ByComputer(1, handovers[1].Step) {
			t.Errorf("the handovers are %+v", handovers)
		}
	})
}

func TestTheEveningsWinsOutlastAKillAndCountWhatEachPlayed(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		ada, bob := players[0], players[1]
		finish(ada, bob)
		ada.must(ada.Do(Rematch{false}))
		cleo := w.player("Cleo").join(ada.invite())
		cleo.await("the lobby", inLobby)
		bob.must(bob.Do(Rematch{false}))
		for _, p := range []*player{ada, bob, cleo} {
			p.await("the rematch", func(v *View) bool { return isPlaying(v) && len(v.Match.People) == 3 })
		}
		ada.Abandon()
		finish(ada.resume(), bob, cleo)
		evening, won := ada.View().Evening, 0
		for _, tally := range evening {
			won += tally.Won
		}
		if evening[ada.key()].Played != 2 || evening[cleo.key()].Played != 1 || won < 2 {
			t.Errorf("the evening is %+v", evening)
		}
	})
}

func TestFriendsSeeANewNameOnTheSameRecord(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob", "Cleo")
		ada := players[0]
		finish(players...)
		ada.must(ada.config.Profile.ChangeFriends(func(f *identity.Friends) error { return f.Rename("Cleo", "Sis") }))
		for i, name := range []string{"Ada", "Robert", "Cleopatra"} {
			players[i].Close(t.Context())
			renamed, err := players[i].config.Profile.Rename(name)
			players[i].must(err)
			players[i].config.Profile = renamed
		}
		ada.host(3)
		finish(ada, players[1].join(ada.invite()), players[2].join(ada.invite()))
		circle, err := ada.config.Profile.Circle()
		ada.must(err)
		var names []string
		for _, r := range history.Tally(ada.history(), nil, circle).Rivals {
			if r.Won+r.Lost+r.Tied == 2 {
				names = append(names, r.Name)
			}
		}
		if slices.Sort(names); !slices.Equal(names, []string{"Robert", "Sis"}) {
			t.Errorf("Ada has played twice against %q", names)
		}
	})
}

// fullDisk is a folder in which no match can be written to while full is set.
type fullDisk struct {
	machine.Folder
	full *atomic.Bool
}

type fullStore struct {
	machine.Store
	full *atomic.Bool
}

var errNoSpace = errors.New("no space left")

func (d fullDisk) CheckWritable() error {
	if d.full.Load() {
		return errNoSpace
	}
	return nil
}

func (d fullDisk) Store(match chain.Hash) machine.Store {
	return fullStore{d.Folder.Store(match), d.full}
}

func (d fullDisk) Unfinished() (stores []machine.Store) {
	for _, store := range d.Folder.Unfinished() {
		stores = append(stores, fullStore{store, d.full})
	}
	return stores
}

func (s fullStore) Create(o *chain.Opening) error {
	if s.full.Load() {
		return errNoSpace
	}
	return s.Store.Create(o)
}

func (s fullStore) Append(lines []byte) error {
	if s.full.Load() {
		return errNoSpace
	}
	return s.Store.Append(lines)
}

func TestNothingRunsAfterAFailedStore(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada, full := w.player("Ada"), new(atomic.Bool)
		ada.config.Simulated = fullDisk{ada.config.Folder(), full}
		ada.sit(Play(lobby.Setup{Rules: lobby.Rules{Game: protocol.Yahtzee{}}, Bots: []games.Level{games.Easy}})(ada.config))
		playUntil(func(m *Match) bool { return m.MyMove() }, ada)
		before, table, state := ada.copyFolder(), ada.Table(), ada.View().Match.State

		full.Store(true)
		ada.must(table.Move(state.Step, hastyMove(state)))
		ada.awaitEnd("could not be saved (no space left)")
		full.Store(false)
		if table.Move(state.Step+2, protocol.Move{Type: chain.Roll}) == nil || !bytes.Equal(ada.copyFolder().content, before.content) {
			t.Error("the table went on")
		}
	})
}

func TestAServerTriesAgainAndSaysWhatIsWrong(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada, bob := w.afterARoll()
		ada.score(0)
		playUntil(roundBegins(2), ada, bob)
		bob.Abandon()
		full, news := new(atomic.Bool), make(chan server.News, 100)
		bob.config.Simulated = fullDisk{bob.config.Folder(), full}
		serving, err := bob.serve(func(n server.News) { news <- n })
		bob.must(err)
		defer serving.Close()
		<-news

		full.Store(true)
		playUntil(func(m *Match) bool { return m.State.Rolling() }, ada)
		if n := <-news; n.Kind != server.Troubled || !strings.Contains(present.News(n).Text, "no space left") {
			t.Errorf("the news is %+v", n)
		}
		time.Sleep(10 * time.Minute)
		full.Store(false)
		if n := <-news; n.Kind != server.Serving {
			t.Errorf("the news is %+v", n)
		}
		ada.await("the dice", func(v *View) bool { return v.Match.MyMove() })
	})
}

func TestWhatWaitsForPeopleComesFirstAndALimitIsSaid(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada, bob := w.afterARoll()
		ada.Abandon()
		bob.Abandon()
		terms := ada.View().Match.Opening.Terms
		terms.Players = []chain.Player{{Name: "Ada", Key: ada.key()}, {Name: "Zed", Key: bob.key()}}
		const beyond = 6
		for i := range 40 + server.MaxServed + beyond - 1 {
			terms.Players[0].Nonce[0]++
			if terms.Meta = nil; i < 40 {
				terms.Meta = map[string]string{"bot.1": "easy", "at.1": "0"}
			}
			opening, err := chain.Open(terms, ada.config.Profile.Private)
			ada.must(err)
			saved := ada.config.Profile.SavedAs(opening.ID())
			ada.must(errors.Join(saved.Create(opening), saved.SaveRecord(table.Record{Opening: opening})))
		}
		if !slices.ContainsFunc(history.Waiting(ada.config.Profile), func(e history.Entry) bool { return e.Prompt() == "Your move against "+bob.name() }) {
			t.Error("the oldest match is not offered")
		}
		var served, said atomic.Int32
		serving, err := ada.serve(func(n server.News) {
			if n.Kind == server.Serving {
				served.Add(1)
			} else if strings.Contains(present.News(n).Text, "At most 64 matches") {
				said.Add(1)
			}
		})
		ada.must(err)
		defer serving.Close()
		if time.Sleep(time.Second); served.Load() != server.MaxServed || said.Load() != beyond {
			t.Errorf("%d are served, and the limit is said of %d", served.Load(), said.Load())
		}
	})
}

func TestOneWhoIsThereAndNeverAnswersHoldsUpNoDropForEver(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Cleo", "Dev")
		ada, dev := players[0], players[2]
		for _, p := range players {
			p.Abandon()
		}
		dev.intrude().mesh(ada.View().Match.Opening)
		record := ada.saved().Record()
		record.Waiting = &table.WaitingMove{} // as an edit might leave it
		ada.must(ada.saved().SaveRecord(record))
		if offer := ada.resume().await("an offer", func(v *View) bool { return v.Match.Offer != 0 }).Match.Offer; offer != protocol.SeatsOf(1, 2) {
			t.Errorf("the offer is %v", offer.List())
		}
	})
}

func TestAGuestIsToldWhenTheHostCannotSaveTheMatch(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada, full := w.player("Ada"), new(atomic.Bool)
		ada.config.Simulated = fullDisk{ada.config.Folder(), full}
		ada.host(2)
		full.Store(true)
		bob := w.player("Bob").join(ada.invite())
		ada.awaitEnd("cannot be saved")
		bob.awaitEnd("the host has left, so the table is closed")
		if bob.View().Match != nil {
			t.Error("Bob has an opening that Ada lacks")
		}
	})
}
