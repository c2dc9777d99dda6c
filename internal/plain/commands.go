package plain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// command splits a typed line after its first word.
func command(line string) (verb, rest string) {
	verb, rest, _ = strings.Cut(strings.TrimSpace(line), " ")
	return safe.Fold(verb), strings.TrimSpace(rest)
}

func (s *session) obey(line string) error {
	verb, rest := command(line)
	yes := verb == "yes" || verb == "y"
	no := verb == "no" || verb == "n"
	if asked := s.question.ID; asked != 0 && (yes || no) {
		s.question = client.Question{}
		return s.client.Do(client.Answer{ID: asked, Yes: yes})
	}
	s.withdrawConfirmation()
	if s.Match != nil && s.Match.Break != talk.NoBreak && verb != "away" && !s.done {
		s.report(s.client.Do(client.TakeBreak{Break: talk.NoBreak}))
		s.View = s.client.View()
	}
	switch {
	case verb == "", no:
	case verb == "quit" || verb == "q":
		s.done = true
	case verb == "help" || verb == "?":
		s.say("%s", commands)
		s.prompted = prompted{}
	case verb == "fair":
		printLines(s.out, story.WhyFair(s.HasWitness()))
	case verb == "season" || verb == "standings":
		return s.readSeason()
	case verb == "withdraw":
		return s.client.Do(client.Withdraw{})
	case verb == "web":
		return s.client.Do(client.OpenPage{})
	case verb == "say":
		return s.client.Do(client.Say{Text: rest})
	case s.Stage == lobby.Searching:
		return s.inSearch(verb)
	case s.Stage == lobby.InRoom:
		return s.inRoom(verb, rest)
	case s.Match != nil:
		return s.inMatch(s.Match, verb, rest)
	}
	return nil
}

func (s *session) inSearch(verb string) error {
	if s.Search.TooLate {
		return errors.New("type yes to watch, or no")
	}
	if s.Search.AtWitness {
		return errors.New("type yes or no once you are asked, or withdraw, or quit")
	}
	n, err := strconv.Atoi(verb)
	if err != nil || n < 1 || n > len(s.Search.Tables) {
		return errors.New("type the number of a table, or quit")
	}
	return s.client.Do(client.Ask{Host: s.Search.Tables[n-1].Host.Key})
}

func (s *session) inRoom(verb, rest string) error {
	rules := s.Room.Rules
	switch verb {
	case "rules":
		printLines(s.out, games.Of(rules.Game).HowToPlay())
		return nil
	case "start":
		return s.client.Do(client.Start{})
	case "bot":
		level, err := games.ParseLevel(cmp.Or(rest, string(games.Default)))
		if err != nil {
			return err
		}
		return s.client.Do(client.AddBot{Level: level})
	case "seat", "watch":
		return s.client.Do(client.Switch{Watch: verb == "watch"})
	case "slow":
		rules.SetSlow(!rules.Slow)
	case "clock":
		clock, err := lobby.ParseClock(cmp.Or(rest, "60s"))
		if err != nil {
			return err
		}
		rules.SetClock(clock)
	case "hints":
		rules.Hints = !rules.Hints
	case "chances":
		rules.Chances = !rules.Chances
	case "remove":
		i := slices.IndexFunc(s.Room.People, func(p identity.Person) bool { return safe.Same(p.Name, rest) })
		if i < 0 {
			return fmt.Errorf("nobody here is called %.30q", rest)
		}
		return s.client.Do(client.Remove{Key: s.Room.People[i].Key})
	default:
		if s.Room.IsAtWitness() {
			return errors.New("type quit to look in later, or withdraw to give up your seat")
		}
		return errors.New("in the lobby, the host types start; type help for more")
	}
	return s.client.Do(client.SetRules{Rules: rules})
}

func (s *session) inMatch(m *client.Match, verb, rest string) error {
	state := m.State
	switch verb {
	case "rules":
		printLines(s.out, games.Of(state.Game).HowToPlay())
	case "card":
		if m.Human != 0 && !m.Human.Has(state.Turn) {
			s.readCard(m.Human.List()[0])
		} else {
			s.readCard(state.Turn)
		}
	case "cards":
		for seat := range m.People {
			s.readCard(seat)
		}
	case "dice":
		return s.readDice(m)
	case "totals", "total", "scores":
		s.readTotals(m)
	case "replay":
		Transcript(s.out, audit.File(m.File, nil))
	case "audit":
		printLines(s.out, audit.File(m.File, nil).Summary())
	case "review":
		return s.review(m)
	case "hint":
		return s.hint(m)
	case "chances":
		return s.chances(m)
	case "rematch", "seat":
		return s.client.Do(client.Rematch{TakeSeat: verb == "seat"})
	case "away":
		return s.takeBreak(safe.Fold(rest))
	case "standby":
		err := s.startStandby()
		s.done = err == nil
		return err
	case "leave":
		s.done = true
		return s.client.Do(client.LeaveForGood{})
	case "computer":
		return s.client.Do(client.StandIn{})
	case "drop":
		return s.client.Do(client.AskToDrop{})
	default:
		if m.Over() {
			return errors.New("the match is over; type help for what you can do")
		}
		if !m.WantsMove() {
			return fmt.Errorf("%w; type help for what you can do", client.ErrNotYourMove)
		}
		move, err := games.Of(state.Game).Read(state, verb, rest)
		if err != nil {
			return err
		}
		return s.client.Do(client.Move{Step: state.Step, Move: move})
	}
	return nil
}

func (s *session) takeBreak(who string) error {
	b, known := map[string]talk.Break{"": talk.TurnsWait, "wait": talk.TurnsWait, "computer": talk.ComputerPlays}[who]
	if !known {
		return errors.New("type away if your turns are to wait, or away computer if it is to play them")
	}
	err := s.client.Do(client.TakeBreak{Break: b})
	if err == nil {
		s.say("You are on a break. Press enter to come back.")
	}
	return err
}

func (s *session) readDice(m *client.Match) error {
	dice, isDice := games.DiceOf(m.State.Game)
	switch {
	case !isDice:
		return errors.New("this game has no dice")
	case dice.Turn.Rolls == 0:
		s.say("No dice are on the table.")
	default:
		s.say("%s's dice are %v, after roll %d of %d.", m.Name(m.State.Turn), dice.Turn.Dice, dice.Turn.Rolls, rules.RollsPerTurn)
	}
	return nil
}

func (s *session) readTotals(m *client.Match) {
	var totals []string
	for _, place := range story.Standings(m.State) {
		totals = append(totals, fmt.Sprintf("%s %d", m.Name(place.Seat), place.Total))
	}
	s.say("Round %d of %d: %s.", story.Round(m.State), m.State.Game.Rounds(), strings.Join(totals, ", "))
}

func (s *session) readCard(seat int) { s.say("%s", cardInWords(s.Match.Match, seat)) }

func cardInWords(m protocol.Match, seat int) string {
	var boxes []string
	for _, row := range story.Rows(m.State) {
		boxes = append(boxes, row.Title+" "+cmp.Or(row.Cells[seat], "open"))
	}
	return fmt.Sprintf("%s: %s.", m.Name(seat), strings.Join(boxes, ", "))
}
