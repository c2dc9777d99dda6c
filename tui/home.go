package tui

import (
	"cmp"
	"fmt"
	"slices"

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
	unfinished *history.Entry
}

type menuItem struct {
	label, detail string
	do            func()
}

func (s *homeScreen) refresh() {
	p := s.a.Config.Profile
	s.a.background(func() later {
		latest := history.LatestUnfinished(p)
		return func() { s.unfinished = latest }
	})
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

	items := []menuItem{
		{play, games.Of(setup.Game).Title + ", " + company, func() {
			a.sitDown(func(c client.Config) (*client.Client, error) { return client.Play(c, local) })
		}},
		{"Host a table", "for friends " + reach(a.Config.Network.Far()), func() {
			a.sitDown(func(c client.Config) (*client.Client, error) { return client.Host(c, setup) })
		}},
		{"Join a table", "from a list, or with a code", func() { a.join(invite.Invite{}) }},
		{"Past matches", "replays, records and the dice", a.showHistory},
		{"Options", "name, game, rules, players, display", func() { a.push(&optionsScreen{a: a, home: s}) }},
	}
	if e := s.unfinished; e != nil {
		// At the end, so that the rows do not shift under a key already on its way.
		items = append(items, menuItem{"Resume", e.Describe(), func() { a.resume(e.Saved) }})
	}
	return items
}

func (a *app) join(in invite.Invite) {
	a.consent(in.Reach(a.Config.Network.Reach), func() {}, func() {
		a.sitDown(func(c client.Config) (*client.Client, error) { return client.Join(c, in) })
	})
}

func (a *app) resume(saved profile.Saved) {
	with := func(reach peernet.Reach) func() {
		return func() {
			a.sitDown(func(c client.Config) (*client.Client, error) {
				c.Network.Reach = reach
				return client.Resume(c, saved.Writer())
			}).open = nil
		}
	}
	if was := saved.Record().Reach; was.Far() && !a.Config.Network.Far() {
		a.ask("This match was played beyond the LAN, with"+was.Flags()+". Do that again?", "cancel",
			choice{hint{"y", "yes"}, with(was)}, choice{hint{"s", "stay on the LAN"}, with(peernet.Reach{})})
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
	const menuWidth, labelWidth, blockHeight = 60, 22, 18
	x, y := (c.w-menuWidth)/2, (c.h-blockHeight)/2-1
	for i, face := range (rules.Dice{1, 2, 3, 4, 5}) {
		smallDie.draw(c, (c.w-rules.NumDice*smallDie.w)/2+i*smallDie.w, y, face, accent, light)
	}
	centre := func(y int, s style, text string) { c.put((c.w-width(text))/2, y, s, text) }
	centre(y+6, accent, title)
	centre(y+7, normal, "Dice that nobody has to take on trust")

	items := s.items()
	s.list.draw(c, x, y+9, len(items), len(items), func(i, y int, s style) {
		c.put(x+2, y, s, items[i].label)
		c.put(x+labelWidth, y, faint, fit(items[i].detail, c.w-x-labelWidth))
	})
	p := s.a.Config.Profile
	centre(y+16, normal, fmt.Sprintf("Playing as %s", p.Name))
	centre(y+17, faint, profile.Fingerprint(p.Key()))
}

func (s *homeScreen) hints() []hint {
	hints := []hint{{"↑↓", "choose"}, {"enter", "go"}, s.a.onlineHint()}
	if s.unfinished != nil {
		hints = append(hints, hint{"r", "resume"})
	}
	return append(hints, hint{"?", "help"}, hint{"q", "quit"})
}

func (s *homeScreen) handle(in input) {
	switch items := s.items(); {
	case s.move(in, len(items)):
		items[s.cursor].do()
	case in.key == "r" && s.unfinished != nil:
		s.a.resume(s.unfinished.Saved)
	case in.key == "o":
		s.a.toggleOnline(func() {})
	case in.key == "?":
		s.a.help(s.a.game(), nil)
	case in.key == "q":
		s.a.quit()
	}
}
