package client_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/server"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/witness"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const day = 24 * time.Hour

// pi is a machine that runs a witness.
type pi struct {
	world
	folder  *store.Witness
	home    store.Home
	node    peernet.Node
	running *witness.Witness
}

func (w world) pi() *pi {
	p := &pi{world: w, home: store.Home(w.t.TempDir())}
	var err error
	if p.folder, err = p.home.OpenWitness(); err != nil {
		w.t.Fatal(err)
	}
	w.t.Cleanup(func() {
		p.stop()
		p.folder.Close()
	})
	return p.start()
}

func (p *pi) start() *pi {
	p.node, _ = p.connect(p.folder.Private, loopback) // which never fails in memory
	p.running = witness.Start(witness.Config{
		Name: "Dana", Folder: p.folder, Secret: cheapStretch(p.folder.Link.Code), Node: p.node,
		Warn: func(err error) { p.t.Errorf("the witness warns: %v", err) },
	})
	return p
}

func (p *pi) stop() {
	if p.running != nil {
		p.node.(*memoryNode).kill()
		p.running.Close()
		p.node.Close()
		p.running = nil
	}
}

func (p *pi) link() invite.Invite {
	return invite.Invite{Kind: invite.OfWitness, Host: chain.KeyOf(p.folder.Private), Code: p.folder.Link.Code}
}

func (p *pi) files(pattern string) []string {
	names, _ := filepath.Glob(filepath.Join(string(p.home), "witness", pattern)) // the patterns are sound
	return names
}

// invite has a host leave a table at the witness, and gives its link.
func (p *pi) invite(host *player, setup lobby.Setup) invite.Invite {
	host.sit(HostAtWitness(p.link(), setup)(host.config)).await("the invitation", inLobby)
	defer host.Abandon()
	return host.invite()
}

// seat gives people who have all sat down, each alone.
func (p *pi) seat(setup lobby.Setup, names ...string) (people []*player) {
	setup.Players = len(names) + len(setup.Bots)
	people = []*player{p.player(names[0])}
	in := p.invite(people[0], setup)
	in.Agreed = true
	for _, name := range names[1:] {
		guest := p.player(name).join(in)
		guest.await("a seat", isResting)
		guest.Abandon()
		people = append(people, guest)
	}
	return people
}

// begin gives them once the first has a turn to play, and the others have done their part.
func (p *pi) begin(setup lobby.Setup, names ...string) []*player {
	people := p.seat(setup, names...)
	for _, person := range slices.Repeat(people, 3) {
		person.lookIn().await("a rest", func(v *View) bool { return isResting(v) || v.Match != nil && v.Match.MyMove() && v.Match.Settled })
		person.Abandon()
	}
	first := people[0].View().Match.State.Order
	slices.SortFunc(people, func(a, b *player) int {
		return slices.Index(first, a.View().Match.Mine.List()[0]) - slices.Index(first, b.View().Match.Mine.List()[0])
	})
	return people
}

func isResting(v *View) bool {
	return v.Err != nil || v.Room.IsAtWitness() || v.Stage == lobby.AtMatch && v.Match != nil && (v.Match.VisitIsOver() || v.Match.Over())
}

// lookIn opens the player's invitation, or else their latest match.
func (p *player) lookIn() *player {
	tickets, err := p.config.Profile.Tickets()
	p.must(err)
	if len(tickets) > 0 {
		return p.sit(Await(tickets[0])(p.config))
	}
	matches, err := p.config.Profile.Matches()
	p.must(err)
	return p.sit(Resume(matches[0].Writer())(p.config))
}

// playTurn moves until the witness has all, and is never offered a drop meanwhile.
func (p *player) playTurn(choose func(*protocol.State) protocol.Move) *View {
	moved := 0
	return p.await("the end of the visit", func(v *View) bool {
		if m := v.Match; m != nil && m.WantsMove() && m.State.Step != moved {
			moved = m.State.Step
			_ = p.Do(Move{moved, choose(m.State), true}) // it may come too late on an old copy
		}
		return isResting(v)
	})
}

// atHome has the player's home screen open for a moment.
func (p *player) atHome() *server.Server {
	home, err := server.Serve(server.Config{Machine: p.config.Machine, WithGroups: true, AtHome: true, Report: func(server.News) {}})
	p.must(err)
	time.Sleep(time.Second)
	home.Close()
	return home
}

func (p *player) visit() *View {
	v := p.lookIn().playTurn(hastyMove)
	p.Close(p.t.Context())
	return v
}

func expectOneSealedFile(t testing.TB, people ...*player) {
	t.Helper()
	want, _ := people[0].saved().Read()
	for _, p := range people {
		r := audit.File(p.saved().Path, nil)
		if file, _ := p.saved().Read(); !bytes.Equal(file, want) || r.Status != protocol.Finished {
			t.Errorf("%s's file differs, or is %s", p.name(), r.Headline())
		}
	}
}

// TestSimulatedMatchesAtAWitness has two to four people look in at any time, mostly alone. They go
// without warning, leave a home screen open, and use two computers. The witness is switched off,
// and loses its power in mid-write.
func TestSimulatedMatchesAtAWitness(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+max(*seeds/8, 1); seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) { playAtAWitness(t, seed) })
		})
	}
}

func playAtAWitness(t *testing.T, seed uint64) {
	random, lan := rand.New(rand.NewPCG(seed, 4)), newNetwork(seed)
	lan.loss = random.Float64() / 10
	pi := world{t, lan.connect}.pi()
	setup := plinko
	if game := oneOf(random, games.All).Variants()[0]; seed%4 == 3 && protocol.TakesWitness(game) {
		setup.Game = game
	}
	if random.IntN(4) == 0 {
		setup.Bots = []games.Level{games.Easy}
	}
	people := pi.seat(setup, []string{"A", "B", "C", "D"}[:2+random.IntN(3)]...)
	copies := map[*player]*folderCopy{}
	isDone := func(p *player) bool { return p.View().Match != nil && p.saved().Record().Ending == table.Complete }
	for visits := 0; slices.ContainsFunc(people, func(p *player) bool { return !isDone(p) }); visits++ {
		if visits > 2000 {
			t.Fatal("the match hangs:", describe(people[0].View()))
		}
		p := oneOf(random, people)
		switch random.IntN(12) {
		case 0:
			pi.losePower(random)
		case 1:
			home, err := server.Serve(server.Config{Machine: p.config.Machine, WithGroups: true, Report: func(server.News) {}})
			p.must(err)
			if other := oneOf(random, people); other != p {
				other.lookInBriefly(random)
			}
			home.Close()
		case 2:
			if m := p.View().Match; m == nil || m.State.Phase > protocol.Playing {
				continue
			} else if copies[p] == nil {
				copies[p] = p.copyFolder()
			}
			time.Sleep(time.Second) // for what was sent to arrive
			copies[p] = p.swapFolder(copies[p])
		}
		p.lookInBriefly(random)
		if pi.running == nil && random.IntN(2) == 0 {
			pi.start()
		}
	}
	expectOneSealedFile(t, people...)
}

func (p *player) lookInBriefly(random *rand.Rand) {
	p.lookIn()
	defer p.Abandon()
	for until := time.Now().Add(upTo(random, 8*time.Second)); time.Now().Before(until); time.Sleep(upTo(random, 300*time.Millisecond)) {
		switch v := p.View(); {
		case v.Err != nil, v.Match != nil && (v.Match.Fault != nil || v.Match.Offer != 0):
			p.t.Fatalf("%s: %s", p.name(), describe(v))
		case v.Match != nil && v.Match.WantsMove():
			_ = p.Do(Move{v.Match.State.Step, randomMove(random, v.Match.State), true}) // the match may have moved on
		}
	}
}

// losePower leaves half a line that nobody was told of at the end of a match.
func (p *pi) losePower(random *rand.Rand) {
	p.stop()
	for _, name := range p.files("matches/*.jsonl") {
		content, err := os.ReadFile(name)
		if bytes.HasSuffix(content, []byte("\n")) && err == nil {
			err = os.WriteFile(name, append(content, `{"next":"00ff`[:random.IntN(13)]...), 0o600)
		}
		if err != nil {
			p.t.Fatal(err)
		}
	}
}
