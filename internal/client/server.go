package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/loop"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

const (
	// maxServed is how many matches are served at once.
	maxServed = 64
	// afterglow is how long a match that is over and delivered stays served, for one
	// who has missed our last receipt.
	afterglow = time.Minute

	// What has failed is tried again after FirstRetry, and at doubling intervals up to LastRetry.
	FirstRetry = time.Second
	LastRetry  = 30 * time.Second
)

var errBeyondLimit = fmt.Errorf("at most %d matches are served at once, the latest first. Finish some, or resume them and leave for good", maxServed)

// Server keeps a player's unfinished matches going while they are not at them. It
// reveals, acknowledges and lets computer players move. It never moves or votes for a person.
type Server struct {
	config Config
	report func(News)
	loop   *loop.Loop
	node   peernet.Node // nil if there is nothing to serve
	// ownsNode says that no table shares it.
	ownsNode bool
	outdated atomic.Bool

	// The rest belongs to the loop.
	matches []*served
}

// served is a match that the server answers for, whether or not its table is open.
type served struct {
	store  Store
	record profile.Record
	placed bool // the node was started with its reach and port in mind
	table  *table.Table
	err    error // why there is no table

	retryGap time.Duration
	retryAt  time.Time

	health health
	told   int // the step for which the player was last wanted
	ended  bool
	doneAt time.Time
}

// Serve opens all of the player's unfinished matches on one node. report is called
// for one thing at a time, and must not block for long.
func Serve(config Config, report func(News)) (*Server, error) {
	s := newServer(config.onThisMachine(), report)
	s.gather(func(profile.Record) bool { return true })
	if err := s.connect(config.Network); err != nil {
		return nil, err
	}
	s.start(s.node)
	return s, nil
}

func newServer(config Config, report func(News)) *Server {
	config.Policy = policy.Standby()
	return &Server{config: config, report: report, loop: loop.New()}
}

// gather takes on the unfinished matches whose record is wanted.
func (s *Server) gather(wanted func(profile.Record) bool) {
	room := maxServed
	for _, store := range s.config.Folder.Unfinished() {
		if store.File() == s.config.resuming || !wanted(store.Record()) {
			continue
		}
		m := &served{store: store}
		switch m.record, m.err = recordOf(store); {
		case m.err != nil:
		case meta.Of(m.record.Opening.Terms).Local() || s.config.ownSeats(m.record.Opening) == 0:
			continue
		case room == 0:
			m.err = errBeyondLimit
		default:
			m.placed = true
			room--
		}
		s.matches = append(s.matches, m)
	}
}

func (s *Server) places() (places []peernet.Place) {
	for _, m := range s.matches {
		if m.placed {
			places = append(places, peernet.Place{Reach: m.record.Reach, Port: m.record.Port})
		}
	}
	return places
}

// connect gives the server a node of its own, if it has anything to serve.
func (s *Server) connect(network peernet.Config) (err error) {
	network.Reach, network.Beside, network.Idle = peernet.Reach{}, s.places(), true
	if len(network.Beside) > 0 {
		network.Port = network.Beside[0].Port
		s.node, err = s.config.Connect(s.config.Profile.Private, network)
		s.ownsNode = err == nil
	}
	return err
}

// start opens the tables in the background, so that nobody waits for their audits.
func (s *Server) start(node peernet.Node) {
	all := s.matches
	s.node, s.matches = node, nil
	s.loop.Start(s.flush, s.cleanUp)
	s.loop.Post(s.loop.Context, func() { s.matches = all })
}

// sayGoodbyes serves only the matches that the player has left while a friend was off,
// as far as the node reaches.
func (s *Server) sayGoodbyes(node peernet.Node) {
	s.start(node)
	s.loop.Post(s.loop.Context, func() {
		s.gather(func(r profile.Record) bool {
			return r.OwesGoodbye() && (!r.Reach.Far() || r.Reach == s.config.Network.Reach)
		})
	})
}

// Outdated reports whether a new server would serve a match that this one cannot.
func (s *Server) Outdated() bool { return s.outdated.Load() }

func (s *Server) flush() (wait time.Duration, _ error) {
	before := len(s.matches)
	s.matches = slices.DeleteFunc(s.matches, func(m *served) bool {
		s.keepOpen(m)
		done := s.follow(m)
		if done {
			m.table.Stop()
		}
		return done
	})
	if len(s.matches) < before && slices.ContainsFunc(s.matches, (*served).waitsForRoom) {
		s.outdated.Store(true)
	}
	wait = afterglow
	for _, m := range s.matches {
		if m.table == nil && !m.waitsForRoom() {
			wait = min(wait, m.retryAt.Sub(s.config.Clock()))
		} else if m.table != nil && m.health == troubled {
			wait = min(wait, FirstRetry)
		}
	}
	return wait, nil
}

func (m *served) waitsForRoom() bool { return errors.Is(m.err, errBeyondLimit) }

// keepOpen closes a table that has failed, and opens one when it is time to try.
func (s *Server) keepOpen(m *served) {
	now := s.config.Clock()
	switch {
	case m.table != nil:
		if m.err = m.table.View().Err; m.err == nil {
			return
		}
	case m.waitsForRoom(), now.Before(m.retryAt), s.loop.Context.Err() != nil:
		return
	default:
		if m.err = s.open(m); m.err == nil {
			return
		}
	}
	if m.table != nil {
		m.table.Stop()
		m.table = nil
	}
	m.retryGap = min(max(2*m.retryGap, FirstRetry), LastRetry)
	m.retryAt = now.Add(m.retryGap)
}

func (s *Server) open(m *served) (err error) {
	if m.err != nil { // the files may have changed since
		if m.record, err = recordOf(m.store); err != nil {
			return err
		}
	}
	if !m.placed {
		s.outdated.Store(true)
		return m.err
	}
	me := s.config.Profile
	m.table, err = s.config.openTable(&profile.Party{me}, table.Config{
		Record: m.record, Network: s.node, Reach: m.record.Reach, Policy: s.config.Policy,
		Talk: talk.NewLog(me.Name, me.Private, s.config.Clock), Changed: s.loop.Wake,
	}, m.store)
	if err != nil {
		return err
	}
	return m.table.View().Err
}

// follow reports what is new in a match, and whether it needs no more serving.
func (s *Server) follow(m *served) (done bool) {
	if s.reportHealth(m); m.table == nil {
		return false
	}
	v := m.table.View()
	if v.Left {
		return v.Untold == 0 && v.RecordErr == nil
	}
	s.reportPlay(m, v)
	if !v.Over() || !v.Settled && !v.Ousted {
		return false
	}
	m.doneAt = cmp.Or(m.doneAt, s.config.Clock())
	return s.config.Clock().Sub(m.doneAt) >= afterglow
}

// Close stops every table, without a goodbye: whoever takes over links again at once.
func (s *Server) Close() {
	if s != nil {
		s.loop.Stop()
	}
}

func (s *Server) cleanUp() {
	var closing sync.WaitGroup
	for _, m := range s.matches {
		if m.table != nil {
			closing.Go(m.table.Stop)
		}
	}
	closing.Wait()
	if s.ownsNode {
		closeNode(s.node)
	}
}
