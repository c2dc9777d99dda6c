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
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// command splits a typed line after its first word.
func command(line string) (verb, rest string) {
	verb, rest, _ = strings.Cut(line, " ")
	return safe.Fold(verb), strings.TrimSpace(rest)
}

func (s *session) obey(line string) error {
	verb, rest := command(line)
	if yes, no := verb == "yes" || verb == "y", verb == "no" || verb == "n"; s.question != nil && (yes || no) {
		answered := s.question
		s.question = nil
		return s.client.Answer(answered.ID, yes)
	}
	s.withdraw(s.Confirmation())
	if m := s.Match; m != nil && m.Break != talk.NoBreak && verb != "away" && !s.done {
		s.report(s.client.SetBreak(talk.NoBreak))
		s.View = s.client.View()
	}
	switch {
	case verb == "", verb == "no", verb == "n":
	case verb == "quit" || verb == "q":
		s.done = true
	case verb == "help" || verb == "?":
		s.say("%s", commands)
		s.prompted = prompted{}
	case verb == "fair":
		printLines(s.out, story.WhyFair)
	case verb == "web":
		return s.client.OpenPage()
	case verb == "say":
		return s.client.Say(rest)
	case s.Search != nil:
		return s.client.InLobby(func(l *lobby.Lobby) error { return s.inSearch(l, verb) })
	case s.Room != nil && verb == "rules":
		printLines(s.out, games.Of(s.Room.Game).HowToPlay())
	case s.Room != nil:
		return s.client.InLobby(func(l *lobby.Lobby) error { return s.inRoom(l, verb, rest) })
	case s.Match != nil:
		return s.inMatch(s.Match, verb, rest)
	}
	return nil
}

func (s *session) inSearch(l *lobby.Lobby, verb string) error {
	if s.Search.TooLate {
		return errors.New("type yes to watch, or no")
	}
	n, err := strconv.Atoi(verb)
	if err != nil || n < 1 || n > len(s.Search.Tables) {
		return errors.New("type the number of a table, or quit")
	}
	return l.Ask(s.Search.Tables[n-1].Host.Key, false)
}

func (s *session) inRoom(l *lobby.Lobby, verb, rest string) error {
	switch verb {
	case "start":
		return l.Start()
	case "bot":
		level, err := games.ParseLevel(cmp.Or(rest, string(games.Default)))
		if err != nil {
			return err
		}
		return l.AddBot(level)
	case "seat", "watch":
		return l.Switch(verb == "watch")
	case "slow":
		return l.SetSlow(!s.Room.Slow)
	case "hints":
		return l.SetRules(s.Room.Game, !s.Room.Hints)
	case "chances":
		return l.SetChances(!s.Room.Chances)
	case "remove":
		i := slices.IndexFunc(s.Room.People, func(p profile.Person) bool { return safe.Fold(p.Name) == safe.Fold(rest) })
		if i < 0 {
			return fmt.Errorf("nobody here is called %.30q", rest)
		}
		return l.Remove(s.Room.People[i].Key)
	}
	return errors.New("in the lobby, the host types start; type help for more")
}

func (s *session) inMatch(m *client.Match, verb, rest string) error {
	state := m.Match.State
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
		return s.client.Rematch(verb == "seat")
	case "away":
		return s.takeBreak(safe.Fold(rest))
	case "standby":
		err := s.startStandby()
		s.done = err == nil
		return err
	case "leave":
		s.done = true
		return s.client.LeaveForGood()
	case "computer":
		return s.client.StandIn()
	case "drop":
		return s.client.AskToDrop()
	default:
		if !m.MyMove() || s.InFlight != nil {
			return fmt.Errorf("%w; type help for what you can do", client.ErrNotYourMove)
		}
		move, err := games.Of(state.Game).Read(state, verb, rest)
		if err != nil {
			return err
		}
		return s.client.Move(client.Move{Step: state.Step, Move: move})
	}
	return nil
}

func (s *session) takeBreak(who string) error {
	b, known := map[string]talk.Break{"": talk.TurnsWait, "wait": talk.TurnsWait, "computer": talk.ComputerPlays}[who]
	if !known {
		return errors.New("type away if your turns are to wait, or away computer if it is to play them")
	}
	err := s.client.SetBreak(b)
	if err == nil {
		s.say("You are on a break. Press enter to come back.")
	}
	return err
}

func (s *session) readCard(seat int) { s.say("%s", cardInWords(s.Match.Match, seat)) }

func cardInWords(m protocol.Match, seat int) string {
	var boxes []string
	for _, row := range story.Rows(m.State) {
		boxes = append(boxes, row.Title+" "+cmp.Or(row.Cells[seat], "open"))
	}
	return fmt.Sprintf("%s: %s.", m.Opening.Players[seat].Name, strings.Join(boxes, ", "))
}
