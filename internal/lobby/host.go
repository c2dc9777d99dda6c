package lobby

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Setup is what the host decides.
type Setup struct {
	Rules
	Bots []games.Level
	// Players is the number of seats at which the match starts by itself, or 0.
	Players int
	// WhenAllCome starts it once all of the group are in, or every seat is taken.
	WhenAllCome bool
	// Chosen says that the player has asked for some of this, and is to be told if another's table has its own.
	Chosen bool
}

// botNames are old words for the faces of a die.
var botNames = [chain.MaxPlayers - 1]string{"Ace", "Deuce", "Trey", "Cater", "Cinque", "Sice", "Pip"}

// host is the host's side of a lobby. It outlives each match, to let in spectators
// and to seat a rematch.
type host struct {
	*Lobby
	setup    Setup
	code     invite.Code
	secret   invite.Secret
	opened   time.Time
	withdraw context.CancelFunc // its offer beyond the LAN

	invite    Invite
	invitedAt time.Time

	id       chain.Hash
	own      []chain.Player
	visitors []*visitor
	seating  bool   // no match is being played
	entered  bool   // the host is looking at the lobby, and not at the last result
	shown    []byte // the roster that the guests have
	reopened time.Time
	// When the lobby last ran, and when it last knew of no earlier table of its group's.
	awake, wasFirst time.Time

	opening  *chain.Opening // of the latest match
	watchers []chain.Key    // of that match

	rematch *rematch // if the next match is one that starts by itself

	tickets int
}

// Host opens the lobby for others to join, if there is a network.
func (l *Lobby) Host(setup Setup) error {
	if err := l.checkSeats(setup); err != nil {
		return err
	}
	l.becomeHost(setup, invite.NewCode())
	l.host.reopen()
	l.host.entered = true
	return nil
}

func (l *Lobby) checkSeats(setup Setup) error {
	if seats := len(l.ownPlayers()) + len(setup.Bots); seats > chain.MaxPlayers {
		return fmt.Errorf("a table has %d seats, and that makes %d players", chain.MaxPlayers, seats)
	}
	return nil
}

func (l *Lobby) becomeHost(setup Setup, code invite.Code) {
	ctx, withdraw := context.WithCancel(l.Loop.Context)
	l.host = &host{Lobby: l, setup: setup, code: code, own: l.ownPlayers(), opened: time.Now(), withdraw: withdraw}
	l.watching = false
	if l.Node != nil {
		l.host.secret = l.Stretch(code)
		l.Node.Offer(ctx, l.host.secret.MeetingPoint())
	}
}

// close sends everyone away, and ends our time as the host.
func (h *host) close(why Refusal) {
	for len(h.visitors) > 0 {
		h.dismiss(h.visitors[0], frame{Refusal: why})
	}
	h.withdraw()
	h.host = nil
}

// reopen readies the lobby for a new match.
func (h *host) reopen() {
	rand.Read(h.id[:])
	h.own = h.ownPlayers()
	h.seating = true
	h.reopened = time.Now()
	h.awake = time.Time{}
	h.wasFirst = h.reopened
}

// roster seats the host's keyboard, then each guest's, then the computers.
func (h *host) roster() roster {
	r := roster{Lobby: h.id, Target: h.setup.Players, Awaited: h.awaited(), StartsIn: h.startsIn()}
	m := meta.Meta{Hints: h.setup.Hints, Chances: h.setup.Chances, Slow: h.setup.Slow, Clock: h.setup.Clock}
	if h.last != nil {
		m.Follows = h.last.ID().String()
	}
	machines := []chain.Player{h.own[0]}
	var names []string
	named := func(p chain.Player) chain.Player {
		p.Name = identity.Distinct(p.Name, func(name string) bool { return slices.Contains(names, safe.Fold(name)) })
		names = append(names, safe.Fold(p.Name))
		return p
	}
	sit := func(p chain.Player, s meta.Seat) {
		r.Terms.Players = append(r.Terms.Players, named(p))
		m.Seats = append(m.Seats, s)
	}

	for _, p := range h.own {
		sit(p, meta.Seat{})
	}
	for _, v := range h.admitted(toPlay) {
		machine := len(m.Seats)
		machines = append(machines, v.Players[0])
		for _, p := range v.Players {
			sit(p, meta.Seat{Machine: machine})
		}
	}
	for n, level := range h.setup.Bots {
		key := chain.KeyOf(h.owner().BotKey(n))
		sit(chain.Player{Name: botNames[n], Key: key, Nonce: chain.Nonce(h.id[n:])}, meta.Seat{Bot: string(level)})
	}
	for _, v := range h.admitted(toWatch) {
		r.Watchers = append(r.Watchers, named(v.Players[0]))
	}
	r.Terms.Game = h.setup.Game.Name()
	r.Terms.Options = protocol.Options(h.setup.Game)
	m.Group, m.Season = h.groupAmong(machines, h.id)
	if h.Seatless && len(machines) > 1 { // a visitor's terminal must not take a match out of the family's season
		_, m.Household = h.Company.Groups.ForHousehold(h.owner().Key())
	}
	r.Heirs = h.heirsAmong(machines)
	r.Terms.Meta = m.Encode()
	r.Vacant = h.isVacant()
	r.Leader = h.Leader
	if borrower := h.borrower(); borrower != nil {
		meta.Lend(h.owner().Name, h.owner().Key(), borrower.Private).AddTo(r.Terms.Meta)
	}
	return r
}

func (h *host) admitted(p purpose) []*visitor {
	return slices.DeleteFunc(slices.Clone(h.visitors), func(v *visitor) bool { return !v.admitted || v.Purpose != p })
}

func (h *host) seats() int {
	seats := len(h.own) + len(h.setup.Bots)
	for _, v := range h.admitted(toPlay) {
		seats += len(v.Players)
	}
	return seats
}

func (h *host) capacity() int {
	if h.setup.Players > 0 {
		return h.setup.Players
	}
	return chain.MaxPlayers
}

// advance shows the guests any change, and starts the match once everyone is in.
func (h *host) advance() {
	if h.seating {
		h.countDown()
		h.show()
		if h.entered && !h.isVacant() && (h.isFull() || h.rematchIsDue()) {
			h.fail(h.start())
		}
	}
	h.refreshInvite()
}

// isFull reports whether a table that starts by itself has all that it waits for.
func (h *host) isFull() bool {
	if h.setup.WhenAllCome {
		return h.seats() >= h.capacity() || len(h.absent(h.roster())) == 0
	}
	return h.setup.Players > 0 && h.seats() >= h.setup.Players
}

func (h *host) show() {
	data := encode(frame{Roster: new(h.roster())})
	if !bytes.Equal(data, h.shown) {
		h.shown = data
		h.tell(data)
	}
}

func (h *host) tell(data []byte) {
	for _, v := range h.visitors {
		if v.admitted {
			h.out.send(v.conn, data)
		}
	}
}

// start opens the match, and passes those who are in on to it.
func (h *host) start() error {
	for h.seats() < games.Of(h.setup.Game).MinSeats {
		h.setup.Bots = append(slices.Clip(h.setup.Bots), games.Default)
	}
	h.show()
	terms := h.roster().Terms
	terms.Created = time.Now().UTC().Format(time.RFC3339)
	opening, err := chain.Open(terms, h.owner().Private)
	if err != nil {
		return err
	}
	h.out.Begin = &Begin{Opening: opening}
	if h.Node != nil {
		h.out.Begin.Code = h.code.String()
	}
	h.seating = false
	h.entered = false
	h.rematch = nil
	h.departed = ""
	h.serve(opening, nil)

	for _, v := range slices.Clone(h.visitors) {
		switch {
		case v.admitted && v.Purpose == toPlay:
			h.sendStart(v)
		case v.admitted:
			h.sendStartToWatcher(v)
		case v.Purpose == toPlay:
			h.dismiss(v, frame{Refusal: TableStarted})
		}
	}
	return nil
}

// serve makes a match the latest, and its people regulars.
func (h *host) serve(opening *chain.Opening, watchers []chain.Key) {
	h.opening = opening
	h.watchers = slices.Clone(watchers)
	h.noteRegulars(opening, watchers)
}

func (l *Lobby) noteRegulars(opening *chain.Opening, watchers []chain.Key) {
	for _, p := range opening.Players {
		l.regulars[p.Key] = true
	}
	for _, key := range watchers {
		l.regulars[key] = true
	}
}

// sendStart passes a visitor from the door to the match.
func (h *host) sendStart(v *visitor) {
	m := meta.Of(h.opening.Terms)
	addrs := map[chain.Key][]string{}
	for _, seat := range m.Machines(m.Everyone()).List() {
		if key := h.opening.Players[seat].Key; key != h.owner().Key() {
			addrs[key] = h.Node.Introduce(key, v.conn.Peer())
		}
	}
	h.dismiss(v, frame{Start: &start{h.opening, addrs}})
}

func (h *host) sendStartToWatcher(v *visitor) {
	if !slices.Contains(h.watchers, v.conn.Peer()) {
		h.serve(h.opening, append(h.watchers, v.conn.Peer()))
		h.out.Watchers = append(h.out.Watchers, v.conn.Peer())
	}
	h.sendStart(v)
}

// refreshInvite follows our addresses, which can change. Asking for them at every step of a
// match would slow it down.
func (h *host) refreshInvite() {
	if h.Node == nil || !h.seating && time.Since(h.invitedAt) < inviteAge {
		return
	}
	in := invite.Invite{
		Code:   h.code,
		Host:   h.owner().Key(),
		Addrs:  h.Node.LinkAddrs(invite.MaxAddrs),
		Online: h.Reach.Online,
		Relay:  h.Reach.Relay,
	}
	if h.Reach.Address != "" {
		in.Direct = true
		in.Addrs = slices.Insert(in.Addrs, 0, h.Reach.Address)
	}
	early := h.Reach.HasMeetingPlace() && !h.Node.Reachable() && time.Since(h.opened) < relayWait
	h.invite = Invite{Code: h.code.String(), Link: in.Link(), Reach: h.Reach, Early: early, NeedsLink: in.OutreachesWords()}
	h.invitedAt = time.Now()
}
