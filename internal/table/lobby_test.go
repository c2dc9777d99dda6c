package table

import (
	"context"
	"crypto/ed25519"
	"strings"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/p2p"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func inLobby(v *View) bool { return v.Lobby != nil }

func TestTheDoorSaysWhyItStaysShut(t *testing.T) {
	t.Parallel()
	ada := newPlayer(t, "Ada").host(2)
	wrong := ada.invite()
	wrong.Code = invite.NewCode()
	newPlayer(t, "Eve").join(wrong).awaitEnd(wrongCode)

	crowd := newPlayer(t, "Bob")
	crowd.config.With = []string{"Cleo"}
	crowd.join(ada.invite()).awaitEnd(tableFull)

	eve := newPlayer(t, "Eve")
	for k, want := range map[*knock]refusal{
		{Version: 2, Purpose: toPlay}: otherVersion,
		{Version: 1, Purpose: toPlay}: badKnock,
		{Version: 1, Purpose: toPlay, Players: []chain.Player{{Name: "Bob", Key: crowd.key()}}}:                   badKnock,
		{Version: 1, Purpose: toPlay, Players: []chain.Player{{Name: "\x1b[2J", Key: eve.key()}}}:                 badKnock,
		{Version: 1, Purpose: toPlay, Players: []chain.Player{{Name: strings.Repeat("a", 9000), Key: eve.key()}}}: badKnock,
	} {
		t.Run(string(want), func(t *testing.T) {
			conn, err := intrude(t, eve.config.Profile.Private, ada).Knock(t.Context(), ada.key())
			if err != nil {
				t.Fatal(err)
			}
			defer conn.Finish()
			conn.Send(encode(*k))
			if a, err := receive[answer](conn); a.Refusal != want {
				t.Errorf("got %q, %v", a.Refusal, err)
			}
		})
	}

	newPlayer(t, "Bob").join(ada.invite()).await("the match", func(v *View) bool { return v.Match != nil })
	newPlayer(t, "Dora").join(ada.invite()).awaitEnd(tableStarted)
}

func TestAHostWithoutTheCodeIsNotBelieved(t *testing.T) {
	t.Parallel()
	eve := newPlayer(t, "Eve")
	fake := intrude(t, eve.config.Profile.Private)
	fake.OpenDoor(func(c *p2p.Conn) {
		k, _ := receive[knock](c)
		c.Send(encode(answer{Version: chain.Version, Host: "Ada", Proof: k.Proof}))
	})
	newPlayer(t, "Bob").join(invite.Invite{Code: invite.NewCode(), Host: eve.key(), Addrs: fake.LinkAddrs(1)}).awaitEnd(wrongCode)
}

func TestOnlyTheAdmittedHearTheLobby(t *testing.T) {
	t.Parallel()
	ada := newPlayer(t, "Ada").host(0)
	uninvited := ada.invite()
	uninvited.Code = invite.Code{}
	ask := func(name string) *player {
		p := newPlayer(t, name).join(uninvited)
		ada.await("the asker", func(v *View) bool { return len(v.Askers) == 1 && v.Askers[0].Key == p.key() })
		return p
	}

	eve := ask("Eve")
	ada.Say("a secret")
	ada.Answer(ada.View().Askers[0], false)
	if eve.awaitEnd(declined); eve.View().Lobby != nil || len(eve.View().Talk) > 0 {
		t.Errorf("the asker saw %+v", eve.View())
	}

	twin := ask("ADA")
	ada.Answer(ada.View().Askers[0], true)
	if name := twin.await("the lobby", inLobby).Lobby.People[1].Name; name != "ADA 2" {
		t.Errorf("the second Ada is called %q", name)
	}
	ada.Remove(twin.key())
	twin.awaitEnd(removed)
	twin.join(ada.invite()).awaitEnd(declined)

	bob := newPlayer(t, "Bob").join(ada.invite())
	bob.await("the lobby", inLobby)
	abandon(ada.Table)
	bob.awaitEnd(hostLeft)
}

func TestAnAutoHostAdmitsOnlyByCode(t *testing.T) {
	t.Parallel()
	ada := newPlayer(t, "Ada")
	ada.config.Auto = true
	uninvited := ada.host(2).invite()
	uninvited.Code = invite.Code{}
	newPlayer(t, "Bob").join(uninvited).awaitEnd(needsCode)
}

func TestTalkIsSignedLimitedAndHarmless(t *testing.T) {
	t.Parallel()
	ada := newPlayer(t, "Ada").host(0)
	scope, listener := chain.Hash{1}, newTalk()
	signed := func(text string) *note {
		return signNote(note{Kind: talkNote, Text: text}, ada.config.Profile, scope, int64(len(text)))
	}

	forged := signed("hello")
	forged.Text = "jello"
	for why, n := range map[string]*note{"changed": forged, "of a megabyte": signed(strings.Repeat("a", 1<<20))} {
		if listener.believe(n, scope, true) {
			t.Errorf("a note that is %s was believed", why)
		}
	}
	if n := signed("hello"); listener.believe(n, chain.Hash{2}, true) || !listener.believe(n, scope, true) || listener.believe(n, scope, true) {
		t.Error("a note must be believed once, and only at its own table")
	}
	heard := 0
	for i := range 100 {
		if listener.believe(signed(strings.Repeat("a", 10+i)), scope, true) {
			heard++
		}
	}
	if heard == 0 || heard == 100 {
		t.Errorf("%d of a burst of 100 lines were heard", heard)
	}
	listener.add(Line{Text: "\x1b[2J\u202e"})
	if text := listener.lines[0].Text; text != "�[2J�" {
		t.Errorf("the line reads %q", text)
	}
}

func FuzzWire(f *testing.F) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	game := protocol.Yahtzee{}
	terms := chain.Terms{Game: game.Name(), Options: protocol.Options(game), Players: []chain.Player{
		{Name: "Ada", Key: chain.KeyOf(key)}, {Name: "Bob", Key: chain.KeyOf(ed25519.NewKeyFromSeed(key[32:]))},
	}}
	opening, err := chain.Open(terms, key)
	if err != nil {
		f.Fatal(err)
	}
	other, _ := protocol.Restore(opening, chain.Format(opening, nil), ed25519.NewKeyFromSeed(key[32:]))
	f.Add(encode(meshFrame{Message: *other.Flush(time.Now()).Broadcast, Note: &note{Kind: talkNote, Name: "Bob"}}))
	f.Add(encode(lobbyFrame{Roster: &roster{Terms: terms}, Start: &start{Opening: opening}}))
	f.Add(encode(knock{Version: 1, Purpose: toPlay, Players: terms.Players}))

	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = decode[knock](data)
		_, _ = decode[answer](data)
		if frame, err := decode[lobbyFrame](data); err == nil && frame.Roster != nil && frame.Roster.check(chain.KeyOf(key)) == nil {
			for _, p := range new(Table).lobbyView(*frame.Roster).People {
				if text := p.Name + p.Bot + p.Keyboard; text != safe.Line(text) {
					t.Errorf("the lobby would show %q", text)
				}
			}
		}
		frame, err := decode[meshFrame](data)
		if err != nil {
			return
		}
		if listener := newTalk(); frame.Note != nil && listener.believe(frame.Note, opening.ID(), true) && frame.Note.Key.Check() == nil {
			t.Error("a note was forged")
		}
		replica, _ := protocol.Restore(opening, chain.Format(opening, nil), key)
		_ = replica.Receive(chain.Key{1}, frame.Message)
		if replica.Flush(time.Now()); replica.Standing().Fault != nil {
			t.Errorf("an honest seat was blamed: %s", replica.Standing().Fault.Reason)
		}
	})
}

func TestAYesCountsOnlyForTheRequestThatWasShown(t *testing.T) {
	t.Parallel()
	ada, eve := newPlayer(t, "Ada").host(0), newPlayer(t, "Eve")
	uninvited := ada.invite()
	uninvited.Code = invite.Code{}
	eve.sit(Join(eve.config, uninvited, true))
	shown := ada.await("the spectator", func(v *View) bool { return len(v.Askers) == 1 }).Askers[0]

	eve.config.With = []string{"Mallory"}
	eve.join(uninvited)
	ada.await("the second request", func(v *View) bool { return len(v.Askers) == 1 && v.Askers[0].Wish() == "asks for 2 seats" })
	ada.Answer(shown, true)
	ada.Say("well?")
	if v := ada.await("the talk", func(v *View) bool { return len(v.Talk) > 0 }); v.Lobby.Seats != 1 {
		t.Errorf("a yes to a spectator seated %+v", v.Lobby.People)
	}
}

func TestEveryDoorHasItsTurn(t *testing.T) {
	t.Parallel()
	bob := newPlayer(t, "Bob").join(invite.Invite{})
	s := &search{visit: &visit{t: bob.Table}, next: map[chain.Key]time.Time{}, open: maxKnocksOpen - 1}
	doors := []chain.Key{{1}, {2}, {3}}
	s.next[doors[0]], s.next[doors[2]] = time.Unix(1, 0), time.Unix(2, 0)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s.knockAt(ctx, doors)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next[chain.Key{2}].IsZero() {
		t.Error("the door that had waited longest was passed over")
	}
}

// A relay with limits ends connections at any moment.
func TestAGuestWhoseConnectionBreaksKeepsItsSeat(t *testing.T) {
	t.Parallel()
	ada := newPlayer(t, "Ada").host(0)
	uninvited := ada.invite()
	uninvited.Code = invite.Code{}
	bob := newPlayer(t, "Bob").join(uninvited)
	ada.Answer(ada.await("the asker", func(v *View) bool { return len(v.Askers) == 1 }).Askers[0], true)
	bob.await("the lobby", inLobby)

	// The match starts just as the connection goes, so that the opening is lost.
	ada.post(func() {
		broken := make(chan struct{})
		bob.post(func() { bob.visit.conn.Close(); close(broken) })
		<-broken
		ada.complain(ada.lobby.start())
	})
	finish(ada, bob)
}
