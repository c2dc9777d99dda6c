package client_test

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/crypto-yahtzee/yahtzee/internal/client"

	"github.com/go-json-experiment/json"
	"go.uber.org/goleak"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/p2p"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// TestMain fails if any goroutine outlives the tables.
func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	// Many tests only wait, so more run at once than there are cores.
	if err := flag.Set("test.parallel", "6"); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}

var loopback = peernet.Config{NoLAN: true, Listen: []string{"/ip4/127.0.0.1/tcp/0"}}

type connect = func(ed25519.PrivateKey, peernet.Config) (peernet.Node, error)

// world is the network on which a test's players meet.
type world struct {
	t       testing.TB
	connect connect
}

// inMemory runs a test on a network and a clock in memory, with real data folders.
func inMemory(t *testing.T, test func(*testing.T, world)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(t, world{t, newNetwork(0).connect}) })
}

func overLibp2p(t testing.TB) world { return world{t, p2p.Start} }

// player is a person at a table of their own process, as it were.
type player struct {
	t      testing.TB
	config Config
	*Client
}

func (w world) player(name string) *player {
	p, err := store.Home(w.t.TempDir()).Profile(name)
	if err != nil {
		w.t.Fatal(err)
	}
	return playerWith(w.t, p, nil, w.connect)
}

func cheapStretch(code invite.Code) invite.Secret { return sha256.Sum256([]byte(code.String())) }

// playerWith gives a player whose coach is never asked for a level that needs a cache.
func playerWith(t testing.TB, p *store.Profile, folder machine.Folder, connect connect) *player {

	return &player{t: t, config: Config{Stretch: cheapStretch, Machine: machine.Machine{
		Profile: p, Network: loopback, Policy: policy.Person(), Coach: coach.New(""), Connect: connect, Simulated: folder,
	}}}
}

func (p *player) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("%s: %v", p.name(), err)
	}
}

func (p *player) sit(c *Client, err error) *player {
	p.t.Helper()
	p.must(err)
	p.Client = c
	p.t.Cleanup(c.Abandon)
	return p
}

func (p *player) host(seats int) *player {
	return p.sit(Host(lobby.Setup{Rules: lobby.Rules{Game: protocol.Yahtzee{}}, Players: seats})(p.config))
}

func (p *player) invite() invite.Invite {
	in, err := invite.Parse(p.View().Invite.Link)
	p.must(err)
	return in
}

// address names the host, and is no invitation.
func (p *player) address() invite.Invite {
	in := p.invite()
	in.Code = invite.Code{}
	return in
}

func (p *player) join(in invite.Invite) *player { return p.sit(Join(in)(p.config)) }

func (p *player) watch(in invite.Invite) *player {
	in.Watch = true
	return p.join(in)
}

func (p *player) saved() store.Saved { return store.Saved{Path: p.View().Match.File} }
func (p *player) resume() *player    { return p.sit(Resume(p.saved().Writer())(p.config)) }
func (p *player) key() chain.Key     { return p.config.Profile.Key() }
func (p *player) name() string       { return p.config.Profile.Name }

// copyFolder gives the files of the player's match, as a backup has them.
func (p *player) copyFolder() *folderCopy {
	content, err := p.saved().Read()
	p.must(err)
	return &folderCopy{content, p.saved().Spare(), p.saved().Record()}
}

// swapFolder gives the files that it replaces.
func (p *player) swapFolder(c *folderCopy) *folderCopy {
	had, w := p.copyFolder(), p.saved().Writer()
	p.must(errors.Join(w.ReplaceSpare(c.spare), w.Replace(c.content, table.KeepNothing), w.SaveRecord(c.record)))
	return had
}

// seatAll starts a match between people with those names.
func (w world) seatAll(names ...string) []*player {
	players := []*player{w.player(names[0]).host(len(names))}
	for i, name := range names[1:] {
		players = append(players, w.player(name).join(players[0].invite()))
		players[0].await("the guest", func(v *View) bool { return v.Match != nil || v.Room.Seats == i+2 })
	}
	playUntil(func(m *Match) bool { return m.State.Phase == protocol.Playing }, players...)
	awaitLinks(players...)
	return players
}

// awaitLinks returns once each player has a link of their own to every other.
func awaitLinks(players ...*player) {
	for _, p := range players {
		p.await("its links", func(v *View) bool {
			return !slices.ContainsFunc(v.Match.Presence, func(s table.Presence) bool { return s.Away || s.Link.Via })
		})
	}
}

func (p *player) await(what string, done func(*View) bool) *View {
	p.t.Helper()
	timeout := time.After(5 * time.Minute)
	for {
		v, changed := p.Watch()
		if done(v) {
			return v
		}
		select {
		case <-changed:
		case <-timeout:
			p.t.Fatalf("%s waited in vain for %s: %s", p.name(), what, describe(v))
		}
	}
}

func inLobby(v *View) bool { return v.Stage == lobby.InRoom }

// skipCountdown has a host start the rematch as soon as all are back.
func (p *player) skipCountdown() {
	p.await("everyone", func(v *View) bool { return v.Room.StartsIn > 0 })
	p.must(p.Do(Start{}))
}

func (p *player) awaitAsker() Question {
	return p.await("an asker", func(v *View) bool { return len(v.Questions) == 1 }).Questions[0]
}

func describe(v *View) string {
	if m := v.Match; m != nil && v.Stage != lobby.InRoom && v.Stage != lobby.Searching {
		return fmt.Sprintf("step %d of %v is owed by %v; over: %t; %q (%v)", m.State.Step, m.State.Seated.List(), m.WaitingFor.List(), m.Over(), present.Trouble(m, "Vote"), v.Err)
	}
	return fmt.Sprintf("searching: %t; in a lobby: %t; %q (%v)", v.Stage == lobby.Searching, v.Stage == lobby.InRoom, present.Notices(v), v.Err)
}

func (p *player) awaitEnd(want string) {
	p.t.Helper()
	if v := p.await("the table's end", func(v *View) bool { return v.Err != nil }); !strings.Contains(present.Explain(v.Err), want) {
		p.t.Errorf("%s was told %q, and not %q", p.name(), v.Err, want)
	}
}

// insist plays a move without being asked about it.
func (p *player) insist(step int, move protocol.Move) { p.must(p.Do(Move{step, move, true})) }

func autoplay() policy.Policy {
	p := policy.Script()
	p.Autoplay = true
	return p
}

// news is a feed's events alone.
func news(f *present.Feed) []present.Event {
	_, events := f.Next()
	return events
}

// playUntil has each player roll once and fill the first box that takes the dice.
func playUntil(done func(*Match) bool, players ...*player) {
	var wg sync.WaitGroup
	for _, p := range players {
		wg.Go(func() {
			moved := 0
			p.await("the match", func(v *View) bool {
				if v.Match == nil || done(v.Match) {
					return v.Match != nil
				}
				if s := v.Match.State; v.Match.MyMove() && s.Step != moved {
					moved = s.Step
					p.insist(s.Step, hastyMove(s))
				}
				return false
			})
		})
	}
	wg.Wait()
}

func legalBoxes(s *protocol.State) (boxes []rules.Box) {
	y := s.Game.(protocol.Yahtzee)
	for box := range solver.LegalBoxes(y.Set(), y.Cards[s.Turn], y.Turn.Dice) {
		boxes = append(boxes, box)
	}
	return boxes
}

func hastyMove(s *protocol.State) protocol.Move {
	if s.Game.(protocol.Yahtzee).Turn.Rolls == 0 {
		return protocol.Move{Type: chain.Roll}
	}
	return protocol.Move{Type: chain.Score, Box: legalBoxes(s)[0]}
}

// roundBegins holds at the very start of a round, where every player stops.
func roundBegins(round int) func(*Match) bool {
	return func(m *Match) bool { return story.Round(m.State) == round }
}

// finish plays to the end, and checks that all hold one and the same file.
func finish(players ...*player) {
	playUntil((*Match).Over, players...)
	want := players[0].View().Match.Format()
	for _, p := range players {
		if file, err := p.saved().Read(); err != nil || !bytes.Equal(file, want) || present.Ending(p.View().Match.View) != nil {
			p.t.Errorf("%s is left with another file (%v, %v)", p.name(), err, present.Ending(p.View().Match.View))
		}
	}
}

// intruder is a program of its own that speaks to a table's door or mesh.
type intruder struct {
	peernet.Node
	t     testing.TB
	heard chan []byte
	up    chan chain.Key
}

func (p *player) intrude(targets ...*player) *intruder {
	node, err := p.config.Connect(p.config.Profile.Private, loopback)
	p.must(err)
	p.t.Cleanup(func() { node.Close() })
	for _, target := range targets {
		node.Remember(target.key(), target.Node().LinkAddrs(1))
	}
	return &intruder{node, p.t, make(chan []byte, 10000), make(chan chain.Key, 100)}
}

func (in *intruder) Packet(_ chain.Key, payload []byte, _ bool) { in.heard <- payload }
func (in *intruder) LinkUp(key chain.Key)                       { in.up <- key }
func (in *intruder) LinksChanged()                              {}

func (in *intruder) mesh(o *chain.Opening, extra ...chain.Key) peernet.Mesh {
	var members []chain.Key
	for _, p := range o.Players {
		members = append(members, p.Key)
	}
	mesh, err := in.Mesh(peernet.MeshConfig{Match: o.ID(), Members: append(members, extra...)}, in)
	if err != nil {
		in.t.Fatal(err)
	}
	in.t.Cleanup(mesh.Close)
	return mesh
}

func encode[T any](value T) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// noteFrame is a line of talk that p signed, as it goes over the wire.
func (p *player) noteFrame(n talk.Note, scope chain.Hash) []byte {
	n.Kind = talk.Said
	signed := talk.NewLog(p.name(), p.config.Profile.Private).Sign(n, scope)
	return fmt.Appendf(nil, `{"note":%s}`, encode(signed))
}

// vote goes on without those on offer, and says yes to the question that it gives.
func (p *player) vote() (question string) {
	p.t.Helper()
	p.must(p.Do(AskToDrop{}))
	return p.agree()
}

func (p *player) agree() (question string) {
	p.t.Helper()
	v := p.await("a question", func(v *View) bool { return len(v.Questions) > 0 })
	p.must(p.Do(Answer{v.Questions[0].ID, true}))
	return present.Ask(v, v.Questions[0]).Text
}
