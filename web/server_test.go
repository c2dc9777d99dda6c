package web

import (
	"bufio"
	"encoding/hex"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"go.uber.org/goleak"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/p2p"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type served struct {
	*client.Client
	t   testing.TB
	url *url.URL
}

// host opens Ada's table, which starts with so many seats.
func host(t testing.TB, game protocol.Game, seats int) served {
	return serve(t, client.Host(lobby.Setup{Rules: lobby.Rules{Game: game}, Players: seats}), "")
}

func serve(t testing.TB, open client.Opener, public string) served {
	ada, err := store.Home(t.TempDir()).Profile("Ada")
	if err != nil {
		t.Fatal(err)
	}
	hasty := policy.Person()
	hasty.Pace = 0
	config := client.Config{Web: true, PublicURL: public, Machine: machine.Machine{
		Profile: ada, Policy: hasty, Coach: coach.New(t.TempDir()), Connect: p2p.Start,
		Network: peernet.Config{NoLAN: true, Listen: []string{"/ip4/127.0.0.1/tcp/0"}},
	}}
	config.ServePage = func(c *client.Client, _ table.Page) (client.Page, error) {
		listener, err := p2p.ListenOnLAN(config.Network)
		if err != nil {
			return nil, err
		}
		return Serve(c, listener, ""), nil
	}
	c, err := open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close(t.Context()) })
	address, err := url.Parse(strings.TrimSuffix(c.View().Television, "/tv"))
	if err != nil {
		t.Fatal(err)
	}
	return served{c, t, address}
}

// browser is a phone that speaks for itself.
type browser struct {
	served
	http *http.Client
}

func (tb served) browser() browser {
	jar, _ := cookiejar.New(nil) // which never fails
	b := browser{tb, &http.Client{Jar: jar, Transport: &http.Transport{}, Timeout: time.Minute}}
	tb.t.Cleanup(b.http.CloseIdleConnections)
	return b
}

func (b browser) request(method, path, body string, edit func(*http.Request)) *http.Response {
	b.t.Helper()
	r, err := http.NewRequestWithContext(b.t.Context(), method, "http://"+b.url.Host+path, strings.NewReader(body))
	if err != nil {
		b.t.Fatal(err)
	}
	r.Header.Set("Content-Type", "application/json")
	edit(r)
	answer, err := b.http.Do(r)
	if err != nil {
		b.t.Fatal(err)
	}
	b.t.Cleanup(func() { answer.Body.Close() })
	return answer
}

func asItIs(*http.Request) {}

func forwardedFor(addresses string) func(*http.Request) {
	return func(r *http.Request) { r.Header.Set("X-Forwarded-For", addresses) }
}

// post gives why the table refused, if it did.
func (b browser) post(in intent) string {
	b.t.Helper()
	body, _ := json.Marshal(in) // it has only plain fields
	refusal, err := io.ReadAll(b.request(http.MethodPost, "/table"+b.url.Path, string(body), asItIs).Body)
	if err != nil {
		b.t.Fatal(err)
	}
	return string(refusal)
}

func (b browser) must(in intent) browser {
	b.t.Helper()
	if refusal := b.post(in); refusal != "" {
		b.t.Fatalf("%+v: %s", in, refusal)
	}
	return b
}

// await reads the table's stream up to a state that passes a test, and gives that also as it was sent.
func (b browser) await(passes func(state) bool) (s state, sent string) {
	b.t.Helper()
	body := b.request(http.MethodGet, "/table"+b.url.Path, "", asItIs).Body
	defer body.Close()
	for lines := bufio.NewScanner(body); lines.Scan(); {
		if data, ok := strings.CutPrefix(lines.Text(), "data: {"); ok {
			if s = (state{}); json.Unmarshal([]byte("{"+data), &s) == nil && passes(s) {
				return s, data
			}
		}
	}
	b.t.Fatalf("the stream ended at %+v", s)
	return s, ""
}

func now(state) bool { return true }

func TestStrangersAndForeignSitesAreRefused(t *testing.T) {
	b := host(t, protocol.Yahtzee{}, 0).browser()
	const sit = `{"do":"sit","text":"Eve"}`
	api := "/table" + b.url.Path
	for what, c := range map[string]struct {
		answer *http.Response
		want   int
	}{
		"the page":                {b.request("GET", b.url.Path, "", asItIs), 200},
		"through a proxy":         {b.request("GET", b.url.Path, "", forwardedFor("203.0.113.1")), 403},
		"a season with no secret": {b.request("GET", "/table/0123456789/season", "", asItIs), 404},
		"no secret":               {b.request("GET", "/", "", asItIs), 404},
		"a wrong secret":          {b.request("POST", "/table/0123456789", sit, asItIs), 404},
		"another host":            {b.request("GET", b.url.Path, "", func(r *http.Request) { r.Host = "example.org:" + b.url.Port() }), 403},
		"another origin":          {b.request("POST", api, sit, func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:1") }), 403},
		"a form":                  {b.request("POST", api, sit, func(r *http.Request) { r.Header.Set("Content-Type", "text/plain") }), 400},
		"a large body":            {b.request("POST", api, strings.Repeat(" ", maxBodyBytes)+sit, asItIs), 400},
		"a name with escapes":     {b.request("POST", api, `{"do":"sit","text":"\u001b[2J"}`, asItIs), 409},
		"a file outside":          {b.request("GET", "/page/..%2fserver.go", "", asItIs), 400},
		"talk with no seat":       {b.request("POST", api, `{"do":"say","text":"hi"}`, asItIs), 409},
	} {
		if c.answer.StatusCode != c.want || !strings.HasPrefix(c.answer.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: %s", what, c.answer.Status)
		}
	}
	if seats := b.View().Room.Seats; seats != 1 {
		t.Errorf("%d are seated", seats)
	}
	for range 2 * guessBurst {
		b.request("HEAD", "/0123456789", "", asItIs)
	}
	if answer := b.request("GET", b.url.Path, "", asItIs); answer.StatusCode != http.StatusTooManyRequests {
		t.Errorf("after many guesses, the right one gives %s", answer.Status)
	}
}

func TestOneAddressCannotTakeEveryConnection(t *testing.T) {
	tb := host(t, protocol.Yahtzee{}, 0)
	var last net.Conn
	for range maxConnectionsEach + 1 {
		conn, err := net.Dial("tcp", tb.url.Host)
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		last = conn
	}
	if err := last.SetDeadline(time.Now().Add(requestPatience / 2)); err != nil {
		t.Fatal(err)
	}
	if _, err := last.Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("one too many stayed open")
	}
}

func TestANameTakesNobodysSeatWithoutAYes(t *testing.T) {
	tb := host(t, protocol.Yahtzee{}, 0)
	bob, other := tb.browser().must(intent{Do: "sit", Text: "Bob"}), tb.browser()
	if refusal := other.post(intent{Do: "sit", Text: " ADA"}); !strings.Contains(refusal, "a player of this machine") {
		t.Errorf("the host's name: %q", refusal)
	}
	rival := tb.browser().must(intent{Do: "sit", Text: "Mal"})
	for _, yes := range []bool{false, true} {
		if refusal := other.post(intent{Do: "sit", Text: "bob"}); !strings.HasPrefix(refusal, "Bob is here: another name") {
			t.Fatalf("a second Bob is told %q", refusal)
		}
		other.must(intent{Do: "sit", Text: "bob", Yes: true})
		asked, _ := bob.await(func(s state) bool { return s.Question != nil })
		if other.post(intent{Do: "answer", ID: asked.Question.ID, Yes: true}) == "" || other.post(intent{Do: "say", Text: "hi"}) == "" {
			t.Fatal("a phone that only asks has a say")
		}
		rival.must(intent{Do: "answer", ID: asked.Question.ID, Yes: !yes}) // which must count for nothing
		if shown, _ := rival.await(now); shown.Question != nil {
			t.Error("a rival is asked")
		}
		bob.must(intent{Do: "answer", ID: asked.Question.ID, Yes: yes})
		was, _ := bob.await(now)
		is, _ := other.await(now)
		if (is.Me != nil && is.Me.Seated) != yes || (was.Me == nil) != yes || len(is.Lobby.People) != 3 {
			t.Errorf("after %t, the old phone is %+v and the new %+v", yes, was.Me, is.Me)
		}
	}
}

// nextMove is the simplest that a page offers.
func nextMove(m *match) intent {
	in := intent{Do: "move", Match: m.ID, Step: m.Step, Move: chain.Ball}
	switch {
	case m.Dice != nil && m.Dice.Thrown > 0:
		in.Move, in.Box = chain.Score, m.Dice.Sensible
	case m.Dice != nil:
		in.Move = chain.Roll
	case m.Mines != nil:
		in.Move = m.Mines.Choices[len(m.Mines.Choices)-1]
	}
	return in
}

func TestEveryGameIsPlayedToItsEnd(t *testing.T) {
	for _, kind := range games.All {
		t.Run(kind.Name, func(t *testing.T) {
			tb := host(t, kind.Variants()[0], 3)
			bob, cleo := tb.browser().must(intent{Do: "sit", Text: "Bob"}), tb.browser().must(intent{Do: "sit", Text: "Cleo"})
			bob.await(func(s state) bool { return s.Match != nil })
			if err := tb.Do(client.TakeBreak{Break: talk.ComputerPlays}); err != nil {
				t.Fatal(err)
			}
			id := tb.View().Match.Opening.ID()
			cleo.must(intent{Do: "break", Match: id, Text: string(talk.ComputerPlays)})

			var everything strings.Builder
			for moves := 0; ; moves++ {
				s, sent := bob.await(func(s state) bool { return s.Match.MyMove || s.Match.Result != nil })
				if everything.WriteString(sent); s.Match.Result != nil {
					break
				}
				if mines := s.Match.Mines; mines != nil && mines.Choices[0] != chain.Stake && slices.ContainsFunc(mines.Tiles, func(t tile) bool { return t.Shows == present.Mine }) {
					t.Fatal("a hidden mine was sent")
				}
				move := nextMove(s.Match)
				if moves == 0 && cleo.post(move) == "" {
					t.Fatal("one phone moved for another")
				}
				if bob.must(move); moves == 0 && bob.post(move) == "" {
					t.Fatal("a move counted twice")
				}
			}
			m := tb.View().Match
			for _, step := range m.Steps {
				if e := step.Entries[0]; e.Seed != (chain.Seed{}) && strings.Contains(everything.String(), hex.EncodeToString(e.Seed[:])) {
					t.Fatalf("the seed of step %d was sent", e.Step)
				}
			}
			if s, _ := bob.await(now); s.Match.Turns[0].Text == "" || s.Match.Turns[len(s.Match.Turns)-1].Row == 0 && s.Match.Dice == nil {
				t.Errorf("the last turns are %+v", s.Match.Turns)
			}
			if report := audit.File(m.File, nil); report.Status != protocol.Finished {
				t.Error(report.Headline())
			}
		})
	}
}

func TestThePageIsSmallAndWhole(t *testing.T) {
	size := 0
	entries, err := files.ReadDir("page")
	for _, entry := range entries {
		content, _ := files.ReadFile("page/" + entry.Name()) // it was just listed
		size += len(content)
		if outside := regexp.MustCompile(`https?://[\w.]+`).FindString(strings.ReplaceAll(string(content), "http://www.w3.org/2000/svg", "")); outside != "" {
			t.Errorf("%s names %s", entry.Name(), outside)
		}
	}
	if err != nil || size == 0 || size > 150_000 {
		t.Errorf("%d bytes, %v", size, err)
	}
}
