package table

import (
	"bytes"
	"cmp"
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
		"For a table in another home, both of you add --online")
	errHostLost   = errors.New("the host has left, or the connection was lost: join again once the table is back")
	errNoTableFar = errors.New("no table with that code was found. Check the words, that the table is still open, and that the " +
		"host uses the same --online or --relay; `yahtzee doctor` with that flag tests your side")
	errNoHost = errors.New("the host does not answer. Check that the table is still open, that you are on " +
		"the same network, and that the host's firewall lets yahtzee in")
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
	listings map[chain.Key]answer
	refusal  refusal // the most telling one so far
	result   chan welcome
}

// find returns once a host has answered for good, or the search is given up.
// If again is not zero, it is the host to whom the connection was lost.
func (v *visit) find(k knock, again chain.Key) (welcome, error) {
	s := &search{visit: v, knock: k, host: cmp.Or(again, v.invite.Host), next: map[chain.Key]time.Time{}, listings: map[chain.Key]answer{}, result: make(chan welcome)}
	ctx, cancel := context.WithCancel(v.ctx)
	defer cancel()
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
			return welcome{}, ctx.Err()
		}
		if waited := time.Since(began); again != (chain.Key{}) && waited >= min(v.t.patience(), relayPatience) {
			return welcome{}, errHostLost
		} else if waited < v.t.patience() {
			continue
		}
		advice := s.advice()
		if advice != nil && v.t.config.Auto {
			return welcome{}, advice
		}
		v.post(func() { v.advice = advice })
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
		s.open++
		s.next[door] = time.Now().Add(time.Hour)
		s.t.tasks.Go(func() {
			w, err := s.try(ctx, door)
			if s.record(door, w.answer, err) {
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

func (s *search) try(ctx context.Context, door chain.Key) (w welcome, err error) {
	if w.conn, err = s.t.node.Knock(ctx, door); err != nil {
		return w, err
	}
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	defer context.AfterFunc(ctx, w.conn.Close)()

	k, me := s.knock, s.t.config.Profile.Key()
	if k.Purpose != toLook {
		k.Addrs = s.t.node.Addrs()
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
func (s *search) record(door chain.Key, a answer, err error) (final bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open--
	s.next[door] = time.Now().Add(searchPause / 2)
	isTable := err == nil && a.Refusal != noTable
	if isTable && a.Refusal != "" {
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
		return isTable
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
	switch {
	case len(s.listings) > 0:
		return nil
	case s.refusal != "":
		return s.refusal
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
