package games

import (
	"cmp"
	"math"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

func (d Dice) Choose(level Level, turn Turn, tables Tables) (protocol.Move, error) {
	card, measure := d.Cards[turn.Seat], d.roughWorth
	switch target, known := totalToBeat(d.Yahtzee, turn); {
	case d.Turn.Rolls == 0:
		return protocol.Move{Type: chain.Roll}, nil
	case level == Easy:
		return d.byRuleOfThumb(turn.Seat), nil
	case level == Hard && known && card.Filled() == d.Rounds()-1:
		measure = shareOfWin(target)
	case level == Hard:
		table, err := tables(d)
		if err != nil {
			return protocol.Move{}, err
		}
		measure = table.Expected
	}
	return solver.NewPlan(d.Set(), card, measure).Options(d.Turn)[0].Move, nil
}

// totalToBeat is the best rival's, once no rival has a turn left.
func totalToBeat(game protocol.Game, turn Turn) (best int, known bool) {
	for seat := range chain.MaxPlayers {
		switch done := game.Played(seat) == game.Rounds(); {
		case seat == turn.Seat:
		case done:
			best, known = max(best, game.Total(seat)), true
		case turn.Seated.Has(seat):
			return 0, false
		}
	}
	return best, known
}

// shareOfWin counts a tie as half. Points only choose among moves that are
// equally likely to win: the smallest step in those chances is 6^-10.
func shareOfWin(target int) func(rules.Card) float64 {
	const pointWeight = 1e-11
	return func(c rules.Card) float64 {
		return float64(cmp.Compare(c.Total(), target)+1)/2 + pointWeight*float64(c.Total()-target)
	}
}

// roughWorth judges a card as a seasoned player might, without the solver. Points
// above or below three of each face count for more while the bonus is open.
func (d Dice) roughWorth(c rules.Card) float64 {
	const evenChance, spread = 0.45, 36
	worth, lead, upperOpen := float64(c.Total()), 0, false
	for box := range rules.MaxBoxes { // one that the game lacks is worth nothing
		switch {
		case c.IsOpen(box):
			worth, upperOpen = worth+d.typical[box], upperOpen || box.IsUpper()
		case box.IsUpper():
			lead += c.Points(box) - 3*(int(box)+1)
		}
	}
	if upperOpen && c.UpperBonus() == 0 {
		worth += float64(d.Set().UpperBonus()) * max(min(evenChance+float64(lead)/spread, 1), 0)
	}
	return worth
}

// SensibleBox is where a seasoned player might put the dice. It is always legal.
func (d Dice) SensibleBox(seat int) (pick rules.Box) {
	most := math.Inf(-1)
	for box, after := range solver.LegalBoxes(d.Set(), d.Cards[seat], d.Turn.Dice) {
		if worth := d.roughWorth(after); worth > most {
			pick, most = box, worth
		}
	}
	return pick
}

// byRuleOfThumb takes a pattern when it has one, and otherwise chases the
// commonest face.
func (d Dice) byRuleOfThumb(seat int) protocol.Move {
	box, keep := d.SensibleBox(seat), commonestFace(d.Turn.Dice)
	points, _ := d.Points(seat, box) // the box is legal
	pattern := box >= rules.FullHouse && box <= rules.Yahtzee && points > 0
	if pattern || d.Turn.CheckRoll(keep) != nil {
		return protocol.Move{Type: chain.Score, Box: box}
	}
	return protocol.Move{Type: chain.Roll, Keep: keep}
}

func commonestFace(dice rules.Dice) (pick rules.Keep) {
	for face := 1; face <= rules.NumFaces; face++ {
		var keep rules.Keep
		for position := range dice {
			if dice[position] == face {
				keep = keep.Toggle(position)
			}
		}
		if len(keep.Positions()) >= len(pick.Positions()) {
			pick = keep
		}
	}
	return pick
}
