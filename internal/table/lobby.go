package table

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Setup is what the host decides.
type Setup struct {
	Game  protocol.Game
	Bots  []coach.Level
	Hints bool
	// Players is the number of seats at which the match starts by itself, or 0.
	Players int
}

// lobby is the host's side of a table. It outlives each match, to let in
// spectators and to seat a rematch.
type lobby struct {
	t      *Table
	setup  Setup
	code   invite.Code
	secret invite.Secret
	invite *Invite
	opened time.Time

	id      chain.Hash
	own     []chain.Player
	guests  []*guest // those in line too
	seating bool     // no match is being played
	entered bool     // the host is looking at the lobby, and not at the last result
	shown   []byte   // the roster that the guests have
	follows string

	regulars map[chain.Key]bool   // who was here for the last match, and whether they played it out
	answered map[chain.Key]*knock // what the host said yes to; nil for one turned away
	tickets  int
}

// Play opens a table with no network, and starts its match.
func Play(config Config, setup Setup) (*Table, error) {
	return open(config, func(t *Table) error {
		if err := t.openLobby(setup, invite.Code{}); err != nil {
			return err
		}
		return t.lobby.start()
	})
}

// Host opens a table for friends to join.
func Host(config Config, setup Setup) (*Table, error) {
	return open(config, func(t *Table) error {
		if err := t.connect(); err != nil {
			return err
		}
		return t.openLobby(setup, invite.NewCode())
	})
}

func (t *Table) openLobby(setup Setup, code invite.Code) error {
	if seats := len(t.party) + len(setup.Bots); seats > chain.MaxPlayers {
		return fmt.Errorf("a table has %d seats, and that makes %d players", chain.MaxPlayers, seats)
	}
	l := &lobby{t: t, setup: setup, code: code, opened: time.Now(), entered: true, answered: map[chain.Key]*knock{}}
	if t.node != nil {
		l.secret = code.Stretch()
		t.node.Offer(t.ctx, l.secret.MeetingPoint())
	}
	l.reopen()
	l.refreshInvite()
	t.lobby = l
	return nil
}

// reopen readies the lobby for a new match.
func (l *lobby) reopen() {
	rand.Read(l.id[:])
	l.own, l.seating = l.t.players(), true
}

// roster seats the host's keyboard, then each guest's, then the computers.
func (l *lobby) roster() roster {
	r := roster{Lobby: l.id, Target: l.setup.Players}
	m := meta.Meta{Hints: l.setup.Hints, Follows: l.follows}
	var names []string
	named := func(p chain.Player) chain.Player {
		p.Name = profile.Distinct(p.Name, func(name string) bool { return slices.Contains(names, safe.Fold(name)) })
		names = append(names, safe.Fold(p.Name))
		return p
	}
	sit := func(p chain.Player, s meta.Seat) {
		r.Terms.Players, m.Seats = append(r.Terms.Players, named(p)), append(m.Seats, s)
	}

	for _, p := range l.own {
		sit(p, meta.Seat{})
	}
	for _, g := range l.admitted(toPlay) {
		machine := len(m.Seats)
		for _, p := range g.Players {
			sit(p, meta.Seat{Machine: machine})
		}
	}
	for n, level := range l.setup.Bots {
		key := chain.KeyOf(l.t.config.Profile.BotKey(n))
		sit(chain.Player{Name: botNames[n], Key: key, Nonce: chain.Nonce(l.id[n:])}, meta.Seat{Bot: string(level)})
	}
	for _, g := range l.admitted(toWatch) {
		r.Watchers = append(r.Watchers, named(g.Players[0]))
	}
	r.Terms.Game, r.Terms.Options, r.Terms.Meta = l.setup.Game.Name(), protocol.Options(l.setup.Game), m.Encode()
	return r
}

func (l *lobby) admitted(p purpose) []*guest {
	return slices.DeleteFunc(slices.Clone(l.guests), func(g *guest) bool { return !g.admitted || g.Purpose != p })
}

func (l *lobby) seats() int {
	seats := len(l.own) + len(l.setup.Bots)
	for _, g := range l.admitted(toPlay) {
		seats += len(g.Players)
	}
	return seats
}

func (l *lobby) capacity() int {
	if l.setup.Players > 0 {
		return l.setup.Players
	}
	return chain.MaxPlayers
}

// settle shows the guests any change, and starts the match once everyone is in.
func (l *lobby) settle() {
	l.refreshInvite()
	if !l.seating {
		return
	}
	l.show()
	if l.entered && (l.setup.Players > 0 && l.seats() >= l.setup.Players || l.regularsAreBack()) {
		if err := l.start(); err != nil {
			l.t.fail(err)
		}
	}
}

func (l *lobby) show() {
	if frame := encode(lobbyFrame{Roster: new(l.roster())}); !bytes.Equal(frame, l.shown) {
		l.shown = frame
		l.tell(frame)
	}
}

func (l *lobby) tell(frame []byte) {
	for _, g := range l.guests {
		if g.admitted {
			g.conn.Send(frame)
		}
	}
}

func (l *lobby) regularsAreBack() bool {
	for key, played := range l.regulars {
		if played && !slices.ContainsFunc(l.guests, func(g *guest) bool { return g.conn.Peer == key }) {
			return false
		}
	}
	return l.regulars != nil
}

// start opens the match. The opening is on our disk before anyone is sent it.
func (l *lobby) start() error {
	if _, needsDealer := l.setup.Game.(protocol.Mines); needsDealer && l.seats() == 1 {
		l.setup.Bots = []coach.Level{coach.Default}
	}
	l.show()
	terms := l.roster().Terms
	terms.Created = time.Now().UTC().Format(time.RFC3339)
	opening, err := chain.Open(terms, l.t.config.Profile.Private)
	if err != nil {
		return err
	}
	var record profile.Record
	if l.t.node != nil {
		record.Code = l.code.String()
	}
	if err := l.t.begin(opening, record); err != nil {
		return err
	}
	l.seating, l.entered = false, false

	for _, g := range slices.Clone(l.guests) {
		switch {
		case g.admitted && g.Purpose == toPlay:
			l.deal(g)
		case g.admitted:
			l.showMatch(g)
		case g.Purpose == toPlay:
			l.dismiss(g, lobbyFrame{Refusal: tableStarted})
		}
	}
	return nil
}

// deal passes a player from the door to the match.
func (l *lobby) deal(g *guest) {
	m := l.t.match
	addrs := map[chain.Key][]string{}
	for _, key := range m.machines(m.remote()) {
		addrs[key] = l.t.node.Introduce(key, g.conn.Peer)
	}
	l.dismiss(g, lobbyFrame{Start: &start{m.standing.Match.Opening, addrs}})
}

// showMatch passes a spectator from the door to the match.
func (l *lobby) showMatch(g *guest) {
	l.t.match.addWatcher(g.conn.Peer)
	l.dismiss(g, lobbyFrame{Start: &start{Opening: l.t.match.standing.Match.Opening}})
}

func (l *lobby) close() {
	for _, g := range slices.Clone(l.guests) {
		l.dismiss(g, lobbyFrame{Refusal: hostLeft})
	}
}

func (l *lobby) view() *LobbyView {
	if !l.entered {
		return nil
	}
	v := l.t.lobbyView(l.roster())
	v.Hosting = true
	return v
}

// refreshInvite follows our addresses, which can change while friends are awaited.
func (l *lobby) refreshInvite() {
	if node := l.t.node; node != nil {
		reach := l.t.config.Network.Reach
		in := invite.Invite{Code: l.code, Host: l.t.config.Profile.Key(), Online: reach.Online, Relay: reach.Relay}
		in.Addrs = node.LinkAddrs(invite.MaxAddrs)
		l.invite = &Invite{
			Code: l.code.String(), Link: in.Link(), Command: "yahtzee join " + l.code.String() + reach.Flags(),
			Early: reach.Far() && !node.Reachable() && time.Since(l.opened) < relayWait,
		}
	}
}

// lobbyView shows a roster that has passed its checks.
func (t *Table) lobbyView(r roster) *LobbyView {
	m := meta.Of(r.Terms)
	v := &LobbyView{People: t.seated(r.Terms), Seats: len(r.Terms.Players), Target: r.Target, Hints: m.Hints, Rematch: m.Follows != ""}
	v.Game, _ = protocol.ParseGame(r.Terms)
	for _, w := range r.Watchers {
		p := t.person(w.Name, w.Key)
		p.Watching = true
		v.People = append(v.People, p)
	}
	return v
}
