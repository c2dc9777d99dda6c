package client_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/server"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// standBy serves a player's matches, and gives each turn that is called.
func (p *player) standBy() (*server.Server, <-chan server.News) {
	turns := make(chan server.News, 100)
	serving, err := p.serve(func(n server.News) {
		if n.Kind == server.Troubled {
			p.t.Errorf("%s is warned: %s", p.name(), n.Problem)
		} else if n.Kind != server.Serving {
			turns <- n
		}
	})
	p.must(err)
	p.t.Cleanup(serving.Close)
	return serving, turns
}

func (w world) seatSlowly(game protocol.Game) (ada, bob *player) {
	ada = w.player("Ada")
	ada.sit(Host(lobby.Setup{Rules: lobby.Rules{Game: game, Slow: true}, Players: 2})(ada.config))
	bob = w.player("Bob").join(ada.invite())
	ada.await("the match", isPlaying)
	bob.await("the match", isPlaying)
	return ada, bob
}

// Each comes to the screen only when called, and hours later. Machines are switched
// off, standbys and games are killed, and one goes back and forth between two computers.
// If both did, two old copies could meet, and neither would know.
func TestSimulatedMatchesOverDays(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+max(*seeds/10, 1); seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) { playOverDays(t, seed) })
		})
	}
}

func playOverDays(t *testing.T, seed uint64) {
	random, lan := rand.New(rand.NewPCG(seed, 2)), newNetwork(seed)
	lan.loss = random.Float64() / 10
	ada, bob := world{t, lan.connect}.seatSlowly(oneOf(random, games.All).Variants()[0])
	var screen sync.Mutex // never are both at theirs
	files := []store.Saved{ada.saved(), bob.saved()}
	playing := func(i int) bool { return files[i].Record().Ending == table.NotEnded }
	var people sync.WaitGroup
	for i, p := range []*player{ada, bob} {
		p.Abandon()
		random := rand.New(rand.NewPCG(seed, uint64(3+i)))
		other := p.copyFolder()
		people.Go(func() {
			for giveUp := time.Now().Add(30 * 24 * time.Hour); playing(0) || playing(1); {
				if time.Now().After(giveUp) {
					t.Errorf("%s waits in vain", p.name())
					return
				}
				if m := p.View().Match.Match; i == 0 && random.IntN(4) == 0 && story.Round(m.State) < m.State.Game.Rounds()-1 {
					other = p.swapFolder(other)
				}
				if !p.awaitCall(random) {
					continue
				}
				for !screen.TryLock() {
					time.Sleep(time.Minute)
				}
				p.resume().takeTurn(random)
				screen.Unlock()
			}
		})
	}
	people.Wait()
	ours, _ := ada.saved().Read()
	if theirs, _ := bob.saved().Read(); !bytes.Equal(ours, theirs) || audit.File(ada.saved().Path, nil).Outcome.Kind != protocol.BySeal {
		t.Errorf("the files differ, or the match is not sealed by both:\n%s\n%s", audit.File(ada.saved().Path, nil).Headline(), audit.File(bob.saved().Path, nil).Headline())
	}
}

// awaitCall switches the machine on and stands by for a while. It reports whether
// the player was called for a move.
func (p *player) awaitCall(random *rand.Rand) bool {
	time.Sleep(upTo(random, 10*time.Minute))
	serving, calls := p.standBy()
	defer serving.Close()
	select {
	case n := <-calls:
		time.Sleep(upTo(random, 2*time.Hour))
		return n.Kind == server.Turn
	case <-time.After(upTo(random, 3*time.Hour)):
		return false
	}
}

// takeTurn moves for as long as the table answers, and leaves, at times without warning.
func (p *player) takeTurn(random *rand.Rand) {
	defer p.Abandon()
	for v := p.View(); v.Match.MyMove(); v = p.View() {
		if v.Match.Offer != 0 {
			p.t.Errorf("%s is offered a drop", p.name())
		}
		p.insist(v.Match.State.Step, randomMove(random, v.Match.State))
		if random.IntN(10) == 0 {
			return
		}
		time.Sleep(5 * time.Second)
	}
	p.Close(p.t.Context())
}

func TestOverDaysNobodyIsOfferedADropForThree(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada, bob := w.seatSlowly(protocol.Yahtzee{})
		bob.Close(t.Context())
		playUntil(func(m *Match) bool { return m.Awaited == protocol.SeatsOf(1) }, ada)
		for _, hours := range []time.Duration{71, 2} {
			ada.Close(t.Context())
			time.Sleep(hours * time.Hour)
			ada.resume()
			time.Sleep(time.Minute)
			if m := ada.View().Match; (m.Offer != 0) != (hours == 2) || !strings.Contains(strings.ToLower(present.Trouble(m, "")), "you can leave") {
				t.Errorf("%d more hours: %s", hours, present.Trouble(m, "Press d"))
			}
		}
	})
}

func TestABreak(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob")
		ada, bob := players[0], players[1]
		bob.must(bob.Do(TakeBreak{talk.TurnsWait}))
		playUntil(func(m *Match) bool { return m.State.Turn == 1 }, ada)
		time.Sleep(50 * time.Minute)
		if m := ada.View().Match; present.Presence(m, 1) != "on a break" || present.Trouble(m, "Press d") != "Bob is away from the screen, and the turn waits." {
			t.Errorf("%s: %s", present.Presence(m, 1), present.Trouble(m, "Press d"))
		}

		bob.must(bob.Do(TakeBreak{talk.ComputerPlays}))
		playUntil(func(m *Match) bool { return story.Round(m.State) == 5 && m.MyMove() }, ada)
		if v := ada.View(); present.Presence(v.Match, 1) != "computer plays" || len(v.Talk) > 0 {
			t.Errorf("%s, and Ada heard %+v", present.Presence(v.Match, 1), v.Talk)
		}

		bob.must(bob.Do(TakeBreak{talk.NoBreak}))
		playUntil(func(m *Match) bool { return m.State.Turn == 1 }, ada)
		time.Sleep(time.Minute)
		if m := bob.View().Match; !m.MyMove() || m.State.Game.(protocol.Yahtzee).Turn.Rolls > 0 {
			t.Error("the computer played on for one who was back")
		}
	})
}

func TestMissedTalkIsThereOnReturning(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada, bob := w.seatSlowly(protocol.Yahtzee{})
		say := func(texts ...string) {
			for _, text := range texts {
				ada.must(ada.Do(Say{text}))
				time.Sleep(time.Second)
			}
		}
		heard := func() (texts []string) {
			bob.resume()
			time.Sleep(time.Second)
			defer bob.Abandon()
			for _, e := range news(present.Follow(bob.Client, "")) {
				if e.Kind == present.Talk {
					texts = append(texts, e.Text)
				}
			}
			return texts
		}
		say("seen")
		bob.Abandon()
		say("while off")
		serving, _ := bob.standBy()
		time.Sleep(time.Second)
		say("on standby")
		serving.Close()
		if got := heard(); !slices.Equal(got, []string{"while off", "on standby"}) {
			t.Errorf("Bob missed %q", got)
		}
		if got := heard(); len(got) > 0 || len(bob.View().Talk) != 3 {
			t.Errorf("the second time, %q is new of %+v", got, bob.View().Talk)
		}
		say(slices.Repeat([]string{"more"}, talk.MaxKept+5)...)
		if got := heard(); len(got) != talk.MaxKept {
			t.Errorf("%d lines were kept", len(got))
		}
	})
}

func (p *player) serve(report func(server.News)) (*server.Server, error) {
	return server.Serve(server.Config{Machine: p.config.Machine, Report: report})
}
