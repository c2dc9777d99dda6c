package client_test

import (
	"bytes"
	"crypto/ed25519"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"testing/cryptotest"
	"testing/synctest"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

var (
	seeds     = flag.Uint64("seeds", 8, "how many evenings to simulate")
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first one")
)

// TestSimulatedEvenings runs the real client, lobby and table on a network, disks and
// a clock in memory. A seed fixes the keys, the people's plans and the network's
// quality, but not the order in which goroutines run at one instant.
func TestSimulatedEvenings(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(800)) // the heap is small, and is otherwise collected all the time
	count, seen := *seeds, map[string]int{}
	if testing.Short() {
		count /= 2
	}
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			cryptotest.SetGlobalRandom(t, seed)
			// This fails by itself if a goroutine is left, or if all of them are stuck.
			synctest.Test(t, func(t *testing.T) { newEvening(t, seed, seen).run() })
		})
	}
	for _, what := range slices.Sorted(maps.Keys(seen)) {
		t.Logf("%6d %s", seen[what], what)
	}
	for _, what := range []string{"kills", "other computers", "power cuts", "sleeps", "quits", "drops", "rematches", "spectators", "restarts in the lobby", "starts called off"} {
		if seen["matches"] >= 100 && seen[what] == 0 {
			t.Errorf("the simulation no longer has %s", what)
		}
	}
}

// evening is one table, from its lobby to the end of its last match.
type evening struct {
	t       *testing.T
	random  *rand.Rand
	people  []*person // the host first
	unlucky *person   // the only one who is away for long, and whom the others drop
	invite  invite.Invite

	mu      sync.Mutex
	seen    map[string]int
	playing int // of the people, those who are not done with this match
}

type person struct {
	*player
	evening  *evening
	random   *rand.Rand
	disk     *memoryDisk
	watching bool
	past     chain.Hash                 // the match before this one
	left     bool                       // for good
	copies   map[chain.Hash]*folderCopy // of matches, on their other computer
}

func newEvening(t *testing.T, seed uint64, seen map[string]int) *evening {
	e := &evening{t: t, random: rand.New(rand.NewPCG(seed, 1)), seen: seen}
	lan := newNetwork(seed)
	lan.slowest, lan.loss = time.Millisecond<<e.random.IntN(9), max(e.random.Float64()*0.3-0.2, 0)
	players, spectators := oneOf(e.random, []int{2, 2, 3, 3, 4}), e.random.IntN(3)/2
	disks := map[chain.Key]*memoryDisk{}
	for i := range players + spectators {
		_, key, _ := ed25519.GenerateKey(nil)
		p := &person{evening: e, random: rand.New(rand.NewPCG(seed, uint64(2+i))), watching: i >= players, copies: map[chain.Hash]*folderCopy{}}
		p.disk = newDisk()
		p.player = playerWith(t, &store.Profile{Player: identity.Player{Name: fmt.Sprint("P", i), Private: key}}, p.disk, lan.connect)
		e.people, disks[p.key()] = append(e.people, p), p.disk
	}
	lan.inspect = func(from chain.Key, match chain.Hash, payload []byte) {
		store := disks[from].Store(match).(*memoryStore)
		for _, field := range bytes.Split(payload, []byte(`"sig":"`))[1:] {
			if !store.holds(field[:ed25519.SignatureSize]) {
				t.Error("an entry was sent before it was stored")
			}
		}
	}
	e.unlucky = e.people[e.random.IntN(players)]
	return e
}

func upTo(r *rand.Rand, d time.Duration) time.Duration { return 1 + time.Duration(r.Int64N(int64(d))) }
func oneOf[T any](r *rand.Rand, all []T) T             { return all[r.IntN(len(all))] }

func (e *evening) note(what string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.seen[what]++
}

func (e *evening) each(do func(*person)) {
	var wg sync.WaitGroup
	for _, p := range e.people {
		wg.Go(func() { do(p) })
	}
	wg.Wait()
	if e.t.Failed() {
		for _, p := range e.people {
			e.t.Logf("%s (unlucky: %t, left: %t): %s", p.name(), p == e.unlucky, p.left, describe(p.View()))
		}
		e.t.FailNow()
	}
}

func (e *evening) run() {
	host, setup := e.people[0], lobby.Setup{Rules: lobby.Rules{Game: oneOf(e.random, oneOf(e.random, games.All).Variants())}}
	if e.random.IntN(4) == 0 {
		setup.Bots = []games.Level{games.Easy}
	}
	e.invite = host.sit(Host(setup)(host.config)).invite()
	e.each((*person).arrive)
	host.await("everyone", func(v *View) bool { return len(v.Room.People) == len(e.people)+len(setup.Bots) })
	host.must(host.Do(Start{}))
	e.playMatch()
	if len(e.people) > 1 && e.random.IntN(4) == 0 {
		e.note("rematches")
		e.each(func(p *person) {
			time.Sleep(upTo(p.random, 5*time.Second))
			p.must(p.Do(Rematch{p.random.IntN(2) == 0}))
		})
		e.playMatch()
	}
	e.each(func(p *person) { p.Close(e.t.Context()) })
}

// playMatch checks that those who stay end with one sound file, and sends the others home.
func (e *evening) playMatch() {
	e.note("matches")
	e.playing = len(e.people)
	e.each(func(p *person) {
		p.play()
		p.disk.power(true) // calls off a cut that has not come
	})

	result := e.result()
	stayed := slices.DeleteFunc(slices.Clone(e.people), func(p *person) bool {
		return p.left || meta.SeatOf(result.Opening, p.key())&result.State.Dropped() != 0
	})
	e.expectNobodyBlamed(result.Opening.ID())
	for _, p := range stayed {
		file, _ := p.disk.Store(result.Opening.ID()).Read()
		if !bytes.Equal(file, result.Format()) {
			e.t.Fatalf("%s and %s hold different files", p.name(), stayed[0].name())
		}
		p.past = result.Opening.ID()
	}
	if result.State.Phase != protocol.Sealed {
		e.t.Fatal("the match is not sealed")
	}
	for _, p := range e.people {
		seat := meta.SeatOf(result.Opening, p.key())
		if dropped := seat&^result.State.Seated != 0; dropped && p != e.unlucky {
			e.t.Fatalf("%s was dropped, though nobody voted for that", p.name())
		} else if dropped {
			e.note("drops")
		}
		if !slices.Contains(stayed, p) {
			p.Close(e.t.Context())
		}
	}
	// One who left too late to be dropped may be the host of a rematch.
	if e.people = stayed; e.unlucky.left && meta.SeatOf(result.Opening, e.unlucky.key())&result.State.Seated != 0 {
		e.people = stayed[:1]
	}
}

// result is the match as a player holds it whom nobody voted against.
func (e *evening) result() protocol.Match {
	i := slices.IndexFunc(e.people, func(p *person) bool { return p != e.unlucky && !p.left && p.View().Match.Mine != 0 })
	return e.people[max(i, 0)].View().Match.Match
}

// expectNobodyBlamed reads all files of a match together, with those that were set aside.
func (e *evening) expectNobodyBlamed(match chain.Hash) {
	var merged []chain.Line
	seen := map[string]bool{} // to check each signature once
	for _, p := range e.people {
		for _, file := range p.disk.Store(match).(*memoryStore).copies() {
			lines, _ := chain.Split(file)
			for _, line := range lines {
				if text := string(line.Data); !seen[text] {
					seen[text], merged = true, append(merged, line)
				}
			}
		}
	}
	if v := protocol.Audit(merged); v.Status != protocol.Finished && v.Status != protocol.Disputed {
		e.t.Fatalf("together the honest files are %s: %+v", v.Status, v.Problem)
	}
}

func (p *person) node() *memoryNode { return p.Node().(*memoryNode) }

func (p *person) kill() {
	p.node().kill()
	p.disk.power(false)
	p.Abandon()
	p.disk.power(true)
}

func (p *person) arrive() {
	if p.Client != nil {
		return // the host
	}
	in := p.evening.invite
	if in.Watch = p.watching; p.watching {
		p.evening.note("spectators")
	}
	if p.random.IntN(2) == 0 {
		in.Host = chain.Key{} // only the code
	}
	for {
		time.Sleep(upTo(p.random, 3*time.Second))
		p.join(in)
		time.Sleep(upTo(p.random, time.Second))
		switch p.random.IntN(6) {
		case 0:
			p.evening.note("restarts in the lobby")
			p.kill()
			continue
		case 1:
			p.node().sleep(upTo(p.random, time.Minute))
		}
		p.await("the lobby", func(v *View) bool { return v.Stage == lobby.InRoom && v.Line == lobby.Connected })
		return
	}
}

// play goes on until everyone is done with the match, since one who is late may need us.
func (p *person) play() {
	e, giveUp := p.evening, time.Now().Add(time.Hour)
	mishapStep, mishaps := max(p.random.IntN(40)-5, 0), p.random.IntN(4)
	if p == e.unlucky {
		mishaps += 2
	}
	leaveWhenAllAreDone := e.doneOnce()
	for !e.t.Failed() {
		v, changed := p.Watch()
		m, step := v.Match, 0
		if m != nil && m.Opening.ID() == p.past {
			m = nil
		} else if m != nil {
			step = m.State.Step
		}
		switch {
		case time.Now().After(giveUp):
			e.t.Errorf("the table hangs for %s", p.name())
		case v.Err != nil && !p.left:
			p.restart(v)
		case m != nil && m.Fault != nil:
			e.t.Errorf("%s blames an honest seat: %s", p.name(), m.Fault.Reason)
		case p.left:
			if leaveWhenAllAreDone() {
				return
			}
		case len(v.Questions) > 0 && v.Questions[0].About == AboutWatching:
			p.must(p.Do(Answer{v.Questions[0].ID, true}))
		case v.Stage == lobby.InRoom && v.Room.Hosting && len(v.Room.Awaited) == 0 && persons(v.Room) >= len(e.people):
			if v.Match == nil {
				e.note("starts called off")
			}
			p.must(p.Do(Start{}))
		case m != nil && m.Over():
			if leaveWhenAllAreDone() {
				return
			}
		case (m == nil || m.Mine == 0 && m.UnservedFor() > 5*time.Minute) && e.onlyOneIsPlaying():
			p.left = true // slept through the match, or only a host that has gone knew of them
		case mishaps > 0 && step >= mishapStep:
			p.suffer(m)
			mishapStep, mishaps = step+p.random.IntN(30), mishaps-1
		case m != nil:
			p.act(m)
		}
		select {
		case <-changed:
		case <-time.After(time.Second):
		}
	}
}

// doneOnce gives a function that counts a person as done, and reports whether all are.
func (e *evening) doneOnce() func() bool {
	share := 1
	return func() bool {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.playing, share = e.playing-share, 0
		return e.playing == 0
	}
}

// persons leaves out the computer player, who goes with a host who loses the table.
func persons(r lobby.Room) int {
	return len(slices.DeleteFunc(slices.Clone(r.People), func(p identity.Person) bool { return p.Bot != "" }))
}

func (e *evening) onlyOneIsPlaying() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.playing == 1
}

// act does what the screen invites. The match may have moved on, so a refusal is no failure.
func (p *person) act(m *Match) {
	state, unlucky := m.State, meta.SeatOf(m.Opening, p.evening.unlucky.key())
	switch questions := p.View().Questions; {
	case len(questions) > 0:
		_ = p.Do(Answer{questions[0].ID, true})
	case m.Offer != 0 && m.Offer == m.Meta.With(unlucky) && (!m.MyMove() || p.random.IntN(2) == 0):
		_ = p.Do(AskToDrop{})
	case m.WantsMove():
		if p.random.IntN(20) == 0 {
			time.Sleep(upTo(p.random, 5*time.Second))
		}
		_ = p.Do(Move{Step: state.Step, Move: randomMove(p.random, state)})
	case p.random.IntN(500) == 0:
		_ = p.Do(Say{"hello"})
	}
}

// randomMove is seldom the same twice, so that a move which is forgotten and made again shows.
func randomMove(r *rand.Rand, s *protocol.State) protocol.Move {
	if dice, ok := games.DiceOf(s.Game); ok && dice.Turn.Rolls > 0 {
		return protocol.Move{Type: chain.Score, Box: oneOf(r, legalBoxes(s))}
	}
	move, _ := games.Of(s.Game).Choose(games.Easy, games.TurnOf(s), games.Tables{}) // which that level does not need
	return move
}

// suffer is one mishap. Only a sleep comes before a match is accepted, since a seat
// that is killed before it has stored the opening cannot be taken up again.
func (p *person) suffer(m *Match) {
	e, absence := p.evening, upTo(p.random, 10*time.Second)
	if p == e.unlucky {
		absence = upTo(p.random, 2*time.Minute)
	}
	switch kind := p.random.IntN(9); {
	case p.Node() == nil: // a rematch against a computer alone, resumed without a network
		return
	case m == nil || m.State.Phase == protocol.Accepting || kind < 2:
		e.note("sleeps")
		p.node().sleep(absence)
		return
	case kind < 4:
		p.disk.planCut(max(p.random.Float64()*2-1, 0), p.node().kill)
		return
	case kind < 6:
		e.note("kills")
		p.kill()
	case kind == 6 && p == e.unlucky && m.State.Phase == protocol.Playing: // so the others hold our accept
		e.note("leavings")
		_ = p.Do(LeaveForGood{}) // fails if the power has gone just now
		p.Close(e.t.Context())
		p.left = true
		return
	default:
		e.note("quits")
		p.Close(e.t.Context())
	}
	time.Sleep(absence)
	p.useOtherComputer(m)
	p.resumeFromDisk(m)
}

// useOtherComputer copies a match at one break, and goes on from the other copy at each later
// one. It is for one who drops nobody, in a match that the others will not finish meanwhile.
func (p *person) useOtherComputer(m *Match) {
	id, state := m.Opening.ID(), m.State
	store := p.disk.Store(id).(*memoryStore)
	switch {
	case p != p.evening.unlucky || story.Round(state) == state.Game.Rounds():
	case p.copies[id] == nil:
		p.copies[id] = store.copyFolder()
	default:
		p.evening.note("other computers")
		time.Sleep(time.Second) // for what was sent to arrive
		p.copies[id] = store.swapFolder(p.copies[id])
	}
}

func (p *person) resumeFromDisk(m *Match) {
	p.disk.power(true)
	p.sit(Resume(p.disk.Store(m.Opening.ID()))(p.config))
}

// restart is what a person does when the program has ended with an error.
func (p *person) restart(v *View) {
	unlock := p.disk.lock()
	powerCut := p.disk.off
	unlock()
	p.Abandon()
	switch {
	case powerCut:
		p.evening.note("power cuts")
		p.resumeFromDisk(v.Match)
	case v.Stage == lobby.Searching || v.Stage == lobby.InRoom:
		p.left = true // the host was restarted before this latecomer had the opening
	default:
		p.t.Errorf("%s was told: %v", p.name(), v.Err)
	}
}
