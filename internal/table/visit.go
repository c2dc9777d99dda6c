package table

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/p2p"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// visit is a guest's way into one match: the search, the wait at the door and
// the lobby. Its nonces serve for that one match and no other.
type visit struct {
	t       *Table
	ctx     context.Context
	cancel  context.CancelFunc
	invite  invite.Invite
	watch   bool
	rematch bool
	players []chain.Player
	began   time.Time
	secret  *invite.Secret // if the invite has a code

	// The rest belongs to the loop.
	tables []Listing
	listed bool // every table that is going to answer has had the time to
	advice error
	host   *Person
	conn   *p2p.Conn
	roster *roster

	audiences []string  // of the latest rosters
	lostSince time.Time // when the connection to the host broke; zero while there is one
}

// Join looks for the table of an invite. With the zero Invite it lists the
// tables on the LAN, until Ask picks one.
func Join(config Config, in invite.Invite, watch bool) (*Table, error) {
	config.Network.Reach = ReachFor(in, config.Network.Reach)
	return open(config, func(t *Table) error { return t.seek(in, watch || in.Watch) })
}

// ReachFor gives how far a guest goes: as far as it chose to, or as the link says.
func ReachFor(in invite.Invite, chosen p2p.Reach) p2p.Reach {
	return p2p.Reach{Online: chosen.Online || in.Online, Relay: cmp.Or(chosen.Relay, in.Relay)}
}

func (t *Table) seek(in invite.Invite, watch bool) error {
	if err := t.connect(); err != nil {
		return err
	}
	t.node.Remember(in.Host, in.Addrs)
	t.setOut(&visit{invite: in, watch: watch})
	return nil
}

// Ask asks the host of a listed table to be let in.
func (t *Table) Ask(host chain.Key, watch bool) {
	t.post(func() {
		if t.visit != nil && t.visit.browsing() {
			t.setOut(&visit{invite: invite.Invite{Host: host}, watch: watch || t.visit.watch})
		}
	})
}

func (t *Table) setOut(v *visit) {
	if t.visit != nil {
		t.visit.cancel()
	}
	v.t, v.players, v.began = t, t.players(), time.Now()
	v.ctx, v.cancel = context.WithCancel(t.ctx)
	t.visit = v
	t.tasks.Go(func() {
		if err := v.run(); err != nil {
			v.post(func() { t.fail(err) })
		}
	})
}

func (v *visit) post(job func()) { v.t.postUntil(v.ctx, job) }

func (v *visit) browsing() bool {
	return v.invite.Code == invite.Code{} && v.invite.Host == chain.Key{}
}

func (v *visit) run() error {
	k := knock{Version: chain.Version, Purpose: toPlay, Players: v.players}
	if v.browsing() {
		k.Purpose, k.Players = toLook, nil
	} else if v.watch {
		k.Purpose, k.Players = toWatch, v.players[:1]
	}
	if v.invite.Code != (invite.Code{}) {
		v.secret = new(v.invite.Code.Stretch())
	}
	// A relay ends a connection after a while, and a laptop sleeps, so a lost
	// connection is made again.
	for lost := (*p2p.Conn)(nil); ; {
		w, err := v.find(k, lost)
		if err != nil {
			return err
		}
		if err := v.stay(w); !errors.Is(err, errHostLost) {
			return err
		}
		lost = w.conn
		v.post(func() { v.lostSince = time.Now() })
		select {
		case <-time.After(searchPause / 2):
		case <-v.ctx.Done():
		}
	}
}

// stay follows a lobby until its match starts.
func (v *visit) stay(w welcome) error {
	defer w.conn.Finish()
	defer context.AfterFunc(v.ctx, w.conn.Close)()
	if w.Refusal != "" {
		return w.Refusal
	}
	v.post(func() { v.conn, v.host, v.lostSince = w.conn, new(v.t.person(w.Host, w.conn.Peer)), time.Time{} })
	for {
		f, err := receive[lobbyFrame](w.conn)
		switch {
		case err != nil:
			return errHostLost
		case f.Refusal != "":
			return f.Refusal
		}
		v.post(func() {
			if err := v.take(f); err != nil {
				v.t.fail(err)
			}
		})
		if f.Start != nil {
			return nil
		}
	}
}

func (v *visit) take(f lobbyFrame) error {
	switch {
	case f.Start != nil:
		return v.accept(f.Start)
	case f.Roster != nil:
		if err := f.Roster.check(v.host.Key); err != nil {
			return err
		}
		v.roster = f.Roster
		v.noteAudience(*f.Roster)
	case f.Note != nil && v.roster != nil && v.isFresh(f.Note, time.Now()):
		v.t.hearInLobby(f.Note, *v.roster)
	}
	return nil
}

var errBadRoster = errors.New("the host's program sent a list of players that is not valid")

func (r *roster) check(host chain.Key) error {
	if chain.CheckPlayers(r.Terms.Players) != nil || r.Terms.Players[0].Key != host || len(r.Watchers) > maxWatchers ||
		slices.ContainsFunc(r.Watchers, func(p chain.Player) bool { return chain.CheckName(p.Name) != nil }) {
		return errBadRoster
	}
	_, err := protocol.ParseGame(r.Terms)
	return err
}

// accept begins the match that the host has opened, if it is the one we were shown.
func (v *visit) accept(s *start) error {
	if s.Opening == nil || s.Opening.Players[0].Key != v.host.Key && !v.watch {
		return errBadRoster
	}
	ours := seatsOf(s.Opening, v.players...)
	record := profile.Record{Ending: profile.Watched}
	if !v.watch {
		if v.roster == nil {
			return errBadRoster
		}
		if err := protocol.CheckOffer(s.Opening, v.roster.Terms, v.players); err != nil {
			return err
		}
		if m := meta.Of(s.Opening.Terms); m.With(ours) != ours || m.Machines(ours) != seatsOf(s.Opening, v.players[0]) {
			return errBadRoster
		}
		record = profile.Record{}
	} else if ours != 0 {
		return errBadRoster
	}
	for _, p := range s.Opening.Players {
		v.t.node.Remember(p.Key, s.Addrs[p.Key])
	}
	v.cancel()
	v.t.visit = nil
	return v.t.begin(s.Opening, record)
}

func seatsOf(o *chain.Opening, players ...chain.Player) (seats protocol.Seats) {
	for _, player := range players {
		seats |= protocol.SeatsOf(slices.IndexFunc(o.Players, func(p chain.Player) bool { return p.Key == player.Key }))
	}
	return seats
}

// list takes the tables found so far. With nobody to choose, the first will do.
func (v *visit) list(tables []Listing) {
	for i, table := range tables {
		tables[i].Host = v.t.person(table.Host.Name, table.Host.Key)
	}
	v.tables = tables
	if v.t.config.Auto && len(tables) > 0 {
		pick := max(slices.IndexFunc(tables, func(l Listing) bool { return !l.Started }), 0)
		v.t.setOut(&visit{invite: invite.Invite{Host: tables[pick].Host.Key}, watch: v.watch})
	}
}

// absence words the wait for a host to whom the connection is lost.
func (v *visit) absence(now time.Time) string {
	if now.Sub(v.lostSince) < lanPatience {
		return "The connection to " + v.host.Name + " is lost. Connecting again…"
	}
	return v.host.Name + " does not answer, and their machine may be asleep. You get back in as soon as it wakes."
}

func (v *visit) view() (*SearchView, *LobbyView) {
	if v.roster != nil {
		return nil, v.t.lobbyView(*v.roster)
	}
	s := &SearchView{
		Tables: v.tables, Asking: v.host, Direct: !v.browsing(), Far: v.t.config.Network.Far(),
		Complete: v.listed, Watching: v.watch, Invite: v.invite, Elapsed: time.Since(v.began),
	}
	if v.advice != nil && v.host == nil && len(v.tables) == 0 {
		s.Advice = v.advice.Error()
	}
	return s, nil
}
