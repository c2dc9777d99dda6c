package lobby

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// guest is our way into one match of another's: the search, the wait at the door
// and the lobby. Its nonces serve for that one match and no other.
type guest struct {
	*Lobby
	ctx     context.Context
	cancel  context.CancelFunc
	invite  invite.Invite
	past    chain.Hash // the match that we come from, if any
	players []chain.Player
	began   time.Time
	among   []chain.Key // those at whose doors to knock, if the invite names nobody

	// The rest belongs to the loop.
	tables     []Listing
	advice     error
	missed     chain.Hash // the match for which we came too late, and which the player may want to watch
	tooLate    bool
	hostPerson identity.Person // once a host has answered
	conn       peernet.Conn
	roster     *roster
	audiences  []string  // of the latest rosters
	lostSince  time.Time // when the connection to the host broke; zero while there is one
}

// Join looks for the table of an invite. With neither a code nor a host in it, it
// lists the tables on the LAN, until Ask picks one.
func (l *Lobby) Join(in invite.Invite) {
	l.Node.Remember(in.Host, in.Addrs)
	l.startJoin(in, chain.Hash{})
}

// Ask asks the host of a listed table to be let in.
func (l *Lobby) Ask(host chain.Key, watch bool) error {
	if l.guest == nil || !l.guest.browsing() {
		return errors.New("a table has been chosen already")
	}
	l.startJoin(invite.Invite{Host: host, Watch: watch || l.guest.invite.Watch}, chain.Hash{})
	return nil
}

func (l *Lobby) startJoin(in invite.Invite, past chain.Hash) { l.newGuest(in, past).startAmong(nil) }

func (l *Lobby) newGuest(in invite.Invite, past chain.Hash) *guest {
	l.leaveGuest()
	g := &guest{Lobby: l, invite: in, past: past, players: l.ownPlayers(), began: time.Now()}
	g.ctx, g.cancel = context.WithCancel(l.Loop.Context)
	l.guest = g
	l.watching = in.Watch
	return g
}

func (g *guest) startAmong(doors []chain.Key) {
	g.among = doors
	g.Loop.Tasks.Go(func() {
		if err := g.run(); err != nil {
			g.post(func() { g.end(err) })
		}
	})
}

func (l *Lobby) leaveGuest() {
	if l.guest != nil {
		l.guest.cancel()
		l.guest = nil
	}
}

func (g *guest) post(job func()) { g.Loop.Post(g.ctx, job) }

func (g *guest) browsing() bool {
	return g.invite.Code == invite.Code{} && g.invite.Host.IsZero() && g.among == nil
}

func (g *guest) run() error {
	k := knock{Version: chain.Version, Purpose: toPlay, Players: g.players, Games: games.Names()}
	if g.browsing() {
		k.Purpose = toLook
		k.Players = nil
	} else if g.invite.Watch {
		k.Purpose = toWatch
		k.Players = g.players[:1]
	}
	var secret *invite.Secret
	if g.invite.Code != (invite.Code{}) {
		secret = new(g.Stretch(g.invite.Code))
	}
	searchFor := func(host chain.Key) *search {
		return &search{
			node:   g.Node,
			tasks:  &g.Loop.Tasks,
			me:     g.players[0].Key,
			knock:  k,
			host:   host,
			among:  g.among,
			secret: secret,
			past:   g.past,
		}
	}
	w, err := g.find(searchFor(g.invite.Host))
	for err == nil {
		err = g.stay(w)
		switch {
		case errors.Is(err, TableStarted) && !g.Policy.Scripted:
			g.post(func() { g.offerToWatch(w) })
			return nil
		case !errors.Is(err, ErrHostLost):
			return err
		}
		// A relay ends a connection after a while, and a laptop sleeps.
		g.post(func() { g.lostSince = time.Now() })
		w, err = g.findAgain(searchFor(w.conn.Peer()), w.conn)
	}
	return err
}

func (g *guest) meet(w welcome) {
	g.hostPerson = g.Circle.Person(w.Host, w.conn.Peer())
	g.lostSince = time.Time{}
}

func (g *guest) hasFoundHost() bool { return !g.hostPerson.Key.IsZero() }

// offerToWatch keeps a latecomer at the door.
func (g *guest) offerToWatch(w welcome) {
	g.meet(w)
	g.tooLate = true
	g.missed = w.Match
	g.roster = nil
}

// Switch has a guest knock again, to watch or for a seat.
func (l *Lobby) Switch(watch bool) error {
	g := l.guest
	if g == nil || !g.hasFoundHost() {
		return errors.New("only a guest can switch between a seat and watching")
	}
	l.startJoin(invite.Invite{Code: g.invite.Code, Host: g.hostPerson.Key, Watch: watch}, g.past)
	return nil
}

// find searches, and shows the tables that it finds or advice if it finds none.
func (g *guest) find(s *search) (welcome, error) {
	return s.run(g.ctx, func(waited time.Duration) error {
		tables := s.tables()
		advice := error(nil)
		if s.hasWaited(waited, patience(g.Reach)) {
			advice = s.advice(g.Reach.HasMeetingPlace())
		}
		if advice != nil && g.Policy.Scripted {
			return advice
		}
		g.post(func() {
			g.tables = recognize(tables, g.Circle)
			g.advice = advice
			if g.Policy.Scripted && len(tables) > 0 {
				open := slices.IndexFunc(tables, func(t Listing) bool { return !t.Started })
				g.fail(g.Ask(tables[max(open, 0)].Host.Key, false))
			}
		})
		return nil
	})
}

// findAgain waits for a host to whom the connection was lost, unless its program has quit.
func (g *guest) findAgain(s *search, lost peernet.Conn) (welcome, error) {
	select {
	case <-time.After(searchPause / 2): // or a host that hangs up at once would keep us busy
	case <-g.ctx.Done():
	}
	nextCheck := lanPatience / 2
	return s.run(g.ctx, func(waited time.Duration) error {
		if waited < nextCheck {
			return nil
		}
		nextCheck = waited + lanPatience
		if limit := g.Policy.SilentHost; limit > 0 && waited >= limit || lost.PeerHasQuit(g.ctx) {
			return ErrHostLost
		}
		return nil
	})
}

// stay follows a lobby until its match starts.
func (g *guest) stay(w welcome) error {
	defer w.conn.Finish()
	defer context.AfterFunc(g.ctx, w.conn.Close)()
	if w.Refusal != "" {
		return w.Refusal
	}
	g.post(func() {
		g.conn = w.conn
		g.meet(w)
	})
	for {
		f, err := receive[frame](w.conn)
		switch {
		case err != nil:
			return ErrHostLost
		case f.Refusal != "":
			return f.Refusal
		}
		g.post(func() { g.fail(g.take(f)) })
		if f.Start != nil {
			return nil
		}
	}
}

func (g *guest) take(f frame) error {
	switch {
	case g.err != nil: // after a bad roster, nothing is believed
	case f.Start != nil:
		return g.accept(f.Start)
	case f.Roster != nil:
		if err := f.Roster.check(g.hostPerson.Key); err != nil {
			return err
		}
		g.roster = f.Roster
		g.noteAudience(*f.Roster)
	case f.Note != nil && g.roster != nil && g.isFresh(f.Note):
		g.hear(f.Note, *g.roster)
	}
	return nil
}

// accept begins the match that the host has opened, if it is the one we were shown.
func (g *guest) accept(s *start) error {
	if s.Opening == nil {
		return errBadRoster
	}
	if err := g.checkOpening(s.Opening); err != nil {
		return err
	}
	for _, p := range s.Opening.Players {
		g.Node.Remember(p.Key, s.Addrs[p.Key])
	}
	g.leaveGuest()
	g.departed = ""
	g.unspent = nil
	g.out.Begin = &Begin{Opening: s.Opening, Watch: g.invite.Watch}
	return nil
}

func (g *guest) checkOpening(o *chain.Opening) error {
	var ours protocol.Seats
	for _, p := range g.players {
		ours |= meta.SeatOf(o, p.Key)
	}
	m := meta.Of(o.Terms)
	switch {
	case g.invite.Watch && ours == 0:
		return nil
	case g.invite.Watch, g.roster == nil, o.Players[0].Key != g.hostPerson.Key,
		m.With(ours) != ours, m.Machines(ours) != meta.SeatOf(o, g.players[0].Key):
		return errBadRoster
	}
	return protocol.CheckOffer(o, g.roster.Terms, g.players)
}
