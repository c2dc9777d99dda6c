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
	return t.standIn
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

// SetBreak tells the others that the people at this machine are away from it, or are
// back. A standIn plays their turns meanwhile.
func (t *Table) SetBreak(b talk.Break, standIn Computer) error {
	return t.doAndFlush(func() error {
		if t.standing.Mine == 0 {
			return errors.New("nobody waits for a spectator")
		}
		t.ownBreak, t.standIn = b, standIn
		t.announceBreak()
		return nil
	})
}

func (t *Table) announceBreak() {
	if t.standing.Mine != 0 {
		t.announce(talk.Note{Kind: talk.Away, Text: string(t.ownBreak)})
	}
}
