package plain

import (
	"errors"
	"fmt"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

func yahtzeeQuestion(y protocol.Yahtzee, seat int) string {
	if y.Turn.Rolls == 0 {
		return "it is your turn. Type roll."
	}
	var boxes []string
	for box := range rules.NumBoxes {
		if after, err := y.Joker.Score(y.Cards[seat], y.Turn.Dice, box); err == nil {
			boxes = append(boxes, fmt.Sprintf("%s %d", box.Title(), after.Points(box)))
		}
	}
	ask := "Type score and a box."
	if left := rules.RollsPerTurn - y.Turn.Rolls; left > 0 {
		ask = story.Count(left, "roll") + " left. Type keep and the faces to keep, or roll, or score and a box."
	}
	joker := story.Joker(y.Joker, y.Cards[seat], y.Turn.Dice)
	return fmt.Sprintf("your dice are %v. %s\nYou could score: %s.\n%s", y.Turn.Dice, joker, strings.Join(boxes, ", "), ask)
}

func (s *session) chooseYahtzee(state *protocol.State, y protocol.Yahtzee, verb, rest string) error {
	switch verb {
	case "roll", "r", "keep", "k":
		if rest != "" && verb[0] == 'r' {
			return errors.New("roll takes all five dice; to hold some, type keep and their faces")
		}
		faces, err := coach.ParseFaces(rest)
		if err != nil {
			return err
		}
		keep, err := coach.KeepFaces(y.Turn.Dice, faces)
		if err == nil {
			s.move(state, protocol.Move{Type: chain.Roll, Keep: keep})
		}
		return err
	case "hint":
		return s.hint(y, state.Turn)
	case "score", "s":
		box, err := coach.ParseBox(rest)
		if err != nil {
			return err
		}
		after, err := y.Joker.Score(y.Cards[state.Turn], y.Turn.Dice, box)
		if err != nil {
			return err
		}
		score := func() { s.move(state, protocol.Move{Type: chain.Score, Box: box}) }
		if after.Points(box) > 0 {
			score()
		} else {
			s.say("Score 0 in %s? Type yes or no.", box.Title())
			s.confirm = score
		}
		return nil
	}
	return errors.New("type roll, or keep and some faces (keep 4 4), or score and a box (score fours)")
}

func (s *session) hint(y protocol.Yahtzee, seat int) error {
	const shown = 4
	if !s.view.Match.HintsAllowed() {
		return table.ErrNoHints
	}
	solver, err := s.coach.Solver(s.ctx, y.Joker)
	if err != nil {
		return err
	}
	options := solver.Advise(y.Cards[seat], y.Turn)
	for _, o := range options[:min(len(options), shown)] {
		s.say("%s Expect %.1f in the end.", story.Sentence(o.String()), o.Expected)
	}
	return nil
}
