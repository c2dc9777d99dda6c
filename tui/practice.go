package tui

import (
	"fmt"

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
	s.at, s.dice, s.tried, s.attempt = at, &diceBoard{}, false, coach.Attempt{}
	s.scene = scene{match: e.Match, board: s.dice, you: protocol.SeatsOf(e.Seat), choosing: true}
	dice, _ := position(&s.scene)
	// Neither the cursor nor the kept dice may hint at the answer.
	s.dice.cursor = dice.Previews(e.Seat)[0].Box
}

func (s *practiceScreen) draw(c *canvas) {
	l := s.layout(c)
	drawTitle(c, fmt.Sprintf("practice · %d of %d", s.at+1, len(s.exercises)), good, fmt.Sprintf("%d right", s.right))
	s.drawCard(c, l)
	status := s.turnStatus()
	c.put(l.panel, cardTop, status.style, fit(status.text, l.panelW))
	y := s.board.draw(c, &s.scene, l)
	if s.attempt.Lines == nil {
		c.paragraph(l.panel, y, l.panelW-1, normal, "What is the best move here?")
	}
	for i, line := range s.attempt.Lines {
		y = c.paragraph(l.panel, y, l.panelW-1, emphasis(i == 0, bold), line) + 1
	}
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
		s.tried, s.attempt = true, coach.Attempt{Lines: []string{e.Answer()}}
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
