package client

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/loop"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// afterglow is how long a match that is over and delivered stays served, for one
// who has missed our last receipt.
const afterglow = time.Minute

// Server keeps a player's unfinished matches going while they are not at them. It
// reveals, acknowledges and lets computer players move. It never moves or votes for a person.
type Server struct {
	config Config
	report func(News)
	loop   *loop.Loop
	node   peernet.Node // nil if there is nothing to serve
	// ownsNode says that no table shares it.
	ownsNode bool

	// The rest belongs to the loop.
	matches []*served
}

// News is an event in a served match: [Serving], [Turn], its end, or a [Warning].
type News struct {
	Event
	// View is nil for a match that cannot be served.
	View *table.View
}

type served struct {
	store  Store
	record profile.Record
	err    error // why it cannot be served
	table  *table.Table
	told   int // the step for which the player was last wanted
	ended  bool
	doneAt time.Time
}

// Serve opens all of the player's unfinished matches on one node. report is called
// for one thing at a time, and must not block for long.
func Serve(config Config, report func(News)) (*Server, error) {
	s := newServer(config.onThisMachine(), report)
	if err := s.connect(config.Network); err != nil {
		return nil, err
	}
	s.start(s.node)
	return s, nil
}

func newServer(config Config, report func(News)) *Server {
	config.Policy = policy.Standby()
	s := &Server{config: config, report: report, loop: loop.New()}
	for _, store := range config.Folder.Unfinished() {
		if store.File() == config.resuming {
			continue
		}
		record, err := recordOf(store)
		if err != nil || !meta.Of(record.Opening.Terms).Local() && config.ownSeats(record.Opening) != 0 {
			s.matches = append(s.matches, &served{store: store, record: record, err: err})
		}
	}
	return s
}

func (s *Server) places() (places []peernet.Place) {
	for _, m := range s.matches {
		if m.err == nil {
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
	for _, m := range all {
		s.loop.Post(s.loop.Context, func() { s.open(m) })
	}
}

func (s *Server) open(m *served) {
	if me := s.config.Profile; m.err == nil {
		m.table, m.err = s.config.openTable(&profile.Party{me}, table.Config{
			Record: m.record, Network: s.node, Reach: m.record.Reach, Policy: s.config.Policy,
			Talk: talk.NewLog(me.Name, me.Private, s.config.Clock), Changed: s.loop.Wake,
		}, m.store)
	}
	if s.matches = append(s.matches, m); m.err == nil {
		v := m.table.View()
		s.tell(m, Serving, "Serving %.8s: %s, round %d, %s.", v.Match.Opening.ID(), Against(v), story.Round(v.Match.State), m.record.Reach.Words())
	}
}

// Against names a match by its game and the other machines' players.
func Against(v *table.View) string {
	return games.Of(v.Match.State.Game).Title + " against " + words.Names(v.Match.Opening, v.Meta.Everyone()&^v.Mine)
}

func (s *Server) tell(m *served, kind Kind, format string, args ...any) {
	v := m.table.View()
	s.report(News{Event{Kind: kind, Match: v.Match.Opening.ID(), File: m.store.File(), Lines: []string{fmt.Sprintf(format, args...)}}, v})
}

func (s *Server) flush() (time.Duration, error) {
	s.matches = slices.DeleteFunc(s.matches, func(m *served) bool {
		done := s.follow(m)
		if done && m.table != nil {
			m.table.Stop()
		}
		return done
	})
	return afterglow, nil
}

// follow reports what is new in a match, and whether it needs no more serving.
func (s *Server) follow(m *served) (done bool) {
	if m.err == nil {
		m.err = m.table.View().Err
	}
	if m.err != nil {
		s.report(News{Event: Event{Kind: Warning, File: m.store.File(), Lines: []string{"Not served: " + safe.Line(m.err.Error()) + "."}}})
		return true
	}
	v := m.table.View()
	switch state := v.Match.State; {
	case v.MyMove() && m.told != state.Step:
		m.told = state.Step
		who := words.If(meta.SeatOf(v.Match.Opening, s.config.Profile.Key()).Has(state.Turn), "Your", words.Names(v.Match.Opening, protocol.SeatsOf(state.Turn))+"'s")
		s.tell(m, Turn, "%s move in %s.", who, Against(v))
	case v.Over() && !m.ended:
		m.ended = true
		end := (&Match{View: v, File: m.store.File()}).endEvent()
		end.Lines = []string{Against(v) + " is over. " + lastWord(v)}
		s.report(News{end, v})
	}
	if !v.Over() || !v.Settled && !v.Ousted {
		return false
	}
	m.doneAt = cmp.Or(m.doneAt, s.config.Clock())
	return s.config.Clock().Sub(m.doneAt) >= afterglow
}

func lastWord(v *table.View) string {
	if o := v.Outcome(); o != nil {
		return story.Outcome(o) + "."
	}
	return words.Sentence((&Match{View: v}).Ending().Error())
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
