package table

import (
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Ada's program reuses an old scope for her lobby, and passes on what Bob said there.
func TestOldTalkCannotBeReplayedIntoALobby(t *testing.T) {
	t.Parallel()
	players := seatAll(t, "Ada", "Bob", "Cleo")
	ada, bob, cleo := players[0], players[1], players[2]
	match := ada.View().Match.Match.Opening.ID()
	for _, p := range players {
		abandon(p.Table)
	}
	dora := newPlayer(t, "Dora") // who does not have the old match

	ada.host(0)
	ada.post(func() { ada.lobby.id = match })
	for _, guest := range []*player{bob, cleo, dora} {
		guest.join(ada.invite())
	}
	for _, guest := range []*player{bob, cleo, dora} {
		guest.await("everyone", func(v *View) bool { return inLobby(v) && v.Lobby.Seats == 4 })
	}

	now := time.Now().UnixMilli()
	oldRoster := roster{Terms: chain.Terms{Players: []chain.Player{{Nonce: chain.Nonce{1}}}}}
	replayed := []*note{
		signNote(note{Kind: talkNote, Text: "by version 1, long ago"}, bob.config.Profile, match, now-2*maxTalkAge.Milliseconds()),
		signNote(note{Kind: talkNote, Text: "in the match", Step: 7}, bob.config.Profile, match, now-3),
		signNote(note{Kind: talkNote, Text: "in a lobby", Step: lobbyStep, Name: oldRoster.audience()}, bob.config.Profile, match, now-2),
		signNote(note{Kind: talkNote, Text: "by version 1, just now"}, bob.config.Profile, match, now-1),
	}
	ada.post(func() {
		for _, n := range replayed {
			ada.lobby.tell(encode(lobbyFrame{Note: n}))
		}
	})
	bob.Say("new")
	// Only the age of a version 1 peer's talk shows, to one who lacks the match.
	for guest, lines := range map[*player]int{cleo: 1, dora: 2} {
		talk := guest.await("the new line", func(v *View) bool { return len(v.Talk) > 0 && v.Talk[len(v.Talk)-1].Text == "new" }).Talk
		if len(talk) != lines || lines == 2 && talk[0].Text != "by version 1, just now" {
			t.Errorf("%s heard %+v", guest.config.Profile.Name, talk)
		}
	}
}
