package tui

import (
	"fmt"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const autoplayPace = 900 * time.Millisecond

// replayScreen steps through the sound part of a file.
type replayScreen struct {
	a      *app
	report audit.Report
	scene
	stops    []int // the numbers of closed steps at which there is something to see
	at       int   // index into stops
	charted  bool
	review   *reviewing
	race     *racing
	autoplay *int // stands for the run in progress, if any
}

func (a *app) replay(r audit.Report) { a.replayFrom(r, 0) }

// replayFrom opens the replay just after a step.
func (a *app) replayFrom(r audit.Report, step int) {
	m := r.Match
	if m.Opening == nil {
		a.showAudit(r)
		return
	}
	s := &replayScreen{a: a, report: r, scene: a.newScene(m)}
	for n, step := range m.Steps {
		if story.Tell(m, step).Text != "" || step.Roll != nil {
			s.stops = append(s.stops, n+1)
		}
	}
	if len(s.stops) == 0 || r.Problem != nil && !slices.Contains(s.stops, len(m.Steps)) {
		s.stops = append(s.stops, len(m.Steps))
	}
	s.review = a.startReview(r)
	s.race = (&racing{})
	if a.showsChances(r) {
		s.forecast = a.startForecast(m.State.Game)
		s.race = a.startRace(m)
	}
	at, _ := slices.BinarySearch(s.stops, step)
	s.seek(at)
	a.push(s)
}

func (s *replayScreen) seek(at int) {
	s.at = max(min(at, len(s.stops)-1), 0)
	s.Match = s.report.Until(s.stops[s.at])
	s.board.arrive(&s.scene)
	s.frames = 0
}

// jump seeks the start of the next stretch, or of the last, over which mark is constant.
func (s *replayScreen) jump(direction int, mark func(*protocol.State) int) {
	markAt := func(at int) int { return mark(s.report.Match.Until(s.stops[at]).State) }
	at := s.at + direction
	for at > 0 && at < len(s.stops)-1 && markAt(at) == markAt(at-1) {
		at += direction
	}
	s.seek(at)
}

func turnsPlayed(s *protocol.State) (turns int) {
	for seat := range s.Totals() {
		turns += s.Game.Played(seat)
	}
	return turns
}

func (s *replayScreen) atEnd() bool { return s.at == len(s.stops)-1 }

func (s *replayScreen) play(run *int) {
	if s.autoplay != run {
		return
	}
	s.seek(s.at + 1)
	if s.atEnd() {
		s.autoplay = nil
		return
	}
	s.a.after(autoplayPace, func() { s.play(run) })
}

func (s *replayScreen) draw(body pane) {
	s.drawHeading(&body, fmt.Sprintf("replay · round %d · move %d of %d", story.Round(s.State), s.at+1, len(s.stops)))
	if !s.charted {
		s.scene.draw(body, asides{notes: s.footnotes(), tag: s.role, log: s.log(nil, true, body.h)})
		return
	}
	body.sayLast(s.footnotes()...)
	if race := s.race.Race; race != nil {
		body.bottom(body.h/2).box(edge, "The chance of winning").chart(race.Chart(len(s.Steps)))
	}
	body.box(edge, "Totals").chart(totalsChart(s.Match))
}

func (s *replayScreen) footnotes() (notes []notice) {
	r := s.report
	step, rolled := story.LastRoll(s.Match)
	switch {
	case s.atEnd() && r.Problem != nil:
		return []notice{{bad, "✗ " + r.Headline()}, {normal, words.Sentence(r.Where())}}
	case s.atEnd():
		return []notice{{good, r.Headline()}}
	case r.Problem != nil:
		notes = append(notes, notice{bad, fmt.Sprintf("This file is %s. Press end to go to the fault.", r.Status)})
	case rolled:
		notes = append(notes, notice{faint, fmt.Sprintf("Roll %d: %s mixed to key %.8s…",
			step.Roll.Number, words.Count(len(step.Roll.Shares), "committed seed"), step.Roll.Key)})
	}
	if s.review.Review != nil {
		if m, judged := s.review.Moments[len(s.Steps)]; judged {
			notes = append([]notice{{normal, s.Name(m.Seat) + ": " + m.Remark()}}, notes...)
		}
	} else if s.review.running && hasCoach(s.State.Game) {
		notes = append([]notice{{faint, s.a.solving(s.State.Game)}}, notes...)
	}
	return notes
}

func (s *replayScreen) hints() []hint {
	play := "play"
	if s.autoplay != nil {
		play = "stop"
	}
	hints := []hint{{"←→", "move"}, {"↑↓", "turn"}, {"[]", "round"}, {"space", play}, {"c", "chart"}, {"p", "proof"}}
	if hasCoach(s.State.Game) {
		hints = append(hints, hint{"v", "review"})
	}
	return append(hints, hint{"q", "back"})
}

func (s *replayScreen) handle(in input) {
	playing := s.autoplay != nil
	s.autoplay = nil
	switch in.key {
	case "left", "right":
		s.seek(s.at + horizontal(in))
	case "up":
		s.jump(-1, turnsPlayed)
	case "down":
		s.jump(1, turnsPlayed)
	case "[", "pgup":
		s.jump(-1, story.Round)
	case "]", "pgdown":
		s.jump(1, story.Round)
	case "home", "g":
		s.seek(0)
	case "end":
		s.seek(len(s.stops))
	case "space":
		if !playing {
			s.autoplay = new(int)
			s.play(s.autoplay)
		}
	case "<", ">":
		s.scrollCard(in)
	case "c":
		s.charted = !s.charted
	case "p":
		if step, rolled := story.LastRoll(s.Match); rolled {
			s.a.page("proof", prose(append(audit.ProveStep(s.report.Match, step).Lines(false), "",
				fmt.Sprintf(" For commands that redo this roll: yahtzee audit --roll %d FILE", step.Roll.Number))))
		}
	case "v":
		s.a.showReview(s.report)
	case "a":
		s.a.showAudit(s.report)
	case "q", "esc":
		s.a.back()
	}
}
