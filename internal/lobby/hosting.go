package lobby

import (
	"errors"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// asHost runs a job if this is the host's lobby and no match is being played.
func (l *Lobby) asHost(job func(*host) error) error {
	if l.host == nil || !l.host.seating {
		return errors.New("only the host can do that, in the lobby")
	}
	return job(l.host)
}

// Start begins the match with those who are seated.
func (l *Lobby) Start() error {
	return l.asHost(func(h *host) error {
		l.fail(h.start())
		return l.err
	})
}

// SetRules changes the game, and whether hints are allowed.
func (l *Lobby) SetRules(game protocol.Game, hints bool) error {
	return l.asHost(func(h *host) error {
		h.setup.Game, h.setup.Hints = game, hints
		return nil
	})
}

// SetChances says whether the chances of winning are shown in play.
func (l *Lobby) SetChances(shown bool) error {
	return l.asHost(func(h *host) error {
		h.setup.Chances = shown
		return nil
	})
}

// SetSlow says whether the match is to be played over days.
func (l *Lobby) SetSlow(slow bool) error {
	return l.asHost(func(h *host) error {
		h.setup.Slow = slow
		return nil
	})
}

// AddBot seats a computer player.
func (l *Lobby) AddBot(level games.Level) error {
	return l.asHost(func(h *host) error {
		if h.seats() >= h.capacity() {
			return errors.New("every seat is taken")
		}
		h.setup.Bots = append(slices.Clip(h.setup.Bots), level)
		return nil
	})
}

// Remove sends a guest, a spectator, a phone or a computer player away.
func (l *Lobby) Remove(key chain.Key) error {
	return l.asHost(func(h *host) error {
		if n := h.owner().BotNumber(key); n >= 0 && n < len(h.setup.Bots) {
			h.setup.Bots = slices.Delete(slices.Clone(h.setup.Bots), n, n+1)
			return nil
		}
		i := slices.IndexFunc(h.visitors, func(v *visitor) bool { return v.has(key) })
		if i < 0 {
			return l.Unseat(key)
		}
		h.turnAway(h.visitors[i], removed)
		return nil
	})
}
