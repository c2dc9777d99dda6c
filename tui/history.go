package tui

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

type historyScreen struct {
	a *app
	list
	loading task
	entries []history.Entry
}

func (a *app) showHistory() {
	s := &historyScreen{a: a}
	p := a.Profile
	a.push(s)
	s.loading.run(a, func() later {
		entries, err := history.Load(p, s.loading.progress)
		return func() { s.entries = entries; a.report(err) }
	})
}

func (s *historyScreen) draw(body pane) {
	const gameWidth, outcomeWidth = 9, 13
	body.heading(s.a.Profile.Name+"'s matches", notice{faint, words.Count(len(s.entries), "match")})
	page := body.column(max(textWidth, body.w*2/3))
	switch {
	case s.loading.running:
		page.say(notice{normal, fmt.Sprintf("Going through your matches… %d%%", s.loading.percent.Load())})
		return
	case len(s.entries) == 0:
		page.say(notice{normal, "Nothing yet. Every match that you play or watch is kept here."})
		return
	}
	page.h = min(page.h, len(s.entries)+2)
	date := "2006-01-02 15:04  "
	if page.w < textWidth {
		date = "Jan _2 "
	}
	rows := page.box(edge, "")
	s.list.draw(&rows, len(s.entries), func(i int, st style) string {
		e := s.entries[i]
		outcome := map[string]style{"won": good, "tied": good, "lost": faint}[e.Outcome()]
		return rows.paint(faint, e.Created.Local().Format(date)) + rows.paint(st, left(e.Game, gameWidth)) +
			rows.paint(outcome, left(e.Outcome()+" ", min(outcomeWidth, page.w/6))) + rows.paint(st, e.Scores())
	})
}

func (s *historyScreen) hints() (hints []hint) {
	if len(s.entries) > 0 {
		hints = []hint{{"enter", "replay"}, {"v", "review"}, {"a", "audit"},
			{"e", "export"}, {"g", "season"}, {"s", "records"}, {"p", "practise"}}
		if s.entries[s.cursor].Resumable() {
			hints = append(hints, hint{"r", "resume"})
		}
	}
	return append(hints, hint{"esc", "back"})
}

func (s *historyScreen) handle(in input) {
	if in.key == "esc" || in.key == "q" {
		s.a.back()
	}
	if len(s.entries) == 0 || s.loading.running {
		return
	}
	chosen := s.move(in, len(s.entries))
	e := s.entries[s.cursor]
	switch {
	case chosen:
		s.open(e, s.a.replay)
	case in.key == "v":
		s.open(e, s.a.showReview)
	case in.key == "a":
		s.open(e, s.a.showAudit)
	case in.key == "r" && e.Resumable():
		s.a.resume(e.Saved, false)
	case in.key == "r":
		s.a.report(errors.New("that match is over"))
	case in.key == "e":
		s.a.export(e.Saved)
	case in.key == "g":
		s.a.showSeason(chain.Hash{})
	case in.key == "s":
		s.showRecords()
	case in.key == "p":
		s.practise()
	}
}

func (s *historyScreen) showRecords() {
	p := s.a.Profile
	c := s.a.Coach
	s.loading.run(s.a, func() later {
		lessons := history.Lessons(p, c, s.entries, s.loading.progress)
		return func() {
			if s.a.top() == s {
				s.a.page("records", prose(history.Tally(s.entries, lessons, s.a.circle()).Lines()))
			}
		}
	})
}

func (s *historyScreen) practise() {
	p := s.a.Profile
	c := s.a.Coach
	s.loading.run(s.a, func() later {
		practice, err := history.Practise(p, c, s.loading.progress)
		return func() {
			s.a.report(err)
			if err == nil && s.a.top() == s {
				s.a.practise(practice.Exercises, practice.Solved)
			}
		}
	})
}

func (s *historyScreen) open(e history.Entry, show func(audit.Report)) {
	s.a.background(func() later {
		report := audit.File(e.Path, nil)
		return func() {
			switch {
			case s.a.top() != s:
			case report.Opening == nil:
				s.a.showAudit(report)
			default:
				show(report)
			}
		}
	})
}

func (a *app) circle() identity.Circle {
	if a.Profile == nil {
		return a.Circle
	}
	circle, err := a.Profile.Circle()
	a.report(err)
	return circle
}

func (a *app) showAudit(r audit.Report) {
	var lines []notice
	for i, line := range slices.Concat(r.Summary(), []string{""}, r.Details(a.circle())) {
		lines = append(lines, notice{emphasis(i == 0, bold), line})
	}
	a.page("audit", append(lines, notice{}, notice{faint, "The file is " + safe.Line(r.File)}))
}
