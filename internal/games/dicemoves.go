package games

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

func (d Dice) Prompt(s *protocol.State) string {
	if d.Turn.Rolls == 0 {
		return "it is your turn. Type roll."
	}
	ask := "Type score and a box."
	if left := rules.RollsPerTurn - d.Turn.Rolls; left > 0 {
		ask = words.Count(left, "roll") + " left. Type keep and the faces to keep, or roll, or score and a box."
	}
	note := d.JokerNote(s.Turn)
	if need := d.Need(TurnOf(s)); need != "" {
		note = strings.TrimSpace("You need " + need + ". " + note)
	}
	offer := "No box scores anything. Type score to hear those that are open."
	scoring := slices.DeleteFunc(d.Previews(s.Turn), func(p Preview) bool { return p.Points == 0 })
	if len(scoring) > 0 {
		offer = "You could score: " + offers(scoring) + "."
	}
	return fmt.Sprintf("your dice are %v. %s\n%s\n%s", d.Turn.Dice, note, offer, ask)
}

func offers(previews []Preview) string {
	var boxes []string
	for _, p := range previews {
		boxes = append(boxes, fmt.Sprintf("%s %d", p.Title, p.Points))
	}
	return strings.Join(boxes, ", ")
}

func (d Dice) Read(s *protocol.State, verb, rest string) (move protocol.Move, err error) {
	rolls := verb == "roll" || verb == "r"
	keeps := verb == "keep" || verb == "k"
	scores := verb == "score" || verb == "s"
	switch {
	case rolls && rest != "":
		return move, errors.New("roll takes all five dice; to hold some, type keep and their faces")
	case rolls:
		return protocol.Move{Type: chain.Roll}, nil
	case (keeps || scores) && d.Turn.Rolls == 0:
		return move, errors.New("roll first: type roll")
	case keeps:
		keep, err := keepFaces(d.Turn.Dice, rest)
		return protocol.Move{Type: chain.Roll, Keep: keep}, err
	case scores && rest == "":
		return move, fmt.Errorf("type score and one of these: %s", offers(d.Previews(s.Turn)))
	case scores && (verb != "s" || d.isBoxName(rest) || !d.isBoxName(verb+rest)): // which "S straight" is not
		box, err := d.parseBox(rest)
		return protocol.Move{Type: chain.Score, Box: box}, err
	}
	// A box's name alone scores, but not a lone digit or letter, which may be meant otherwise.
	box, err := d.parseBox(verb + rest)
	if err != nil || len(squeeze(verb+rest)) < 2 {
		return move, errors.New("type roll, or keep and some faces (keep 4 4), or score and a box (score fours)")
	}
	return protocol.Move{Type: chain.Score, Box: box}, nil
}

func (d Dice) Warning(seat int, m protocol.Move) string {
	if m.Type != chain.Score {
		return ""
	}
	if points, err := d.Points(seat, m.Box); err != nil || points > 0 {
		return ""
	}
	return fmt.Sprintf("Score 0 in %s?", d.Set().BoxTitle(m.Box))
}
