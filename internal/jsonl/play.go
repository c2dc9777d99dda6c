// Package jsonl is the game as JSON Lines, so that any program can take a seat.
// docs/scripting.md is its specification.
package jsonl

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/lines"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// settleTime is how long a line is left unread while the table gets to the next choice.
const settleTime = 2 * time.Second

// ballot is an offer in a form that can be compared.
type ballot struct {
	step  int
	seats protocol.Seats
}

// seat is a program at a table.
type seat struct {
	client *client.Client
	out    io.Writer
	// What the program has been asked, so that it is asked once.
	due     *protocol.State
	offered ballot
}

// Play lets a program play until the match is over or its input ends. The error says
// why a match that is over has no sealed result.
func Play(ctx context.Context, c *client.Client, input <-chan string, out, messages io.Writer) error {
	s := &seat{client: c, out: out}
	show := Printer(out, messages)
	feed := present.Follow(c, "")
	for {
		v, events := feed.Next()
		for _, e := range events {
			show(e)
		}
		if v.Err != nil {
			return v.Err
		}

		next := input
		if v.Search.AtWitness {
			next = nil // a visit is not over before the witness has answered
		}
		if m := v.Match; m != nil {
			if m.Over() {
				return present.Ending(m.View)
			}
			s.ask(m)
			if isBusy(m) {
				next = nil
			}
		}
		select {
		case line, more := <-next:
			if !more {
				return nil
			}
			s.obey(line)
		case <-feed.Changed():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// isBusy reports whether the match is about to move on with no person's choice. Input waits
// meanwhile, so that a last move is played out before the end of the input is seen.
func isBusy(m *client.Match) bool {
	othersChoice := len(m.State.Choices()) > 0 && m.WaitingFor&m.Mine&^m.Phones == 0
	isCatchingUp := m.State.Witness != 0 && (m.Unheard != 0 || !m.Settled) && !m.MyMove()
	return m.InFlight || isCatchingUp && m.Waited < settleTime || !m.MyMove() && !othersChoice && m.Waited < settleTime
}

// ask prints what the table wants of the program, if that is new.
func (s *seat) ask(m *client.Match) {
	if !m.WantsMove() {
		s.due = nil
	} else if s.due != m.State {
		s.due = m.State
		Write(s.out, turnOf(m.State))
	}
	now := ballot{m.State.Step, m.Offer}
	if m.Offer != 0 && now != s.offered {
		Write(s.out, present.Event{Kind: "offer", Step: now.step, Facts: games.Facts{Seats: now.seats.List()}})
	}
	s.offered = now
}

func (s *seat) obey(text string) {
	if strings.TrimSpace(text) == "" && len(text) < lines.MaxBytes {
		return
	}
	intent, err := parse(text, s.client.View().Match)
	if err == nil {
		err = s.client.Do(intent)
	}
	if err != nil {
		Write(s.out, present.Event{Kind: "refused", Reason: present.Explain(err)})
	}
}
