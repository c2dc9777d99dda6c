package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// FuzzIntent posts from a seated phone, at tables that last from one input to the next.
func FuzzIntent(f *testing.F) {
	var posts []func(t *testing.T, body string)
	for _, game := range []protocol.Game{protocol.Yahtzee{}, protocol.Mines{Count: 3}} {
		tb := host(f, game, 2)
		token := phones.NewToken()
		err := tb.Do(client.SitDown{Fresh: token, Name: "Mal"})
		tb.browser().await(func(s state) bool { return s.Match != nil })
		if err != nil || tb.Do(client.TakeBreak{Break: talk.ComputerPlays}) != nil {
			f.Fatal(err)
		}
		s := &server{client: tb.Client, cookie: "seat"}
		posts = append(posts, func(t *testing.T, body string) {
			m := tb.View().Match
			body = strings.ReplaceAll(body, "NOW", fmt.Sprintf(`"match":"%v","step":%d`, m.Opening.ID(), m.State.Step))
			request, answer := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)), httptest.NewRecorder()
			request.Header.Set("Content-Type", "application/json")
			request.AddCookie(&http.Cookie{Name: s.cookie, Value: string(token)})
			s.act(answer, request)
			if said := strings.TrimSpace(answer.Body.String()); said != safe.Line(said) {
				t.Errorf("the table says %q", said)
			}
			if v := tb.View(); v.Err != nil || v.Match.Fault != nil {
				t.Errorf("the table has stopped: %v, %v", v.Err, v.Match.Fault)
			}
		})
	}
	for _, fields := range []string{
		`"move","move":"roll","keep":3`, `"move","move":"score","box":12`, `"move","move":"stake"`, `"move","move":"pick","tile":24`,
		`"move"`, `"keep","keep":31`, `"say","text":"hi"`, `"sit","text":"Ada"`, `"break","text":"waits"`, `"drop","seats":1`, `"stand-in"`, `"answer","id":1,"yes":true`, `"rematch"`,
		`"set","rule":"Game","text":"Yacht"`, `"bot","text":"easy"`, `"start"`, `"lead"`, `"stop-asking"`,
	} {
		f.Add(`{NOW,"do":` + fields + `}`)
	}
	f.Fuzz(func(t *testing.T, body string) {
		for _, post := range posts {
			post(t, body)
		}
	})
}
