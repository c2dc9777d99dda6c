package client_test

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

func TestTheDoorSaysWhyItStaysShut(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada").host(2)
		wrong := ada.invite()
		wrong.Code = invite.NewCode()
		w.player("Eve").join(wrong).awaitEnd("does not take that code")

		crowd := w.player("Bob")
		crowd.config.With = []string{"Cleo"}
		crowd.join(ada.invite()).awaitEnd("the table is full")

		eve := w.player("Eve")
		knock := func(version int, players ...chain.Player) string {
			return fmt.Sprintf(`{"version":%d,"purpose":"play","players":%s}`, version, encode(players))
		}
		door := eve.intrude(ada)
		for k, want := range map[string]string{
			knock(2): "version",
			knock(1): "malformed",
			knock(1, chain.Player{Name: "Bob", Key: crowd.key()}):                   "malformed",
			knock(1, chain.Player{Name: "\x1b[2J", Key: eve.key()}):                 "malformed",
			knock(1, chain.Player{Name: strings.Repeat("a", 9000), Key: eve.key()}): "malformed",
		} {
			conn, err := door.Knock(t.Context(), ada.key())
			eve.must(err)
			conn.Send([]byte(k))
			if answer, err := conn.Receive(); !strings.Contains(string(answer), `"refusal":"`+want) {
				t.Errorf("%.80s got %s, %v", k, answer, err)
			}
			conn.Finish()
		}

		w.player("Bob").join(ada.invite()).await("the match", func(v *View) bool { return v.Match != nil })
		dora := w.player("Dora").join(ada.invite())
		if err := dora.Do(Answer{dora.awaitAsker().ID, false}); !errors.Is(err, lobby.TableStarted) {
			t.Errorf("one who is late and will not watch is told %v", err)
		}
	})
}

func TestAHostWithoutTheCodeIsNotBelieved(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		eve := w.player("Eve")
		fake := eve.intrude()
		fake.OpenDoor(func(c peernet.Conn) {
			var knock struct {
				Proof string `json:"proof"`
			}
			data, err := c.Receive()
			eve.must(cmp.Or(err, json.Unmarshal(data, &knock)))
			c.Send(fmt.Appendf(nil, `{"version":1,"host":"Ada","proof":%q}`, knock.Proof))
		})
		w.player("Bob").join(invite.Invite{Code: invite.NewCode(), Host: eve.key(), Addrs: fake.LinkAddrs(1)}).awaitEnd("does not take that code")
	})
}

func TestOnlyTheAdmittedHearTheLobby(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada").host(0)
		ask := func(name string) *player {
			p := w.player(name).join(ada.address())
			ada.await("the asker", func(v *View) bool { return len(v.Askers) == 1 && v.Askers[0].Key == p.key() })
			return p
		}

		eve := ask("Eve")
		ada.must(ada.Do(Say{"a secret"}))
		ada.must(ada.Do(Answer{ada.awaitAsker().ID, false}))
		eve.awaitEnd("did not let you in")
		if eve.View().Stage == lobby.InRoom || len(eve.View().Talk) > 0 {
			t.Errorf("the asker saw %+v", eve.View())
		}

		twin := ask("ADA")
		ada.must(ada.Do(Answer{ada.awaitAsker().ID, true}))
		if name := twin.await("the lobby", inLobby).Room.People[1].Name; name != "ADA 2" {
			t.Errorf("the second Ada is called %q", name)
		}
		ada.must(ada.Do(Remove{twin.key()}))
		twin.awaitEnd("removed you")
		twin.join(ada.invite()).awaitEnd("did not let you in")

		bob := w.player("Bob").join(ada.invite())
		bob.await("the lobby", inLobby)
		ada.Abandon()
		bob.awaitEnd("the host has left")
	})
}

func TestAnAutoHostAdmitsOnlyByCode(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada")
		ada.config.Policy = autoplay()
		ada.host(2)
		w.player("Bob").join(ada.address()).awaitEnd("only by code")
	})
}

func TestAYesCountsOnlyForTheRequestThatWasShown(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada, eve := w.player("Ada").host(0), w.player("Eve")
		eve.watch(ada.address())
		shown := ada.awaitAsker()

		eve.config.With = []string{"Mallory"}
		eve.join(ada.address())
		ada.await("the second request", func(v *View) bool { return len(v.Askers) == 1 && present.Wish(v.Askers[0]) == "asks for 2 seats" })
		ada.must(ada.Do(Answer{shown.ID, true}))
		if v := ada.View(); v.Room.Seats != 1 {
			t.Errorf("a yes to a spectator seated %+v", v.Room.People)
		}
	})
}

// A relay with limits ends connections at any moment.
func TestAGuestWhoseConnectionBreaksKeepsItsSeat(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada").host(0)
		bob := w.player("Bob").join(ada.address())
		ada.must(ada.Do(Answer{ada.awaitAsker().ID, true}))
		bob.await("the lobby", inLobby)

		// The match starts just as the connection goes, so that the opening is lost.
		ada.must(ada.Do(StartAfter(func() {
			bob.Node().(*memoryNode).sleep(0)
		})))
		opened := ada.View().Match.Opening.ID()
		bob.await("the match", func(v *View) bool { return v.Match != nil && v.Match.Opening.ID() == opened })
		finish(ada, bob)
	})
}

// Ada's program reuses an old scope for her lobby, and passes on what Bob said there.
func TestOldTalkCannotBeReplayedIntoALobby(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		players := w.seatAll("Ada", "Bob", "Cleo")
		ada, bob, cleo := players[0], players[1], players[2]
		old := ada.View().Match.Opening
		for _, p := range players {
			p.Abandon()
		}
		ada.intrude().OpenDoor(func(c peernet.Conn) {
			var knock struct {
				Players []chain.Player `json:"players"`
			}
			data, err := c.Receive()
			ada.must(cmp.Or(err, json.Unmarshal(data, &knock)))
			terms := chain.Terms{Game: old.Game, Options: old.Options, Players: append(old.Players[:2:2], knock.Players...)}
			c.Send([]byte(`{"version":1,"host":"Ada"}`))
			c.Send(fmt.Appendf(nil, `{"roster":{"lobby":"%v","terms":%s}}`, old.ID(), encode(terms)))
			c.Send(bob.noteFrame(talk.Note{Text: "before the first step"}, old.ID()))
			c.Send(bob.noteFrame(talk.Note{Text: "in the match", Step: 7}, old.ID()))
			c.Send(bob.noteFrame(talk.Note{Text: "in a lobby", Step: talk.LobbyStep, Name: strings.Repeat("A", 24)}, old.ID()))
			_, _ = c.Receive() // until the guest goes
		})
		for _, guest := range []*player{cleo, w.player("Dora")} {
			guest.join(invite.Invite{Host: ada.key()}).await("the lobby", inLobby)
			time.Sleep(time.Second)
			if lines := guest.View().Talk; len(lines) > 0 {
				t.Errorf("%s heard %+v", guest.name(), lines)
			}
		}
	})
}

func TestTalkInALobbyReachesEveryone(t *testing.T) {
	inMemory(t, func(t *testing.T, w world) {
		ada := w.player("Ada").host(0)
		bob, cleo := w.player("Bob").join(ada.invite()), w.player("Cleo").watch(ada.invite())
		bob.await("everyone", func(v *View) bool { return inLobby(v) && len(v.Room.People) == 3 })
		bob.must(bob.Do(Say{"ready"}))
		for _, p := range []*player{ada, bob, cleo} {
			if line := p.await("talk", func(v *View) bool { return len(v.Talk) > 0 }).Talk[0]; line.Name != "Bob" || line.Text != "ready" {
				t.Errorf("%s heard %+v", p.name(), line)
			}
		}
	})
}
