package tui

import (
	"fmt"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// practiceScreen puts past decisions to the player again.
type practiceScreen struct {
	a *app
	scene
	dice      *diceBoard
	exercises []coach.Exercise
	solved    func(coach.Exercise) // at the first try
	at, right int
	tried     bool
	attempt   coach.Attempt // the latest
}

func (a *app) practise(exercises []coach.Exercise, solved func(coach.Exercise)) {
	s := &practiceScreen{a: a, exercises: exercises, solved: solved}
	s.begin(0)
	a.push(s)
}

func (s *practiceScreen) begin(at int) {
	e := s.exercises[at]
	s.at = at
	s.tried = false
	s.attempt = coach.Attempt{}
	s.scene = s.a.newScene(e.Match)
	s.dice = s.board.(*diceBoard)
	s.you = protocol.SeatsOf(e.Seat)
	s.choosing = true
	if me := s.a.Profile; me != nil && me.Key() != e.Match.Opening.Players[e.Seat].Key {
		s.you = 0
	}
	s.dice.arrive(&s.scene)
	dice, _ := position(&s.scene)
	// Neither the cursor nor the kept dice may hint at the answer.
	s.frames = 0
	s.dice.keep = 0
	s.dice.cursor = dice.Previews(e.Seat)[0].Box
}

func (s *practiceScreen) draw(body pane) {
	body.heading(fmt.Sprintf("practice · %d of %d", s.at+1, len(s.exercises)),
		notice{good, fmt.Sprintf("%d right", s.right)})
	notes := []notice{{accent, "What is the best move here?"}}
	if lines := s.attempt.Lines; lines != nil {
		notes = []notice{{either(s.attempt.Best, good, bold), lines[0]}, {faint, strings.Join(lines[1:], " ")}}
	}
	s.scene.draw(body, asides{notes: notes, tag: s.role, log: s.log(nil, false, body.h)})
}

func (s *practiceScreen) hints() (hints []hint) {
	if s.exercises[s.at].Turn.Rolls < rules.RollsPerTurn {
		hints = []hint{{"1-5", "keep"}, {"space", "roll"}}
	}
	hints = append(hints, hint{"↑↓", "box"}, hint{"enter", "score"}, hint{"i", "answer"})
	if s.at+1 < len(s.exercises) {
		hints = append(hints, hint{"n", "next"})
	}
	return append(hints, hint{"q", "back"})
}

func (s *practiceScreen) handle(in input) {
	e := s.exercises[s.at]
	switch {
	case in.key == "q" || in.key == "esc":
		s.a.back()
	case in.key == "n" && s.at+1 < len(s.exercises):
		s.begin(s.at + 1)
	case in.key == "i":
		s.dice.setUp(e.Best.Move)
		s.tried = true
		s.attempt = coach.Attempt{Lines: []string{e.Answer()}}
	case s.scrollCard(in):
	default:
		move, err := s.dice.choose(&s.scene, in)
		if err == nil && move.Type != "" {
			s.attempt, err = e.Try(move)
			if s.attempt.Best && !s.tried {
				s.right++
				s.solved(e)
			}
			s.tried = true
		}
		s.a.report(err)
	}
}
