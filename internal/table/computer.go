package table

import (
	"context"
	"errors"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Computer chooses a move for the seat on turn.
type Computer func(context.Context, *protocol.State) (protocol.Move, error)

// computerOnTurn gives the one that should move now, if any should.
func (t *Table) computerOnTurn() Computer {
	if !awaitsChoice(t.standing, t.standing.Mine) || t.rollIsFutile() {
		return nil
	}
	if own := t.config.Computers[t.standing.Match.State.Turn]; own != nil {
		return own
	}
	return t.standIns[t.standing.Match.State.Turn]
}

// think asks the computer for a move when one of its seats is on turn.
func (t *Table) think() {
	ctx, state, choose := t.loop.Context, t.standing.Match.State, t.computerOnTurn()
	if choose == nil || t.thinking == state.Step {
		return
	}
	t.thinking = state.Step
	t.loop.Tasks.Go(func() {
		pause := time.After(t.config.Policy.Pace)
		move, err := choose(ctx, state)
		select {
		case <-pause:
		case <-ctx.Done():
		}
		t.post(func() {
			t.err = err
			if t.computerOnTurn() == nil {
				t.thinking = 0 // the player is back, or someone has left
				return
			}
			_ = t.replica.Play(state.Step, move) // refused only if the match has moved on or stopped
		})
	})
}

// people are the seats of this machine that no computer has.
func (t *Table) people() protocol.Seats {
	seats := t.standing.Mine
	for seat := range t.config.Computers {
		seats &^= protocol.SeatsOf(seat)
	}
	return seats
}

// SetBreak tells the others that some people at this machine are away from it, or are
// back. A standIn plays their turns meanwhile.
func (t *Table) SetBreak(seats protocol.Seats, b talk.Break, standIn Computer) error {
	return t.doAndFlush(func() error {
		if seats &= t.people(); seats == 0 {
			return errors.New("nobody waits for a spectator")
		}
		for _, seat := range seats.List() {
			t.presence.breaks[seat], t.standIns[seat] = b, standIn
		}
		t.announceBreaks()
		return nil
	})
}

func (t *Table) announceBreaks() {
	for _, seat := range t.people().List() {
		t.announceAs(t.opening.Players[seat].Key, talk.Note{Kind: talk.Away, Text: string(t.presence.breaks[seat])})
	}
}
