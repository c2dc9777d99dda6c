package tui

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
)

type historyScreen struct {
	a *app
	list
	loading task
	entries []history.Entry
}

func (a *app) showHistory() {
	s, p := &historyScreen{a: a}, a.Config.Profile
	a.push(s)
	s.loading.run(a, func() later {
		entries, err := history.Load(p, s.progress)
		return func() { s.entries = entries; a.report(err) }
	})
}

func (s *historyScreen) draw(c *canvas) {
	drawTitle(c, s.a.Config.Profile.Name+"'s matches", faint, words.Count(len(s.entries), "match"))
	switch {
	case s.loading.running:
		c.put(3, 2, normal, fmt.Sprintf("Going through your matches… %d%%", s.loading.percent.Load()))
		return
	case len(s.entries) == 0:
		c.put(3, 2, normal, "Nothing yet. Every match that you play or watch is kept here.")
	}
	s.list.draw(c, 1, 2, c.h-4, len(s.entries), func(i, y int, st style) { c.put(3, y, st, fit(s.entries[i].Line(), c.w-3)) })
}

func (s *historyScreen) hints() (hints []hint) {
	if len(s.entries) > 0 {
		hints = []hint{{"enter", "replay"}, {"v", "review"}, {"a", "audit"}, {"e", "export"}, {"s", "records"}, {"p", "practise"}}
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
	switch e := s.entries[s.cursor]; {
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
		s.export(e.Saved)
	case in.key == "s":
		s.showRecords()
	case in.key == "p":
		s.practise()
	}
}

func (s *historyScreen) progress(done, total int) { s.loading.percent.Store(int64(100 * done / total)) }

func (s *historyScreen) showRecords() {
	p, c := s.a.Config.Profile, s.a.Config.Coach
	s.loading.run(s.a, func() later {
		lessons := history.Lessons(p, c, s.entries, s.progress)
		return func() {
			if s.a.top() == s {
				s.a.page("records", prose(history.Tally(s.entries, lessons, s.a.circle()).Lines()))
			}
		}
	})
}

func (s *historyScreen) practise() {
	p, c := s.a.Config.Profile, s.a.Config.Coach
	s.loading.run(s.a, func() later {
		practice, err := history.Practise(p, c, s.progress)
		return func() {
			if s.a.report(err); err == nil && s.a.top() == s {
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
			case report.Match.Opening == nil:
				s.a.showAudit(report)
			default:
				show(report)
			}
		}
	})
}

func (s *historyScreen) export(saved profile.Saved) {
	const maxPathLength = 1000
	s.a.read("Save a copy as", history.ExportName(saved), maxPathLength, func(path string) error {
		path, err := history.Export(saved, path)
		if err == nil {
			path, _ = filepath.Abs(path)
			s.a.flash = notice{good, "Saved " + safe.Line(path) + ". Anyone can check it with `yahtzee audit`."}
		}
		return err
	})
}

func (a *app) circle() profile.Circle {
	if a.Config.Profile == nil {
		return a.Circle
	}
	circle, err := a.Config.Profile.Circle()
	a.report(err)
	return circle
}

func (a *app) showAudit(r audit.Report) {
	var lines []notice
	for i, line := range slices.Concat(r.Summary(), []string{""}, r.Details(a.circle())) {
		lines = append(lines, notice{emphasis(i == 0, bold), line})
	}
	a.page("audit", lines)
}
