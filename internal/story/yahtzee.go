package story

import (
	"fmt"
	"strconv"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

type yahtzee struct{ protocol.Yahtzee }

func (yahtzee) title() string { return "Yahtzee" }

func (y yahtzee) rules() string {
	return [...]string{rules.ForcedJoker: "forced joker", rules.FreeJoker: "free joker", rules.NoJoker: "no joker"}[y.Joker]
}

func (y yahtzee) howToPlay() []string {
	return []string{
		"Roll five dice up to three times, keeping any you like, then fill one of your 13 boxes. The highest total wins.",
		"Ones to Sixes score that face; 63 or more there earns a bonus of 35. Three and Four of a kind and Chance " +
			"score all five dice. Full house 25, Small straight (four in a row) 30, Large straight 40, Yahtzee (five alike) 50.",
		[...]string{
			rules.ForcedJoker: "A further Yahtzee earns 100 if your Yahtzee box holds 50. It is a joker: it must go in its own " +
				"upper box if that is open, else in any lower box at full value, else in any upper box for 0.",
			rules.FreeJoker: "A further Yahtzee earns 100 if your Yahtzee box holds 50, and may go in any open box. " +
				"Once its own upper box is filled, it counts as a full house or a straight.",
			rules.NoJoker: "At this table a further Yahtzee earns no bonus and is no joker.",
		}[y.Joker],
	}
}

func (y yahtzee) tell(o *chain.Opening, step protocol.Step) Event {
	name := o.Players[step.Before.Turn].Name
	if step.Roll != nil {
		text := fmt.Sprintf("%s rolled %v", name, y.Turn.Dice)
		if y.Keep != 0 {
			text = fmt.Sprintf("%s kept %s, has %v", name, Numbers(y.Keep.Faces(y.Turn.Dice)), y.Turn.Dice)
		}
		return Event{Text: text, Minor: true, Feat: y.Turn.Dice.IsYahtzee()}
	}
	e := step.Entries[0]
	if e.Type != chain.Score {
		return Event{}
	}
	box, _ := rules.ParseBox(e.Box)
	before, after := step.Before.Game.(protocol.Yahtzee).Cards[e.Seat], y.Cards[e.Seat]
	event := Event{Text: fmt.Sprintf("%s scored %d in %s", name, e.Points, box.Title()), Feat: box == rules.Yahtzee && e.Points > 0}
	if bonus := after.YahtzeeBonus() - before.YahtzeeBonus(); bonus > 0 {
		event.Text, event.Feat = fmt.Sprintf("%s, and %d for another Yahtzee", event.Text, bonus), true
	}
	if bonus := after.UpperBonus() - before.UpperBonus(); bonus > 0 {
		event.Text += fmt.Sprintf(", and the bonus of %d", bonus)
	}
	return event
}

func (y yahtzee) rows(seats int) (rows []Row) {
	add := func(title string, cell func(rules.Card) string) {
		rows = append(rows, row(title, seats, func(seat int) string { return cell(y.Cards[seat]) }))
	}
	for box := range rules.NumBoxes {
		if box == rules.ThreeOfAKind {
			add(fmt.Sprintf("Bonus at %d", rules.UpperTarget), func(c rules.Card) string {
				if c.UpperBonus() > 0 {
					return fmt.Sprintf("+%d", c.UpperBonus())
				}
				return fmt.Sprintf("%d/%d", c.Upper(), rules.UpperTarget)
			})
		}
		add(box.Title(), func(c rules.Card) string {
			if c.IsOpen(box) {
				return ""
			}
			return strconv.Itoa(c.Points(box))
		})
	}
	if y.Joker != rules.NoJoker {
		add("Yahtzee bonus", func(c rules.Card) string { return strconv.Itoa(c.YahtzeeBonus()) })
	}
	return rows
}

func (y yahtzee) draws(stream *fair.Stream) (lines []string) {
	for position, face := range y.Turn.Dice {
		if y.Keep.Has(position) {
			lines = append(lines, fmt.Sprintf("die %d was kept, and shows %d", position+1, face))
			continue
		}
		lines = append(lines, below(stream, rules.NumFaces, func(value int) string {
			return fmt.Sprintf("die %d shows %d", position+1, value+1)
		})...)
	}
	return append(lines, fmt.Sprintf("Dice: %v", y.Turn.Dice))
}

// Joker explains where the dice may go, if they are a joker.
func Joker(joker rules.Joker, card rules.Card, dice rules.Dice) string {
	if !joker.Applies(card, dice) {
		return ""
	}
	var allowed []rules.Box
	var refusal error
	for box := range rules.NumBoxes {
		if _, err := joker.Score(card, dice, box); err == nil {
			allowed = append(allowed, box)
		} else if card.IsOpen(box) {
			refusal = err
		}
	}
	text := "Joker! "
	if after, _ := joker.Score(card, dice, allowed[0]); after.YahtzeeBonus() > card.YahtzeeBonus() {
		text = fmt.Sprintf("Joker, and a bonus of %d! ", rules.YahtzeeBonusPoints)
	}
	if refusal != nil {
		return text + Sentence(refusal.Error())
	}
	return text + "It may go in any open box."
}
