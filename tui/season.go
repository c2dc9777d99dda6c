package tui

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
)

// seasons are a group's results, which may still be on their way.
type seasons struct {
	task
	results []season.Result
	loaded  bool
}

// load reviews the matches of a group. What was there stays on show meanwhile.
func (s *seasons) load(a *app, g group.Group, then func()) {
	p := a.Profile
	s.run(a, func() later {
		results := history.Reviewed(p, a.Coach, g, s.progress)
		return func() {
			s.results = results
			s.loaded = true
			then()
		}
	})
}

// seasonRow is a player's line, with as many figures as leave room for the name.
func (p pane) seasonRow(rank, name string, cells []string, colour, figures style) string {
	const rankWidth, leastName, mostName = 3, 8, 26
	shown := present.InColumns(cells)
	if p.w < rankWidth+leastName+len(shown) {
		shown = present.InFewColumns(cells)
	}
	nameWidth := min(p.w-rankWidth-len(shown), mostName)
	return p.paint(faint, left(rank, rankWidth)) + left(p.paint(colour, fit(name, nameWidth)), nameWidth) + p.paint(figures, shown)
}

// drawSeason adds the rows of a table from one on, under the columns' names.
func (p *pane) drawSeason(corner string, rows []season.Row, colourOf func(season.Row) style) {
	p.add(p.seasonRow("", corner, present.SeasonColumns, faint, faint))
	for _, r := range rows[:min(len(rows), p.h)] {
		p.add(p.seasonRow(strconv.Itoa(r.Rank), r.Name, present.SeasonCells(r), colourOf(r), normal))
	}
}

// seasonScreen has a page for each group, and last one for the player's ten best.
type seasonScreen struct {
	a      *app
	groups group.List
	page   int
	back   int // seasons before the current one
	offset int // rows scrolled past
	of     *seasons
	best   []history.Score
}

// showSeason opens at a group, or for a zero ID at the latest.
func (a *app) showSeason(id chain.Hash) {
	s := &seasonScreen{a: a}
	a.push(s)
	s.open(id)
}

func (s *seasonScreen) open(id chain.Hash) {
	all, err := s.a.Profile.Groups()
	s.a.report(err)
	s.groups = all.Active()
	s.turnTo(max(slices.IndexFunc(s.groups, func(g group.Group) bool { return g.ID == id }), 0))
}

func (s *seasonScreen) turnTo(page int) {
	s.page = page
	s.back = 0
	s.offset = 0
	s.of = &seasons{}
	if g, found := s.group(); found {
		s.of.load(s.a, g, func() {})
		return
	}
	p := s.a.Profile
	of := s.of
	of.run(s.a, func() later {
		entries, err := history.Load(p, of.progress)
		return func() {
			s.best = history.TenBest(entries)
			of.loaded = true
			s.a.report(err)
		}
	})
}

// follow takes in the groups as they are now.
func (s *seasonScreen) follow(groups group.List) {
	was, found := s.group()
	now := groups.Find(was.ID)
	if found && now != nil && !s.of.running {
		s.groups[s.page] = *now
		s.of.load(s.a, *now, func() {})
	}
}

func (s *seasonScreen) group() (group.Group, bool) {
	if s.page == len(s.groups) {
		return group.Group{}, false
	}
	return s.groups[s.page], true
}

func (s *seasonScreen) draw(body pane) {
	const pageWidth = 72
	g, isGroup := s.group()
	table := history.Season(s.of.results, g.Season-s.back)
	if isGroup {
		body.heading(present.SeasonHeading(g, g.Season-s.back), notice{faint, words.Count(table.Matches, "match")})
	} else {
		body.heading("on your own", notice{})
	}
	page := body.column(pageWidth)
	switch {
	case !s.of.loaded:
		page.say(notice{normal, fmt.Sprintf("Going through the matches… %d%%", s.of.percent.Load())})
	case isGroup:
		s.drawTable(page, g, table)
	default:
		page.say(prose(present.BestLines(s.best))...)
	}
}

func (s *seasonScreen) drawTable(page pane, g group.Group, table season.Table) {
	var notes []notice
	for _, text := range present.SeasonNotes(table) {
		notes = append(notes, notice{normal, text})
	}
	if _, judged := table.Soundest(); judged {
		const legend = "Given away is what a player's decisions cost against the best play, whatever the dice did."
		notes = append(notes, notice{faint, legend})
	}
	if len(table.Rows) > 0 {
		rows := page.top(min(len(table.Rows)+3, page.h-len(page.lines(notes...)))).box(edge, "")
		s.offset = max(min(s.offset, len(table.Rows)+1-rows.h), 0)
		corner := ""
		if s.offset+rows.h <= len(table.Rows) {
			corner = "↓ more"
		}
		rows.drawSeason(corner, table.Rows[s.offset:], func(r season.Row) style { return either(r.Key == g.Self, accent, bold) })
	}
	below := page.inset(2, 0)
	below.say(notes...)
}

func (s *seasonScreen) hints() (hints []hint) {
	if g, isGroup := s.group(); isGroup {
		hints = append(hints, hint{"m", "name, members, new season"})
		if g.Season > 1 {
			hints = append(hints, hint{"[]", "season"})
		}
	}
	if len(s.groups) > 1 || s.page > 0 {
		hints = append(hints, hint{"←→", "group"})
	} else if len(s.groups) == 1 {
		hints = append(hints, hint{"←→", "your ten best"})
	}
	return append(hints, hint{"esc", "back"})
}

func (s *seasonScreen) handle(in input) {
	g, isGroup := s.group()
	pages := len(s.groups) + 1
	switch in.key {
	case "esc", "q", "g":
		s.a.back()
	case "left", "right", "tab":
		s.turnTo((s.page + horizontal(in) + pages) % pages)
	case "up":
		s.offset--
	case "down":
		s.offset++
	case "[":
		s.back = max(min(s.back+1, g.Season-1), 0)
	case "]":
		s.back = max(s.back-1, 0)
	case "m":
		if isGroup {
			s.manage(g.ID)
		}
	}
}
