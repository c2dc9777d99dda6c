package lobby

import (
	"errors"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// Why nothing has come of a search, besides a [Refusal].
var (
	ErrNoTable    = errors.New("no table was found on this network")
	ErrNoTableFar = errors.New("no table with that code was found")
	ErrNoHost     = errors.New("the host does not answer")
	ErrHostLost   = errors.New("the host has left, or the connection was lost")
)

// advice gives the likeliest reason why nothing has come of a search, or nil if
// there are tables to choose from.
func (s *search) advice(far bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	obstacle, blocked := s.node.Obstacle()
	switch {
	case len(s.listings) > 0:
		return nil
	case s.among != nil && s.host.IsZero():
		return HostLeft
	case s.refusal != "":
		return s.refusal
	case blocked:
		return errors.New(obstacle)
	case s.secret != nil && far:
		return ErrNoTableFar
	case !s.host.IsZero():
		return ErrNoHost
	}
	return ErrNoTable
}

func patience(reach peernet.Reach) time.Duration {
	switch {
	case reach.Online:
		return onlinePatience
	case reach.Far():
		return relayPatience
	}
	return lanPatience
}

func witnessPatience(reach peernet.Reach) time.Duration {
	reach.Witness = false // a link says where it is, so it takes no search
	return patience(reach)
}
