package tui

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

type homeScreen struct {
	a *app
	list
	waiting   []history.Entry
	more      bool            // are waiting than have a row
	troubles  []store.Trouble // of the standby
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
func (s *homeScreen) follow(refresh int, seen []store.Saved) {
	p := s.a.Profile
	waiting := s.waiting
	more := s.more
	s.a.background(func() later {
		files := p.MatchesAndMendable()
		if seen == nil || !slices.Equal(files, seen) {
			waiting = history.Waiting(p)
			more = len(waiting) > maxWaitingRows
		}
		_, standingBy := p.Standby()
		troubles := p.StandbyTroubles()
		return func() {
			if refresh != s.refreshes || s.a.stack[0] != s {
				return
			}
			s.more = more
			s.troubles = troubles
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
	s.waiting = waiting
	s.loading = false
	typed := s.typedAhead
	s.typedAhead = nil
	for _, in := range typed {
		s.a.handle(in)
	}
}

func (s *homeScreen) items() []menuItem {
	a := s.a
	var items []menuItem
	for _, e := range s.waiting {
		items = append(items, menuItem{e.Prompt(), e.Describe(), func() { a.resume(e.Saved, false) }})
	}
	past := "replays, records, practice"
	if s.more {
		past = "more that wait; replays, records"
	}
	return append(items, a.playItem(), a.hostItem(),
		menuItem{"Join a table", "from a list, or with a code", func() { a.named(func() { a.join(invite.Invite{}) }) }},
		menuItem{"Game and players", "computers, pass and play", func() {
			a.push(&optionsScreen{a: a, place: "game and players", options: a.matchOptions})
		}},
		menuItem{"Past matches", past, a.showHistory},
		menuItem{"Options", "your name, the display", func() {
			a.push(&optionsScreen{a: a, place: "options", options: a.displayOptions})
		}})
}

func (a *app) playItem() menuItem {
	setup := lobby.Setup{Rules: lobby.Rules{Game: a.game()}, Bots: slices.Repeat([]games.Level{a.level()}, a.bots())}
	label := "Play here"
	company := a.With
	if a.bots() > 0 {
		label = "Play the computer"
		company = append(slices.Clip(company), words.Count(a.bots(), string(a.level())+" computer"))
	}
	return menuItem{label, cmp.Or(words.List(company), "alone"), func() {
		a.sitDown(client.Play(setup))
	}}
}

func (a *app) hostItem() menuItem {
	setup := lobby.Setup{Rules: lobby.Rules{Game: a.game()}}
	return menuItem{"Host a table", "for friends " + reach(a.Network.Far()), func() {
		a.named(func() { a.sitDown(client.Host(setup)) })
	}}
}

func (a *app) join(in invite.Invite) {
	a.consent(in.Reach(a.Network.Reach), func() {}, func() {
		a.sitDown(client.Join(in))
	})
}

// resume offers the reach that a match had. An essential one is what the command line asked for.
func (a *app) resume(saved store.Saved, essential bool) {
	with := func(reach peernet.Reach) func() {
		return func() {
			screen := a.sitDown(func(c client.Config) (*client.Client, error) {
				c.Network.Reach = reach
				return client.Resume(saved.Writer())(c)
			})
			screen.open = nil
			screen.essential = essential
		}
	}
	if was := saved.Record().Reach; was.Far() && !a.Network.Far() {
		a.ask("This match was played beyond the LAN, with"+was.Flags()+". Do that again?", "cancel",
			choice{hint{"y", "yes"}, with(was)}, choice{hint{"s", "stay on the LAN"}, with(peernet.Reach{})})
		if essential {
			a.dialog.choices[len(a.dialog.choices)-1].do = a.quit
		}
		return
	}
	with(a.Network.Reach)()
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
	return max(min(bots, chain.MaxPlayers-1-len(a.With)), 0)
}

func reach(far bool) string {
	if far {
		return "anywhere"
	}
	return "on this network"
}

func (a *app) onlineHint() hint {
	if a.Network.Online {
		return hint{"o", "LAN only"}
	}
	return hint{"o", "go online"}
}

func (s *homeScreen) draw(body pane) {
	const labelWidth, otherRows = 20, 8
	items := s.items()
	me := s.a.Profile
	if len(s.troubles) > 0 {
		s.drawTrouble(&body)
	}
	room := body.h - len(items) - otherRows
	name := body.large(ivory, title, 1+min(room/24, 1), body.w)
	if name == nil || room < len(name)+smallDie.h+1 {
		name = []string{body.paint(accent, title)}
	}
	size := body.largestDie(min(room-len(name)-1, body.h/5+1))
	if size.pip == 0 && size.w > mediumDie.w {
		size = mediumDie
	}
	page := body.within(body.w, size.h+1+len(name)+len(items)+otherRows)

	if room > size.h {
		dice := page.top(size.h).within(size.rowWidth(), size.h)
		for i := range rules.NumDice {
			dice.put(i*(size.w+size.gap), 0, strings.Join(size.draw(page.theme, i+2, player(i)), "\n"))
		}
		if size != mediumDie {
			page.top(min(room-size.h-len(name), 1))
		}
	}
	page.addCentred(name...)
	page.sayCentred(notice{faint, "Dice that nobody has to take on trust"})
	page.top(1)
	s.drawGames(page.top(2))

	if menu := page.top(len(items) + 1); !s.loading {
		widest := 0
		for _, item := range items {
			widest = max(widest, len("> ")+max(width(item.label)+2, labelWidth)+width(item.detail))
		}
		menu = menu.within(min(widest, textWidth), menu.h)
		s.list.draw(&menu, len(items), func(i int, st style) string {
			return menu.paint(st, left(items[i].label+"  ", labelWidth)) + menu.paint(faint, items[i].detail)
		})
	}
	who := page.paint(normal, "Playing as ") + page.paint(player(0), me.Name)
	if s.a.settings.Name == "" {
		who += page.paint(normal, ". Press ") + page.paint(accent, "n") + page.paint(normal, " to give your name.")
	}
	page.addCentred(fitPainted(who, page.w))
	page.sayCentred(notice{faint, s.a.keyOf(me.Key())})
}

// drawTrouble says what is wrong with the standby.
func (s *homeScreen) drawTrouble(body *pane) {
	const mostRows = 3
	first := s.troubles[0]
	text := "Standby: " + first.Problem
	if first.File != "" {
		text = "Standby: " + words.Count(len(s.troubles), "match") + " not served. " + first.Problem
	}
	lines := body.lines(notice{bad, text})
	rows := body.bottom(min(len(lines), mostRows))
	rows.addCentred(lines...)
}

// keyGame is a click on one of the games.
const keyGame = "game"

func (s *homeScreen) drawGames(row pane) {
	var tabs []string
	for _, kind := range games.All {
		tabs = append(tabs, row.paint(either(kind.Name == s.a.game().Name(), accent|solid, faint), " "+kind.Title+" "))
	}
	x := max(row.w-width(strings.Join(tabs, "")), 0) / 2
	for i, tab := range tabs {
		row.button(x, 0, tab, input{key: keyGame, index: i})
		x += width(tab)
	}
}

func (s *homeScreen) hints() []hint {
	hints := []hint{{"enter", "go"}, {"←→", "game"}, s.a.onlineHint(), s.a.keyHint()}
	if len(s.waiting) > 0 {
		hints = append(hints, hint{"r", "resume"})
	}
	return append(hints, hint{"?", "help"}, hint{"q", "quit"})
}

func (s *homeScreen) handle(in input) {
	items := s.items()
	switch {
	case s.loading && in.key != "q":
		s.typedAhead = append(s.typedAhead, in)[:min(len(s.typedAhead)+1, maxTypedAhead)]
	case s.move(in, len(items)):
		items[s.cursor].do()
	case in.key == "r" && len(s.waiting) > 0:
		items[0].do()
	case in.key == "left" || in.key == "right":
		s.a.prefer(nextGame(s.a.game(), horizontal(in)))
	case in.key == keyGame:
		s.a.prefer(games.All[in.index].Variants()[0])
	case in.key == "n":
		s.a.rename(func() {})
	case in.key == "o":
		s.a.toggleOnline(func() {})
	case in.key == "?":
		s.a.help(s.a.game(), lobby.Invite{})
	case in.key == "q":
		s.a.quit()
	}
}
