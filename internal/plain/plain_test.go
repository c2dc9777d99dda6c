package plain

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func TestOnlyAPersonIsOfferedAVote(t *testing.T) {
	file, err := os.ReadFile("../../protocol/testdata/vectors/drop-during-a-roll.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	match := audit.File("-", bytes.NewReader(file)).Match.Until(10)
	view := &table.View{Match: &table.MatchView{
		Standing: protocol.Standing{Match: match, Mine: protocol.SeatsOf(1, 2)}, Meta: meta.Of(match.Opening.Terms),
		Seats: []table.SeatView{{Away: true, Returning: true}, {}, {}}, Offer: protocol.SeatsOf(0),
	}}
	for howToVote, want := range map[string]string{
		"":          "Ada quit, to come back later.",
		"Type drop": "Ada quit, to come back later. Type drop to go on without Ada.",
	} {
		if got := status(view, howToVote)[0]; strings.TrimSuffix(got, " That voids this roll.") != want {
			t.Errorf("%q", got)
		}
	}
}

func TestALinkIsHeldBackUntilItHasARelay(t *testing.T) {
	var out bytes.Buffer
	f := follower{Listener: Events{Out: &out, Messages: &bytes.Buffer{}}}
	for _, in := range []table.Invite{{Link: "early", Early: true}, {Link: "a"}, {Link: "a"}, {Link: "b"}} {
		f.follow(&table.View{Invite: &in, Lobby: &table.LobbyView{Game: protocol.Yahtzee{}}})
	}
	if want := `{"event":"invite","link":"a"}` + "\n" + `{"event":"link","link":"b"}` + "\n"; out.String() != want {
		t.Errorf("%s", &out)
	}
}
