// Package server keeps a player's unfinished matches going while they are not at them. It
// reveals, acknowledges and lets computer players move. It never moves or votes for a person.
package server

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/loop"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

const (
	// MaxServed is how many matches are served at once.
	MaxServed = 64
	// afterglow is how long a match that is over and delivered stays served, for one
	// who has missed our last receipt.
	afterglow = time.Minute

	// What has failed is tried again after FirstRetry, and at doubling intervals up to LastRetry.
	FirstRetry = time.Second
	LastRetry  = 30 * time.Second
)

var errBeyondLimit = fmt.Errorf("at most %d matches are served at once, the latest first. Finish some, "+
	"or resume them and leave for good", MaxServed)

// Config is whose matches are served.
type Config struct {
	machine.Machine
	// Except is the file of a match that is being played, if any.
	Except string
	// WithGroups links the player's groups too, and follows their invitations. It is for [Serve].
	WithGroups bool
	// AtHome keeps every match off the public network.
	AtHome bool
	// Report is called for one thing at a time, and must not block for long.
	Report func(News)
}

// Server serves matches on one node.
type Server struct {
	Config
	loop *loop.Loop
	node peernet.Node // nil if there is nothing to serve
	// ownsNode says that no table shares it.
	ownsNode bool
	outdated atomic.Bool

	presence

	matches []*served // belongs to the loop
}

// served is a match that the server answers for, whether or not its table is open.
type served struct {
	store  machine.Store
	record table.Record
	placed bool // the node was started with its reach and port in mind
	table  *table.Table
	err    error // why there is no table

	retryGap time.Duration
	retryAt  time.Time

	health Kind // Serving or Troubled, whichever was last reported
	told   int  // the step for which the player was last wanted
	ended  bool
	doneAt time.Time
}

// Serve opens all of the player's unfinished matches on a node of its own.
func Serve(config Config) (*Server, error) {
	s := Prepare(config)
	network := config.Network
	network.Reach = peernet.Reach{}
	var awaited []peernet.Place
	if config.WithGroups {
		s.findGroups()
		awaited = s.findTickets()
	}
	// A home screen that was given no flags listens as its player last did.
	var remembered group.Way
	if config.AtHome && len(s.groups) > 0 && network.Listen == nil && !network.NoLAN {
		remembered = s.groups[0].Way
		network.Listen = remembered.Listen
		network.NoLAN = remembered.NoLAN
	}
	network.Beside = slices.Concat(s.groupPlaces(), s.Places(), awaited)
	network.Idle = true
	if len(network.Beside) == 0 {
		s.run()
		return s, nil
	}
	network.Port = network.Beside[0].Port
	node, err := config.Connect(config.Profile.Private, network)
	if err != nil {
		return nil, remembered.Explain(err)
	}
	s.ownsNode = true
	s.node = node
	s.linkGroups()
	s.followWitnesses()
	s.run()
	return s, nil
}

// Prepare finds the matches, for a node that is to be shared. [Server.Start] must follow.
func Prepare(config Config) *Server {
	s := newServer(config)
	s.gather(func(table.Record) bool { return true })
	return s
}

func newServer(config Config) *Server {
	config.Policy = policy.Standby()
	return &Server{Config: config, loop: loop.New(), presence: presence{sitters: sitters{}}}
}

// gather takes on the unfinished matches whose record is wanted.
func (s *Server) gather(wanted func(table.Record) bool) {
	room := MaxServed
	for _, saved := range s.Folder().Unfinished() {
		if saved.File() == s.Except || !wanted(saved.Record()) {
			continue
		}
		m := &served{store: saved}
		m.record, m.err = machine.RecordOf(saved)
		switch {
		case m.err != nil:
		case meta.Of(m.record.Opening.Terms).Local() || s.Seats(m.record.Opening) == 0:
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

// Places are the reach and port with which each match was played.
func (s *Server) Places() (places []peernet.Place) {
	for _, m := range s.matches {
		if m.placed {
			places = append(places, peernet.Place{Reach: s.reachOf(m), Port: m.record.Port})
		}
	}
	return places
}

func (s *Server) reachOf(m *served) peernet.Reach {
	if s.AtHome {
		return m.record.Reach.Private()
	}
	return m.record.Reach
}

// Start opens the tables in the background, so that nobody waits for their audits.
func (s *Server) Start(node peernet.Node) {
	s.node = node
	s.run()
}

func (s *Server) run() {
	all := s.matches
	s.matches = nil
	s.loop.Start(s.flush, s.cleanUp)
	s.loop.Post(s.loop.Context, func() { s.matches = all })
}

// SayGoodbyes serves only the matches that the player has left while a friend was off,
// as far as a shared node reaches.
func SayGoodbyes(config Config, node peernet.Node) *Server {
	config.Report = func(News) {} // a goodbye that fails is tried at the next table
	s := newServer(config)
	s.Start(node)
	s.loop.Post(s.loop.Context, func() {
		s.gather(func(r table.Record) bool {
			return r.OwesGoodbye() && (!r.Reach.Far() || r.Reach == config.Network.Reach)
		})
	})
	return s
}

// Obstacle says what keeps the node from reaching anyone, if something does.
func (s *Server) Obstacle() string {
	if s.node == nil {
		return ""
	}
	obstacle, _ := s.node.Obstacle()
	return obstacle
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
			wait = min(wait, time.Until(m.retryAt))
		} else if m.table != nil && m.health == Troubled {
			wait = min(wait, FirstRetry)
		}
	}
	return wait, nil
}

func (m *served) waitsForRoom() bool { return errors.Is(m.err, errBeyondLimit) }

// keepOpen closes a table that has failed, and opens one when it is time to try.
func (s *Server) keepOpen(m *served) {
	now := time.Now()
	switch {
	case m.table != nil:
		m.err = m.table.View().Err
		if m.err == nil {
			return
		}
	case m.waitsForRoom(), now.Before(m.retryAt), s.loop.Context.Err() != nil:
		return
	default:
		m.err = s.open(m)
		if m.err == nil {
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
		if m.record, err = machine.RecordOf(m.store); err != nil {
			return err
		}
	}
	if !m.placed {
		s.outdated.Store(true)
		return m.err
	}
	me := s.Profile
	m.table, err = s.OpenTable(identity.Party{&me.Player}, table.Config{
		Record:  m.record,
		Network: s.node,
		Reach:   s.reachOf(m),
		Talk:    talk.NewLog(me.Name, me.Private),
		Changed: s.loop.Wake,
	}, m.store)
	if err != nil {
		return err
	}
	return m.table.View().Err
}

// follow reports what is new in a match, and whether it needs no more serving.
func (s *Server) follow(m *served) (done bool) {
	s.reportHealth(m)
	if m.table == nil {
		return false
	}
	v := m.table.View()
	if v.Left {
		return v.Untold == 0 && v.RecordErr == nil
	}
	s.reportPlay(m, v)
	if !v.Over() || !v.Settled && !v.Dropped {
		return false
	}
	m.doneAt = cmp.Or(m.doneAt, time.Now())
	return time.Since(m.doneAt) >= afterglow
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
	for _, l := range s.links {
		closing.Go(l.Stop)
	}
	closing.Wait()
	s.loop.Tasks.Wait()
	if s.ownsNode {
		machine.Disconnect(s.node)
	}
}
