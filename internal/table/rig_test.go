package table

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/p2p"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// TestMain fails if any goroutine outlives the tables.
func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	goleak.VerifyTestMain(m)
}

var loopback = p2p.Config{NoLAN: true, Listen: []string{"/ip4/127.0.0.1/tcp/0"}}

// testCoach is never asked for a level that needs a cache.
var testCoach = coach.New("")

// player is a person at a table of their own process, as it were.
type player struct {
	t      testing.TB
	config Config
	*Table
}

func newPlayer(t testing.TB, name string) *player {
	t.Helper()
	p, err := profile.Home(t.TempDir()).Profile(name)
	if err != nil {
		t.Fatal(err)
	}
	return &player{t: t, config: Config{Profile: p, Network: loopback, Coach: testCoach}}
}

func (p *player) sit(t *Table, err error) *player {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
	p.Table = t
	p.t.Cleanup(func() { abandon(t) })
	return p
}

// abandon closes a table without waiting for anyone.
func abandon(t *Table) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	t.Close(ctx)
}

func (p *player) host(seats int) *player {
	return p.sit(Host(p.config, Setup{Game: protocol.Yahtzee{}, Players: seats}))
}

func (p *player) invite() invite.Invite {
	in, err := invite.Parse(p.View().Invite.Link)
	if err != nil {
		p.t.Fatal(err)
	}
	return in
}

func (p *player) join(in invite.Invite) *player { return p.sit(Join(p.config, in, false)) }

func (p *player) saved() profile.Saved { return profile.Saved{Path: p.View().Match.File} }

func (p *player) resume() *player { return p.sit(Resume(p.config, p.saved())) }

func (p *player) key() chain.Key { return p.config.Profile.Key() }

// seatAll starts a match between people with those names.
func seatAll(t testing.TB, names ...string) []*player {
	players := []*player{newPlayer(t, names[0]).host(len(names))}
	for i, name := range names[1:] {
		players = append(players, newPlayer(t, name).join(players[0].invite()))
		players[0].await("the guest", func(v *View) bool { return v.Match != nil || v.Lobby.Seats == i+2 })
	}
	playUntil(func(m *MatchView) bool { return m.Match.State.Phase == protocol.Playing }, players...)
	awaitLinks(players...)
	return players
}

// awaitLinks returns once each player has a link of their own to every other.
func awaitLinks(players ...*player) {
	for _, p := range players {
		p.await("its links", func(v *View) bool {
			return !slices.ContainsFunc(v.Match.Seats, func(s SeatView) bool { return s.Away || s.Link.Via })
		})
	}
}

func (p *player) await(what string, done func(*View) bool) *View {
	p.t.Helper()
	timeout := time.After(time.Minute)
	for {
		v := p.View()
		if done(v) {
			return v
		}
		select {
		case <-p.Changed():
		case <-timeout:
			p.t.Fatalf("%s waited in vain for %s: %s", p.config.Profile.Name, what, describe(v))
		}
	}
}

func describe(v *View) string {
	if m := v.Match; m != nil {
		return fmt.Sprintf("step %d is owed by %v among %+v (%v)", m.Match.State.Step, m.Owing.List(), m.Seats, v.Err)
	}
	return fmt.Sprintf("%+v", v)
}

func (p *player) awaitEnd(want error) {
	p.t.Helper()
	if v := p.await("the table's end", func(v *View) bool { return v.Err != nil }); !errors.Is(v.Err, want) {
		p.t.Errorf("%s was told %q, and not %q", p.config.Profile.Name, v.Err, want)
	}
}

// playUntil has each player roll once and fill the first box that takes the dice.
func playUntil(done func(*MatchView) bool, players ...*player) {
	var wg sync.WaitGroup
	for _, p := range players {
		wg.Go(func() {
			moved := 0
			p.await("the match", func(v *View) bool {
				if v.Match == nil || done(v.Match) {
					return v.Match != nil
				}
				if s := v.Match.Match.State; v.Match.MyMove() && s.Step != moved {
					moved = s.Step
					p.Move(s.Step, hastyMove(s))
				}
				return false
			})
		})
	}
	wg.Wait()
}

func hastyMove(s *protocol.State) protocol.Move {
	y := s.Game.(protocol.Yahtzee)
	for box := range rules.NumBoxes {
		if _, err := y.Joker.Score(y.Cards[s.Turn], y.Turn.Dice, box); err == nil {
			return protocol.Move{Type: chain.Score, Box: box}
		}
	}
	return protocol.Move{Type: chain.Roll}
}

// roundBegins holds at the very start of a round, where every player stops.
func roundBegins(round int) func(*MatchView) bool {
	return func(m *MatchView) bool { return story.Round(m.Match.State) == round }
}

// finish plays to the end, and checks that all hold one and the same file.
func finish(players ...*player) {
	playUntil((*MatchView).Over, players...)
	want := players[0].View().Match.Match.Format()
	for _, p := range players {
		if file, err := p.saved().Read(); err != nil || !bytes.Equal(file, want) || p.View().Match.Ending() != nil {
			p.t.Errorf("%s is left with another file (%v, %v)", p.config.Profile.Name, err, p.View().Match.Ending())
		}
	}
}

// intruder is a program of its own that speaks to a table's door or mesh.
type intruder struct {
	*p2p.Node
	heard chan []byte
	up    chan chain.Key
}

func intrude(t testing.TB, key ed25519.PrivateKey, targets ...*player) *intruder {
	node, err := p2p.Start(key, loopback)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { node.Close() })
	for _, p := range targets {
		node.Remember(p.key(), p.node.LinkAddrs(1))
	}
	return &intruder{node, make(chan []byte, 10000), make(chan chain.Key, 100)}
}

func (in *intruder) Packet(_ chain.Key, payload []byte, _ bool) { in.heard <- payload }
func (in *intruder) LinkUp(key chain.Key)                       { in.up <- key }
func (in *intruder) LinksChanged()                              {}

func (in *intruder) mesh(t testing.TB, o *chain.Opening, extra ...chain.Key) *p2p.Mesh {
	var members []chain.Key
	for _, p := range o.Players {
		members = append(members, p.Key)
	}
	mesh, err := in.Mesh(o.ID(), append(members, extra...), in)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(mesh.Close)
	return mesh
}
