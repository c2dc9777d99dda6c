package lobby

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// rematchHost is the seat whose machine hosts a rematch: the lowest that stayed.
func rematchHost(m protocol.Match) int {
	return meta.Of(m.Opening.Terms).Seats[m.State.Seated.List()[0]].Machine
}

// hostLike makes us the host of a lobby like the one that opened a match.
func (l *Lobby) hostLike(o *chain.Opening, code invite.Code) {
	m := meta.Of(o.Terms)
	setup := Setup{Game: games.Nearest(o.Game, string(o.Options)), Hints: m.Hints}
	for seat, p := range o.Players {
		if l.owner().BotNumber(p.Key) >= 0 {
			setup.Bots = append(setup.Bots, games.Level(m.Seats[seat].Bot))
		}
	}
	l.becomeHost(setup, code)
}

// Resume lets spectators in again at a saved match, if we were its host.
func (l *Lobby) Resume(record profile.Record) {
	if code, err := invite.ParseCode(record.Code); err == nil && l.Node != nil {
		l.hostLike(record.Opening, code)
		l.host.opening, l.host.watchers = record.Opening, slices.Clone(record.Watchers)
	}
}

// MatchSealed reopens the lobby behind the result, if the rematch is ours to host,
// so that it does not matter who asks for one first.
func (l *Lobby) MatchSealed(s protocol.Standing) {
	opening := s.Match.Opening
	if l.Policy.NoRematch || !s.Mine.Has(rematchHost(s.Match)) {
		return
	}
	if l.host == nil {
		l.hostLike(opening, invite.NewCode())
	}
	h, m := l.host, meta.Of(opening.Terms)
	h.reopen()
	h.follows, h.regulars, h.setup.Players = opening.ID().String(), map[chain.Key]bool{}, 0
	for _, key := range h.watchers {
		h.regulars[key] = false
	}
	for _, seat := range m.Machines(m.Everyone() &^ s.Mine).List() {
		h.regulars[opening.Players[seat].Key] = s.Match.State.Seated.Has(seat)
	}
}

// Rematch goes back to the lobby from a sealed match. The next one starts when all
// its players have done so, or when the host says.
func (l *Lobby) Rematch(s protocol.Standing) {
	if l.host != nil {
		l.host.entered = true
	} else if l.guest == nil {
		l.startJoin(invite.Invite{Host: s.Match.Opening.Players[rematchHost(s.Match)].Key, Watch: s.Mine == 0}, true)
	}
}
