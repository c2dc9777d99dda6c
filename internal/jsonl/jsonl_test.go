package jsonl

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lines"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/p2p"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// heard is what a program reads in any event.
type heard struct {
	Event, Reason, Text, File string
	Step                      int
	Moves                     []string
	Dice, Tiles, Safe, Seats  []int
	Payouts, Totals           []int
	RollsLeft                 int `json:"rolls_left"`
	Worth                     int
	Boxes                     []box
	Cards                     []card
}

// program is the other end of a seat's input and output.
type program struct {
	t      *testing.T
	client *client.Client
	in     *io.PipeWriter
	events chan heard
	ended  chan error
}

func configOf(t *testing.T, name string) client.Config {
	t.Helper()
	p, err := store.Home(t.TempDir()).Profile(name)
	if err != nil {
		t.Fatal(err)
	}
	return client.Config{Machine: machine.Machine{
		Profile: p, Coach: coach.New(""), Policy: policy.Script(), Connect: p2p.Start,
		Network: peernet.Config{NoLAN: true, Listen: []string{"/ip4/127.0.0.1/tcp/0"}},
	}}
}

func (p *program) Write(line []byte) (int, error) {
	var e heard
	err := json.Unmarshal(line, &e, json.MatchCaseInsensitiveNames(true))
	if err != nil {
		p.t.Errorf("%s: %v", line, err)
	}
	p.events <- e
	return len(line), nil
}

// seated takes what opening a client gave.
func seated(t *testing.T) func(*client.Client, error) *program {
	return func(c *client.Client, err error) *program {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		in, writer := io.Pipe()
		p := &program{t, c, writer, make(chan heard, 1000), make(chan error, 1)}
		go func() {
			defer close(p.events)
			p.ended <- Play(t.Context(), c, lines.Read(in), p, io.Discard)
		}()
		t.Cleanup(func() {
			writer.Close()
			c.Close(t.Context())
		})
		return p
	}
}

func against(game protocol.Game) lobby.Setup {
	return lobby.Setup{Rules: lobby.Rules{Game: game}, Bots: []games.Level{games.Easy}}
}

func (p *program) send(format string, args ...any) { fmt.Fprintf(p.in, format+"\n", args...) }

// await fails at a refusal that is not awaited.
func (p *program) await(kinds ...string) heard {
	p.t.Helper()
	for e := range p.events {
		if slices.Contains(kinds, e.Event) {
			return e
		}
		if e.Event == "refused" {
			p.t.Fatalf("refused: %s", e.Reason)
		}
	}
	p.t.Fatalf("the seat ended before %v: %v", kinds, <-p.ended)
	return heard{}
}

// answer makes a move from nothing but what a turn says.
func (p *program) answer(turn heard) {
	switch {
	case len(turn.Boxes) > 0:
		p.send(`{"step":%d,"move":"score","box":%q}`, turn.Step, turn.Boxes[0].Box) // often a zero
	case turn.Worth > 0:
		p.send(`{"step":%d,"move":"cash"}`, turn.Step)
	case len(turn.Tiles) > 0:
		p.send(`{"step":%d,"move":"pick","tile":%d}`, turn.Step, turn.Tiles[0])
	default:
		p.send(`{"step":%d,"move":%q}`, turn.Step, turn.Moves[0])
	}
}

func TestAProgramPlaysEveryGame(t *testing.T) {
	for _, kind := range games.All {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			game := kind.Variants()[0]
			p := seated(t)(client.Play(against(game))(configOf(t, "Ada")))
			var last heard
			for e := p.await("turn"); e.Event == "turn"; e = p.await("turn", "finished") {
				if e.Step <= last.Step {
					t.Fatalf("step %d is due after step %d", e.Step, last.Step)
				}
				p.answer(e)
				last = e
			}
			if own := last.Cards[0]; len(own.Boxes)+len(own.Rounds) != game.Rounds()-1 {
				t.Errorf("in the last round the card is %+v", own)
			}
			if (kind.Name == "plinko") != (len(last.Payouts) > 0) {
				t.Errorf("the payouts are %v", last.Payouts)
			}
			if err := <-p.ended; err != nil {
				t.Error(err)
			}
		})
	}
}

func TestABadLineIsRefusedAndChangesNothing(t *testing.T) {
	p := seated(t)(client.Play(against(protocol.Yahtzee{}))(configOf(t, "Ada")))
	first := p.await("turn")
	if first.RollsLeft != 3 || len(first.Dice) > 0 || len(first.Boxes) > 0 {
		t.Errorf("before the first roll: %+v", first)
	}
	refuse := func(step int, lines map[string]string) {
		for line, want := range lines {
			p.send("%s", strings.ReplaceAll(line, "N", fmt.Sprint(step)))
			if e := p.await("refused", "turn"); !strings.Contains(e.Reason, want) {
				t.Errorf("%.60s gave %+v, and not %q", line, e, want)
			}
		}
	}
	refuse(first.Step, map[string]string{
		`{"step":N,"move":"score","box":"chance"}`: "must be rolled",
		`{"step":N,"move":"roll","keep":[0]}`:      "first roll",
	})

	// A file from Windows, and a line sent twice.
	p.send("\ufeff{\"step\":%[1]d,\"move\":\"roll\"}\r\n\r\n{\"step\":%[1]d,\"move\":\"roll\"}", first.Step)
	turn := p.await("turn")
	if e := p.await("refused"); !strings.Contains(e.Reason, "is not open") {
		t.Errorf("the repeat gave %q", e.Reason)
	}
	refuse(turn.Step, map[string]string{
		`roll`:                       "not one JSON object",
		`[]`:                         "not one JSON object",
		`null`:                       `no "step"`,
		`{"move":"roll"}`:            `no "step"`,
		`{"step":N}`:                 "no move here",
		`{"step":"N","move":"roll"}`: `"/step" is of the wrong type`,
		`{"step":N,"move":"reveal"}`: "no move here",
		`{"step":N,"move":"roll"}{}`: "not one JSON object",

		`{"step":N,"move":"roll","kep":[0]}`:          `no field "kep"`,
		`{"step":N,"move":"roll","keep":[5]}`:         "positions 0 to 4",
		`{"step":N,"move":"roll","keep":[-1]}`:        "positions 0 to 4",
		`{"step":N,"move":"roll","keep":[1,1]}`:       "positions 0 to 4",
		`{"step":N,"move":"roll","keep":[0,1,2,3,4]}`: "all",
		`{"step":N,"move":"score"}`:                   "no box",
		`{"step":N,"move":"score","box":"\u001b[2J"}`: "no box",
		`{"step":N,"move":"drop","seats":[1]}`:        "on offer",
		strings.Repeat(" ", 1<<20) + `{}`:             "shorter than",
	})

	p.send(`{"step":%d,"move":"roll","keep":[3,0]}`, turn.Step)
	if next := p.await("turn"); next.RollsLeft != 1 || next.Dice[0] != turn.Dice[0] || next.Dice[3] != turn.Dice[3] {
		t.Errorf("%v became %+v", turn.Dice, next)
	}
}

func TestTheEndOfInputLeavesTheMatchResumable(t *testing.T) {
	config := configOf(t, "Ada")
	p := seated(t)(client.Play(against(protocol.Yahtzee{}))(config))
	file := p.await("started").File
	fmt.Fprintf(p.in, `{"step":%d,"move":"roll"}`, p.await("turn").Step) // with no end of line
	p.in.Close()
	before := p.await("turn")
	if err := <-p.ended; err != nil {
		t.Fatal(err)
	}
	p.client.Close(t.Context())

	after := seated(t)(client.Resume(store.Saved{Path: file}.Writer())(config)).await("turn")
	if after.Step != before.Step || !slices.Equal(after.Dice, before.Dice) {
		t.Errorf("%+v was resumed as %+v", before, after)
	}
}

func TestAProgramTalksAndVotes(t *testing.T) {
	config := configOf(t, "Ada")
	config.Policy.Away, config.Policy.Later = time.Nanosecond, time.Nanosecond
	ada := seated(t)(client.Host(lobby.Setup{Rules: lobby.Rules{Game: protocol.Yahtzee{}}, Players: 2})(config))
	in, err := invite.Parse(ada.client.View().Invite.Link)
	if err != nil {
		t.Fatal(err)
	}
	bob := seated(t)(client.Join(in)(configOf(t, "Bob")))
	for _, p := range []*program{ada, bob} {
		v, changed := p.client.Watch()
		for ; v.Match == nil || v.Match.State.Phase != protocol.Playing; v, changed = p.client.Watch() {
			<-changed
		}
	}
	bob.send(`{"move":"talk","text":"back soon"}`)
	if said := ada.await("talk").Text; said != "back soon" {
		t.Errorf("Ada heard %q", said)
	}
	bob.client.Close(t.Context())

	if m := ada.client.View().Match; m.MyMove() {
		ada.send(`{"step":%d,"move":"roll"}`, m.State.Step) // which needs Bob
	}
	ada.send(`{"step":%d,"move":"drop","seats":[1]}`, ada.await("offer").Step)
	if dropped := ada.await("drop").Seats; !slices.Equal(dropped, []int{1}) {
		t.Errorf("%v were dropped", dropped)
	}
}
