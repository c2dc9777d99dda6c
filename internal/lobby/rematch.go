package lobby

import (
	"math"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// rematch is whom a lobby waits for before the next match starts by itself.
type rematch struct {
	players []chain.Player // one for each other machine that stayed
	local   bool           // there never was another machine
	due     time.Time      // zero until all are back
	held    bool           // the host or the leader will say when
}

// staying are the seats that a rematch is for: not the dropped, and not a cheat's.
func staying(o *protocol.Outcome) protocol.Seats {
	return o.Match.State.Seated &^ meta.Of(o.Match.Opening.Terms).With(o.Cheats)
}

// rematchHost is the key of the machine that hosts a rematch: the lowest that stayed.
func rematchHost(o *protocol.Outcome) chain.Key {
	opening := o.Match.Opening
	return opening.Players[protocol.MachineOf(opening.Terms, staying(o).List()[0])].Key
}

// CanRematch reports whether a match has a result that lets this machine's player, or
// spectator, go on to another.
func CanRematch(s protocol.Standing, o *protocol.Outcome) bool {
	return o != nil && staying(o) != 0 && s.Mine&o.Cheats == 0 && !s.Dropped &&
		(s.Outcome() != nil || RematchIsAtWitness(o))
}

// RulesOf are those of a match, as near as this program has them.
func RulesOf(o *chain.Opening) Rules {
	return rulesOf(games.Nearest(o.Game, string(o.Options)), meta.Of(o.Terms))
}

// setupLike gives the rules of a match, and our own computer players in it.
func (l *Lobby) setupLike(o *chain.Opening) Setup {
	m := meta.Of(o.Terms)
	setup := Setup{Rules: RulesOf(o)}
	for seat, p := range o.Players {
		if l.owner().BotNumber(p.Key) >= 0 {
			setup.Bots = append(setup.Bots, games.Level(m.Seats[seat].Bot))
		}
	}
	return setup
}

// Resume lets spectators in again at a saved match, if we were its host.
func (l *Lobby) Resume(opening *chain.Opening, hostsCode string, watchers []chain.Key) {
	if code, err := invite.ParseCode(hostsCode); err == nil && l.Node != nil {
		l.becomeHost(l.setupLike(opening), code)
		l.host.serve(opening, watchers)
	}
}

// MatchDecided reopens the lobby behind the result, if the rematch is ours to host,
// so that it does not matter who asks for one first.
func (l *Lobby) MatchDecided(s protocol.Standing, watchers []chain.Key) {
	o := s.Outcome()
	opening := s.Opening
	if l.Policy.Scripted || !CanRematch(s, o) || RematchIsAtWitness(o) {
		return
	}
	l.last = opening
	l.awaitPhones(opening)
	l.ownSetup = Setup{Rules: RulesOf(opening)}
	l.noteRegulars(opening, watchers)
	for _, seat := range o.Cheats.List() {
		l.bar(opening.At(seat).Key)
	}
	if rematchHost(o) != l.owner().Key() {
		if l.host != nil {
			l.host.close(Moved)
		}
		return
	}
	if l.host == nil {
		l.becomeHost(l.setupLike(opening), invite.NewCode())
	}
	h := l.host
	m := meta.Of(opening.Terms)
	h.opening = opening
	h.watchers = slices.Clone(watchers)
	h.reopen()
	h.rematch = &rematch{local: m.Local(), held: l.Seatless}
	h.setup.Players = 0
	for _, seat := range m.Machines(staying(o) &^ s.Mine).List() {
		h.rematch.players = append(h.rematch.players, opening.Players[seat])
	}
}

// WentHome says which players of the last match are not worth waiting for.
func (l *Lobby) WentHome(keys []chain.Key) { l.wentHome = keys }

// awaited names those who are not back for the rematch yet.
func (h *host) awaited() (names []string) {
	if h.rematch == nil {
		return nil
	}
	for _, p := range h.Party {
		if slices.Contains(h.notBack, p.Key()) || !p.Phone && !h.entered && !h.Seatless {
			names = append(names, p.Name)
		}
	}
	for _, p := range h.rematch.players {
		isBack := slices.ContainsFunc(h.visitors, func(v *visitor) bool { return v.conn.Peer() == p.Key })
		if h.regulars[p.Key] && !isBack && !slices.Contains(h.wentHome, p.Key) {
			names = append(names, p.Name)
		}
	}
	return names
}

// allAreBack does not hold for a host whom everyone has left, who may want to wait for others.
func (h *host) allAreBack() bool {
	return h.rematch != nil && len(h.awaited()) == 0 && (h.rematch.local || len(h.admitted(toPlay)) > 0)
}

// countDown runs for as long as all are back. A table that is one machine's alone has nobody to pause for.
func (h *host) countDown() {
	r := h.rematch
	switch {
	case r == nil:
	case r.held || !h.allAreBack():
		r.due = time.Time{}
	case r.local && len(h.watchers) == 0:
		r.due = time.Now()
	case r.due.IsZero():
		r.due = time.Now().Add(rematchPause)
	}
}

func (h *host) startsIn() (seconds int) {
	if h.rematch == nil || h.rematch.due.IsZero() {
		return 0
	}
	return int(math.Ceil(time.Until(h.rematch.due).Seconds()))
}

func (h *host) rematchIsDue() bool {
	return h.rematch != nil && !h.rematch.due.IsZero() && !time.Now().Before(h.rematch.due)
}

// holdRematch keeps a match from starting under a host who is changing it.
func (h *host) holdRematch() {
	if h.rematch != nil && h.allAreBack() {
		h.rematch.held = true
	}
}

// Rematch goes back to the lobby from a match that [CanRematch], to play or to watch.
// The next one starts soon after all its players have done so, or when the host says.
func (l *Lobby) Rematch(s protocol.Standing, watch bool) {
	host := rematchHost(s.Outcome())
	switch {
	case l.host != nil:
		l.host.entered = true
	case l.guest != nil || l.isLooking():
	case host != l.owner().Key():
		l.startJoin(invite.Invite{Host: host, Watch: watch}, s.Opening.ID())
	case l.hasGroup(): // our table has given way
		l.look()
	}
}
