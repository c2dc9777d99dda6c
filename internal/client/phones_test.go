package client_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// noPage stands for the web server, whose part the tests play.
type noPage struct{}

func (noPage) URL() string        { return "http://page" }
func (noPage) Place() table.Page  { return table.Page{Port: 1, Secret: "secret"} }
func (noPage) Television() string { return "http://page/tv" }
func (noPage) Close()             {}

func (p *player) withPage() *player {
	p.config.Web, p.config.ServePage = true, func(*Client, table.Page) (Page, error) { return noPage{}, nil }
	return p
}

func (p *player) seatGran() phones.Token {
	p.t.Helper()
	p.await("the lobby", inLobby)
	token := phones.NewToken()
	p.must(p.Do(SitDown{Fresh: token, Name: "Gran"}))
	return token
}

// seatOf is the match as a phone sees it.
func seatOf(v *View, token phones.Token) *Match {
	phone, _ := v.Phones.Holding(token)
	return v.Match.As(v.Match.SeatOf(phone.Key))
}

// playWithPhones plays for the keyboard and the phones of a machine.
func (p *player) playWithPhones(done func(*Match) bool, tokens ...phones.Token) {
	moved := 0
	p.await("the match", func(v *View) bool {
		if v.Match == nil || done(v.Match) {
			return v.Match != nil
		}
		s := v.Match.State
		if v.Match.MyMove() && s.Step != moved {
			moved = s.Step
			p.insist(s.Step, hastyMove(s))
		}
		for _, token := range tokens {
			if seatOf(v, token).MyMove() && s.Step != moved {
				moved = s.Step
				p.must(p.Do(FromPhone{token, v.Match.Opening.ID(), Move{s.Step, hastyMove(s), true}}))
			}
		}
		return false
	})
}

func TestAPhoneThatWinsByForfeitIsNamedFirst(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		dad := w.player("Dad").withPage().host(3)
		gran := dad.seatGran()
		gus := w.player("Gus").join(dad.invite())
		gus.await("the match", isPlaying)
		gus.must(gus.Do(LeaveForGood{}))
		gus.Close(t.Context())
		dad.agree()
		dad.await("the drop", func(v *View) bool { return v.Match.State.Dropped() != 0 })
		dad.playWithPhones((*Match).Over, gran)

		m := dad.View().Match
		ranking, winner := story.Ranking(m.Outcome()), m.Outcome().Winners.List()[0]
		text := story.Outcome(m.Outcome())
		if len(ranking) != 3 || ranking[0].Seat != winner || !strings.HasPrefix(text, m.People[winner].Name) || !strings.Contains(text, "without Gus") {
			t.Errorf("%s: %+v", text, ranking)
		}
	})
}

func TestASpectatorWhosePhoneLeavesGoesOnWatching(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada").host(0)
		bob := w.player("Bob").withPage().join(ada.invite())
		gran := bob.seatGran()
		bob.await("the lobby again", inLobby)
		bob.must(bob.Do(Switch{true}))
		bob.await("the lobby again", inLobby)
		bob.must(bob.Do(FromPhone{Token: gran, Intent: GiveUpSeat{}}))
		time.Sleep(time.Second)
		if room := ada.View().Room; room.Seats != 1 || len(room.People) != 2 {
			t.Errorf("at the table are %v", room.People)
		}
	})
}

func TestAGuestServesPhonesToo(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada").host(0)
		bob := w.player("Bob").withPage().join(ada.invite())
		gran := bob.seatGran()
		ada.await("the phone", func(v *View) bool { return v.Room.Seats == 3 && v.Room.People[2].Keyboard == "Bob" })
		bob.await("the lobby again", inLobby)
		bob.must(bob.Do(FromPhone{Token: gran, Intent: Say{"hello"}}))
		ada.await("her talk", func(v *View) bool { return len(v.Talk) == 1 && v.Talk[0].Name == "Gran" })
		ada.must(ada.Do(Start{}))

		var playing sync.WaitGroup
		playing.Go(func() { bob.playWithPhones((*Match).Over, gran) })
		playUntil((*Match).Over, ada)
		playing.Wait()
		finish(ada, bob)
	})
}

func TestAGuestsRematchLeavesOutAPhoneThatIsNotBack(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada").host(3)
		bob := w.player("Bob").withPage().join(ada.invite())
		gran := bob.seatGran()
		var playing sync.WaitGroup
		playing.Go(func() { bob.playWithPhones((*Match).Over, gran) })
		playUntil((*Match).Over, ada)
		playing.Wait()
		ada.must(ada.Do(Rematch{}))
		bob.must(bob.Do(Rematch{}))
		if room := bob.await("the lobby", inLobby).Room; room.Seats != 2 {
			t.Errorf("at the table are %v", room.People)
		}
		bob.must(bob.Do(FromPhone{Token: gran, Intent: Rematch{}}))
		ada.await("the phone", func(v *View) bool { return v.Room.Seats == 3 })
	})
}

func TestAMachineVotesOnlyOnceItsPhonesAgree(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada").withPage().host(3)
		gran := ada.seatGran()
		ada.must(ada.Do(Attend{gran, true}))
		bob := w.player("Bob").join(ada.invite())
		playUntil(func(m *Match) bool { return m.State.Phase == protocol.Playing }, ada, bob)
		bob.Abandon()

		v := ada.await("the offer", func(v *View) bool { return v.Match.Offer != 0 })
		ada.must(ada.Do(FromPhone{gran, v.Match.Opening.ID(), VoteToDrop{v.Match.Offer}}))
		synctest.Wait()
		if v := ada.View(); v.Match.State.Dropped() != 0 || !strings.Contains(present.Trouble(v.Match, ""), "That needs Ada too") {
			t.Fatalf("a phone voted for the machine: %s", describe(v))
		}
		ada.must(ada.Do(AskToDrop{}))
		ada.must(ada.Do(Answer{ada.View().Questions[0].ID, true}))
		ada.await("the drop", func(v *View) bool { return v.Match.State.Dropped() == protocol.SeatsOf(2) })
	})
}

func TestOnlyAPersonHasTheComputerPlayForAPhone(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada").withPage().host(2)
		gran := ada.seatGran()
		ada.playWithPhones(func(m *Match) bool { return m.As(m.Phones).MyMove() })
		if ada.Do(StandIn{}) == nil {
			t.Error("the computer took over at once")
		}
		v := ada.await("the offer", func(v *View) bool { return v.Match.Idle != 0 })
		if s := v.Match.State; ada.Do(Move{Step: s.Step, Move: hastyMove(s)}) == nil {
			t.Error("the keyboard moved for the phone")
		}
		ada.must(ada.Do(StandIn{}))
		playUntil(roundBegins(3), ada)
		if v := ada.View(); seatOf(v, gran).Break != talk.ComputerPlays || v.Match.Break != talk.NoBreak {
			t.Errorf("the breaks are %+v", v.Match.Presence)
		}
	})
}

func TestARematchWaitsForThePhonesAndAFriendKeepsTheirKey(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada").withPage().host(2)
		gran := ada.seatGran()
		ada.playWithPhones((*Match).Over, gran)
		first := ada.View().Match.Opening
		ada.must(ada.Do(Rematch{false}))
		if room := ada.View().Room; !slices.Equal(room.Awaited, []string{"Gran"}) {
			t.Fatalf("the lobby is %+v", room)
		}
		ada.must(ada.Do(FromPhone{Token: gran, Intent: Rematch{}}))
		ada.await("the rematch", func(v *View) bool { return v.Match.Opening != first })
		if ada.Do(FromPhone{gran, first.ID(), Move{}}) == nil {
			t.Error("a page of the last match moved")
		}

		ada.Close(t.Context())
		ada.host(0)
		if err := ada.Do(SitDown{Token: gran, Fresh: "fresh", Name: "gran "}); err != nil || len(ada.View().Phones) != 1 || ada.View().Room.People[1].Key != first.Players[1].Key {
			t.Errorf("on another evening: %v", err)
		}
	})
}

func TestAPhoneCannotDoWhatOnlyTheKeyboardMay(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada").withPage().host(0)
		gran := ada.seatGran()
		inside := FromPhone{Token: gran, Intent: Start{}}
		for _, intent := range []Intent{Start{}, AddBot{games.Easy}, SetRules{}, LeaveForGood{}, SitDown{Name: "Mal"}, inside, nil} {
			if ada.Do(FromPhone{Token: gran, Intent: intent}) == nil {
				t.Errorf("a phone could %T", intent)
			}
		}
		if v := ada.View(); v.Match != nil || v.Room.Seats != 2 {
			t.Errorf("%d are seated: %s", v.Room.Seats, describe(v))
		}
	})
}
