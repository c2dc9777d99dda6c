package games

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/solver"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Dice is the position in a game of five dice and a scorecard.
type Dice struct {
	protocol.Yahtzee
	*diceGame
}

// DiceOf fails for a game of another board. Only dice games have hints and reviews.
func DiceOf(g protocol.Game) (Dice, bool) {
	y, ok := g.(protocol.Yahtzee)
	return Dice{y, diceGames[y.Set()]}, ok
}

func (d Dice) Value() string {
	if d.Kin != nil {
		return ""
	}
	return d.Joker.String()
}

// Points is what the dice would score in a box, or why they cannot go there.
func (d Dice) Points(seat int, box rules.Box) (int, error) {
	after, err := d.Set().Score(d.Cards[seat], d.Turn.Dice, box)
	return after.Points(box), err
}

// Preview is a box that takes the dice.
type Preview struct {
	Box         rules.Box
	Title       string
	Row, Points int // the row is that of the scorecard
}

// Previews lists them in the order of the card.
func (d Dice) Previews(seat int) (previews []Preview) {
	for box, after := range solver.LegalBoxes(d.Set(), d.Cards[seat], d.Turn.Dice) {
		p := Preview{box, d.Set().BoxTitle(box), slices.Index(d.Set().Boxes(), box), after.Points(box)}
		if !box.IsUpper() {
			p.Row++ // past the bonus
		}
		previews = append(previews, p)
	}
	return previews
}

func (d Dice) Rules() string { return d.rules }

func (d Dice) HowToPlay() []string {
	return append([]string{fmt.Sprintf("Roll five dice up to three times, keeping any you like, "+
		"then fill one of your %d boxes. "+
		"The highest total wins.", d.Rounds())}, d.howToPlay...)
}

// FiveAlike is the game's word for that.
func (d Dice) FiveAlike() string { return d.Set().BoxTitle(rules.Yahtzee) }

func (d Dice) Tell(o *chain.Opening, step protocol.Step) Telling {
	name := o.Players[step.Before.Turn].Name
	if step.Roll != nil {
		text := fmt.Sprintf("%s rolled %v", name, d.Turn.Dice)
		if d.Keep != 0 {
			text = fmt.Sprintf("%s kept %s, has %v", name, words.Numbers(d.Keep.Faces(d.Turn.Dice)), d.Turn.Dice)
		}
		return Telling{text, true, d.Turn.Dice.IsYahtzee(), Facts{
			Event: "roll",
			Roll:  &step.Roll.Number,
			Seat:  &step.Before.Turn,
			Dice:  d.Turn.Dice,
		}}
	}
	e := step.Entries[0]
	if e.Type != chain.Score {
		return Telling{}
	}
	box, _ := d.Set().ParseBox(e.Box) // the step has closed, so it is one
	before := step.Before.Game.(protocol.Yahtzee).Cards[e.Seat]
	after := d.Cards[e.Seat]
	event := Telling{
		Text: fmt.Sprintf("%s scored %d in %s", name, e.Points, d.Set().BoxTitle(box)),
		Feat: box == rules.Yahtzee && e.Points > 0,
	}
	event.Facts = Facts{Event: "score", Seat: &e.Seat, Box: e.Box, Points: &e.Points}
	if bonus := after.YahtzeeBonus() - before.YahtzeeBonus(); bonus > 0 {
		event.Text = fmt.Sprintf("%s, and %d for another %s", event.Text, bonus, d.FiveAlike())
		event.Feat = true
	}
	if bonus := after.UpperBonus() - before.UpperBonus(); bonus > 0 {
		event.Text += fmt.Sprintf(", and the bonus of %d", bonus)
	}
	return event
}

func (d Dice) Scorecard(seats int) (rows []Row) {
	add := func(title string, cell func(rules.Card) string) {
		rows = append(rows, NewRow(title, seats, func(seat int) string { return cell(d.Cards[seat]) }))
	}
	for i, box := range d.Set().Boxes() {
		if i == rules.NumFaces {
			add(fmt.Sprintf("Bonus at %d", rules.UpperTarget), func(c rules.Card) string {
				if c.UpperBonus() > 0 {
					return fmt.Sprintf("+%d", c.UpperBonus())
				}
				return fmt.Sprintf("%d/%d", c.Upper(), rules.UpperTarget)
			})
			rows[i].Bonus = true
			rows[i].Pace = NewRow("", seats, func(seat int) string { return pace(d.Cards[seat]) }).Cells
		}
		add(d.Set().BoxTitle(box), func(c rules.Card) string {
			if c.IsOpen(box) {
				return ""
			}
			return strconv.Itoa(c.Points(box))
		})
	}
	if d.Set().JokerBonus() > 0 {
		add(d.FiveAlike()+" bonus", func(c rules.Card) string { return strconv.Itoa(c.YahtzeeBonus()) })
		rows[len(rows)-1].Bonus = true
	}
	return rows
}

// upperLead is how far a card is above three of each face, which just earns the bonus.
func upperLead(c rules.Card) (lead int) {
	for box := range rules.Sixes + 1 {
		if !c.IsOpen(box) {
			lead += c.Points(box) - 3*(int(box)+1)
		}
	}
	return lead
}

// pace is empty once the bonus is missed.
func pace(c rules.Card) string {
	lead := upperLead(c)
	switch {
	case c.UpperBonus() > 0:
		return fmt.Sprint("✓", c.UpperBonus())
	case !slices.ContainsFunc([]rules.Box{rules.Ones, rules.Twos, rules.Threes, rules.Fours, rules.Fives, rules.Sixes},
		c.IsOpen):
		return ""
	case lead == 0:
		return "±0"
	default:
		return fmt.Sprintf("%+d", lead)
	}
}

func (d Dice) Draws(stream *fair.Stream) (lines []string) {
	for position, face := range d.Turn.Dice {
		if d.Keep.Has(position) {
			lines = append(lines, fmt.Sprintf("die %d was kept, and shows %d", position+1, face))
			continue
		}
		lines = append(lines, Below(stream, rules.NumFaces, func(value int) string {
			return fmt.Sprintf("die %d shows %d", position+1, value+1)
		})...)
	}
	return append(lines, fmt.Sprintf("Dice: %v", d.Turn.Dice))
}

// JokerNote explains where the dice may go, if they are a joker.
func (d Dice) JokerNote(seat int) string {
	card := d.Cards[seat]
	if !d.Set().IsJoker(card, d.Turn.Dice) {
		return ""
	}
	text := "Joker! "
	where := "It may go in any open box."
	for _, box := range d.Set().Boxes() {
		after, err := d.Set().Score(card, d.Turn.Dice, box)
		switch {
		case err != nil && card.IsOpen(box):
			where = words.Sentence(err.Error())
		case err == nil && after.YahtzeeBonus() > card.YahtzeeBonus():
			text = fmt.Sprintf("Joker, and a bonus of %d! ", d.Set().JokerBonus())
		}
	}
	return text + where
}

// Describe words a move that the solver has weighed.
func Describe(o solver.Option) string {
	switch {
	case o.Type == chain.Score:
		return fmt.Sprintf("score %d in %s", o.Points, o.BoxTitle)
	case len(o.Faces) == 0:
		return "roll all five"
	}
	return "keep " + words.Numbers(o.Faces)
}
