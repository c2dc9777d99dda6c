package client_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/server"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func TestWhenTheHostLeavesAResultTheRestPlayOn(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		people := w.club("Ada", "Bob", "Cleo")
		ada, bob, cleo := people[0], people[1], people[2]
		dora := w.member("Dora").watch(ada.invite())
		rematch(people...)
		playAtOneTable(ada, bob, cleo, dora)
		goHome(ada)
		began := time.Now()
		rematch(bob, cleo, dora)
		awaitOneTable(bob, cleo, dora)
		if waited := time.Since(began); waited > 3*time.Second {
			t.Errorf("that took %v", waited)
		}
		for _, p := range []*player{bob, cleo, dora} {
			if told := present.Notices(p.View()); !slices.Equal(told, []string{"Ada has left, and the table goes on without them."}) {
				t.Errorf("%s is told %q", p.name(), told)
			}
		}
	})
}

func TestAHostWhoStaysAtTheResultStrandsNobody(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		people := w.club("Ada", "Bob", "Cleo")
		rematch(people[1:]...)
		awaitOneTable(people[1:]...)
		people[0].must(people[0].Do(Rematch{}))
		if host := awaitOneTable(people...); host == people[0] {
			t.Error("the table went back to one who had left it waiting")
		}
	})
}

func TestTheHostCanChangeARematchThatAllAreBackFor(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		people := w.club("Ada", "Bob")
		ada, bob := people[0], people[1]
		bob.must(bob.Do(Rematch{}))
		bob.await("the lobby", inLobby)
		ada.must(ada.Do(Rematch{}))
		bob.await("the countdown", func(v *View) bool { return v.Room.StartsIn == 5 })
		ada.must(ada.Do(SetRules{lobby.Rules{Game: protocol.Plinko{Rows: 16}}}))
		time.Sleep(time.Minute)
		if v := bob.View(); !inLobby(v) || v.Room.StartsIn != 0 || v.Room.Game != (protocol.Plinko{Rows: 16}) {
			t.Errorf("a minute later: %+v", v.View)
		}
	})
}

func TestWhoeverComesFirstOpensTheTableAndALatecomerCanOpenAnother(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		people := w.club("Ada", "Bob", "Cleo")
		ada, bob, cleo := people[0], people[1], people[2]
		goHome(people...)
		cleo.config.Policy.Autoplay = false
		cleo.again().await("her table", inLobby)
		if host := awaitOneTable(cleo, ada.again()); host != cleo || !slices.Equal(ada.View().Room.Absent, []string{"Bob"}) {
			t.Errorf("%s hosts %+v", host.name(), ada.View().Room)
		}
		cleo.must(cleo.Do(Start{}))
		bob.must(bob.again().Do(Answer{bob.awaitAsker().ID, false}))
		bob.await("a table of his own", func(v *View) bool { return v.Room.Hosting })
	})
}

func TestANewcomerMeetsAMemberWhoMissedTheirFirstEvening(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		people := w.club("Ada", "Bob")
		ada, bob := people[0], people[1]
		goHome(people...)
		dora := w.member("Dora").join(awaitOneTable(ada.again()).invite())
		playAtOneTable(ada, dora)
		goHome(ada, dora)
		playAtOneTable(bob.again(), dora.again())
		goHome(bob, dora)
		if len(bob.results()) != 3 || len(dora.results()) != 3 {
			t.Errorf("Bob has %d matches, and Dora %d", len(bob.results()), len(dora.results()))
		}
	})
}

func TestALatecomerAtAnOrdinaryTableSeesNoMatchOfTheOthers(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		people := w.club("Ada", "Bob", "Cleo")
		ada, bob, cleo := people[0], people[1], people[2]
		three := ada.group().ID
		goHome(people...)
		playAtOneTable(ada.sit(Host(plinko)(ada.config)), bob.join(ada.invite()))
		rematch(ada, bob)
		playAtOneTable(ada, bob, cleo.join(ada.invite()))
		goHome(cleo)
		rematch(ada, bob)
		playAtOneTable(ada, bob)
		goHome(ada, bob)
		if all, _ := cleo.config.Folder().Groups(); len(all) != 1 || ada.group().ID != three || len(ada.results()) != 3 {
			t.Errorf("Cleo has %d groups, and Ada %d matches with %s", len(all), len(ada.results()), ada.group().Company())
		}
	})
}

func TestWhatChangesWhileATableWaitsCountsForItsMatch(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		people := w.club("Ada", "Bob", "Cleo", "Dora")
		ada, bob, cleo, dora := people[0], people[1], people[2], people[3]
		goHome(people...)
		dora.again().await("her table", inLobby)
		awaitOneTable(ada.again(), bob.again(), cleo.again(), dora)
		ada.editGroup(func(g *group.Group) error { g.Remove(dora.key()); return g.BeginSeasonAfter(1) })
		dora.awaitEnd("no longer in this group")
		host := awaitOneTable(ada, bob, cleo)
		guests := slices.DeleteFunc(people[:3], func(p *player) bool { return p == host })
		host.editGroup(func(g *group.Group) error { g.Remove(guests[0].key()); return nil })
		playAtOneTable(host, guests[1])
		goHome(host, guests[1])
		if g, results := guests[1].group(), guests[1].results(); g.Company() != host.name() || len(results) != 2 || results[1].Season != 2 {
			t.Errorf("the group is with %s, and has %d matches", g.Company(), len(results))
		}
	})
}

func TestOneWhoLeavesWhileNobodyIsOnTellsThemLater(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		people := w.club("Ada", "Bob", "Cleo")
		ada, cleo := people[0], people[2]
		goHome(people...)
		cleo.editGroup(func(g *group.Group) error { g.Remove(cleo.key()); g.Left = time.Now(); return nil })
		home, err := server.Serve(server.Config{Machine: cleo.config.Machine, WithGroups: true, Report: func(server.News) {}})
		cleo.must(err)
		defer home.Close()
		ada.again().await("the goodbye", func(v *View) bool { return slices.Equal(v.Room.Absent, []string{"Bob"}) })
		if time.Sleep(time.Second); cleo.group().OwesGoodbye() {
			t.Error("Cleo goes on looking for them")
		}
	})
}

// asMember links to a member as another program would, with the key of p.
func (p *player) asMember(id chain.Hash, other *player) (*intruder, func(message string)) {
	in, pair := p.intrude(), []chain.Key{p.key(), other.key()}
	slices.SortFunc(pair, func(a, b chain.Key) int { return bytes.Compare(a[:], b[:]) })
	name := sha256.Sum256(chain.Text("members", id.String(), pair[0].String(), pair[1].String()))
	mesh, err := in.Mesh(peernet.MeshConfig{Match: name, Members: pair}, in)
	p.must(err)
	p.t.Cleanup(mesh.Close)
	return in, func(message string) { mesh.Send(other.key(), []byte(message)) }
}

func TestAStrangerAndOneWhoWasRemovedLearnNothing(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		people := w.club("Ada", "Bob", "Cleo")
		ada, bob, cleo := people[0], people[1], people[2]
		goHome(people...)
		ada.editGroup(func(g *group.Group) error { g.Remove(cleo.key()); return g.Rename("Friday dice") })
		cleo.editGroup(func(g *group.Group) error { // she claims the last word on herself
			g.Members[2].Edition = 1000
			return nil
		})
		awaitOneTable(bob.again(), cleo.again())
		goHome(bob, cleo)
		awaitOneTable(ada.again(), bob.again())
		time.Sleep(time.Second)
		if bob.group().Has(cleo.key()) {
			t.Error("Bob has not heard of the removal")
		}
		for _, p := range []*player{cleo, w.member("Eve")} {
			in, _ := p.asMember(ada.group().ID, ada)
			for _, k := range []string{`"look"`, `"introduce","opening":` + string(encode(ada.group().Latest))} {
				conn, err := in.Knock(t.Context(), ada.key())
				p.must(err)
				conn.Send([]byte(`{"version":1,"purpose":` + k + `}`))
				if answer, _ := conn.Receive(); regexp.MustCompile(`Friday|Cleo|[0-9a-f]{16}`).Match(answer) {
					t.Errorf("%s is told %s", p.name(), answer)
				}
				conn.Finish()
			}
			if time.Sleep(time.Minute); len(in.up)+len(in.heard) > 0 || ada.group().Has(p.key()) {
				t.Errorf("%s got a link", p.name())
			}
		}
	})
}

// finishedAlone plays on from the start of a match, without the other seat.
func finishedAlone(p *player, m protocol.Match) []byte {
	start := m.Until(slices.IndexFunc(m.Steps, func(s protocol.Step) bool { return len(s.After.Choices()) > 0 }) + 1)
	replica, err := protocol.Restore(m.Opening, start.Format(), p.config.Profile.Private)
	p.must(err)
	p.must(replica.Drop(start.State.Seated &^ meta.SeatOf(m.Opening, p.key())))
	for s := replica.Standing().State; s.Phase != protocol.Sealed; s = replica.Standing().State {
		p.must(replica.Play(s.Step, randomMove(nil, s)))
	}
	return replica.Standing().Format()
}

func TestAMemberCannotPlantAMatch(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		people := w.club("Ada", "Bob", "Eve")
		ada, bob, eve := people[0], people[1], people[2]
		goHome(people...)
		playAtOneTable(bob.again(), eve.again())
		played := eve.View().Match.Match
		goHome(bob, eve)
		others := w.club("Bob", "Mallory")
		goHome(others...)
		puppet := w.member("Bob").join(awaitOneTable(eve.again()).invite())
		playAtOneTable(eve, puppet)
		goHome(eve, puppet)

		ada.again()
		in, send := eve.asMember(ada.group().ID, ada)
		<-in.up
		offer := func(file []byte) {
			name := chain.Hash(sha256.Sum256(file))
			list := encode([]season.Ending{{Match: name, Head: name}})
			digest := chain.Hash(sha256.Sum256(list))
			send(fmt.Sprintf(`{"news":{"sent":"%d","details":%s,"results":"%v"}}`, time.Now().UnixNano(), encode(ada.group().Details), digest))
			for done := false; !done; {
				var m struct {
					Want *struct {
						Name   chain.Hash `json:"name"`
						Offset int        `json:"offset"`
					} `json:"want"`
				}
				if eve.must(json.Unmarshal(<-in.heard, &m)); m.Want != nil {
					whole := map[chain.Hash][]byte{name: file, digest: list}[m.Want.Name]
					send(fmt.Sprintf(`{"part":{"name":"%v","size":%d,"data":%s}}`, m.Want.Name, len(whole), encode(whole)))
					done = m.Want.Name == name
				}
			}
			time.Sleep(time.Second)
		}
		for _, planted := range []struct {
			file []byte
			why  string
		}{
			{bytes.Replace(played.Format(), []byte(`"name":"Bob"`), []byte(`"name":"Rob"`), 1), "it is damaged"},
			{played.Until(len(played.Steps) - 1).Format(), "it is unfinished"},
			{others[0].View().Match.Format(), "not of this group"},
			{finishedAlone(eve, played), "one machine finished it alone"},
			{puppet.View().Match.Format(), "not of this group"},
		} {
			if offer(planted.file); len(ada.results()) != 1 || !strings.Contains(fmt.Sprint(ada.View().Warning), planted.why) {
				t.Errorf("Ada has %d matches, and is told %v in place of %q", len(ada.results()), ada.View().Warning, planted.why)
			}
		}
		if offer(played.Format()); len(ada.results()) != 2 {
			t.Error("the true match was not taken")
		}
	})
}
