package lobby

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// welcome is a door that has not turned us away.
type welcome struct {
	conn peernet.Conn
	answer
}

// search knocks at doors, each on its own goroutine so that a silent one holds
// up no other, until one of them gives an answer that ends it.
type search struct {
	node   peernet.Node
	tasks  *sync.WaitGroup
	me     chain.Key
	knock  knock
	host   chain.Key      // the only door to try, if known
	among  []chain.Key    // or else those to try, if not all that are found
	secret *invite.Secret // if we have a code
	// past is the match that we come from, at which the host may still be.
	past chain.Hash

	mu       sync.Mutex
	next     map[chain.Key]time.Time // when to knock again
	open     int
	untried  int // of the open knocks, those that are a door's first
	listings map[chain.Key]answer
	refusal  Refusal // the most telling one so far
	answered chan struct{}
	result   chan welcome
}

// run returns once a host has answered for good, or progress gives an error.
func (s *search) run(ctx context.Context, progress func(waited time.Duration) error) (welcome, error) {
	s.next = map[chain.Key]time.Time{}
	s.listings = map[chain.Key]answer{}
	s.answered = make(chan struct{}, 1)
	s.result = make(chan welcome)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if s.secret != nil {
		s.node.Seek(ctx, s.secret.MeetingPoint())
	}
	ticks := time.Tick(searchPause)
	// A search that was called off must not knock: that would oust the visit that replaces it.
	for began := time.Now(); ctx.Err() == nil; {
		doors, news := s.node.Found()
		if !s.host.IsZero() {
			doors = []chain.Key{s.host}
		} else if s.among != nil {
			doors = slices.Clone(s.among)
		}
		s.knockAt(ctx, doors)
		select {
		case w := <-s.result:
			return w, nil
		case <-ctx.Done():
			continue
		case <-s.answered:
		case <-news:
		case <-ticks:
		}
		if err := progress(time.Since(began)); err != nil {
			return welcome{}, err
		}
	}
	return welcome{}, ctx.Err()
}

// hasWaited reports whether patience has run out. A slow door that has been found
// gets the time to answer.
func (s *search) hasWaited(waited, patience time.Duration) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return waited >= patience && s.untried == 0 || waited >= patience+slowDoorPatience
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
		s.tasks.Go(func() {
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
	conn, err := s.node.Knock(ctx, door)
	if err != nil {
		return welcome{}, err
	}
	if !conn.Near() && door != s.host {
		w, err := s.ask(ctx, conn, knock{Version: chain.Version, Purpose: toLook})
		if err != nil || w.Refusal != "" || s.knock.Purpose == toLook {
			return w, err
		}
		conn.Finish()
		if conn, err = s.node.Knock(ctx, door); err != nil {
			return welcome{}, err
		}
	}
	return s.ask(ctx, conn, s.knock)
}

func (s *search) ask(ctx context.Context, conn peernet.Conn, k knock) (w welcome, err error) {
	w.conn = conn
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	defer context.AfterFunc(ctx, w.conn.Close)()

	door := conn.Peer()
	if k.Purpose != toLook {
		k.Addrs = conn.OwnAddrs()
	}
	if s.secret != nil {
		k.Proof = new(s.secret.Proof(invite.Guest, door, s.me))
	}
	w.conn.Send(encode(k))
	if w.answer, err = receive[answer](w.conn); err != nil {
		return w, err
	}
	w.Host = safe.Text(w.Host, chain.MaxNameLength)
	w.Game = safe.Text(w.Game, chain.MaxNameLength)
	proved := s.secret == nil || w.Proof != nil && s.secret.Proves(*w.Proof, invite.Host, door, s.me)
	if w.Version != chain.Version {
		w.Refusal = OtherVersion
	} else if !proved && w.Refusal != NoTable {
		w.Refusal = WrongCode // whatever an impostor says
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
	isTable := err == nil && a.Refusal != NoTable
	if isTable && a.Refusal != "" || err == nil && door == s.host {
		s.refusal = a.Refusal
	}
	switch {
	case s.knock.Purpose == toLook:
		delete(s.listings, door)
		if isTable && a.Refusal == "" && len(s.listings) < maxListings {
			s.listings[door] = a
		}
		select {
		case s.answered <- struct{}{}:
		default:
		}
		return false
	case !s.past.IsZero():
		return isTable && (a.Refusal != TableStarted || a.isPast(s.past))
	case door == s.host:
		// Beyond the LAN, a host whose code has changed says that it has no table.
		return isTable || err == nil && s.secret != nil
	}
	return isTable && a.Refusal != WrongCode && a.Refusal != OtherVersion // another table may take the code
}
