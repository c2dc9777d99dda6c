package web

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// get gives what the table says, as it is or as a value.
func (b browser) get(what string) (text string, found bool) {
	answer := b.request(http.MethodGet, "/table"+b.url.Path+"/"+what, "", asItIs)
	content, err := io.ReadAll(answer.Body)
	if err != nil {
		b.t.Fatal(err)
	}
	return string(content), answer.StatusCode == http.StatusOK
}

func TestAPhoneLooksBackOnItsOwnMatchesOnly(t *testing.T) {
	tb := serve(t, client.HostForPhones(lobby.Setup{Rules: lobby.Rules{Game: protocol.Yahtzee{}}}), "")
	mum := tb.browser().must(intent{Do: "sit", Text: "Mum"})
	if mum.post(intent{Do: "set", Rule: "Game", Text: "Chess"}) == "" {
		t.Error("a game that there is not was chosen")
	}
	mum.must(intent{Do: "set", Rule: "Game", Text: "Plinko"}).must(intent{Do: "start"})
	late := tb.browser().must(intent{Do: "sit", Text: "Late"})
	s, _ := mum.await(func(s state) bool { return s.Match != nil })
	id := s.Match.ID.String()
	if text, found := mum.get("page/" + id); found {
		t.Errorf("in mid-match there is a page: %.80s", text)
	}
	mum.must(intent{Do: "break", Match: s.Match.ID, Text: string(talk.ComputerPlays)})
	mum.await(func(s state) bool { return s.Match.Result != nil })
	if text, _ := tb.browser().get("review/" + id); !strings.Contains(text, "It was all luck") {
		t.Errorf("the television's review is %s", text)
	}

	mum.must(intent{Do: "rematch"}).must(intent{Do: "start"})
	for what, want := range map[string]string{
		"record": "1 match finished", "review/" + id: "It was all luck", "page/" + id: "Plinko: Mum", "season": `"name":"Mum"`,
	} {
		if text, _ := mum.get(what); !strings.Contains(text, want) {
			t.Errorf("during the rematch, %s is %.200s", what, text)
		}
	}
	for _, other := range []browser{late, tb.browser()} {
		for _, what := range []string{"review/" + id, "page/" + id, "page/..%2fkey", "hint"} {
			if text, found := other.get(what); found {
				t.Errorf("another gets %s: %.80s", what, text)
			}
		}
	}
}

func TestAHintIsForATableThatAllowsThem(t *testing.T) {
	tb := serve(t, client.HostForPhones(lobby.Setup{Rules: lobby.Rules{Game: protocol.Yahtzee{}}}), "")
	mum := tb.browser().must(intent{Do: "sit", Text: "Mum"}).must(intent{Do: "start"})
	s, _ := mum.await(func(s state) bool { return s.Match != nil && s.Match.MyMove })
	if text, _ := mum.get("hint"); s.Match.Hints || !strings.Contains(text, "Hints are off") {
		t.Errorf("the hint is %s", text)
	}
}
