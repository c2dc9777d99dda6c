package plain

import (
	"errors"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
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
	s.prepare(games.Master, state.Game)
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
