// Package policy says how long a machine waits for others, and what it decides
// without asking its player.
package policy

import "time"

// MaxWatchers is how many spectators one match has room for.
const MaxWatchers = 16

// Policy holds for a whole table, from the search to the last match.
type Policy struct {
	// Pace is the pause before each computer move.
	Pace time.Duration

	// A vote to go on without a player is offered once they have held up the match
	// for Away while absent, for Later if they said that they will be back, or for
	// Thinking while there. No timer drops anyone.
	Away, Later, Thinking time.Duration
	// Break is that time for one who has said that they are away from the screen, and
	// Slow for anyone in a match that is played over days.
	Break, Slow time.Duration
	// Start is how long a host waits for all to accept, before it reopens the lobby.
	Start time.Duration
	// SilentHost is how long a guest waits in the lobby of one, and a spectator for
	// any player; zero is for ever.
	SilentHost time.Duration

	// Scripted says that there is nobody to ask. Only the code lets guests in, the first table that
	// is found will do, a search that finds nothing ends, and there is no rematch. The machine
	// votes against those who left for good, and with others against the absent.
	Scripted   bool
	Autoplay   bool // the computer plays the people's seats too
	Unattended bool // there is no screen, and the people's turns wait
	// Since is when a witness started. It blames nobody for the time in which it was off.
	Since time.Time
}

// Person is for someone at a keyboard, who can follow a computer's moves at its pace.
func Person() Policy {
	return Policy{
		Pace: 800 * time.Millisecond, Away: 20 * time.Second, Later: 10 * time.Minute, Thinking: 3 * time.Minute,
		Break: time.Hour, Slow: 72 * time.Hour, Start: 15 * time.Second,
	}
}

// Script is for a program that plays the seat.
func Script() Policy {
	p := Person()
	p.Scripted = true
	p.Pace = 0
	p.SilentHost = 10 * time.Minute
	return p
}

// Standby is for a match that is served for a person who is not at it.
func Standby() Policy {
	p := Person()
	p.Unattended = true
	return p
}

// Witness is for the seat of one that has been on since some time.
func Witness(since time.Time) Policy {
	p := Standby()
	p.Since = since
	return p
}
