package client_test

import (
	"crypto/ed25519"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"testing/cryptotest"
	"testing/synctest"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"

	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// The rig for groups. Their people play Plinko by themselves, which is the shortest match.

var plinko = lobby.Setup{Rules: lobby.Rules{Game: protocol.Plinko{Rows: 8}}}

// member is a player with a disk in memory.
func (w world) member(name string) *player {
	_, key, _ := ed25519.GenerateKey(nil)
	p := playerWith(w.t, &store.Profile{Player: identity.Player{Name: name, Private: key}}, newDisk(), w.connect)
	p.config.Policy.Autoplay, p.config.Policy.Pace = true, 0
	return p
}

// club gives people who have played one match, and are at its result.
func (w world) club(names ...string) (people []*player) {
	for _, name := range names {
		people = append(people, w.member(name))
	}
	host := people[0]
	host.sit(Host(plinko)(host.config))
	for _, p := range people[1:] {
		p.join(host.invite())
	}
	playAtOneTable(people...)
	return people
}

func (p *player) group() group.Group {
	all, err := p.config.Folder().Groups()
	p.must(err)
	return all[0]
}

func (p *player) again() *player { return p.sit(Again(p.group(), plinko)(p.config)) }

func (p *player) editGroup(edit func(*group.Group) error) {
	p.must(p.config.Folder().ChangeGroups(func(all *group.List) error { return edit(&(*all)[0]) }))
}

// results are those that count for the player's group, in all its seasons.
func (p *player) results() []season.Result {
	g := p.group()
	return season.Distinct(slices.DeleteFunc(p.config.Folder().Results(g), func(r season.Result) bool { return !r.BelongsTo(g) }))
}

func rematch(people ...*player) {
	for _, p := range people {
		p.must(p.Do(Rematch{}))
	}
}

func goHome(people ...*player) {
	var leaving sync.WaitGroup
	for _, p := range people {
		leaving.Go(func() { p.Close(p.t.Context()) })
	}
	leaving.Wait()
}

// awaitOneTable gives the host, once those people and no others are in one lobby.
func awaitOneTable(people ...*player) (host *player) {
	people[0].t.Helper()
	for giveUp := time.Now().Add(10 * time.Minute); time.Now().Before(giveUp); time.Sleep(100 * time.Millisecond) {
		seated := 0
		for _, p := range people {
			v := p.View()
			if len(v.Questions) > 0 || v.Err != nil {
				p.t.Fatalf("%s has the questions %+v: %s", p.name(), v.Questions, describe(v))
			}
			if inLobby(v) && v.Line == lobby.Connected && len(v.Room.People) == len(people) && len(v.Room.Awaited) == 0 {
				seated++
			}
			if v.Room.Hosting {
				host = p
			}
		}
		if seated == len(people) {
			return host
		}
	}
	for _, p := range people {
		p.t.Logf("%s: %s; %+v", p.name(), describe(p.View()), p.View().Room)
	}
	people[0].t.Fatal("they are not at one table")
	return nil
}

func playAtOneTable(people ...*player) {
	people[0].t.Helper()
	host := awaitOneTable(people...)
	host.must(host.Do(Start{}))
	match := host.View().Match.Opening.ID()
	for _, p := range people {
		p.await("the result", func(v *View) bool { return v.Match != nil && v.Match.Opening.ID() == match && v.Match.Over() })
	}
}

// TestSimulatedSeasons has a group meet for some evenings, with a different part of it each time.
func TestSimulatedSeasons(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	const seedsPerSeason = 4 // which is about that many evenings
	seen := map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+max(*seeds/seedsPerSeason, 1); seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			cryptotest.SetGlobalRandom(t, seed)
			synctest.Test(t, func(t *testing.T) {
				lan, random := newNetwork(seed), rand.New(rand.NewPCG(seed, 1))
				lan.slowest, lan.loss = time.Millisecond<<random.IntN(9), max(random.Float64()*0.3-0.2, 0)
				(&simulatedClub{world: world{t, lan.connect}, random: random, seen: seen}).run()
			})
		})
	}
	for _, what := range slices.Sorted(maps.Keys(seen)) {
		t.Logf("%6d %s", seen[what], what)
	}
	for _, what := range []string{"hosts killed", "hosts who quit", "hosts asleep", "hosts who left a result", "newcomers", "removals", "fetched"} {
		if seen["matches"] >= 100 && seen[what] == 0 {
			t.Errorf("the simulation no longer has %s", what)
		}
	}
}

type simulatedClub struct {
	world
	random  *rand.Rand
	people  []*player
	matches int
	seen    map[string]int
}

func (c *simulatedClub) run() {
	c.people = c.club([]string{"A", "B", "C", "D"}[:3+c.random.IntN(2)]...)
	c.matches = 1
	goHome(c.people...)
	for range 2 {
		c.changeDetails()
		c.random.Shuffle(len(c.people), func(i, j int) { c.people[i], c.people[j] = c.people[j], c.people[i] })
		c.evening(slices.Clone(c.people[:2+c.random.IntN(len(c.people)-1)]))
	}
	if c.random.IntN(3) == 0 {
		c.seen["removals"]++
		out := c.people[0]
		c.people = c.people[1:]
		c.arrive(append(c.people, out)) // so that one of them knows all
		awaitOneTable(append(c.people, out)...)
		time.Sleep(time.Minute)
		goHome(append(c.people, out)...)
		c.people[0].editGroup(func(g *group.Group) error { g.Remove(out.key()); return nil })
	}
	c.arrive(c.people)
	awaitOneTable(c.people...)
	time.Sleep(time.Minute)
	c.expectAgreement()
	goHome(c.people...)
}

// changeDetails has people edit their copies while they are apart.
func (c *simulatedClub) changeDetails() {
	for _, p := range c.people {
		switch c.random.IntN(6) {
		case 0:
			p.editGroup(func(g *group.Group) error { return g.Rename(p.name() + "'s dice") })
		case 1:
			p.editGroup(func(g *group.Group) error { return g.BeginSeasonAfter(g.Season) })
		}
	}
}

func (c *simulatedClub) arrive(people []*player) {
	for _, p := range people {
		time.Sleep(oneOf(c.random, []time.Duration{0, 0, upTo(c.random, 3*time.Second)}))
		p.again()
	}
}

func (c *simulatedClub) evening(people []*player) {
	c.arrive(people)
	c.loseHost(people)
	if c.random.IntN(4) == 0 {
		c.seen["newcomers"]++
		newcomer := c.member(fmt.Sprint("N", c.matches)).join(awaitOneTable(people...).invite())
		people, c.people = append(people, newcomer), append(c.people, newcomer)
	}
	c.play(people)
	if host := slices.IndexFunc(people, func(p *player) bool { return p.View().Match.Mine.Has(0) }); len(people) > 2 && c.random.IntN(2) == 0 {
		c.seen["hosts who left a result"]++
		leaver := people[host]
		people = slices.Delete(people, host, host+1)
		early := c.random.IntN(len(people) + 1)
		rematch(people[:early]...)
		time.Sleep(upTo(c.random, time.Second))
		goHome(leaver)
		rematch(people[early:]...)
		c.play(people)
	}
	goHome(people...)
}

func (c *simulatedClub) play(people []*player) {
	playAtOneTable(people...)
	c.matches++
	c.seen["matches"]++
}

// loseHost takes away whoever hosts just now, for a while.
func (c *simulatedClub) loseHost(people []*player) {
	time.Sleep(upTo(c.random, 4*time.Second))
	i := slices.IndexFunc(people, func(p *player) bool { return p.View().Room.Hosting })
	if i < 0 {
		return
	}
	host, others := people[i], slices.Delete(slices.Clone(people), i, i+1)
	node := host.Node().(*memoryNode)
	switch c.random.IntN(4) {
	case 0:
		c.seen["hosts killed"]++
		node.kill()
		host.Abandon()
	case 1:
		c.seen["hosts who quit"]++
		goHome(host)
	case 2:
		c.seen["hosts asleep"]++
		node.sleep(upTo(c.random, 30*time.Second))
		return
	default:
		return
	}
	awaitOneTable(others...)
	host.again()
}

func (c *simulatedClub) expectAgreement() {
	first := c.people[0]
	for _, p := range c.people {
		c.seen["fetched"] += len(p.config.Simulated.(*memoryDisk).fetched)
		if g := p.group(); !reflect.DeepEqual(g.Details, first.group().Details) || len(g.Others()) != len(c.people)-1 {
			c.t.Errorf("%s has %+v, and %s %+v", p.name(), g.Details, first.name(), first.group().Details)
		}
		if table := season.Rank(p.results()); table.Matches != c.matches || !reflect.DeepEqual(table, season.Rank(first.results())) {
			c.t.Errorf("of %d matches, %s has the table %+v", c.matches, p.name(), table)
		}
	}
}
