package protocol

import (
	"cmp"
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Yahtzee is a position in a game of five dice: Yahtzee itself, or one of its kin.
type Yahtzee struct {
	Joker rules.Joker
	Cards [chain.MaxPlayers]rules.Card
	Turn  rules.Turn // of the player on turn
	Keep  rules.Keep // of the roll in progress, or else of the turn's last one
	// Kin is nil for Yahtzee, and otherwise the rules in place of Joker's.
	Kin *rules.Set
}

// Set gives the rules in play.
func (y Yahtzee) Set() *rules.Set { return cmp.Or(y.Kin, y.Joker.Set()) }

func parseKin(set *rules.Set) func(options []byte) (Game, error) {
	return func(options []byte) (Game, error) {
		_, err := parseOptions[struct{}](options)
		return Yahtzee{Kin: set}, err
	}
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

func (y Yahtzee) Name() string        { return y.Set().Name() }
func (y Yahtzee) Rounds() int         { return y.Set().Rounds() }
func (y Yahtzee) Played(seat int) int { return y.Cards[seat].Filled() }
func (y Yahtzee) Total(seat int) int  { return y.Cards[seat].Total() }

func (y Yahtzee) options() string {
	if y.Kin != nil {
		return "{}"
	}
	return fmt.Sprintf(`{"joker":%q}`, y.Joker)
}

func (Yahtzee) moves() []chain.Type { return []chain.Type{chain.Roll, chain.Score} }

func (Yahtzee) fewestSeats() int { return 1 }

func (y Yahtzee) duty(s *State) duty { return s.revealsOr(y.moves()...) }

func (y Yahtzee) draft(s *State, m Move, _ Share) chain.Entry {
	if m.Type == chain.Roll {
		return chain.Entry{Keep: m.Keep.Positions()}
	}
	e := chain.Entry{Box: y.Set().BoxName(m.Box)}
	if card, err := y.Set().Score(y.Cards[s.Turn], y.Turn.Dice, m.Box); err == nil {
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
	box, err := y.Set().ParseBox(e.Box)
	if err != nil {
		return nil, err
	}
	card, err := y.Set().Score(y.Cards[e.Seat], y.Turn.Dice, box)
	if err != nil {
		return nil, err
	}
	if worth := card.Points(box); e.Points != worth {
		return nil, fmt.Errorf("the dice %v are worth %d in %s, not %d", y.Turn.Dice, worth, y.Set().BoxTitle(box), e.Points)
	}
	y.Cards[e.Seat] = card
	y.Turn = rules.Turn{}
	y.Keep = 0
	return y, nil
}

func (y Yahtzee) rolled(_ *State, r *Roll) Game {
	y.Turn = y.Turn.Roll(y.Keep, r.Seeds().Stream().Die)
	return y
}

func (y Yahtzee) voided(s *State, staying Seats) Game {
	if !staying.Has(s.Turn) {
		y.Turn = rules.Turn{}
		y.Keep = 0
	}
	return y
}
