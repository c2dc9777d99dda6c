package table

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Computer chooses a move for the seat on turn.
type Computer func(context.Context, *protocol.State) (protocol.Move, error)

// computerOf gives the one that plays a seat of ours just now, if any does.
func (t *Table) computerOf(seat int) Computer {
	if own := t.config.Computers[seat]; own != nil {
		return own
	}
	return t.standIns[seat]
}

// computerOnTurn gives the one that should move now, if any should.
func (t *Table) computerOnTurn() Computer {
	s := t.standing
	mayMove := awaitsChoice(s, s.Mine) && s.Unheard == 0 && t.record.Waiting == nil
	if !mayMove || t.hasLeft() || t.rollIsFutile() || t.isOpenElsewhere() {
		return nil
	}
	return t.computerOf(s.Match.State.Turn)
}

// think asks the computer for a move when one of its seats is on turn.
func (t *Table) think() {
	ctx, state, choose := t.loop.Context, t.standing.Match.State, t.computerOnTurn()
	if choose == nil || t.thinking == state {
		return
	}
	t.thinking = state
	t.loop.Tasks.Go(func() {
		pause := time.After(t.config.Policy.Pace)
		move, err := choose(ctx, state)
		select {
		case <-pause:
		case <-ctx.Done():
		}
		t.post(func() {
			if err != nil {
				t.fail(err)
				return
			}
			t.playThought(state, move)
		})
	})
}

// playThought plays a computer's move, unless the player has come back meanwhile, or the
// match has gone on or lost touch. Then the computer is asked again when it is wanted.
func (t *Table) playThought(state *protocol.State, move protocol.Move) {
	s := t.replica.Standing()
	switch {
	case t.thinking != state:
	case t.computerOnTurn() == nil || s.Match.State != state || s.Unheard != 0:
		t.thinking = nil
	case t.replica.Play(state.Step, move) == nil: // refused only if the match has stopped
		t.noteMover(state, true)
	}
}

// noteMover keeps which of a person's moves a computer made, for their records.
func (t *Table) noteMover(before *protocol.State, computer bool) {
	seat := before.Turn
	if t.meta.Seats[seat].Bot == "" && t.record.Handovers.ByComputer(seat, before.Step) != computer {
		t.record.Handovers = append(slices.Clip(t.record.Handovers), profile.Handover{Step: before.Step, Seat: seat, Computer: computer})
		t.recordStale = true
	}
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
