package client_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/server"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

var yahtzee = lobby.Setup{Rules: lobby.Rules{Game: protocol.Yahtzee{}}}

func ball(*protocol.State) protocol.Move { return protocol.Move{Type: chain.Ball} }

// dropBall is a visit to a match of Plinko.
func (p *player) dropBall() *View {
	defer p.lookIn().Abandon()
	return p.playTurn(ball)
}

func playOut(people ...*player) {
	for _, p := range slices.Repeat(people, 8) {
		p.dropBall()
	}
}

func TestTwoWhoNeverMeetPlayAMatchIn31Visits(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		people := w.pi().seat(yahtzee, "Ada", "Bob")
		visits := 2
		var last *View
		for ; last == nil || !last.Match.Over(); visits++ {
			if last != nil && last.Match.State.Phase == protocol.Sealing && last.Match.Result() == nil {
				t.Error("the one who moved last is shown no result")
			}
			time.Sleep(2 * time.Hour)
			last = people[visits%2].visit()
		}
		people[visits%2].visit()
		if expectOneSealedFile(t, people...); visits > 31 {
			t.Errorf("that took %d visits", visits)
		}
	})
}

func TestAGuestIsAskedAndMayRefuse(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		pi := w.pi()
		in := pi.invite(w.player("Ada"), plinko)
		script := w.player("Script")
		script.config.Policy = policy.Script()
		script.join(in).awaitEnd("could choose their own, unseen. To agree, add --witness")

		bob := w.player("Bob").join(in)
		_ = bob.Do(Answer{bob.awaitAsker().ID, false}) // which ends the evening
		bob.awaitEnd("chose not to")
		if stored, _ := os.ReadFile(pi.files("tables/*.json")[0]); bytes.Contains(stored, []byte("Bob")) {
			t.Error("the witness has a seat for one who refused")
		}
		if asked := bob.join(in).agree(); !strings.HasPrefix(asked, "Dana's witness mixes each roll") {
			t.Errorf("Bob was asked %q", asked)
		}
		match := bob.await("the match", isResting).Match.Opening.ID()
		bob.Abandon()

		if again := bob.join(in).await("the match", isResting); again.Match == nil || again.Match.Opening.ID() != match {
			t.Errorf("given again, the link leads to %s", describe(again))
		}
		w.player("Cleo").join(in).awaitEnd("begun without you")
	})
}

func TestOnlyItsLinkOpensAMatchAtAWitness(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		pi := w.pi()
		eve := w.player("Eve")
		guess := pi.link()
		guess.Code = invite.NewCode()
		eve.sit(HostAtWitness(guess, plinko)(eve.config)).awaitEnd("has its link")
		eve.join(guess.ToTable(guess.Code)).awaitEnd("no such table")
		if tickets, _ := eve.config.Profile.Tickets(); len(tickets)+len(pi.files("*/*")) > 0 {
			t.Error("something was stored")
		}

		// An invitation is no link, and those who have played need one between them.
		people := pi.seat(plinko, "Ada", "Bob", "Cleo")
		playOut(people...)
		bob, cleo := people[1], people[2]
		if _, err := HostAtWitness(bob.group().Witness, plinko)(bob.config); err == nil {
			t.Error("an invitation opened a table")
		}
		for _, p := range people[1:] {
			p.editGroup(func(g *group.Group) error { g.Remove(people[0].key()); return nil })
		}
		bob.again().await("a seat", inLobby)
		cleo.again().awaitEnd("has its link")
	})
}

func TestARematchWaitsAtTheWitness(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		people := w.pi().seat(plinko, "Ada", "Bob")
		playOut(people...)
		ada, bob := people[0], people[1]
		first := bob.lookIn().View().Match.Opening.ID()
		rematch(bob, bob) // twice
		if v := bob.await("a seat", inLobby); !slices.Equal(v.Room.Absent, []string{"Ada"}) {
			t.Errorf("Bob waits for %q", v.Room.Absent)
		}
		bob.Abandon()
		time.Sleep(9 * day)

		home, err := server.Serve(server.Config{Machine: ada.config.Machine, WithGroups: true, AtHome: true, Report: func(server.News) {}})
		ada.must(err)
		time.Sleep(time.Second)
		g := ada.group()
		if label, _ := present.Invitation(g, home.Attend(func() bool { return true })[g.ID].Around); label != "Bob is waiting for you" {
			t.Errorf("Ada's home screen says %q", label)
		}
		home.Close()
		ada.sit(Again(g, yahtzee)(ada.config)).await("the match", isResting)
		ada.Abandon()

		// Bob's home screen accepts it for him.
		if !bob.atHome().Outdated() || len(history.Waiting(bob.config.Profile)) != 1 {
			t.Fatal("the rematch has not begun for Bob")
		}
		playOut(ada, bob)
		if m := bob.View().Match; m.Opening.ID() == first || m.Opening.Game != "plinko" || len(ada.results()) != 2 || len(bob.results()) != 2 {
			t.Errorf("the rematch is of %s, and the season has %d matches", m.Opening.Game, len(bob.results()))
		}
	})
}

func TestAnInvitationCanBeWithdrawn(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		pi, ada := w.pi(), w.player("Ada")
		in := pi.invite(ada, lobby.Setup{Rules: plinko.Rules, Players: 3})
		in.Agreed = true
		bob := w.player("Bob").join(in)
		bob.await("a seat", inLobby)
		bob.Abandon()
		ada.lookIn().await("Bob", func(v *View) bool { return v.Room.Seats == 2 })
		ada.must(ada.Do(Withdraw{}))
		ada.awaitEnd("have withdrawn")
		bob.atHome()
		if tickets, _ := bob.config.Profile.Tickets(); !tickets[0].Closed {
			t.Error("the home screen says that it is open")
		}
		bob.lookIn().awaitEnd("it was withdrawn")
		for _, p := range []*player{ada, bob} {
			if tickets, _ := p.config.Profile.Tickets(); len(tickets)+len(pi.files("tables/*")) > 0 {
				t.Errorf("%s or the witness has kept it", p.name())
			}
		}
	})
}

func TestTalkAndAGoodbyeWaitAtTheWitness(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		pi := w.pi()
		people := pi.begin(plinko, "Ada", "Bob")
		leaver, stayer := people[0], people[1]
		leaver.lookIn().playTurn(ball)
		leaver.must(leaver.Do(Say{"sorry"}))
		leaver.must(leaver.Do(LeaveForGood{}))
		time.Sleep(time.Second)
		if leaver.Close(t.Context()); leaver.saved().Record().OwesGoodbye() {
			t.Error("the witness was not told")
		}
		time.Sleep(time.Hour)
		pi.stop()
		pi.start()
		if stayer.atHome(); !strings.HasPrefix(history.MostPressing(stayer.config.Profile).Prompt(), "Your move") {
			t.Error("the home screen does not lead to the match")
		}
		if asked := stayer.lookIn().agree(); !strings.Contains(asked, "left for good") {
			t.Errorf("the question is %q", asked)
		}
		v := stayer.playTurn(ball)
		if v.Match.Outcome() == nil || v.Match.Outcome().Kind != protocol.ByForfeit ||
			!slices.ContainsFunc(v.Talk, func(l talk.Line) bool { return l.Text == "sorry" }) {
			t.Errorf("%s; the talk is %+v", describe(v), v.Talk)
		}
	})
}

func TestAWitnessDropsOnlyOneWhomItHasWaitedFor(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		pi := w.pi()
		people := pi.begin(plinko, "Ada", "Bob", "Cleo")
		absent, voters := people[0], people[1:]
		time.Sleep(71 * time.Hour)
		if voters[0].dropBall().Match.Offer != 0 {
			t.Error("a drop is offered early")
		}
		pi.stop()
		time.Sleep(2 * time.Hour)
		pi.start()
		for i, p := range voters {
			p.atHome()
			if prompt := history.MostPressing(p.config.Profile).Prompt(); strings.HasPrefix(prompt, "Go on without") != (i == 1) {
				t.Errorf("voter %d's home screen says %q", i, prompt)
			}
			p.lookIn().await("an offer", func(v *View) bool { return v.Match.Offer != 0 })
			p.vote()
			time.Sleep(time.Minute)
			p.Abandon()
		}
		time.Sleep(71 * time.Hour)
		if m := voters[1].dropBall().Match; m.State.Dropped() != 0 || !strings.Contains(present.Trouble(m, ""), "itself waited three days") {
			t.Fatalf("the witness has counted the time before its start: %s", present.Trouble(m, ""))
		}
		time.Sleep(2 * time.Hour)
		playOut(voters...)
		expectOneSealedFile(t, voters...)
		absent.lookIn().await("the drop", func(v *View) bool { return v.Match.Dropped })
	})
}

// voteOnVisit has the player vote for whatever is on offer, and gives that.
func (p *player) voteOnVisit() protocol.Seats {
	defer p.lookIn().Abandon()
	time.Sleep(time.Minute)
	offer := p.View().Match.Offer
	if offer != 0 {
		p.vote()
		time.Sleep(time.Minute)
	}
	return offer
}

func seatsOf(people ...*player) (seats protocol.Seats) {
	for _, p := range people {
		seats |= p.View().Match.Mine
	}
	return seats
}

func TestEachVoteAtAWitnessHasItsOwnThreeDays(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		people := w.pi().begin(plinko, "A", "B", "C", "D")
		late, stayer, once, never := people[0], people[1], people[2], people[3]
		for _, step := range []struct {
			hours time.Duration
			who   *player
			want  protocol.Seats
		}{
			{200, stayer, seatsOf(late)}, {1, once, seatsOf(late)}, {70, stayer, 0},
			{2, stayer, seatsOf(late, never)}, {71, stayer, 0}, {2, stayer, seatsOf(late, never, once)},
		} {
			time.Sleep(step.hours * time.Hour)
			if got := step.who.voteOnVisit(); got != step.want {
				t.Fatalf("after %d more hours, %v are on offer and not %v", step.hours, got.List(), step.want.List())
			}
		}
		if s := stayer.View().Match.State; s.Signing() != seatsOf(stayer)|s.Witness || s.Witness == 0 {
			t.Errorf("%v are left", s.Signing().List())
		}
	})
}

func TestOneWhoStallsCannotHaveAWitnessDropAnother(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		people := w.pi().begin(plinko, "A", "B", "C")
		staller, ally, victim := people[0], people[1], people[2]
		vote := func(p *player, against *player) {
			defer p.lookIn().Abandon()
			time.Sleep(time.Second)
			p.must(p.Table().VoteToDrop(p.View().Match.State.Step, seatsOf(against)))
			time.Sleep(time.Second)
		}
		vote(ally, staller) // at once, which starts no clock
		time.Sleep(73 * time.Hour)
		if offer := ally.voteOnVisit(); offer != 0 {
			t.Errorf("%v are on offer", offer.List())
		}
		time.Sleep(73 * time.Hour)
		vote(ally, victim)
		if vote(staller, victim); staller.View().Match.State.Dropped() != 0 {
			t.Error("the witness signed")
		}
	})
}

func TestAWitnessThatKeepsRestartingHoldsNoMatchForEver(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		pi := w.pi()
		stayer := pi.begin(plinko, "Ada", "Bob")[1]
		for range 4 {
			time.Sleep(2 * day)
			pi.stop()
			pi.start()
			stayer.voteOnVisit()
		}
		if v := stayer.dropBall(); !v.Match.Over() {
			t.Error(describe(v))
		}
	})
}

func TestAGuestWhoIsSlowToAgreeNamesTheRightGroup(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		pi := w.pi()
		pair := pi.begin(plinko, "Ada", "Cleo")
		in := pi.invite(pair[0], lobby.Setup{Rules: plinko.Rules, Players: 3})
		pair[1].join(in).awaitAsker()
		in.Agreed = true
		w.player("Bob").join(in).await("a seat", inLobby)
		pair[1].agree()
		if m := pair[1].await("the match", isResting).Match; m.Meta.Group == pair[1].group().ID {
			t.Error("a match of three is in the group of two")
		}
	})
}

func TestPlayersGoOnWithoutAWitnessThatIsGone(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		pi := w.pi()
		people := pi.begin(yahtzee, "Ada", "Bob")
		people[0].visit()
		people[1].visit()
		people[0].visit() // which the other has not seen
		pi.stop()

		people[1].lookIn()
		time.Sleep(10 * time.Minute)
		if m := people[1].View().Match; m.Offer != 0 || !strings.Contains(present.Trouble(m, ""), "Dana's witness does not answer") {
			t.Errorf("alone: %s", present.Trouble(m, "Vote"))
		}
		people[0].lookIn()
		for _, p := range people {
			p.await("an offer", func(v *View) bool { return v.Match.Offer != 0 })
		}
		for _, p := range people {
			p.vote()
		}
		finish(people...)
		if m := people[0].View().Match; m.State.Witness != 0 || m.Outcome().Kind != protocol.BySeal || !people[0].group().Witness.IsZero() {
			t.Errorf("%+v, and the group remembers %v", m.Outcome(), people[0].group().Witness)
		}
	})
}

func TestAWitnessMendsItsFileFromPlayersWhoComeOneAtATime(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		pi := w.pi()
		people := pi.begin(plinko, "Ada", "Bob")
		people[0].dropBall()
		people[1].dropBall()
		pi.stop()
		people[0].must(os.Remove(pi.files("matches/*.jsonl")[0]))
		pi.start()
		for _, p := range slices.Repeat(people, 2) {
			p.lookIn()
			time.Sleep(time.Minute)
			p.Abandon()
			time.Sleep(day)
		}
		playOut(people...)
		expectOneSealedFile(t, people...)
	})
}

func TestAWitnessForgetsWhatNobodyNeeds(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		pi := w.pi()
		playOut(pi.seat(plinko, "Ada", "Bob")...)
		pi.seat(plinko, "Cleo", "Dora")
		pi.invite(w.player("Eve"), plinko)
		for _, step := range []struct {
			after           time.Duration
			tables, matches int
		}{{29 * day, 3, 2}, {2 * day, 1, 1}, {148 * day, 1, 1}, {2 * day, 0, 0}} {
			time.Sleep(step.after)
			if tables, matches := pi.files("tables/*"), pi.files("matches/*.table"); len(tables) != step.tables || len(matches) != step.matches {
				t.Fatalf("%+v: %v, %v", step, tables, matches)
			}
		}
		if left := pi.files("*/*"); len(left) > 0 {
			t.Error(left)
		}
	})
}

func TestAWitnessRefusesWhatIsMalformed(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		pi, ada := w.pi(), w.player("Ada")
		pi.invite(ada, plinko)
		tickets, _ := ada.config.Profile.Tickets()
		node := ada.intrude()
		for name, spoil := range map[string]func(*invitation.Request){
			"no seats":      func(r *invitation.Request) { r.Party.Seats = nil },
			"another's key": func(r *invitation.Request) { r.Party.Seats[0].Key = pi.link().Host },
			"an escape":     func(r *invitation.Request) { r.Party.Seats[0].Name = "\x1b[2J" },
			"Mines":         func(r *invitation.Request) { r.Terms.Game, r.Terms.Options = "mines", `{"mines":3,"payouts":1}` },
			"eight seats":   func(r *invitation.Request) { r.Terms.Seats = 8 },
			"no address":    func(r *invitation.Request) { r.Point = chain.Hash{} },
			"others' table": func(r *invitation.Request) { r.Address = invitation.For([]chain.Key{{1}, {2}}) },
			"a long level":  func(r *invitation.Request) { r.Party.Seats[0].Bot = strings.Repeat("x", 1000) },
			"no purpose":    func(r *invitation.Request) { r.Purpose = "play" },
		} {
			r := tickets[0].Request(invitation.Sit)
			r.Point[0]++
			r.Party.Seats = slices.Clone(r.Party.Seats)
			spoil(&r)
			if _, err := invitation.Ask(t.Context(), node, pi.link(), peernet.Reach{}, r); err != invitation.Malformed { //nolint:errorlint // it is not wrapped
				t.Errorf("%s: %v", name, err)
			}
		}
	})
}
