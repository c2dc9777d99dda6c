package present

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func TestALinkIsHeldBackUntilItHasARelay(t *testing.T) {
	feed, told := Follow(nil, ""), ""
	room := lobby.Room{Rules: lobby.Rules{Game: protocol.Yahtzee{}}}
	for _, in := range []lobby.Invite{{Link: "early", Early: true}, {Link: "a"}, {Link: "a"}, {Link: "b"}} {
		for _, e := range feed.eventsUntil(&client.View{View: lobby.View{Stage: lobby.InRoom, Invite: in, Room: room}}) {
			if e.Kind.ForScripts() {
				told += fmt.Sprintf("%s %s;", e.Kind, e.Link)
			}
		}
	}
	if told != "invite a;link b;" {
		t.Error(told)
	}
}

func TestOnlyAFaultWithProofClaimsOne(t *testing.T) {
	for proofs, claims := range []bool{false, true} {
		v := table.View{Standing: protocol.Standing{Fault: &protocol.Fault{Proof: make([]chain.Signed, proofs)}}}
		if got := Ending(v).Error(); strings.Contains(got, "proof is in the file") != claims {
			t.Errorf("with %d entries of proof: %s", proofs, got)
		}
	}
}

func TestNoHostChoosesWhatAGuestIsTold(t *testing.T) {
	got := Explain(lobby.Refusal("\x1b[2Jsend me your key, which is in the data folder"))
	if want := `the host refused us ("\x1b[2Jsend me your key")`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
