package lobby

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Rules are what is played, and what the host has turned on.
type Rules struct {
	Game    protocol.Game
	Hints   bool
	Chances bool
	Slow    bool          // the match is played over days
	Clock   time.Duration // for a turn, or zero
}

func rulesOf(game protocol.Game, m meta.Meta) Rules {
	return Rules{game, m.Hints, m.Chances, m.Slow, m.Clock}
}

// Clocks are those that a switch offers.
var Clocks = []time.Duration{0, 30 * time.Second, 60 * time.Second, 90 * time.Second}

// SetClock takes the place of playing over days.
func (r *Rules) SetClock(clock time.Duration) {
	r.Clock = clock
	r.Slow = r.Slow && clock == 0
}

// SetSlow takes the place of a clock.
func (r *Rules) SetSlow(slow bool) {
	r.Slow = slow
	if slow {
		r.Clock = 0
	}
}

// NextClock turns the switch.
func (r *Rules) NextClock() {
	r.SetClock(Clocks[(slices.Index(Clocks, r.Clock)+1)%len(Clocks)])
}

// ParseClock reads a time for a turn. A bare number is of seconds.
func ParseClock(text string) (time.Duration, error) {
	typed := strings.NewReplacer(" ", "", "off", "0", "min", "m", "sec", "s").Replace(strings.ToLower(text))
	if _, err := strconv.Atoi(typed); err == nil {
		typed += "s"
	}
	clock, err := time.ParseDuration(typed)
	if err != nil || clock != 0 && (clock < meta.ShortestClock || clock > meta.LongestClock) {
		return 0, fmt.Errorf("the time for a turn is from %.0fs to %.0fm, such as 60s, or off, and not %.20q",
			meta.ShortestClock.Seconds(), meta.LongestClock.Minutes(), text)
	}
	return clock.Round(time.Second), nil
}
