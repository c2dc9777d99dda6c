package lobby

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

var errListed = errors.New("every table has had the time to answer")

// List gives the tables that answer on the LAN within a moment.
func List(ctx context.Context, node peernet.Node, circle identity.Circle) ([]Listing, error) {
	s := &search{node: node, tasks: new(sync.WaitGroup), knock: knock{Version: chain.Version, Purpose: toLook}}
	defer s.tasks.Wait()
	_, err := s.run(ctx, func(waited time.Duration) error {
		if s.hasWaited(waited, listingTime) {
			return errListed
		}
		return nil
	})
	if !errors.Is(err, errListed) {
		return nil, err
	}
	return recognize(s.tables(), circle), s.advice(false)
}

// tables are those that have answered a look.
func (s *search) tables() (tables []Listing) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, a := range s.listings {
		tables = append(tables, Listing{identity.Person{Name: a.Host, Key: key}, a.Game, a.Players, a.Started})
	}
	slices.SortFunc(tables, func(a, b Listing) int { return bytes.Compare(a.Host.Key[:], b.Host.Key[:]) })
	return tables
}

func recognize(tables []Listing, circle identity.Circle) []Listing {
	for i, t := range tables {
		tables[i].Host = circle.Person(t.Host.Name, t.Host.Key)
	}
	return tables
}

func (s *search) listing(door chain.Key) (a answer, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	a, found = s.listings[door]
	return a, found
}
