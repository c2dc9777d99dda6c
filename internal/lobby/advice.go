package lobby

import (
	"errors"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

const permissions = "On macOS, the terminal needs " + peernet.MacPermission + ". On Windows, the host allows yahtzee in " + peernet.WindowsPrompt

// The advice for a search that has taken too long.
var (
	errNoTable = errors.New("no table was found on this network. A firewall may be in the way, and guest Wi-Fi " +
		"often hides devices from each other: ask the host for the link, and run `yahtzee join LINK`. " +
		"For a table in another home, both of you add --online. " + permissions)
	errHostLost   = errors.New("the host has left, or the connection was lost: join again once the table is back")
	errNoTableFar = errors.New("no table with that code was found. Check the words, that the table is still open, and that the " +
		"host uses the same --online or --relay; `yahtzee doctor` with that flag tests your side")
	errNoHost = errors.New("the host does not answer. Check that the table is still open, that you are on " +
		"the same network, and that the host's firewall lets yahtzee in. " + permissions)
)

// advice gives the likeliest reason why nothing has come of a search, or nil if
// there are tables to choose from.
func (s *search) advice(far bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch obstacle, blocked := s.node.Obstacle(); {
	case len(s.listings) > 0:
		return nil
	case s.refusal != "":
		return s.refusal
	case blocked:
		return errors.New(obstacle)
	case s.secret != nil && far:
		return errNoTableFar
	case s.host != (chain.Key{}):
		return errNoHost
	}
	return errNoTable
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
