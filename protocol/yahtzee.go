package protocol

import (
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Yahtzee is a position in a game of Yahtzee.
type Yahtzee struct {
	Joker rules.Joker
	Cards [chain.MaxPlayers]rules.Card
	Turn  rules.Turn // of the player on turn
	Keep  rules.Keep // of the roll in progress, or else of the turn's last one
}

func parseYahtzee(options []byte) (Game, error) {
	parsed, err := parseOptions[struct {
		Joker string `json:"joker"`
	}](options)
	if err != nil {
		return nil, err
	}
	joker, err := rules.ParseJoker(parsed.Joker)
	return Yahtzee{Joker: joker}, err
}

func (Yahtzee) Name() string          { return "yahtzee" }
func (Yahtzee) Rounds() int           { return int(rules.NumBoxes) }
func (y Yahtzee) Played(seat int) int { return y.Cards[seat].Filled() }
func (y Yahtzee) Total(seat int) int  { return y.Cards[seat].Total() }

func (y Yahtzee) options() string   { return fmt.Sprintf(`{"joker":%q}`, y.Joker) }
func (Yahtzee) moves() []chain.Type { return []chain.Type{chain.Roll, chain.Score} }

func (Yahtzee) fewestSeats() int { return 1 }

func (y Yahtzee) duty(s *State) duty { return s.revealsOr(y.moves()...) }

func (y Yahtzee) draft(s *State, m Move, _ Share) chain.Entry {
	if m.Type == chain.Roll {
		return chain.Entry{Keep: m.Keep.Positions()}
	}
	e := chain.Entry{Box: m.Box.String()}
	if card, err := y.Joker.Score(y.Cards[s.Turn], y.Turn.Dice, m.Box); err == nil {
		e.Points = card.Points(m.Box)
	}
	return e
}

func (y Yahtzee) play(_ *State, e chain.Entry) (Game, error) {
	switch e.Type {
	case chain.Roll:
		keep, err := rules.KeepOf(e.Keep...)
		if err != nil {
			return nil, err
		}
		y.Keep = keep
		return y, y.Turn.CheckRoll(keep)
	case chain.Score:
		return y.score(e)
	}
	return y, nil
}

func (y Yahtzee) score(e chain.Entry) (Game, error) {
	box, err := rules.ParseBox(e.Box)
	if err != nil {
		return nil, err
	}
	card, err := y.Joker.Score(y.Cards[e.Seat], y.Turn.Dice, box)
	if err != nil {
		return nil, err
	}
	if worth := card.Points(box); e.Points != worth {
		return nil, fmt.Errorf("the dice %v are worth %d in %s, not %d", y.Turn.Dice, worth, box.Title(), e.Points)
	}
	y.Cards[e.Seat], y.Turn, y.Keep = card, rules.Turn{}, 0
	return y, nil
}

func (y Yahtzee) rolled(_ *State, r *Roll) Game {
	y.Turn = y.Turn.Roll(y.Keep, r.Seeds().Stream().Die)
	return y
}

func (y Yahtzee) voided(s *State, staying Seats) Game {
	if !staying.Has(s.Turn) {
		y.Turn, y.Keep = rules.Turn{}, 0
	}
	return y
}
