package tui

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	uv "github.com/charmbracelet/ultraviolet"

	tea "charm.land/bubbletea/v2"

	"github.com/charmbracelet/x/ansi"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

var everyone = []string{"Ada", "Bob", "太郎", "Zoë 🎲", "👩‍👩‍👧 ❤️", "Bartholomew Featherstone", "Cleo", "Ace"}

func keyOf(seat int) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(bytes.Repeat([]byte{byte(seat + 1)}, ed25519.SeedSize))
}

// played gives a whole match, the same every time.
func played(t testing.TB, game protocol.Game, seats int) protocol.Match {
	t.Helper()
	terms := chain.Terms{Game: game.Name(), Options: protocol.Options(game), Created: "2026-12-25T18:00:00Z", Meta: map[string]string{"bot.7": "easy"}}
	var keys []ed25519.PrivateKey
	for seat, name := range everyone[:seats] {
		keys = append(keys, keyOf(seat))
		terms.Players = append(terms.Players, chain.Player{Name: name, Key: chain.KeyOf(keys[seat])})
	}
	opening, err := chain.Open(terms, keys[0])
	if err != nil {
		t.Fatal(err)
	}
	replica, err := protocol.Restore(opening, chain.Format(opening, nil), keys...)
	for err == nil {
		m := replica.Standing().Match
		if m.State.Phase == protocol.Sealed {
			return m
		}
		var move protocol.Move
		if move, err = testCoach.Choose(t.Context(), games.Easy, m.State); err == nil {
			err = replica.Play(m.State.Step, move)
		}
	}
	t.Fatal(err)
	return protocol.Match{}
}

var testCoach *coach.Coach

// when cuts a match at the first state that passes a test.
func when(m protocol.Match, test func(*protocol.State) bool) protocol.Match {
	i := slices.IndexFunc(m.Steps, func(s protocol.Step) bool { return test(s.After) })
	if i < 0 {
		panic("the match never gets there")
	}
	return m.Until(i + 1)
}

func person(seat int) identity.Person {
	p := identity.Person{Name: everyone[seat], Key: chain.KeyOf(keyOf(seat))}
	p.Recognition = identity.Recognition{Relation: identity.Known, Friend: p.Name}
	switch seat {
	case 0:
		p.Relation = identity.You
	case 2:
		p.Relation = identity.Stranger
	case 6:
		p.Relation = identity.Impostor
	case 7:
		p.Bot = "easy"
	}
	return p
}

// viewOf is a match as Ada, in seat 0, sees it.
func viewOf(m protocol.Match) *client.View {
	v := &client.Match{File: "players/ada/matches/0123456789ab.jsonl", View: table.View{
		Standing: protocol.Standing{Match: m, Mine: 1, WaitingFor: protocol.SeatsOf(m.State.Turn)},
		Meta:     meta.Of(m.Opening.Terms), Human: 1,
	}}
	for seat := range m.Opening.Players {
		link := peernet.Link{Delay: time.Duration(seat*19) * time.Millisecond, Relayed: seat == 2}
		v.People, v.Presence = append(v.People, person(seat)), append(v.Presence, table.Presence{Link: link})
	}
	return &client.View{Match: v}
}

// friday gives Ada a group that has played one match.
func friday(r *rig, m protocol.Match) (g group.Group) {
	pastMatches(r, m)
	p, err := r.Home.Profile("Ada")
	p.Private, r.Profile = keyOf(0), p
	err = errors.Join(err, p.ChangeGroups(func(all *group.List) error {
		played, err := all.Play(p.Key(), m.Opening, r.clock)
		err = errors.Join(err, played.Rename("Friday dice"))
		g = *played
		return err
	}))
	if err != nil {
		r.t.Fatal(err)
	}
	return g
}

// outlookOf has Bob doing something in a group.
func outlookOf(g group.Group, doing group.Doing) outlook {
	return outlook{groups: group.List{g}, seen: store.Sightings{g.ID: {Around: group.Around{person(1).Key: {Doing: doing}}}}}
}

func reportOf(m protocol.Match) audit.Report { return audit.File("-", bytes.NewReader(m.Format())) }

// rig is the program with a clock that stands still, and commands that run only when asked.
type rig struct {
	*app
	t     testing.TB
	clock time.Time
}

func newRig(t testing.TB, w, h int) *rig {
	home := store.Home(t.TempDir())
	r := &rig{t: t, clock: time.Unix(1e9, 0)}
	r.app = newApp(t.Context(), Options{Home: home, Still: true, Config: client.Config{Machine: machine.Machine{
		Profile: &store.Profile{Player: identity.Player{Name: "Ada", Private: keyOf(0)}, Home: home}, Coach: testCoach, Policy: policy.Policy{Later: policy.Person().Later},
	}}})
	r.detected.background = dark
	r.now, r.w, r.h = func() time.Time { return r.clock }, w, h
	r.switchTo(&homeScreen{a: r.app})
	return r
}

func (r *rig) show(v *client.View) *tableScreen {
	s := r.newTableScreen(nil)
	r.sitting.screen = s
	r.switchTo(s)
	for _, asker := range v.Askers {
		v.Questions = append(v.Questions, client.Question{ID: 1, About: client.AboutAsker, Asker: asker})
	}
	s.show(v, nil)
	r.clock = r.clock.Add(time.Second)
	return s
}

func (r *rig) keys(keys ...string) {
	for _, key := range keys {
		r.handle(input{key: key})
	}
}

// finishWork runs the first command, which is the work that a screen has just begun.
func (r *rig) finishWork() { r.Update(r.cmds[0]()) }

// finishAll does all such work. Its first redraws take a moment, and pass side by side.
func (r *rig) finishAll() {
	results := make([]tea.Msg, len(r.cmds))
	var running sync.WaitGroup
	for i, cmd := range r.cmds {
		running.Go(func() { results[i] = cmd() })
	}
	running.Wait()
	for _, msg := range results {
		r.Update(msg)
	}
}

func (r *rig) screen() string { return ansi.Strip(r.View().Content) }

// picture is the screen with its solid cells filled in.
func (r *rig) picture() string {
	r.View()
	for y := range r.h {
		for x := range r.w {
			if cell := r.canvas.CellAt(x, y); cell.Style.Attrs&uv.AttrReverse != 0 && cell.Content == " " {
				cell.Content = "█"
			}
		}
	}
	return ansi.Strip(r.canvas.Render())
}
