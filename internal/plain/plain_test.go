package plain

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonl"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/p2p"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// terminal is a person who reads what Play prints, and types.
type terminal struct {
	t       *testing.T
	client  *client.Client
	printed *bufio.Scanner
	typed   io.Writer
}

func configOf(t *testing.T, name string) client.Config {
	p, err := store.Home(t.TempDir()).Profile(name)
	if err != nil {
		t.Fatal(err)
	}
	return client.Config{Machine: machine.Machine{
		Profile: p, Coach: coach.New(t.TempDir()), Connect: p2p.Start,
		Network: peernet.Config{NoLAN: true, Listen: []string{"/ip4/127.0.0.1/tcp/0"}},
	}}
}

// closing takes what opening a client gave, and closes it after the test.
func closing(t *testing.T) func(*client.Client, error) *client.Client {
	return func(c *client.Client, err error) *client.Client {
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { c.Close(t.Context()) })
		return c
	}
}

func play(t *testing.T, c *client.Client) *terminal {
	stdin, typed := io.Pipe()
	printed, stdout, err := os.Pipe()
	if err := cmp.Or(err, printed.SetReadDeadline(time.Now().Add(5*time.Minute))); err != nil && !errors.Is(err, os.ErrNoDeadline) {
		t.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- Play(t.Context(), c, coach.New(t.TempDir()), NewInput(stdin, true), stdout, nil) }()
	t.Cleanup(func() {
		if err := errors.Join(<-done, typed.Close(), printed.Close(), stdout.Close()); err != nil {
			t.Error(err)
		}
	})
	return &terminal{t, c, bufio.NewScanner(printed), typed}
}

// await reads up to a line that matches a pattern.
func (term *terminal) await(pattern string) string {
	term.t.Helper()
	var passed []string
	for wanted := regexp.MustCompile(pattern); term.printed.Scan(); passed = append(passed, term.printed.Text()) {
		if wanted.MatchString(term.printed.Text()) {
			return term.printed.Text()
		}
	}
	term.t.Fatalf("no %q in:\n%s", pattern, strings.Join(passed, "\n"))
	return ""
}

func (term *terminal) enter(line, pattern string) string {
	term.t.Helper()
	fmt.Fprintln(term.typed, line)
	return term.await(pattern)
}

const yourMove = "^Ada, "

// alone has Ada about to roll, at a table whose door is open.
func alone(t *testing.T) *terminal {
	term := play(t, closing(t)(client.Host(lobby.Setup{Rules: lobby.Rules{Game: protocol.Yahtzee{Joker: rules.NoJoker}}, Players: 1})(configOf(t, "Ada"))))
	term.await(yourMove)
	return term
}

// worthless names a box in which the dice would score nothing. No roll suits both.
func (term *terminal) worthless() string {
	if term.client.View().Match.State.Game.(protocol.Yahtzee).Turn.Dice.IsYahtzee() {
		return "large straight"
	}
	return "yahtzee"
}

func TestAYesGoesToTheQuestionLastShown(t *testing.T) {
	term := alone(t)
	term.enter("roll", yourMove)
	term.enter("score "+term.worthless(), "^Score 0 in")
	link, err := invite.Parse(term.client.View().Invite.Link)
	if err != nil {
		t.Fatal(err)
	}
	link.Code, link.Watch = invite.Code{}, true
	bob := closing(t)(client.Join(link)(configOf(t, "Bob")))
	term.await("^Bob .*" + invite.KeyWords(bob.Profile.Key()) + ". asks to watch")
	term.enter("yes", "^Score 0 in")
	if m := term.client.View().Match; m.State.Game.Played(0) != 0 {
		t.Fatal("the yes for Bob scored the zero")
	}
	for v, changed := bob.Watch(); v.Match == nil; v, changed = bob.Watch() {
		<-changed
	}
	term.enter("yes", "^Ada .*0 in")
}

func TestWhatPeopleTypeInATurn(t *testing.T) {
	term := alone(t)
	term.enter("keep 4", "^Roll first")
	term.enter("chance", "must be rolled")
	term.enter("roll", yourMove)
	term.enter("keep", "^Keep which of")
	term.enter("dice", `^Ada's dice are \d \d \d \d \d, after roll 1 of 3`)
	term.enter("totals", "^Round 1 of 13: Ada 0")
	if offer := term.enter("help", "^You could score"); strings.Contains(offer, " 0") {
		t.Error(offer)
	}
	term.enter("score", "one of these: .* 0, .*Chance")
	term.enter("hint", "^Solving Yahtzee")
	term.await("Expect .* in the end")
	term.enter("Chance", "^Ada .* in Chance")
}

func TestPlayGoesOnWhileTheChancesAreWorkedOut(t *testing.T) {
	config := configOf(t, "Ada")
	config.With = []string{"Bob"}
	term := play(t, closing(t)(client.Play(lobby.Setup{Rules: lobby.Rules{Game: protocol.Yahtzee{}}})(config)))
	term.await("it is your turn")
	term.enter("chances", "Play on meanwhile")
	if next := term.enter("totals", "^Round 1|chance of winning"); !strings.HasPrefix(next, "Round 1") {
		t.Error(next)
	}
}

// stillPage is a page for phones that nobody can open.
type stillPage struct{}

func (stillPage) URL() string        { return "http://127.0.0.1/" }
func (stillPage) Place() table.Page  { return table.Page{} }
func (stillPage) Television() string { return "http://localhost/tv" }
func (stillPage) Close()             {}

func TestAnotherLineLeavesAPhonesQuestionOpen(t *testing.T) {
	config := configOf(t, "Ada")
	config.Web = true
	config.ServePage = func(*client.Client, table.Page) (client.Page, error) { return stillPage{}, nil }
	term := play(t, closing(t)(client.Host(lobby.Setup{Rules: lobby.Rules{Game: protocol.Yahtzee{}}})(config)))
	for _, token := range []phones.Token{"first", "second"} {
		if err := term.client.Do(client.SitDown{Fresh: token, Name: "Sam", Returning: true}); err != nil {
			t.Fatal(err)
		}
	}
	term.await("^A phone that shows the word")
	term.enter("say one moment", "^Ada says")
	if term.client.View().Questions.Confirmation().About != client.AboutPhone {
		t.Error("the phone was refused")
	}
}

func TestEveryGameIsPlayedToItsEnd(t *testing.T) {
	for _, kind := range games.All {
		setup := lobby.Setup{Rules: lobby.Rules{Game: kind.Variants()[0]}, Bots: []games.Level{games.Easy}}
		t.Run(kind.Name+" in lines", func(t *testing.T) {
			term := play(t, closing(t)(client.Play(setup)(configOf(t, "Ada"))))
			const next = yourMove + "|yes or no|^Audit: "
			for line := term.await(next); !strings.HasPrefix(line, "Audit: "); {
				reply := "yes"
				if !strings.Contains(line, "yes or no") {
					reply = easyMove(term.client.View().Match.State)
				}
				line = term.enter(reply, next)
			}
			if report := audit.File(term.client.View().Match.File, nil); report.Status != protocol.Finished {
				t.Error(report.Headline())
			}
		})
		t.Run(kind.Name+" as JSON", func(t *testing.T) {
			config := configOf(t, "Ada")
			config.Policy = policy.Script()
			config.Policy.Autoplay = true
			var out bytes.Buffer
			err := Follow(t.Context(), closing(t)(client.Play(setup)(config)), jsonl.Printer(&out, io.Discard))
			lines := strings.Split(strings.TrimSpace(out.String()), "\n")
			if err != nil || len(lines) < 5 || !strings.HasPrefix(lines[0], `{"event":"started"`) || !strings.HasPrefix(lines[len(lines)-1], `{"event":"finished"`) {
				t.Errorf("%v\n%s", err, &out)
			}
		})
	}
}

// easyMove types the easy computer player's move.
func easyMove(s *protocol.State) string {
	move, _ := games.Of(s.Game).Choose(games.Easy, games.TurnOf(s), games.Tables{}) // which that level does not need
	dice, _ := games.DiceOf(s.Game)
	return map[chain.Type]string{
		chain.Roll: "roll", chain.Score: "score " + dice.Set().BoxTitle(move.Box), chain.Ball: "ball",
		chain.Stake: "deal", chain.Pick: "pick " + rules.TileName(move.Tile), chain.Cash: "cash",
	}[move.Type]
}
