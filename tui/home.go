package tui

import (
	"context"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

type homeScreen struct {
	a *app
	list
	outlook
	ownTroubles []store.Trouble    // in serving the matches ourselves
	wake        chan struct{}      // has the outlook looked at
	stop        context.CancelFunc // ends the following of the outlook
	// chosen is the ID of the row that the player has moved to. Until then the cursor stays on top.
	chosen string
	// Until it is known what waits, there is no menu, and keys are kept for it.
	loading    bool
	typedAhead []input
}

const (
	maxWaitingRows = 3
	maxTypedAhead  = 32
)

type menuItem struct {
	id, label, detail string
	do                func()
}

// refresh finds out what is going on, and follows that for as long as this is the home screen.
func (s *homeScreen) refresh() {
	s.leave()
	var ctx context.Context
	ctx, s.stop = context.WithCancel(s.a.ctx)
	p := s.a.Profile
	var follow func(read func() (outlook, bool))
	follow = func(read func() (outlook, bool)) {
		s.a.background(func() later {
			o, isNew := read()
			return func() {
				if isNew && ctx.Err() == nil {
					follow(func() (outlook, bool) { return o.next(ctx, p, s.wake) })
					s.show(o)
				}
			}
		})
	}
	follow(func() (outlook, bool) { return readOutlook(p, nil), true })
}

// ShowTroubles, ShowEvent and LookAgain are how the home screen hears from its own presence, on any goroutine.
func (s *homeScreen) ShowTroubles(troubles []store.Trouble) {
	s.a.send(func() { s.ownTroubles = troubles })
}

func (s *homeScreen) LookAgain() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *homeScreen) ShowEvent(e present.Event) {
	s.a.send(func() {
		switch {
		case s.a.stack[0] != screen(s):
		case e.Kind == present.Warning && e.File == "" && len(s.ownTroubles) == 0:
			s.a.flash = notice{bad, e.Lines[0]}
		case e.Kind != present.Turn && e.Kind != present.Serving && !e.Match.IsZero():
			s.a.flash = notice{accent, e.Lines[0]} // it is over, and so its row goes
		}
	})
}

func (s *homeScreen) leave() {
	if s.stop != nil {
		s.stop()
	}
}

func (s *homeScreen) show(o outlook) {
	if o.someoneWaits() && !s.someoneWaits() {
		s.a.ring()
	}
	if table, isOpen := s.a.top().(*seasonScreen); isOpen {
		table.follow(o.groups)
	}
	s.outlook = o
	s.choose(s.chosen)
	if !s.loading {
		return
	}
	s.loading = false
	for _, in := range s.typedAhead {
		s.a.handle(in)
	}
	if s.a.stack[0] == screen(s) {
		s.a.bePresent() // only now, so that the network does not slow the menu down
	}
}

// choose moves the cursor to a row, or to the top if there is no such row.
func (s *homeScreen) choose(id string) {
	s.chosen = id
	s.cursor = max(slices.IndexFunc(s.items(), func(item menuItem) bool { return item.id == id }), 0)
}

func (s *homeScreen) items() []menuItem {
	a := s.a
	past := "seasons, replays, practice"
	if len(s.waiting) > maxWaitingRows {
		past = "more that wait; seasons, replays"
	}
	return append(s.goingOn(), a.playItem(), a.hostItem(), a.televisionItem(),
		menuItem{"join", "Join a table", "from a list, or with a code", func() { a.named(func() { a.join(invite.Invite{}) }) }},
		menuItem{"game", "Game and players", "other games, pass and play", func() {
			a.push(&optionsScreen{a: a, place: "game and players", options: a.matchOptions})
		}},
		menuItem{"past", "Past matches", past, a.showHistory},
		menuItem{"options", "Options", "your name, the display", func() {
			a.push(&optionsScreen{a: a, place: "options", options: a.displayOptions})
		}})
}

// goingOn has the friends who wait at a table, the matches in which they need us, what
// waits at a witness, the latest group, and then the other matches.
func (s *homeScreen) goingOn() []menuItem {
	var friends, pressing, witnessed, again, others []menuItem
	for _, g := range s.groups {
		if s.waitsIn(g) && len(friends) < maxWaitingRows {
			friends = append(friends, s.a.groupItem(g, s.seen[g.ID].Around))
		}
	}
	if len(friends) == 0 && len(s.groups) > 0 && !s.hasAsked(s.groups[0]) {
		again = append(again, s.a.groupItem(s.groups[0], s.seen[s.groups[0].ID].Around))
	}
	for _, e := range s.waiting[:min(len(s.waiting), maxWaitingRows)] {
		item := menuItem{e.Path, e.Prompt(), e.Describe(), func() { s.a.resume(e.Saved, false) }}
		switch {
		case e.IsPressing(), s.isBeingPlayed(e):
			pressing = append(pressing, item)
		case e.Witnessed: // it may be our move by now
			witnessed = append(witnessed, item)
		default:
			others = append(others, item)
		}
	}
	for _, t := range s.tickets[:min(len(s.tickets), maxWaitingRows)] {
		label, detail := present.Ticket(t, s.circle)
		witnessed = append(witnessed, menuItem{t.ID().String(), label, detail, func() { s.a.sitDown(client.Await(t)).open = nil }})
	}
	return slices.Concat(friends, pressing, witnessed, again, others)
}

func (s *homeScreen) draw(body pane) {
	const otherRows = 7
	items := s.items()
	me := s.a.Profile
	s.drawTrouble(&body)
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
		s.drawMenu(menu, items)
	}
	who := page.paint(normal, "Playing as ") + page.paint(player(0), me.Name)
	if s.a.settings.Name == "" {
		who += page.paint(normal, ". Press ") + page.paint(accent, "n") + page.paint(normal, " to give your name.")
	}
	page.addCentred(fitPainted(who, page.w))
}

// drawMenu has the details in one column, unless a long label would leave them too little room.
func (s *homeScreen) drawMenu(menu pane, items []menuItem) {
	const leastDetail, widestColumn = 28, 32
	column := 0
	for _, item := range items {
		if w := width(item.label) + 2; w <= min(menu.w-leastDetail, widestColumn) && item.detail != "" {
			column = max(column, w)
		}
	}
	widest := 0
	for _, item := range items {
		widest = max(widest, len("> ")+max(width(item.label)+2, column)+width(item.detail))
	}
	menu = menu.within(min(widest, textWidth), menu.h)
	s.list.draw(&menu, len(items), func(i int, st style) string {
		return menu.paint(st, left(items[i].label+"  ", column)) + menu.paint(faint, items[i].detail)
	})
}

// drawTrouble says what is wrong with the groups, or with whatever serves the matches.
func (s *homeScreen) drawTrouble(body *pane) {
	const mostRows = 3
	text := ""
	switch {
	case s.err != nil:
		text = present.Problem(s.err)
	case len(s.troubles) > 0:
		text = "Standby: " + notServed(s.troubles)
	case len(s.ownTroubles) > 0:
		text = notServed(s.ownTroubles)
	}
	lines := body.lines(notice{bad, text})
	rows := body.bottom(min(len(lines), mostRows))
	rows.addCentred(lines...)
}

func notServed(troubles []store.Trouble) string {
	if troubles[0].File == "" {
		return troubles[0].Problem
	}
	return words.Count(len(troubles), "match") + " not served. " + troubles[0].Problem
}

// tabs are the games of dice, and another only while it is the one chosen.
func (s *homeScreen) tabs() []*games.Kind {
	return slices.DeleteFunc(slices.Clone(games.All), func(kind *games.Kind) bool {
		return kind.Board != games.DiceBoard && kind.Name != s.a.game().Name()
	})
}

// keyGame is a click on one of the games.
const keyGame = "game"

func (s *homeScreen) drawGames(row pane) {
	var tabs []string
	for _, kind := range s.tabs() {
		tabs = append(tabs, row.paint(either(kind.Name == s.a.game().Name(), accent|solid, faint), " "+kind.Title+" "))
	}
	x := max(row.w-width(strings.Join(tabs, "")), 0) / 2
	for i, tab := range tabs {
		row.button(x, 0, tab, input{key: keyGame, index: i})
		x += width(tab)
	}
}

func (s *homeScreen) hints() []hint {
	hints := []hint{{"enter", "go"}, {"←→", "game"}, {"o", "other homes"}}
	if len(s.groups) > 0 {
		hints = append(hints, hint{"g", "season"})
	}
	if len(s.waiting) > 0 {
		hints = append(hints, hint{"r", "resume"})
	}
	return append(hints, hint{"?", "help"}, hint{"q", "quit"})
}

func (s *homeScreen) handle(in input) {
	items := s.items()
	before := s.cursor
	defer func() {
		if s.cursor != before && s.cursor < len(items) {
			s.chosen = items[s.cursor].id
		}
	}()
	switch {
	case s.loading && in.key != "q":
		s.typedAhead = append(s.typedAhead, in)[:min(len(s.typedAhead)+1, maxTypedAhead)]
	case s.move(in, len(items)):
		items[s.cursor].do()
	case in.key == "r" && len(s.waiting) > 0:
		s.a.resume(s.waiting[0].Saved, false)
	case in.key == "g":
		s.a.showSeason(chain.Hash{})
	case in.key == "left" || in.key == "right":
		s.a.prefer(cycle(s.tabs(), games.Of(s.a.game()).Kind, horizontal(in)).Variants()[0])
	case in.key == keyGame:
		s.a.prefer(s.tabs()[in.index].Variants()[0])
	case in.key == "n":
		s.a.rename(func() {})
	case in.key == "o":
		s.a.showWays()
	case in.key == "?":
		s.a.help(s.a.game(), lobby.Invite{})
	case in.key == "q":
		s.a.quit()
	}
}
