package tui

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

type homeScreen struct {
	a *app
	list
	waiting   []history.Entry
	refreshes int
	// Until it is known what waits, there is no menu, and keys are kept for it.
	loading    bool
	typedAhead []input
}

const (
	maxWaitingRows = 3
	maxTypedAhead  = 32
	standbyPoll    = time.Second
)

type menuItem struct {
	label, detail string
	do            func()
}

// refresh finds out what is waiting.
func (s *homeScreen) refresh() {
	s.refreshes++
	s.follow(s.refreshes, nil)
}

// follow shows what is waiting if the files differ from those seen, and looks again
// for as long as a standby may change them.
func (s *homeScreen) follow(refresh int, seen []profile.Saved) {
	p, waiting := s.a.Config.Profile, s.waiting
	s.a.background(func() later {
		files := p.MatchesAndMendable()
		if seen == nil || !slices.Equal(files, seen) {
			waiting = history.Waiting(p)
		}
		_, standingBy := p.Standby()
		return func() {
			if refresh != s.refreshes || s.a.stack[0] != s {
				return
			}
			s.show(waiting[:min(len(waiting), maxWaitingRows)])
			if standingBy {
				s.a.after(standbyPoll, func() { s.follow(refresh, files) })
			}
		}
	})
}

func (s *homeScreen) show(waiting []history.Entry) {
	if s.cursor >= len(s.waiting) && !s.loading {
		s.cursor += len(waiting) - len(s.waiting) // to stay on the same row
	}
	s.waiting, s.loading = waiting, false
	typed := s.typedAhead
	s.typedAhead = nil
	for _, in := range typed {
		s.a.handle(in)
	}
}

func (s *homeScreen) items() []menuItem {
	a := s.a
	setup := lobby.Setup{Game: a.game()}
	local, play := setup, "Play the computer"
	local.Bots = slices.Repeat([]games.Level{a.level()}, a.bots())
	company := words.Count(a.bots(), string(a.level())+" computer")
	if a.bots() == 0 {
		play, company = "Play here", "no computer"
	}
	if len(a.Config.With) > 0 {
		company += ", with " + words.List(a.Config.With)
	}

	var items []menuItem
	for _, e := range s.waiting {
		items = append(items, menuItem{e.Prompt(), e.Describe(), func() { a.resume(e.Saved, false) }})
	}
	return append(items, []menuItem{
		{play, games.Of(setup.Game).Title + ", " + company, func() {
			a.sitDown(func(c client.Config) (*client.Client, error) { return client.Play(c, local) })
		}},
		{"Host a table", "for friends " + reach(a.Config.Network.Far()), func() {
			a.sitDown(func(c client.Config) (*client.Client, error) { return client.Host(c, setup) })
		}},
		{"Join a table", "from a list, or with a code", func() { a.join(invite.Invite{}) }},
		{"Past matches", "replays, records and the dice", a.showHistory},
		{"Options", "name, game, rules, players, display", func() { a.push(&optionsScreen{a: a, home: s}) }},
	}...)
}

func (a *app) join(in invite.Invite) {
	a.consent(in.Reach(a.Config.Network.Reach), func() {}, func() {
		a.sitDown(func(c client.Config) (*client.Client, error) { return client.Join(c, in) })
	})
}

// resume offers the reach that a match had. An essential one is what the command line asked for.
func (a *app) resume(saved profile.Saved, essential bool) {
	with := func(reach peernet.Reach) func() {
		return func() {
			screen := a.sitDown(func(c client.Config) (*client.Client, error) {
				c.Network.Reach = reach
				return client.Resume(c, saved.Writer())
			})
			screen.open, screen.essential = nil, essential
		}
	}
	if was := saved.Record().Reach; was.Far() && !a.Config.Network.Far() {
		a.ask("This match was played beyond the LAN, with"+was.Flags()+". Do that again?", "cancel",
			choice{hint{"y", "yes"}, with(was)}, choice{hint{"s", "stay on the LAN"}, with(peernet.Reach{})})
		if essential {
			a.dialog.choices[len(a.dialog.choices)-1].do = a.quit
		}
		return
	}
	with(a.Config.Network.Reach)()
}

func (a *app) game() protocol.Game { return games.Nearest(a.settings.Game, a.settings.Rules) }

func (a *app) level() games.Level {
	level, _ := games.ParseLevel(a.settings.Level)
	return cmp.Or(level, games.Default)
}

func (a *app) bots() int {
	bots := 1
	if a.settings.Bots != nil {
		bots = *a.settings.Bots
	}
	return max(min(bots, chain.MaxPlayers-1-len(a.Config.With)), 0)
}

func reach(far bool) string {
	if far {
		return "anywhere"
	}
	return "on this network"
}

func (a *app) onlineHint() hint {
	if a.Config.Network.Online {
		return hint{"o", "LAN only"}
	}
	return hint{"o", "go online"}
}

func (s *homeScreen) draw(c *canvas) {
	const menuWidth, labelWidth, blockHeight = 60, 22, 20
	x, y := (c.w-menuWidth)/2, (c.h-blockHeight)/2-1
	for i, face := range (rules.Dice{1, 2, 3, 4, 5}) {
		smallDie.draw(c, (c.w-rules.NumDice*smallDie.w)/2+i*smallDie.w, y, face, accent, light)
	}
	centre := func(y int, s style, text string) { c.put((c.w-width(text))/2, y, s, text) }
	centre(y+6, accent, title)
	centre(y+7, normal, "Dice that nobody has to take on trust")

	if items := s.items(); !s.loading {
		s.list.draw(c, x, y+9, len(items), len(items), func(i, y int, s style) {
			at := max(c.put(x+2, y, s, fit(items[i].label, 2*labelWidth))+2, x+labelWidth)
			c.put(at, y, faint, fit(items[i].detail, c.w-at))
		})
	}
	p := s.a.Config.Profile
	centre(y+18, normal, fmt.Sprintf("Playing as %s", p.Name))
	centre(y+19, faint, profile.Fingerprint(p.Key()))
}

func (s *homeScreen) hints() []hint {
	hints := []hint{{"↑↓", "choose"}, {"enter", "go"}, s.a.onlineHint()}
	if len(s.waiting) > 0 {
		hints = append(hints, hint{"r", "resume"})
	}
	return append(hints, hint{"?", "help"}, hint{"q", "quit"})
}

func (s *homeScreen) handle(in input) {
	switch items := s.items(); {
	case s.loading && in.key != "q":
		s.typedAhead = append(s.typedAhead, in)[:min(len(s.typedAhead)+1, maxTypedAhead)]
	case s.move(in, len(items)):
		items[s.cursor].do()
	case in.key == "r" && len(s.waiting) > 0:
		items[0].do()
	case in.key == "o":
		s.a.toggleOnline(func() {})
	case in.key == "?":
		s.a.help(s.a.game(), nil)
	case in.key == "q":
		s.a.quit()
	}
}
