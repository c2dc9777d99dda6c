// Package meta reads and writes what this program notes in an opening entry's
// "meta": which seats are computers and which share a machine. These are the
// players' own claims, and no status of a file depends on them.
package meta

import (
	"strconv"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// The limits of a clock for turns.
const (
	ShortestClock = 10 * time.Second
	LongestClock  = 10 * time.Minute
)

// Meta is the decoded form.
type Meta struct {
	Seats   []Seat         // the players'
	Witness protocol.Seats // its seat, if there is one
	Hints   bool           // the host allows hints
	Chances bool           // the host shows the chances of winning
	Slow    bool           // it is played over days
	Follows string         // the ID of the match of which this is a rematch
	// Clock is the time for a turn, or zero. A match over days has none.
	Clock time.Duration
	// Group is the one in whose Season the match counts, if it names one.
	Group  chain.Hash
	Season int
	// Household is the season of the host's own household in which it counts too, or zero.
	Household int
}

// Seat says who plays a seat, and where.
type Seat struct {
	// Bot is a computer player's level, or empty for a person.
	Bot string
	// Machine is the seat whose key is the network identity of the machine
	// that signs for this one. For most, it is the seat itself.
	Machine int
}

// Of decodes the meta of terms. Whatever makes no sense is taken as absent.
func Of(terms chain.Terms) Meta {
	m := Meta{
		Hints:   terms.Meta["hints"] == "on",
		Chances: terms.Meta["chances"] == "on",
		Slow:    terms.Meta["slow"] == "on",
		Follows: terms.Meta["follows"],
		Witness: protocol.WitnessOf(terms),
	}
	if m.Group.UnmarshalText([]byte(terms.Meta["group"])) != nil {
		m.Group = chain.Hash{}
	}
	m.Season, _ = strconv.Atoi(terms.Meta["season"])
	m.Household, _ = strconv.Atoi(terms.Meta["household"])
	clock, _ := time.ParseDuration(terms.Meta["clock"] + "s")
	if clock >= ShortestClock && clock <= LongestClock && !m.Slow && m.Witness == 0 {
		m.Clock = clock
	}
	for seat := range terms.Players {
		m.Seats = append(m.Seats, Seat{Bot: terms.Meta["bot."+strconv.Itoa(seat)], Machine: protocol.MachineOf(terms, seat)})
	}
	return m
}

// Encode is the inverse of Of.
func (m Meta) Encode() map[string]string {
	encoded := map[string]string{}
	for seat, s := range m.Seats {
		if s.Bot != "" {
			encoded["bot."+strconv.Itoa(seat)] = s.Bot
		}
		if s.Machine != seat {
			encoded["at."+strconv.Itoa(seat)] = strconv.Itoa(s.Machine)
		}
	}
	for key, on := range map[string]bool{"hints": m.Hints, "chances": m.Chances, "slow": m.Slow} {
		if on {
			encoded[key] = "on"
		}
	}
	if m.Clock != 0 {
		encoded["clock"] = strconv.Itoa(int(m.Clock.Seconds()))
	}
	if m.Household != 0 {
		encoded["household"] = strconv.Itoa(m.Household)
	}
	if m.Follows != "" {
		encoded["follows"] = m.Follows
	}
	if !m.Group.IsZero() {
		encoded["group"] = m.Group.String()
		encoded["season"] = strconv.Itoa(m.Season)
	}
	return encoded
}

// With gives every seat that shares a machine with one of seats.
func (m Meta) With(seats protocol.Seats) (all protocol.Seats) {
	machines := m.Machines(seats)
	for seat, s := range m.Seats {
		if machines.Has(s.Machine) {
			all |= protocol.SeatsOf(seat)
		}
	}
	return all | seats&m.Witness
}

// Machines gives the seats that stand for the machines of seats.
func (m Meta) Machines(seats protocol.Seats) (machines protocol.Seats) {
	for seat, s := range m.Seats {
		if seats.Has(seat) {
			machines |= protocol.SeatsOf(s.Machine)
		}
	}
	return machines | seats&m.Witness
}

// Everyone is the set of all players.
func (m Meta) Everyone() protocol.Seats { return protocol.Seats(1<<len(m.Seats) - 1) }

// Local reports whether all seats are on one machine.
func (m Meta) Local() bool { return m.Machines(m.Everyone()|m.Witness).Len() == 1 }

// SeatOf is the set of the one seat that has key, if any has.
func SeatOf(o *chain.Opening, key chain.Key) protocol.Seats { return protocol.SeatsOf(o.SeatOf(key)) }
