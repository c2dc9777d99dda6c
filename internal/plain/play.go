package plain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const commands = `Yahtzee: roll, keep FACES (keep 4 4, or keep fours, rolls the rest), score BOX (score fours), dice, hint, chances.
Plinko: ball. Mines: deal, pick TILE, cash.
At any time: card, cards, totals, season, say TEXT, drop, rules, fair, away (your turns wait), away computer (it plays them).
To go: quit (to resume later), standby (the same, and friends can roll meanwhile), leave (for good).
In the lobby: start, web (for phones), bot, remove NAME, hints, chances, slow, clock TIME, seat, withdraw (at a witness), yes, no.
After a match: rematch, seat (a spectator takes one), replay, review, audit.`

// session is a person playing in lines.
type session struct {
	ctx          context.Context
	out          io.Writer
	client       *client.Client
	coach        *coach.Coach
	startStandby func() error
	*client.View

	prompted prompted
	question client.Question // the last one shown, while it is open
	odds     <-chan struct{} // closed once the chances that were asked for can be told
	solving  sync.WaitGroup
	done     bool
}

// prompted is the position that has been put to the player.
type prompted struct {
	state *protocol.State
	over  bool // a match can be over for us, and then go on in the same state
}

// Play lets a person play at a table until they quit or their input ends.
func Play(ctx context.Context, c *client.Client, coach *coach.Coach, in *Input,
	out io.Writer, startStandby func() error) error {
	ctx, stop := context.WithCancel(ctx)
	s := &session{ctx: ctx, out: out, client: c, coach: coach, startStandby: startStandby}
	defer s.solving.Wait()
	defer stop()
	s.say("Type help at any time.")
	for feed := present.Follow(c, "Type drop"); !s.done; {
		var events []present.Event
		s.View, events = feed.Next()
		for _, e := range events {
			printLines(out, e.Lines)
		}
		if errors.Is(s.Err, lobby.ErrWithdrawn) || errors.Is(s.Err, lobby.ErrDeclined) {
			s.say("%s", present.Problem(s.Err))
			return nil
		} else if s.Err != nil {
			return s.Err
		}
		s.prompt()
		s.ask()
		lines := in.Lines
		if !in.live && !s.waitsForPlayer() {
			lines = nil
		}
		select {
		case line, more := <-lines:
			s.done = !more
			s.report(s.obey(line))
		case <-s.odds:
			s.tellOdds()
		case <-feed.Changed():
		case <-ctx.Done():
			return nil
		}
	}
	if s.odds != nil && !in.live { // a script's last line may be the question
		<-s.odds
		s.tellOdds()
	}
	switch {
	case s.Search.TooLate:
		return lobby.TableStarted
	case s.Match != nil:
		return present.Ending(s.Match.View)
	}
	return nil
}

func (s *session) say(format string, args ...any) { fmt.Fprintf(s.out, format+"\n", args...) }

func (s *session) report(err error) {
	if err != nil && s.client.View().Err == nil { // one that ends the evening is returned
		s.say("%s", present.Problem(err))
	}
}

func (s *session) waitsForPlayer() bool {
	switch {
	case s.question.ID != 0:
		return true
	case s.Stage == lobby.Searching:
		return len(s.Search.Tables) > 0
	case s.Stage == lobby.InRoom:
		return s.Room.IsAtWitness() || s.Room.Hosting && s.Room.Target == 0 && len(s.Room.Awaited) == 0
	}
	m := s.Match
	return m != nil && !m.InFlight && (m.Over() || m.MyMove() || m.Offer != 0 || m.VisitIsOver())
}

// prompt puts a new position to the player.
func (s *session) prompt() {
	m := s.Match
	if s.Stage != lobby.AtMatch || m == nil || m.InFlight || s.prompted == (prompted{m.State, m.Over()}) {
		return
	}
	state := m.State
	switch {
	case m.Over():
		s.prompted = prompted{state, true}
		next := []string{"replay", "review", "quit"}
		if m.CanRematch() && m.Mine == 0 {
			next = slices.Insert(next, 0, "rematch to watch the next match, seat to play in it")
		} else if m.CanRematch() {
			next = slices.Insert(next, 0, "rematch")
		}
		s.sayDecider(m)
		if s.Group.IsActive() {
			s.report(s.readSeason())
		}
		s.say("Audit: %s\nType %s.", audit.File(m.File, nil).Headline(), words.Either(next))
	case m.MyMove():
		s.prompted = prompted{state, false}
		if m.Clock.Left > present.Hurry {
			s.say("%s left for this turn.", present.Clock(m.Clock))
		}
		s.say("%s, %s", m.People[state.Turn].Name, games.Of(state.Game).Prompt(state))
	}
}

// ask keeps one question on show, since that is the one that a yes answers. A newer
// one takes its place, and it comes back after.
func (s *session) ask() {
	next := s.Questions.Door()
	confirmation := s.Questions.Confirmation()
	if s.question.About == client.AboutAsker && !slices.Contains(s.Questions, s.question) {
		// A yes may be on its way, and must not fall to the move.
		s.say("%s no longer asks.", s.question.Asker.Name)
		s.withdrawConfirmation()
	} else if confirmation.ID > next.ID {
		next = confirmation
	}
	if next.ID != 0 && next.ID != s.question.ID {
		s.say("%s Type yes or no.", present.Ask(s.View, next).Text)
	}
	s.question = next
}

// withdrawConfirmation says no to a move or a vote that was waiting for a yes.
func (s *session) withdrawConfirmation() {
	if q := s.Questions.Confirmation(); q.ID != 0 && (q.About == client.AboutMove || q.About == client.AboutDrop) {
		s.report(s.client.Do(client.Answer{ID: q.ID}))
	}
}
