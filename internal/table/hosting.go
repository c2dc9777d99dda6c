package table

import (
	"errors"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// asHost runs a job if this is the host's table and no match is being played.
func (t *Table) asHost(job func(*lobby) error) {
	t.post(func() {
		if t.lobby == nil || !t.lobby.seating {
			t.complain(errors.New("only the host can do that, in the lobby"))
			return
		}
		t.complain(job(t.lobby))
	})
}

// Start begins the match with those who are seated.
func (t *Table) Start() {
	t.asHost(func(l *lobby) error {
		if err := l.start(); err != nil {
			t.fail(err)
		}
		return nil
	})
}

// SetRules changes the game, and whether hints are allowed.
func (t *Table) SetRules(game protocol.Game, hints bool) {
	t.asHost(func(l *lobby) error {
		l.setup.Game, l.setup.Hints = game, hints
		return nil
	})
}

// AddBot seats a computer player.
func (t *Table) AddBot(level coach.Level) {
	t.asHost(func(l *lobby) error {
		if l.seats() >= l.capacity() {
			return errors.New("every seat is taken")
		}
		l.setup.Bots = append(slices.Clip(l.setup.Bots), level)
		return nil
	})
}

// Remove sends a guest, a spectator or a computer player away.
func (t *Table) Remove(key chain.Key) {
	t.asHost(func(l *lobby) error {
		if n := t.botNumber(key); n >= 0 && n < len(l.setup.Bots) {
			l.setup.Bots = slices.Delete(slices.Clone(l.setup.Bots), n, n+1)
			return nil
		}
		for _, g := range l.guests {
			if g.has(key) {
				l.turnAway(g, removed)
				return nil
			}
		}
		return errors.New("those at your own keyboard cannot be removed")
	})
}
