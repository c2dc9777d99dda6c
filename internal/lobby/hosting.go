package lobby

import (
	"errors"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
)

var errNotHosting = errors.New("only the host can do that, in the lobby")

func (l *Lobby) isSeating() bool { return l.host != nil && l.host.seating }

// Start begins the match with those who are seated.
func (l *Lobby) Start() error {
	if !l.isSeating() {
		return errNotHosting
	}
	if l.isVacant() {
		return errors.New("a table without a seat for its host needs a phone: scan the code first")
	}
	return l.host.start()
}

// SetRules changes what the next match is.
func (l *Lobby) SetRules(rules Rules) error {
	if !l.isSeating() {
		return errNotHosting
	}
	l.host.setup.Rules = rules
	l.host.holdRematch()
	return nil
}

// AddBot seats a computer player.
func (l *Lobby) AddBot(level games.Level) error {
	if !l.isSeating() {
		return errNotHosting
	}
	h := l.host
	if h.seats() >= h.capacity() {
		return errors.New("every seat is taken")
	}
	h.setup.Bots = append(slices.Clip(h.setup.Bots), level)
	h.holdRematch()
	return nil
}

// Remove sends a guest, a spectator, a phone or a computer player away.
func (l *Lobby) Remove(key chain.Key) error {
	if !l.isSeating() {
		return errNotHosting
	}
	h := l.host
	h.holdRematch()
	if n := h.owner().BotNumber(key); n >= 0 && n < len(h.setup.Bots) {
		h.setup.Bots = slices.Delete(slices.Clone(h.setup.Bots), n, n+1)
		return nil
	}
	i := slices.IndexFunc(h.visitors, func(v *visitor) bool { return v.has(key) })
	if i < 0 {
		return l.Unseat(key)
	}
	h.turnAway(h.visitors[i], Removed)
	return nil
}
