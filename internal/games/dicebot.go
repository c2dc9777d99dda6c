package games

import (
	"math"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

func (d Dice) Choose(level Level, turn Turn, tables Tables) (protocol.Move, error) {
	switch {
	case d.Turn.Rolls == 0:
		return protocol.Move{Type: chain.Roll}, nil
	case level == Easy:
		return d.byRuleOfThumb(turn.Seat), nil
	}
	plan, err := d.Plan(level, turn, tables)
	if err != nil {
		return protocol.Move{}, err
	}
	return plan.Options(d.Turn)[0].Move, nil
}

// Plan is how a level above easy plays the turn at hand.
func (d Dice) Plan(level Level, turn Turn, tables Tables) (*solver.Plan, error) {
	card := d.Cards[turn.Seat]
	rivals := d.rivals(turn)
	last := d.PlanToBeat(turn)
	switch {
	case level != Hard && level != Master:
		return solver.NewPlan(d.Set(), card, d.roughWorth), nil
	case last != nil:
		return last, nil
	case level == Master && len(rivals) > 0:
		odds, err := tables.Odds(d)
		if err != nil {
			return nil, err
		}
		return odds.PlanToWin(card, d.spreads(odds, turn, rivals)), nil
	}
	table, err := tables.Points(d)
	if err != nil {
		return nil, err
	}
	return table.Plan(card), nil
}

// roughWorth judges a card as a seasoned player might, without the solver. Points
// above or below three of each face count for more while the bonus is open.
func (d Dice) roughWorth(c rules.Card) float64 {
	const evenChance, spread = 0.45, 36
	worth := float64(c.Total())
	upperOpen := false
	for box := range rules.MaxBoxes { // one that the game lacks is worth nothing
		if c.IsOpen(box) {
			worth += d.typical[box]
			upperOpen = upperOpen || box.IsUpper()
		}
	}
	if upperOpen && c.UpperBonus() == 0 {
		worth += float64(d.Set().UpperBonus()) * max(min(evenChance+float64(upperLead(c))/spread, 1), 0)
	}
	return worth
}

// SensibleBox is where a seasoned player might put the dice. It is always legal.
func (d Dice) SensibleBox(seat int) (pick rules.Box) {
	most := math.Inf(-1)
	for box, after := range solver.LegalBoxes(d.Set(), d.Cards[seat], d.Turn.Dice) {
		if worth := d.roughWorth(after); worth > most {
			pick = box
			most = worth
		}
	}
	return pick
}

// byRuleOfThumb takes a pattern when it has one, and otherwise chases the
// commonest face.
func (d Dice) byRuleOfThumb(seat int) protocol.Move {
	box := d.SensibleBox(seat)
	keep := commonestFace(d.Turn.Dice)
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
