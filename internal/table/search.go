package table

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/p2p"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// The advice for a search that has taken too long.
var (
	errNoTable = errors.New("no table was found on this network. A firewall may be in the way, and guest Wi-Fi " +
		"often hides devices from each other: ask the host for the link, and run `yahtzee join LINK`. " +
		"For a table in another home, both of you add --online. " + p2p.PermissionAdvice)
	errHostLost   = errors.New("the host has left, or the connection was lost: join again once the table is back")
	errNoTableFar = errors.New("no table with that code was found. Check the words, that the table is still open, and that the " +
		"host uses the same --online or --relay; `yahtzee doctor` with that flag tests your side")
	errNoHost = errors.New("the host does not answer. Check that the table is still open, that you are on " +
		"the same network, and that the host's firewall lets yahtzee in. " + p2p.PermissionAdvice)
)

// welcome is a door that has not turned us away.
type welcome struct {
	conn *p2p.Conn
	answer
}

// search knocks at doors, each on its own goroutine so that a silent one holds
// up no other, until one of them gives an answer that ends it.
type search struct {
	*visit
	knock knock
	host  chain.Key // the only door to try, if known

	mu       sync.Mutex
	next     map[chain.Key]time.Time // when to knock again
	open     int
	untried  int // of the open knocks, those that are a door's first
	listings map[chain.Key]answer
	refusal  refusal // the most telling one so far
	result   chan welcome
}

// find returns once a host has answered for good, or the search is given up.
// After a connection is lost, it looks for that host alone.
func (v *visit) find(k knock, lost *p2p.Conn) (welcome, error) {
	s := &search{visit: v, knock: k, host: v.invite.Host, next: map[chain.Key]time.Time{}, listings: map[chain.Key]answer{}, result: make(chan welcome)}
	ctx, cancel := context.WithCancelCause(v.ctx)
	defer cancel(nil)
	if lost != nil {
		s.host = lost.Peer
		v.t.tasks.Go(func() { cancel(s.awaitHostGone(ctx, lost)) })
	}
	if v.secret != nil {
		v.t.node.Seek(ctx, v.secret.MeetingPoint())
	}
	ticker := time.NewTicker(searchPause)
	defer ticker.Stop()
	for began := time.Now(); ; {
		doors, news := v.t.node.Found()
		if s.host != (chain.Key{}) {
			doors = []chain.Key{s.host}
		}
		s.knockAt(ctx, doors)
		select {
		case w := <-s.result:
			return w, nil
		case <-news:
		case <-ticker.C:
		case <-ctx.Done():
			return welcome{}, context.Cause(ctx)
		}
		if lost != nil {
			continue
		}
		waited := time.Since(began)
		if s.hasWaited(waited, listingTime) {
			v.post(func() { v.listed = true })
		}
		if !s.hasWaited(waited, v.t.patience()) {
			continue
		}
		advice := s.advice()
		if advice != nil && v.t.config.Auto {
			return welcome{}, advice
		}
		v.post(func() { v.advice = advice })
	}
}

// hasWaited reports whether patience has run out. A slow door that has been found
// gets the time to answer.
func (s *search) hasWaited(waited, patience time.Duration) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return waited >= patience && s.untried == 0 || waited >= patience+slowDoorPatience
}

// awaitHostGone returns once there is no point in waiting for a lost host. A
// person can tell that better than we can, unless its program has quit.
func (s *search) awaitHostGone(ctx context.Context, lost *p2p.Conn) error {
	ticker := time.NewTicker(lanPatience / 2)
	defer ticker.Stop()
	for began := time.Now(); ; {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return ctx.Err()
		}
		if lost.PeerHasQuit(ctx) || s.t.config.Auto && time.Since(began) >= hostPatience {
			return errHostLost
		}
	}
}

func (s *search) knockAt(ctx context.Context, doors []chain.Key) {
	s.mu.Lock()
	defer s.mu.Unlock()
	slices.SortFunc(doors, func(a, b chain.Key) int { return s.next[a].Compare(s.next[b]) }) // so that each has its turn
	for _, door := range doors {
		if s.open == maxKnocksOpen || time.Now().Before(s.next[door]) {
			continue
		}
		first := s.next[door].IsZero()
		if first {
			s.untried++
		}
		s.open++
		s.next[door] = time.Now().Add(time.Hour)
		s.t.tasks.Go(func() {
			w, err := s.try(ctx, door)
			if s.record(door, first, w.answer, err) {
				select {
				case s.result <- w:
					return
				case <-ctx.Done():
				}
			}
			if w.conn != nil {
				w.conn.Finish()
			}
		})
	}
}

// try knocks at a door. Beyond the LAN anyone can claim to be the table, so a door
// that the invite does not name must prove the code before it hears who we are.
func (s *search) try(ctx context.Context, door chain.Key) (welcome, error) {
	conn, err := s.t.node.Knock(ctx, door)
	if err != nil {
		return welcome{}, err
	}
	if !conn.Near && door != s.host {
		w, err := s.ask(ctx, conn, knock{Version: chain.Version, Purpose: toLook})
		if err != nil || w.Refusal != "" || s.knock.Purpose == toLook {
			return w, err
		}
		conn.Finish()
		if conn, err = s.t.node.Knock(ctx, door); err != nil {
			return welcome{}, err
		}
	}
	return s.ask(ctx, conn, s.knock)
}

func (s *search) ask(ctx context.Context, conn *p2p.Conn, k knock) (w welcome, err error) {
	w.conn = conn
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	defer context.AfterFunc(ctx, w.conn.Close)()

	door, me := conn.Peer, s.t.config.Profile.Key()
	if k.Purpose != toLook {
		k.Addrs = s.t.node.AddrsFor(conn)
	}
	if s.secret != nil {
		k.Proof = new(s.secret.Proof(invite.Guest, door, me))
	}
	w.conn.Send(encode(k))
	if w.answer, err = receive[answer](w.conn); err != nil {
		return w, err
	}
	w.Host, w.Game = safe.Text(w.Host, chain.MaxNameLength), safe.Text(w.Game, chain.MaxNameLength)
	proved := s.secret == nil || w.Proof != nil && s.secret.Proves(*w.Proof, invite.Host, door, me)
	if w.Version != chain.Version {
		w.Refusal = otherVersion
	} else if !proved && w.Refusal != noTable {
		w.Refusal = wrongCode // whatever an impostor says
	}
	return w, nil
}

// record notes how a knock went, and reports whether that ends the search.
func (s *search) record(door chain.Key, first bool, a answer, err error) (final bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open--
	if first {
		s.untried--
	}
	s.next[door] = time.Now().Add(searchPause / 2)
	isTable := err == nil && a.Refusal != noTable
	if isTable && a.Refusal != "" || err == nil && door == s.host {
		s.refusal = a.Refusal
	}
	switch {
	case s.knock.Purpose == toLook:
		if delete(s.listings, door); isTable && a.Refusal == "" && len(s.listings) < maxListings {
			s.listings[door] = a
		}
		s.showListings()
		return false
	case s.rematch:
		return isTable && a.Refusal != tableStarted // the host may be a moment behind us
	case door == s.host:
		// Beyond the LAN, a host whose code has changed says that it has no table.
		return isTable || err == nil && s.invite.Code != invite.Code{}
	}
	return isTable && a.Refusal != wrongCode && a.Refusal != otherVersion // another table may take the code
}

func (s *search) showListings() {
	var tables []Listing
	for key, a := range s.listings {
		tables = append(tables, Listing{Person{Name: a.Host, Key: key}, a.Game, a.Players, a.Started})
	}
	slices.SortFunc(tables, func(a, b Listing) int { return bytes.Compare(a.Host.Key[:], b.Host.Key[:]) })
	s.post(func() { s.list(tables) })
}

func (s *search) advice() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch obstacle, blocked := s.t.node.Obstacle(); {
	case len(s.listings) > 0:
		return nil
	case s.refusal != "":
		return s.refusal
	case blocked:
		return errors.New(obstacle)
	case s.secret != nil && s.t.config.Network.Far():
		return errNoTableFar
	case s.host != (chain.Key{}):
		return errNoHost
	}
	return errNoTable
}

func (t *Table) patience() time.Duration {
	switch reach := t.config.Network.Reach; {
	case reach.Online:
		return onlinePatience
	case reach.Far():
		return relayPatience
	}
	return lanPatience
}
