package table

import (
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Clock is what is left of the time for a turn. The zero value is none.
type Clock struct {
	Left    time.Duration // in whole seconds
	Running bool
	// Expired says that the machine of the player on turn is to finish it.
	Expired bool
}

// clock is the part of a table that times turns. Every machine times them all, for its screens,
// but acts only for its own people. So a wrong clock can take nothing from anyone else.
type clock struct {
	*Table
	seat, played int // which turn it is
	used         time.Duration
	runningSince time.Time // zero while it stands
}

// tick gives how soon the clock shows another second.
func (c *clock) tick(now time.Time) time.Duration {
	state := c.standing.State
	if c.meta.Clock == 0 || state.Phase != protocol.Playing {
		return unattendedHeartbeat
	}
	if played := state.Game.Played(state.Turn); c.seat != state.Turn || c.played != played {
		*c = clock{Table: c.Table, seat: state.Turn, played: played}
	}
	if !c.runningSince.IsZero() {
		c.used += min(now.Sub(c.runningSince), longestDelay) // a machine that stalls is not a player who dawdles
	}
	c.runningSince = time.Time{}
	if !c.isTimed() || !c.playerCanMove() {
		return unattendedHeartbeat
	}
	c.runningSince = now
	return time.Second - c.used%time.Second
}

// isTimed reports whether it is a person's turn, at a table with a clock.
func (c *clock) isTimed() bool {
	state := c.standing.State
	return c.meta.Clock != 0 && state.Phase == protocol.Playing && !over(c.standing) &&
		c.meta.Seats[state.Turn].Bot == "" && !c.presence.breaks[state.Turn].IsStoodIn()
}

func (c *clock) playerCanMove() bool {
	s := c.standing
	return awaitsChoice(s, s.State.Seated) && s.Unheard == 0 && s.State.Seated&c.presence.away() == 0 &&
		c.presence.breaks[s.State.Turn] == talk.NoBreak && c.record.Waiting == nil && !c.votes.pending()
}

// hasExpired reports whether a seat's time for this turn is up.
func (c *clock) hasExpired(seat int) bool {
	return c.isTimed() && seat == c.seat && c.used >= c.meta.Clock
}

func (c *clock) view() Clock {
	if !c.isTimed() {
		return Clock{}
	}
	left := max(c.meta.Clock-c.used.Truncate(time.Second), 0)
	return Clock{Left: left, Running: !c.runningSince.IsZero(), Expired: c.hasExpired(c.seat)}
}
