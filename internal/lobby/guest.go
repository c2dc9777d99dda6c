package lobby

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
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

	// The rest belongs to the loop.
	tables     []Listing
	advice     error
	tooLate    bool // for a seat, so that the player is asked whether to watch
	hostPerson *profile.Person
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

func (l *Lobby) startJoin(in invite.Invite, past chain.Hash) {
	if l.guest != nil {
		l.guest.cancel()
	}
	g := &guest{Lobby: l, invite: in, past: past, players: l.Party.Players(), began: l.Clock()}
	g.ctx, g.cancel = context.WithCancel(l.Loop.Context)
	l.guest = g
	l.Loop.Tasks.Go(func() {
		err := g.run()
		g.post(func() { l.fail(err) })
	})
}

func (g *guest) post(job func()) { g.Loop.Post(g.ctx, job) }

func (g *guest) browsing() bool {
	return g.invite.Code == invite.Code{} && g.invite.Host == chain.Key{}
}

func (g *guest) run() error {
	k := knock{Version: chain.Version, Purpose: toPlay, Players: g.players, Games: games.Names()}
	if g.browsing() {
		k.Purpose, k.Players = toLook, nil
	} else if g.invite.Watch {
		k.Purpose, k.Players = toWatch, g.players[:1]
	}
	var secret *invite.Secret
	if g.invite.Code != (invite.Code{}) {
		secret = new(g.Stretch(g.invite.Code))
	}
	searchFor := func(host chain.Key) *search {
		return &search{node: g.Node, tasks: &g.Loop.Tasks, me: g.players[0].Key, knock: k, host: host, secret: secret, past: g.past}
	}
	w, err := g.find(searchFor(g.invite.Host))
	for err == nil {
		switch err := g.stay(w); {
		case errors.Is(err, tableStarted) && !g.Policy.GiveUp:
			g.post(func() { g.offerToWatch(w) })
			return nil
		case !errors.Is(err, errHostLost):
			return err
		}
		// A relay ends a connection after a while, and a laptop sleeps.
		g.post(func() { g.lostSince = g.Clock() })
		w, err = g.findAgain(searchFor(w.conn.Peer()), w.conn)
	}
	return err
}

// offerToWatch keeps a latecomer at the door, unless the match is one of their own.
func (g *guest) offerToWatch(w welcome) {
	if g.HasSaved(w.Match) {
		g.fail(tableStarted)
	}
	g.tooLate, g.roster, g.invite.Host, g.lostSince = true, nil, w.conn.Peer(), time.Time{}
	g.hostPerson = new(g.Circle.Person(w.Host, w.conn.Peer()))
}

// Switch has a guest knock again, to watch or for a seat.
func (l *Lobby) Switch(watch bool) error {
	g := l.guest
	if g == nil || g.hostPerson == nil {
		return errors.New("only a guest can switch between a seat and watching")
	}
	l.startJoin(invite.Invite{Code: g.invite.Code, Host: g.hostPerson.Key, Watch: watch}, g.past)
	return nil
}

// GiveUp ends the evening of a latecomer who does not want to watch.
func (l *Lobby) GiveUp() { l.fail(ErrTooLate) }

// ErrTooLate is what one who comes for a seat is told once the match has started.
var ErrTooLate error = tableStarted

// find searches, and shows the tables that it finds or advice if it finds none.
func (g *guest) find(s *search) (welcome, error) {
	return s.run(g.ctx, func(waited time.Duration) error {
		tables, advice := s.tables(), error(nil)
		if s.hasWaited(waited, patience(g.Reach)) {
			advice = s.advice(g.Reach.Far())
		}
		if advice != nil && g.Policy.GiveUp {
			return advice
		}
		g.post(func() {
			g.tables, g.advice = recognize(tables, *g.Circle), advice
			if g.Policy.PickTable && len(tables) > 0 {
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
			return errHostLost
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
		g.conn, g.hostPerson, g.lostSince = w.conn, new(g.Circle.Person(w.Host, w.conn.Peer())), time.Time{}
	})
	for {
		f, err := receive[frame](w.conn)
		switch {
		case err != nil:
			return errHostLost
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
	g.cancel()
	g.guest = nil
	if g.invite.Watch {
		return g.Begin(s.Opening, profile.Record{Ending: profile.Watched})
	}
	return g.Begin(s.Opening, profile.Record{})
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

func (g *guest) view() (v View) {
	switch {
	case g.lostSince.IsZero():
	case g.Clock().Sub(g.lostSince) < lanPatience:
		v.Notice = "The connection to " + g.hostPerson.Name + " is lost. Connecting again…"
	default:
		v.Notice = g.hostPerson.Name + " does not answer, and their machine may be asleep. You get back in as soon as it wakes."
	}
	if g.roster != nil {
		v.Room = g.room(*g.roster)
		v.Room.Watching = g.invite.Watch
		return v
	}
	v.Search = &Search{Tables: g.tables, Asking: g.hostPerson, TooLate: g.tooLate, Direct: !g.browsing(), Far: g.Reach.Far(), Invite: g.invite, Elapsed: g.Clock().Sub(g.began)}
	if g.advice != nil && g.hostPerson == nil {
		v.Search.Advice = g.advice.Error()
	}
	return v
}
