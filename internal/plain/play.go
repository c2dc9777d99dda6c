package plain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const commands = `Yahtzee: roll, keep FACES (keep 4 4 rolls the rest), score BOX (score fours). Plinko: ball. Mines: deal, pick TILE, cash.
At any time: card, cards, hint, say TEXT, drop, rules, fair, quit (to resume later), leave (for good).
In the lobby: start, bot, remove NAME, hints, yes, no. After a match: rematch, replay, review, audit.`

// session is a person playing in lines.
type session struct {
	Text
	ctx   context.Context
	table *table.Table
	coach *coach.Coach
	view  *table.View

	asked   *protocol.State // the position that has been put to the player
	sent    *protocol.State // the position in which a move is on its way
	confirm func()          // what "yes" would do
	done    bool
}

// Play lets a person play at a table until they quit or their input ends.
func Play(ctx context.Context, t *table.Table, c *coach.Coach, in *Input, out io.Writer) error {
	s := &session{Text: Text{out}, ctx: ctx, table: t, coach: c}
	f := follower{Listener: s.Text, howToVote: "Type drop"}
	s.say("Type help at any time.")
	for !s.done {
		if s.view = t.View(); s.view.Complaint.Count > f.complaints {
			s.sent = nil
		}
		if f.follow(s.view); s.view.Err != nil {
			return s.view.Err
		}
		lines := in.lines
		if !s.prompt() && !in.live {
			lines = nil
		}
		select {
		case line, ok := <-lines:
			if s.done = !ok; ok {
				s.obey(line)
			}
		case <-t.Changed():
		case <-ctx.Done():
			return nil
		}
	}
	if m := s.view.Match; m != nil {
		return m.Ending()
	}
	return nil
}

// prompt puts a new position to the player, and reports whether the table is
// waiting for them.
func (s *session) prompt() bool {
	v, m := s.view, s.view.Match
	switch {
	case len(v.Askers) > 0:
		return true
	case v.Search != nil:
		return len(v.Search.Tables) > 0
	case v.Lobby != nil:
		return v.Lobby.Hosting && v.Lobby.Target == 0 && !v.Lobby.Rematch
	case m == nil || m.Match.State == s.sent:
		return false
	case !m.Over() && !m.MyMove():
		return m.Offer != 0
	}
	if s.asked != m.Match.State {
		s.asked, s.confirm = m.Match.State, nil
		if m.Over() {
			s.say("Audit: %s\nType rematch, replay, review or quit.", audit.File(m.File, nil).Headline())
		} else {
			s.say("%s, %s", m.Seats[s.asked.Turn].Name, question(s.asked))
		}
	}
	return true
}

func (s *session) obey(line string) {
	verb, rest, _ := strings.Cut(line, " ")
	verb, rest = strings.ToLower(verb), strings.TrimSpace(rest)
	confirm, v := s.confirm, s.view
	s.confirm = nil
	var err error
	switch yes := verb == "yes" || verb == "y"; {
	case verb == "":
	case verb == "quit" || verb == "q":
		s.done = true
	case verb == "help" || verb == "?":
		s.say("%s", commands)
		s.asked = nil
	case verb == "fair":
		s.lines(story.WhyFair)
	case verb == "say":
		s.table.Say(rest)
	case confirm != nil && yes:
		confirm()
	case len(v.Askers) > 0 && (yes || verb == "no" || verb == "n"):
		s.table.Answer(v.Askers[0], yes)
	case verb == "no" || verb == "n":
	case v.Search != nil:
		err = s.inSearch(verb)
	case v.Lobby != nil:
		err = s.inLobby(verb, rest)
	case v.Match != nil:
		err = s.inMatch(verb, rest)
	}
	if err != nil {
		s.say("%s", story.Sentence(safe.Line(err.Error())))
	}
}

func (s *session) inSearch(verb string) error {
	tables := s.view.Search.Tables
	n, err := strconv.Atoi(verb)
	if err != nil || n < 1 || n > len(tables) {
		return errors.New("type the number of a table, or quit")
	}
	s.table.Ask(tables[n-1].Host.Key, false)
	return nil
}

func (s *session) inLobby(verb, rest string) error {
	lobby := s.view.Lobby
	switch verb {
	case "start":
		s.table.Start()
	case "bot":
		level, err := coach.ParseLevel(cmp.Or(rest, string(coach.Default)))
		if err != nil {
			return err
		}
		s.table.AddBot(level)
	case "hints":
		s.table.SetRules(lobby.Game, !lobby.Hints)
	case "rules":
		s.lines(story.HowToPlay(lobby.Game))
	case "remove":
		i := slices.IndexFunc(lobby.People, func(p table.Person) bool { return safe.Fold(p.Name) == safe.Fold(rest) })
		if i < 0 {
			return fmt.Errorf("nobody here is called %.30q", rest)
		}
		s.table.Remove(lobby.People[i].Key)
	default:
		return errors.New("in the lobby, the host types start; type help for more")
	}
	return nil
}

func (s *session) inMatch(verb, rest string) error {
	m := s.view.Match
	state := m.Match.State
	switch verb {
	case "rules":
		s.lines(story.HowToPlay(state.Game))
	case "card":
		if m.Human != 0 && !m.Human.Has(state.Turn) {
			s.readCard(m.Human.List()[0])
		} else {
			s.readCard(state.Turn)
		}
	case "cards":
		for seat := range m.Seats {
			s.readCard(seat)
		}
	case "replay":
		Transcript(s.Out, audit.File(m.File, nil))
	case "review":
		return s.review(m)
	case "audit":
		s.lines(audit.File(m.File, nil).Summary())
	case "rematch":
		s.sent = state
		s.table.Rematch()
	case "leave":
		s.table.LeaveForGood()
		s.done = true
	case "drop":
		if m.Offer == 0 {
			return errors.New("nobody has kept the table waiting for long")
		}
		s.table.VoteToDrop(state.Step, m.Offer)
	default:
		if !m.MyMove() || s.sent == state {
			return errors.New("it is not your move; type help for what you can do")
		}
		return s.choose(state, verb, rest)
	}
	return nil
}

func (s *session) review(m *table.MatchView) error {
	const width = 78
	if !m.Over() && !m.HintsAllowed() {
		return table.ErrNoHints
	}
	review, err := s.coach.Review(s.ctx, m.Match)
	if err == nil {
		s.lines(review.Lines(width))
	}
	return err
}

func (s *session) readCard(seat int) {
	var boxes []string
	for _, row := range story.Rows(s.view.Match.Match.State) {
		boxes = append(boxes, row.Title+" "+cmp.Or(row.Cells[seat], "open"))
	}
	s.say("%s: %s.", s.view.Match.Seats[seat].Name, strings.Join(boxes, ", "))
}

func (s *session) move(state *protocol.State, m protocol.Move) {
	s.sent = state
	s.table.Move(state.Step, m)
}
