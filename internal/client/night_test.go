package client_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	. "github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// night is a machine that hosts without a seat, and the tokens of its phones by name.
type night struct {
	*player
	tokens map[string]phones.Token
}

func (w world) night(rules lobby.Rules, names ...string) night {
	n := night{w.player("Ada").withPage(), map[string]phones.Token{}}
	n.sit(HostForPhones(lobby.Setup{Rules: rules})(n.config))
	for _, name := range names {
		n.must(n.arrive(name))
	}
	return n
}

var plainYahtzee = lobby.Rules{Game: protocol.Yahtzee{}}

// arrive sits down under a name, from the phone that had it if one did, and keeps its page open.
func (n night) arrive(name string) error {
	if n.tokens[name] == "" {
		n.tokens[name] = phones.NewToken()
	}
	token := n.tokens[name]
	return errors.Join(n.Do(SitDown{Token: token, Fresh: token, Name: name}), n.Do(Attend{token, true}))
}

func (n night) tap(name string, intent Intent) error {
	from := FromPhone{Token: n.tokens[name], Intent: intent}
	if m := n.View().Match; m != nil {
		from.Match = m.Opening.ID()
	}
	return n.Do(from)
}

func (n night) play(done func(*Match) bool) {
	n.playWithPhones(done, slices.Collect(maps.Values(n.tokens))...)
}

func (n night) leader() string {
	leader, _ := n.View().Phones.Leader()
	return leader.Name
}

func namesOf(m *Match) (names []string) {
	for _, p := range m.People {
		names = append(names, p.Name)
	}
	return names
}

func (p *player) seasonPlayed() map[string]int {
	groups, err := p.config.Profile.Groups()
	p.must(err)
	results := slices.DeleteFunc(history.Results(p.config.Profile, groups[0]), func(r season.Result) bool { return !r.BelongsTo(groups[0]) })
	played := map[string]int{}
	for _, row := range history.Season(results, 1).Rows {
		played[row.Name] = row.Played
	}
	return played
}

func TestEightPhonesPlayWithNobodyAtTheKeyboard(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		family := []string{"Mum", "Dad", "Sam", "Bea", "Gran", "Li", "Max", "Zoe"}
		n := w.night(plainYahtzee, family...)
		if n.arrive("Nine") == nil || n.tap("Dad", Start{}) == nil || n.Do(Say{"hello"}) == nil {
			t.Error("a ninth sat down, a phone that does not lead started, or the keyboard talked")
		}
		n.must(n.tap("Mum", SetRules{lobby.Rules{Game: protocol.Plinko{Rows: 8}}}))
		n.must(n.tap("Mum", SetRules{plainYahtzee}))
		n.must(n.tap("Mum", Say{"ready?"}))
		n.must(n.tap("Mum", Start{}))
		n.play(roundBegins(2))
		n.must(n.tap("Mum", Say{"go on"}))
		v := n.await("the talk", func(v *View) bool { return len(v.Talk) == 2 })
		if !slices.Equal(namesOf(v.Match), family) || v.Match.Human != 0 || v.Talk[0].Name != "Mum" || v.Talk[1].Name != "Mum" {
			t.Errorf("%v are seated, the keyboard has %v, and the talk is %v", namesOf(v.Match), v.Match.Human.List(), v.Talk)
		}
		if waiting := history.MostPressing(n.config.Profile); waiting == nil || !waiting.Hosted {
			t.Errorf("there is no match to resume: %+v", waiting)
		}
	})
}

func TestAFamilysSeasonFollowsEachPersonFromSeatToSeat(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		n := w.night(plainYahtzee, "Mum", "Sam", "Dad")
		n.must(n.tap("Mum", Start{}))
		n.play(roundBegins(2))
		if n.must(n.arrive("Bea")); n.tap("Bea", Move{}) == nil {
			t.Error("a latecomer moved")
		}
		n.play((*Match).Over)
		first := n.View().Match.Opening

		// Mum has gone home, and Dad is not back.
		n.must(n.Do(Attend{n.tokens["Mum"], false}))
		time.Sleep(time.Minute)
		n.must(n.tap("Sam", Rematch{}))
		time.Sleep(time.Minute)
		if room := n.View().Room; !slices.Equal(room.Awaited, []string{"Mum", "Dad"}) || room.Leader != "Sam" {
			t.Fatalf("the lobby is %+v", room)
		}
		n.must(n.tap("Sam", Start{}))
		if m := n.View().Match; m.Opening == first || !slices.Equal(namesOf(m), []string{"Sam", "Bea"}) {
			t.Fatalf("%v are seated", namesOf(m))
		}
		n.play((*Match).Over)
		n.Close(t.Context())

		if played := n.seasonPlayed(); !maps.Equal(played, map[string]int{"Mum": 1, "Dad": 1, "Sam": 2, "Bea": 1}) {
			t.Errorf("the season has %v", played)
		}
		entries, err := history.Load(n.config.Profile, func(int, int) {})
		if stats := history.Tally(entries, nil, identity.Circle{}); err != nil || stats.Finished != 0 || entries[0].Outcome() != "hosted" {
			t.Errorf("the host has played %d matches, and the latest is %q (%v)", stats.Finished, entries[0].Outcome(), err)
		}

		groups, _ := n.config.Profile.Groups()
		n.sit(Again(groups[0], lobby.Setup{Rules: plainYahtzee})(n.config))
		if v := n.View(); !v.Seatless || !v.Room.Vacant || v.Group.Company() != "Sam and Bea" {
			t.Errorf("next week, the table is %+v for %q", v.Room, v.Group.Company())
		}
	})
}

func TestATerminalJoinsATableOfPhones(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		n := w.night(plainYahtzee)
		bob := w.player("Bob").join(n.address())
		asker := n.awaitAsker()
		if n.Do(Start{}) == nil {
			t.Fatal("a match began with no phone in the first seat")
		}
		n.must(n.arrive("Mum"))
		n.must(n.tap("Mum", Answer{asker.ID, true}))
		room := bob.await("the lobby", func(v *View) bool { return v.Room.Seats == 2 }).Room
		if room.Host.Name != "Ada" || room.Leader != "Mum" || room.People[0].Keyboard != "Ada" || !room.People[2].Watching {
			t.Errorf("the guest sees %+v", room)
		}
		n.must(n.tap("Mum", Start{}))
		var playing sync.WaitGroup
		playing.Go(func() { n.play((*Match).Over) })
		playUntil((*Match).Over, bob)
		playing.Wait()
		finish(n.player, bob)

		circle, _ := bob.config.Profile.Circle()
		if known := circle.Recognize("", n.key()); known.Friend != "Ada" || bob.View().Group.Company() != "Ada" {
			t.Errorf("the guest knows the host's key as %+v", known)
		}
		if played := bob.seasonPlayed(); !maps.Equal(played, map[string]int{"Mum": 1, "Bob": 1}) {
			t.Errorf("the guest's season has %v", played)
		}

		// The visitor sits out the next match, which is in the same season.
		n.must(errors.Join(n.tap("Mum", Rematch{}), n.tap("Mum", Start{})))
		n.play(roundBegins(2))
		bob.must(bob.Do(Rematch{}))
		if time.Sleep(time.Minute); !bob.View().Search.TooLate {
			t.Errorf("the visitor is not offered to watch: %s", describe(bob.View()))
		}
		n.play((*Match).Over)
		n.Close(t.Context())
		if played := n.seasonPlayed(); !maps.Equal(played, map[string]int{"Mum": 2, "Bob": 1}) || !n.View().Ranked.IsHousehold() {
			t.Errorf("the family's season has %v", played)
		}

		groups, _ := n.config.Profile.Groups()
		if n.sit(Again(groups[1], lobby.Setup{Rules: plainYahtzee})(n.config)); !n.View().Room.Vacant {
			t.Error("next week, the keyboard has a seat")
		}
	})
}

func TestALatecomerTakesNobodysPlace(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		n := w.night(lobby.Rules{Game: protocol.Plinko{Rows: 8}}, "Mum", "Dad", "Sam", "Bea", "Li", "Max")
		bob := w.player("Bob").withPage().join(n.invite())
		n.await("the guest", func(v *View) bool { return v.Room.Seats == 7 })
		n.must(n.tap("Mum", Start{}))
		bob.await("the match", isPlaying)
		n.must(errors.Join(n.arrive("Zoe"), bob.Do(SitDown{Fresh: "late", Name: "Gran"}), bob.Do(TakeBreak{talk.ComputerPlays})))
		for name := range n.tokens {
			if name != "Zoe" {
				n.must(n.tap(name, TakeBreak{talk.ComputerPlays}))
			}
		}
		for _, p := range []*player{n.player, bob} {
			p.await("the end", func(v *View) bool { return v.Match.Over() })
		}
		if n.arrive("Nine") == nil {
			t.Error("a newcomer has the place of one who is looking at the result")
		}
		delete(n.tokens, "Nine")
		for name := range n.tokens {
			n.must(n.tap(name, Rematch{}))
		}
		bob.must(bob.Do(Rematch{}))
		if v := bob.await("the lobby", func(v *View) bool { return inLobby(v) || v.Err != nil }); v.Room.Seats != 8 {
			t.Errorf("the guest finds %d seats taken: %v", v.Room.Seats, v.Err)
		}
	})
}

func TestTheLeadPassesOnAndComesBack(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		n := w.night(plainYahtzee, "Mum", "Dad", "Sam")
		expect := func(want, after string) {
			t.Helper()
			if time.Sleep(2 * time.Second); n.leader() != want {
				t.Errorf("after %s, %s leads", after, n.leader())
			}
		}
		key := func(name string) chain.Key { return n.config.Profile.OnPhone(name).Key() }
		n.must(n.tap("Mum", PassLead{key("Sam")}))
		expect("Sam", "passing it on")
		n.must(n.Do(Attend{n.tokens["Sam"], false}))
		expect("Sam", "a reload")
		time.Sleep(time.Minute)
		expect("Mum", "a minute in a pocket")
		n.must(n.Do(Attend{n.tokens["Sam"], true}))
		expect("Sam", "coming back")
		n.must(n.tap("Sam", Remove{key("Mum")}))
		n.must(n.tap("Sam", GiveUpSeat{}))
		expect("Dad", "leaving")
	})
}

func TestAPhoneLeavesForGoodEvenAcrossARestart(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		n := w.night(plainYahtzee)
		n.tokens["Ada"] = "own"
		n.must(n.Do(SitDown{Fresh: "own", Name: "ada", Returning: true}))
		n.must(errors.Join(n.arrive("Mum"), n.arrive("Sam")))
		n.must(n.tap("Ada", Start{}))
		n.play(roundBegins(2))
		n.must(n.tap("Sam", GiveUpSeat{}))
		n.Close(t.Context())
		n.resume()
		n.play(roundBegins(4))
		v := n.View()
		if v.Match.Presence[2].Break != talk.Retired || v.Match.People[0].Key != n.key() || v.Match.Human != 0 || n.leader() != "Ada" {
			t.Fatalf("%s leads, and the seats are %+v", n.leader(), v.Match.Presence)
		}
		n.must(n.arrive("Sam"))
		n.play(func(*Match) bool { return seatOf(n.View(), n.tokens["Sam"]).MyMove() })
	})
}

func TestANameBelongsToItsPhone(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		n := w.night(plainYahtzee, "Mum", "Bea")
		bea := n.tokens["Bea"]
		sit := func(token phones.Token, name string, returning bool) error {
			return n.Do(SitDown{Token: token, Fresh: token, Name: name, Returning: returning})
		}
		n.must(n.tap("Bea", GiveUpSeat{}))
		n.must(sit(bea, "Queen Bea", false))
		n.must(n.tap("Bea", GiveUpSeat{}))
		n.must(sit(bea, "Mum", true))
		n.must(sit(bea, "bea", false))
		if own, _ := n.View().Phones.Holding(bea); own.Name != "Bea" || !own.Seated || len(n.View().Questions) > 0 {
			t.Fatalf("back under her own name, she is %+v", own)
		}

		if err := sit("second", "BEA", false); !errors.Is(err, NameTaken{"Bea", true}) || len(n.View().Questions) > 0 {
			t.Errorf("a second Bea is told: %v", err)
		}
		n.must(sit("second", "Bea", true))
		n.must(sit("third", "Bea", true))
		v := n.View()
		second, _ := v.Phones.Holding("second")
		third, _ := v.Phones.Holding("third")
		if text := present.Ask(v, v.Questions[0]).Text; !strings.Contains(text, second.Word()) || second.Word() == third.Word() {
			t.Errorf("%q is for the phone that shows %s, and not %s", text, second.Word(), third.Word())
		}
		if n.must(n.tap("Mum", Answer{v.Questions[0].ID, true})); len(n.View().Questions) == 0 {
			t.Fatal("the leader gave away a seat whose page is open")
		}
		n.must(n.Do(Attend{bea, false}))
		n.must(n.tap("Mum", Answer{v.Questions[0].ID, true}))
		if err := sit("fourth", "Ada", false); !errors.Is(err, NameTaken{Name: "Ada"}) || len(n.View().Talk) != 1 {
			t.Errorf("the host's name gives %v, and the room is told %v", err, n.View().Talk)
		}
		if own, _ := n.View().Phones.Holding("second"); !own.Seated || len(n.View().Questions) > 0 {
			t.Errorf("after the leader's yes, it is %+v, and the table asks %v", own, n.View().Questions)
		}
	})
}

func TestTurnsThatWaitAreNotHandedOver(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		n := w.night(plainYahtzee, "Bob", "Ann")
		n.must(n.tap("Bob", Start{}))
		n.play(func(m *Match) bool { return m.As(protocol.SeatsOf(1)).MyMove() })
		n.must(n.tap("Ann", TakeBreak{talk.TurnsWait}))
		if time.Sleep(5 * time.Minute); n.tap("Bob", StandIn{}) == nil {
			t.Fatal("her turn did not wait")
		}
		time.Sleep(6 * time.Minute)
		n.must(n.tap("Bob", StandIn{}))
		said := n.await("the talk", func(v *View) bool { return len(v.Talk) > 0 }).Talk[0]
		if said.Name != "Bob" || !strings.Contains(said.Text, "Bob has the computer play for Ann") {
			t.Errorf("the table is told %+v", said)
		}
	})
}

func TestAClockFinishesATurnAndDropsNobody(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada")
		ada.sit(Host(lobby.Setup{Rules: lobby.Rules{Game: protocol.Yahtzee{}, Clock: time.Minute}, Players: 2})(ada.config))
		players := []*player{ada, w.player("Bob").join(ada.invite())}
		first := ada.await("the match", isPlaying).Match.State.Turn
		slow, other := players[first], players[1-first]
		expect := func(left time.Duration, when string) {
			t.Helper()
			for _, p := range players {
				if m := p.View().Match; (m.Clock.Left-left).Abs() > time.Second || m.State.Turn != first {
					t.Fatalf("%s, %s sees %+v in the turn of seat %d", when, p.name(), m.Clock, m.State.Turn)
				}
			}
		}
		time.Sleep(20 * time.Second)
		slow.insist(slow.View().Match.State.Step, protocol.Move{Type: chain.Roll})
		time.Sleep(10 * time.Second)
		expect(30*time.Second, "after a roll")
		slow.must(slow.Do(TakeBreak{talk.ComputerPlays}))
		slow.must(slow.Do(TakeBreak{talk.TurnsWait}))
		time.Sleep(2 * time.Minute)
		expect(30*time.Second, "after a break")
		slow.must(slow.Do(TakeBreak{talk.NoBreak}))
		time.Sleep(28 * time.Second)
		expect(2*time.Second, "just in time")

		m := other.await("the next turn", func(v *View) bool { return v.Match.MyMove() }).Match
		if m.Clock.Left != time.Minute || m.Offer != 0 || m.State.Game.Played(first) != 1 {
			t.Errorf("the next turn has %+v, and %v on offer", m.Clock, m.Offer.List())
		}
		playUntil(roundBegins(2), other)
		slow.await("their own turn again", func(v *View) bool { return v.Match.MyMove() })

		other.Abandon()
		time.Sleep(5 * time.Minute)
		if m := slow.View().Match; m.Clock.Running || m.Clock.Expired {
			t.Errorf("while no roll can be made, the clock is %+v", m.Clock)
		}
	})
}
