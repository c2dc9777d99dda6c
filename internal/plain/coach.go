package plain

import (
	"errors"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// prepare explains the pause that the coach's first answer may take.
func (s *session) prepare(level games.Level, game protocol.Game) {
	if !s.coach.Ready(level, game) {
		s.say("Solving %s, which can take a few seconds.", games.Of(game).Title)
		s.coach.Prepare(s.ctx, level, game)
	}
}

func (s *session) hint(m *client.Match) error {
	const shown = 4
	if err := present.CheckHints(m); err != nil {
		return err
	}
	if !m.MyMove() {
		return errors.New("a hint is for your own turn")
	}
	s.prepare(games.Hard, m.State.Game)
	hint, err := s.coach.Hint(s.ctx, m.State)
	for i, o := range hint.Options[:min(len(hint.Options), shown)] {
		s.say("%s Expect %.1f in the end.", words.Sentence(games.Describe(o)), o.Expected)
		if i == 0 && hint.Reason != "" {
			s.say("Why: %s.", hint.Reason)
		}
	}
	if hint.ToWin != "" {
		s.say("%s", hint.ToWin)
	}
	return err
}

func (s *session) chances(m *client.Match) error {
	if err := present.CheckChances(m); err != nil {
		return err
	}
	state := m.State
	if !s.coach.Ready(games.Master, state.Game) {
		s.say("Working out the chances, which takes a few seconds. Play on meanwhile.")
		s.awaitOdds(state.Game)
		return nil
	}
	chances, ready := s.coach.Chances(state)
	if !ready {
		return s.ctx.Err()
	}
	var each []string
	for _, seat := range state.Seated.List() {
		each = append(each, m.People[seat].Name+" "+coach.Percent(chances[seat], state))
	}
	s.say("The chance of winning: %s. %s", strings.Join(each, ", "), coach.Assumption)
	return nil
}

// awaitOdds has them worked out in the background, once.
func (s *session) awaitOdds(game protocol.Game) {
	if s.odds != nil {
		return
	}
	ready := make(chan struct{})
	s.odds = ready
	s.solving.Go(func() {
		defer close(ready)
		s.coach.Prepare(s.ctx, games.Master, game)
	})
}

func (s *session) tellOdds() {
	s.odds = nil
	if s.Match != nil && s.coach.Ready(games.Master, s.Match.State.Game) {
		s.report(s.chances(s.Match))
	}
}

func (s *session) readSeason() error {
	g := s.Group.Group
	if !g.IsActive() {
		return errors.New("a season is for a group, and this table has none")
	}
	table := history.Season(history.Reviewed(s.client.Profile, s.coach, g, func(int, int) {}), g.Season)
	s.say("%s:", present.SeasonHeading(g, g.Season))
	printLines(s.out, present.SeasonLines(table, true))
	return nil
}

func (s *session) sayDecider(m *client.Match) {
	if decider := s.coach.Decider(s.ctx, m.Outcome()); decider != "" {
		s.say("%s", decider)
	}
}

func (s *session) review(m *client.Match) error {
	if err := present.CheckHints(m); err != nil && !m.Over() {
		return err
	}
	var race *coach.Race
	if present.CheckChances(m) == nil {
		s.prepare(games.Master, m.State.Game)
		race, _ = s.coach.Race(s.ctx, m.Match) // it fails only as the review will
	}
	s.prepare(games.Hard, m.State.Game)
	review, err := s.coach.Review(s.ctx, m.Match)
	if err == nil {
		s.sayDecider(m)
		printLines(s.out, review.Lines(race, chart.None))
	}
	return err
}
