package table

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Computer chooses a move for the seat on turn.
type Computer func(context.Context, *protocol.State) (protocol.Move, error)

// StandIns make a person's moves.
type StandIns struct {
	OnBreak Computer // for one who has asked for that
	OnClock Computer // for the rest of a turn whose time is up
	Retired Computer // for a phone that has left for good
}

// computers is the part of a table that has them move.
type computers struct {
	*Table
	thinking *protocol.State // for which one has been asked
}

// of gives the one that plays a seat of ours just now, if any does.
func (c *computers) of(seat int) Computer {
	switch {
	case !c.people().Has(seat):
		return c.Computers[seat]
	case c.presence.breaks[seat] == talk.ComputerPlays:
		return c.StandIns.OnBreak
	case c.presence.breaks[seat] == talk.Retired:
		return c.StandIns.Retired
	case c.clock.hasExpired(seat):
		return c.StandIns.OnClock
	}
	return nil
}

// onTurn gives the one that should move now, if any should.
func (c *computers) onTurn() Computer {
	s := c.standing
	mayMove := awaitsChoice(s, s.Mine) && s.Unheard == 0 && c.record.Waiting == nil
	if !mayMove || c.hasLeft() || c.votes.rollIsFutile() || c.touch.isOpenElsewhere() {
		return nil
	}
	return c.of(s.State.Turn)
}

// think asks the computer for a move when one of its seats is on turn.
func (c *computers) think() {
	ctx := c.loop.Context
	state := c.standing.State
	choose := c.onTurn()
	if choose == nil || c.thinking == state {
		return
	}
	c.thinking = state
	pace := c.Policy.Pace
	if c.meta.Local() && c.people() != 0 && c.people() == protocol.SeatsOf(c.record.Retired...) {
		pace = 0 // all have left, so nobody is following
	}
	c.loop.Tasks.Go(func() {
		pause := time.After(pace)
		move, err := choose(ctx, state)
		select {
		case <-pause:
		case <-ctx.Done():
		}
		c.post(func() {
			if err != nil {
				c.fail(err)
				return
			}
			c.playThought(state, move)
		})
	})
}

// playThought plays a computer's move, unless the player has come back meanwhile, or the
// match has gone on or lost touch. Then the computer is asked again when it is wanted.
func (c *computers) playThought(state *protocol.State, move protocol.Move) {
	s := c.replica.Standing()
	switch {
	case c.thinking != state:
	case c.onTurn() == nil || s.State != state || s.Unheard != 0:
		c.thinking = nil
	case c.replica.Play(state.Step, move) == nil: // refused only if the match has stopped
		c.noteMover(state, true)
	}
}

// noteMover keeps which of a person's moves a computer made, for their records.
func (c *computers) noteMover(before *protocol.State, computer bool) {
	seat := before.Turn
	if c.meta.Seats[seat].Bot == "" && c.record.Handovers.ByComputer(seat, before.Step) != computer {
		c.record.Handovers = append(slices.Clip(c.record.Handovers), Handover{
			Step:     before.Step,
			Seat:     seat,
			Computer: computer,
		})
		c.recordStale = true
	}
}

// people are the seats of this machine that no computer has.
func (t *Table) people() protocol.Seats {
	seats := t.standing.Mine &^ t.meta.Witness
	for seat := range t.Computers {
		seats &^= protocol.SeatsOf(seat)
	}
	return seats
}

// SetBreak tells the others that some people at this machine are away from it, or are back.
func (t *Table) SetBreak(seats protocol.Seats, b talk.Break) error {
	return t.doAndFlush(func() error {
		seats &= t.people()
		if seats == 0 {
			return errors.New("nobody waits for a spectator")
		}
		for _, seat := range seats.List() {
			t.presence.breaks[seat] = b
		}
		retired := protocol.SeatsOf(t.record.Retired...) &^ seats
		if b == talk.Retired {
			retired |= seats
		}
		t.record.Retired = retired.List()
		t.recordStale = true
		t.notes.announceBreaks()
		return nil
	})
}
