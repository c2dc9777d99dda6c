package tui

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/coach/coachtest"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

var update = flag.Bool("update", false, "rewrite the golden screens")

func TestMain(m *testing.M) {
	time.Local = time.UTC
	dir, err := os.MkdirTemp("", "coach")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	if err := coachtest.CopyTables(dir); err != nil {
		panic(err)
	}
	testCoach = coach.New(dir)
	m.Run()
}

func adaRolledTwice(s *protocol.State) bool {
	return s.Turn == 0 && story.Round(s) == 7 && s.Game.(protocol.Yahtzee).Turn.Rolls == 2
}

func adasThirdTurn(s *protocol.State) bool { return s.Turn == 0 && story.Round(s) == 3 }

func screens(t *testing.T) map[string]func(*rig) {
	three, eight := played(t, protocol.Yahtzee{}, 3), played(t, protocol.Yahtzee{}, 8)
	file, err := os.ReadFile("../protocol/testdata/vectors/highest-score.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	jokers := audit.File("-", bytes.NewReader(file)).Match
	threeAudited, eightAudited := reportOf(three), reportOf(eight)
	cheated := audit.File("../protocol/testdata/vectors/too-many-points.jsonl", nil)
	forfeit := audit.File("../protocol/testdata/endings/two-0-alone.jsonl", nil)
	nearTie := audit.File("../protocol/testdata/vectors/kniffel-two-players.jsonl", nil).Match
	host := person(1)
	testCoach.Prepare(t.Context(), games.Master, three.State.Game)

	return map[string]func(*rig){
		"home": func(*rig) {},
		"home-waiting": func(r *rig) {
			home := r.top().(*homeScreen)
			pastMatches(r, when(three, adasThirdTurn), when(eight, func(s *protocol.State) bool { return s.Turn == 1 && story.Round(s) == 2 }))
			p, _ := r.Home.Profile("Ada") // made just above
			p.Private = keyOf(0)
			home.show(outlook{waiting: history.Waiting(p)})
		},
		"home-group":  func(r *rig) { r.top().(*homeScreen).show(outlookOf(friday(r, three), group.AtHome)) },
		"home-friend": func(r *rig) { r.top().(*homeScreen).show(outlookOf(friday(r, three), group.Waiting)) },
		"season":      func(r *rig) { r.showSeason(friday(r, three).ID); r.finishAll() },
		"season-menu": func(r *rig) { r.showSeason(friday(r, three).ID); r.keys("m") },
		"result-season": func(r *rig) {
			v := viewOf(three)
			v.Group.Group = friday(r, three)
			p := r.show(v).play
			r.finishAll()
			p.verdict = new(threeAudited)
		},
		"talk": func(r *rig) {
			v := viewOf(when(three, adaRolledTwice))
			v.Talk = []talk.Line{{Name: "Bob", Text: "said in the first round", Match: three.Opening.ID(), Step: 9}}
			r.show(v).askTalk()
		},
		"break": func(r *rig) {
			v := viewOf(when(three, adaRolledTwice))
			v.Match.Break, v.Match.Presence[1].Break = talk.ComputerPlays, talk.OnStandby
			r.show(v)
		},
		"options": func(r *rig) { r.keys("up", "enter") },
		"players": func(r *rig) { r.keys("down", "down", "down", "down", "enter") },
		"help":    func(r *rig) { r.keys("?") },
		"name": func(r *rig) {
			r.switchTo(nameScreen{"Ada"})
			r.askName("Your name", "Ada 2", nil)
		},
		"search": func(r *rig) {
			r.show(&client.View{View: lobby.View{Stage: lobby.Searching, Search: lobby.Search{Tables: []lobby.Listing{
				{Host: host, Game: "yahtzee", Players: 2}, {Host: person(6), Game: "yahtzee", Players: 4, Started: true},
			}}}})
		},
		"invitation": func(r *rig) {
			link := lobby.Invite{Link: "yahtzee:acorn-banjo-walrus-zebra:aebo5nbs", AtWitness: true}
			r.show(&client.View{View: lobby.View{Stage: lobby.InRoom, Room: atWitness(0, 1, 2), Invite: link}})
		},
		"witness-offer": func(r *rig) {
			r.show(&client.View{
				View:      lobby.View{Stage: lobby.Searching, Search: lobby.Search{AtWitness: true, Offer: new(atWitness(5))}},
				Questions: client.Questions{{ID: 1, About: client.AboutWitness}},
			})
		},
		"witness-result": func(r *rig) {
			m := audit.File("../protocol/testdata/endings/witness-sealed.jsonl", nil).Match
			m = m.Until(len(m.Steps) - 1)
			v := viewOf(m)
			v.Match.WaitingFor, v.Match.Settled = protocol.SeatsOf(1), true
			v.Match.Presence = append(v.Match.Presence, table.Presence{})
			r.show(v).play.verdict = new(reportOf(m))
		},
		"asking": func(r *rig) {
			r.show(&client.View{View: lobby.View{Stage: lobby.Searching, Search: lobby.Search{Asking: true}, Host: host}})
		},
		"error": func(r *rig) { r.show(&client.View{Err: errors.New("the host has left, so the table is closed")}) },
		"lobby": func(r *rig) {
			room := lobby.Room{Hosting: true, Host: person(0), Rules: lobby.Rules{Game: protocol.Yahtzee{}}, Seats: 8}
			for seat := range everyone {
				room.People = append(room.People, person(seat))
			}
			asker := identity.Person{Name: "Dora", Key: chain.KeyOf(keyOf(9)), Watching: true}
			asker.Relation = identity.Stranger
			in := invite.Invite{Code: invite.Code{"acorn", "banjo", "walrus", "zebra"}, Host: person(0).Key, Addrs: []string{"/ip4/127.0.0.1/tcp/4001"}}
			r.show(&client.View{Talk: []talk.Line{{Name: "Bob", Text: "ready"}}, View: lobby.View{
				Stage: lobby.InRoom, Room: room, Askers: []lobby.Asker{{Person: asker}},
				Invite: lobby.Invite{Code: in.Code.String(), Link: in.Link()},
			}})
		},
		"table": func(r *rig) {
			v := viewOf(when(three, adaRolledTwice))
			v.Match.Meta.Chances = true
			v.Talk = []talk.Line{{Name: "Bob", Text: "nice one", Match: three.Opening.ID(), Step: v.Match.State.Step}}
			r.show(v)
		},
		"table-yatzy": func(r *rig) { r.show(viewOf(when(played(t, protocol.Yahtzee{Kin: rules.Yatzy}, 3), adaRolledTwice))) },
		"table-ascii": func(r *rig) { r.ASCII = true; r.show(viewOf(when(eight, adaRolledTwice))) },
		"table-of-eight": func(r *rig) {
			r.show(viewOf(when(eight, func(s *protocol.State) bool { return s.Turn == 5 && story.Round(s) == 9 && s.Rolling() })))
		},
		"plinko": func(r *rig) { r.show(viewOf(when(played(t, protocol.Plinko{Rows: 16}, 3), adasThirdTurn))) },
		"plinko-falling": func(r *rig) {
			p := r.show(viewOf(when(played(t, protocol.Plinko{Rows: 8}, 3), adasThirdTurn))).play
			step, _ := story.LastRoll(p.Match)
			p.animate(step, 4)
		},
		"mines": func(r *rig) {
			r.show(viewOf(when(played(t, protocol.Mines{Count: 3}, 3), func(s *protocol.State) bool {
				return s.Turn == 0 && len(s.Choices()) == 2 && s.Game.(protocol.Mines).Board.Safe.Len() == 3
			})))
		},
		"mines-revealed": func(r *rig) { r.show(viewOf(when(played(t, protocol.Mines{Count: 5}, 3), adasThirdTurn))) },
		"joker":          func(r *rig) { r.show(viewOf(jokers.Until(5))) },
		"away": func(r *rig) {
			v := viewOf(when(three, func(s *protocol.State) bool { return adasThirdTurn(s) && s.Rolling() }))
			v.Match.Awaited = 2
			v.Match.WaitingFor, v.Match.Offer, v.Match.Presence[1].Away, v.Match.Presence[1].AwayFor = 2, 2, true, 45*time.Second
			r.show(v)
		},
		"saved-move": func(r *rig) {
			v := viewOf(when(three, adaRolledTwice))
			v.Match.Awaited, v.Match.Unsigned = 2, &protocol.Move{Type: chain.Score, Box: rules.Chance}
			v.Match.Presence[1].Away, v.Match.Presence[1].AwayFor = true, 5*time.Second
			r.show(v)
		},
		"home-trouble": func(r *rig) {
			r.top().(*homeScreen).troubles = []store.Trouble{{File: "match.jsonl", Problem: words.Sentence(table.ErrOpenElsewhere.Error())}}
		},
		"leaving": func(r *rig) { r.show(viewOf(when(three, adaRolledTwice))); r.keys("q") },
		"result": func(r *rig) {
			v := viewOf(eight)
			v.Match.Eager, v.Evening = protocol.SeatsOf(1), map[chain.Key]table.Tally{}
			for _, p := range v.Match.People {
				v.Evening[p.Key] = table.Tally{Played: 3}
			}
			v.Evening[person(0).Key] = table.Tally{Won: 2, Played: 3}
			p := r.show(v).play
			r.finishAll()
			p.verdict = new(eightAudited)
		},
		"result-won": func(r *rig) { p := r.show(viewOf(three)).play; r.finishAll(); p.verdict = new(threeAudited) },
		"lobby-host": func(r *rig) {
			in := lobby.Invite{Code: "acorn-banjo-walrus-zebra"}
			room := lobby.Room{Hosting: true, Host: person(0), Rules: lobby.Rules{Game: protocol.Yahtzee{}}, Seats: 3, People: []identity.Person{person(0), person(1), person(2)}}
			r.show(&client.View{View: lobby.View{Stage: lobby.InRoom, Room: room, Invite: in}})
		},
		"lobby-phones": func(r *rig) {
			room := lobby.Room{Hosting: true, Host: person(0), Rules: lobby.Rules{Game: protocol.Yahtzee{}}, Seats: 2, People: []identity.Person{person(0), {Name: "Gran", Phone: true}}}
			r.show(&client.View{URL: longestURL, View: lobby.View{Stage: lobby.InRoom, Room: room, Invite: lobby.Invite{Code: "acorn-banjo-walrus-zebra"}}})
		},
		"phones": func(r *rig) {
			v := viewOf(when(three, adaRolledTwice))
			v.URL = longestURL
			v.Television = longestURL + "/tv"
			r.show(v)
			r.keys("w")
		},
		"lobby-television": func(r *rig) {
			table := person(0)
			table.Watching = true
			room := lobby.Room{Hosting: true, Host: table, Vacant: true, Rules: lobby.Rules{Game: protocol.Yahtzee{}, Clock: time.Minute}, People: []identity.Person{table}}
			r.show(&client.View{URL: longestURL, Television: longestURL + "/tv", Seatless: true, View: lobby.View{Stage: lobby.InRoom, Room: room}})
		},
		"table-clock": func(r *rig) {
			v := viewOf(when(three, adaRolledTwice))
			v.Match.Clock = table.Clock{Left: 7 * time.Second, Running: true}
			r.show(v)
		},
		"ways": func(r *rig) { r.keys("o", "down") },
		"lobby-guest": func(r *rig) {
			r.show(&client.View{View: lobby.View{Stage: lobby.InRoom, Room: lobby.Room{Host: host, Leader: host.Name, Rules: lobby.Rules{Game: protocol.Yahtzee{Kin: rules.Kniffel}}, Seats: 2, People: []identity.Person{host, person(0)}}}})
		},
		"table-yatzy-of-eight": func(r *rig) {
			v := viewOf(when(played(t, protocol.Yahtzee{Kin: rules.Yatzy}, 8), adaRolledTwice))
			v.Match.Meta.Chances = true
			r.show(v)
		},
		"cheated": func(r *rig) {
			v := viewOf(cheated.Match)
			v.Match.Fault = &protocol.Fault{Seat: cheated.Problem.Seat, Reason: cheated.Problem.Reason, Proof: make([]chain.Signed, 1)}
			r.show(v).play.verdict = &cheated
		},
		"forfeit": func(r *rig) { r.show(viewOf(forfeit.Match)).play.verdict = &forfeit },
		"dropped": func(r *rig) {
			v := viewOf(when(three, adasThirdTurn))
			steps := v.Match.Steps
			ouster := protocol.Step{Before: steps[len(steps)-1].After, After: &protocol.State{Seated: protocol.SeatsOf(1)}}
			v.Match.Dropped, v.Match.DroppedBy, v.Match.Offer = true, &ouster, protocol.SeatsOf(1)
			r.show(v)
		},
		"audit": func(r *rig) { r.showAudit(threeAudited) },
		"hint": func(r *rig) {
			v := viewOf(when(three, adaRolledTwice))
			v.Match.Meta.Hints = true
			r.show(v)
			r.cmds = nil
			r.keys("i")
			r.finishWork()
		},
		"review":           func(r *rig) { r.showReview(threeAudited); r.finishAll() },
		"review-decisions": func(r *rig) { r.showReview(threeAudited); r.finishAll(); r.keys("right", "down") },
		"practice":         func(r *rig) { r.showReview(threeAudited); r.finishAll(); r.keys("right", "t", "1", "space") },
		"last-turn": func(r *rig) {
			r.show(viewOf(nearTie.Until(len(nearTie.Steps) - 2)))
		},
		"replay":       func(r *rig) { r.replay(threeAudited); r.finishWork(); r.keys("]", "]", "down", "right", "right") },
		"replay-chart": func(r *rig) { r.replay(threeAudited); r.keys("end", "c") },
		"replay-proof": func(r *rig) { r.replay(threeAudited); r.keys("right", "p") },
		"replay-fault": func(r *rig) { r.replay(cheated); r.keys("end") },
		"history":      func(r *rig) { r.push(pastMatches(r, three, when(eight, adaRolledTwice))) },
		"records":      func(r *rig) { r.push(pastMatches(r, three, eight)); r.keys("s"); r.finishAll() },
	}
}

func atWitness(seats ...int) lobby.Room {
	room := lobby.Room{Rules: lobby.Rules{Game: protocol.Yahtzee{}, Slow: true}, Seats: len(seats), Target: 4, Witness: person(1)}
	for _, seat := range seats {
		room.People = append(room.People, person(seat))
	}
	return room
}

func pastMatches(r *rig, matches ...protocol.Match) *historyScreen {
	p, err := r.Home.Profile("Ada")
	if err != nil {
		r.t.Fatal(err)
	}
	p.Private = keyOf(0)
	for _, m := range matches {
		err = errors.Join(err, disk.Create(p.SavedAs(m.Opening.ID()).Path, m.Format()))
	}
	entries, unread := history.Load(p, func(int, int) {})
	if err := errors.Join(err, unread); err != nil {
		r.t.Fatal(err)
	}
	slices.SortFunc(entries, func(a, b history.Entry) int { return len(a.Players) - len(b.Players) })
	return &historyScreen{a: r.app, entries: entries}
}

var layouts = [][2]int{{50, 20}, {80, 24}, {160, 48}}

func TestGoldenScreens(t *testing.T) {
	for name, arrange := range screens(t) {
		t.Run(name, func(t *testing.T) {
			var got strings.Builder
			var r *rig
			for _, size := range layouts {
				r = newRig(t, size[0], size[1])
				arrange(r)
				fmt.Fprintf(&got, "== %dx%d\n%s\n", size[0], size[1], r.picture())
				for line := range strings.Lines(r.screen()) {
					if w := ansi.StringWidth(line); w > size[0] || w != ansi.StringWidthWc(line) {
						t.Errorf("terminals would not agree that this fits: %s", line)
					}
				}
				if r.ASCII = true; strings.ContainsFunc(r.screen(), func(c rune) bool { return c > '~' }) {
					t.Errorf("not ASCII:\n%s", r.screen())
				}
			}
			r.ASCII = false
			checkResizing(t, name, r)
			path := filepath.Join("testdata", name+".txt")
			if *update {
				if err := disk.Replace(path, []byte(got.String())); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(path); got.String() != string(want) {
				t.Errorf("differs from %s (%v); if that is meant, run with -update\n%s", path, err, got.String())
			}
		})
	}
}

func BenchmarkFrame(b *testing.B) {
	m := when(played(b, protocol.Yahtzee{}, 8), func(s *protocol.State) bool {
		return s.Turn == 0 && story.Round(s) == 13 && s.Game.(protocol.Yahtzee).Turn.Rolls == 1
	})
	for _, size := range layouts {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			r := newRig(b, size[0], size[1])
			r.show(viewOf(m))
			for b.Loop() {
				r.View()
			}
		})
	}
}

func TestEightCardsOfYatzyAreWholeAt80x24AndTheStandingsAlwaysShow(t *testing.T) {
	m := when(played(t, protocol.Yahtzee{Kin: rules.Yatzy}, 8), adaRolledTwice)
	for _, size := range layouts {
		r := newRig(t, size[0], size[1])
		r.show(viewOf(m))
		screen := r.screen()
		for _, want := range []string{"Ones", "Yatzy", "Total", `\d Ada +.*\d+`, `\d Ace +.*\d+`, `\d Cleo +.*\d+`} {
			if !regexp.MustCompile(want).MatchString(screen) {
				t.Errorf("no %s at %v:\n%s", want, size, screen)
			}
		}
		if whole := regexp.MustCompile(`Total( +\d+){8}`).MatchString(screen); whole != (size[0] >= 80) {
			t.Errorf("at %v:\n%s", size, screen)
		}
	}
}

func checkResizing(t *testing.T, name string, r *rig) {
	for _, size := range [][2]int{{1, 1}, {49, 24}, {80, 19}, {51, 21}, {64, 22}, {79, 23}, {50, 60}, {200, 20}, {100, 29}, {120, 36}, {300, 100}} {
		r.Update(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
		screen := r.screen()
		if drawn := r.shown.Bounds(); size[0] > 1 && (drawn.Min.X < 0 || drawn.Max.X > size[0]) {
			t.Errorf("%s spills out of %v:\n%s", name, size, screen)
		}
		if says := strings.Contains(screen, "the game needs"); strings.Count(screen, "\n") >= size[1] || says != (size[0] == 49 || size[1] == 19) {
			t.Errorf("%s at %v:\n%s", name, size, screen)
		}
	}
}
