// Package invitation is a table that waits at a witness until its players have come, one at a time:
// what the witness keeps of it, what each player keeps, and what they say at its door. It has no files.
package invitation

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// MaxPlayers leaves a seat for the witness.
const MaxPlayers = chain.MaxPlayers - 1

const (
	maxAddrs     = 12
	maxTextBytes = 300 // of an address, a computer's level, or a game's options
)

// Address says which table is meant. It has one of its fields.
type Address struct {
	// Point follows from the table's code, which the witness never learns.
	Point chain.Hash `json:"point,omitzero"`
	// For are the machines of people who have played together, in ascending order. They need no code.
	For []chain.Key `json:"for,omitempty"`
}

// For gives the address of the next match between some machines.
func For(machines []chain.Key) Address {
	return Address{For: slices.SortedFunc(slices.Values(machines), func(a, b chain.Key) int {
		return bytes.Compare(a[:], b[:])
	})}
}

// Is reports whether two addresses are the same.
func (a Address) Is(other Address) bool {
	return a.Point == other.Point && slices.Equal(a.For, other.For)
}

// Admits reports whether a machine may ask about the table.
func (a Address) Admits(key chain.Key) bool {
	if len(a.For) == 0 {
		return !a.Point.IsZero()
	}
	distinct := slices.Compact(For(a.For).For)
	return a.Point.IsZero() && len(a.For) <= MaxPlayers && slices.Equal(distinct, a.For) && slices.Contains(a.For, key)
}

// Terms are what the first to come has chosen.
type Terms struct {
	Game    string `json:"game"`
	Options string `json:"options"`
	Hints   bool   `json:"hints,omitzero"`
	Chances bool   `json:"chances,omitzero"`
	// Seats is how many players a table with a code waits for.
	Seats int `json:"seats,omitzero"`
}

// Party is those who play on one machine, its owner first.
type Party struct {
	Seats []Seat `json:"seats"`
	// Proof shows the other players that the machine has the table's code.
	Proof chain.Hash `json:"proof,omitzero"`
	Addrs []string   `json:"addrs,omitempty"`
}

// Seat is a player, and their level if they are a computer.
type Seat struct {
	chain.Player
	Bot string `json:"bot,omitempty"`
}

// Key is that of the machine.
func (p Party) Key() chain.Key { return p.Seats[0].Key }

// Claims say where a match belongs. The last to come supplies them, since only then is its company known.
type Claims struct {
	// Among are the machines that they were worked out for, in their order at the table.
	Among   []chain.Key `json:"among,omitempty"`
	Group   chain.Hash  `json:"group,omitzero"`
	Season  int         `json:"season,omitzero"`
	Follows chain.Hash  `json:"follows,omitzero"`
}

// Invitation is a table at a witness.
type Invitation struct {
	Address
	Terms   Terms   `json:"terms"`
	Parties []Party `json:"parties"`
	// Opening is set once all have come.
	Opening *chain.Opening `json:"opening,omitzero"`
}

// Machines are the keys of the parties.
func (in Invitation) Machines() (keys []chain.Key) {
	for _, p := range in.Parties {
		keys = append(keys, p.Key())
	}
	return keys
}

// Seats reports whether a party is at the table with those very nonces.
func (in Invitation) Seats(party Party) bool {
	return slices.ContainsFunc(in.Parties, func(p Party) bool { return slices.Equal(p.Seats, party.Seats) })
}

// With gives the table with a party in the place of any earlier one from its machine.
func (in Invitation) With(party Party) Invitation {
	in.Parties = slices.Clone(in.Parties)
	if i := slices.Index(in.Machines(), party.Key()); i >= 0 {
		in.Parties[i] = party
	} else {
		in.Parties = append(in.Parties, party)
	}
	return in
}

func (in Invitation) taken() (seats int) {
	for _, p := range in.Parties {
		seats += len(p.Seats)
	}
	return seats
}

// IsComplete reports whether all have come.
func (in Invitation) IsComplete() bool {
	if len(in.For) > 0 {
		return len(in.Parties) == len(in.For)
	}
	return in.taken() == in.Terms.Seats
}

// ErrNoRoom refuses a party that is larger than the seats that are left.
var ErrNoRoom = errors.New("the table has too few seats left")

// Check says why a table that comes from a peer or a file cannot be used.
func (in Invitation) Check() error {
	errMalformed := errors.New("the invitation is not valid")
	if len(in.Parties) == 0 || len(in.Terms.Options) > maxTextBytes || in.Terms.Seats > MaxPlayers {
		return errMalformed
	}
	isLong := func(text string) bool { return len(text) > maxTextBytes }
	isOdd := func(s Seat) bool { return isLong(s.Bot) || chain.CheckName(s.Name) != nil }
	for _, p := range in.Parties {
		if len(p.Seats) == 0 || slices.ContainsFunc(p.Seats, isOdd) || !in.Admits(p.Key()) ||
			len(p.Addrs) > maxAddrs || slices.ContainsFunc(p.Addrs, isLong) {
			return errMalformed
		}
	}
	stillToCome := max(len(in.For)-len(in.Parties), 0)
	if in.taken()+stillToCome > MaxPlayers || len(in.For) == 0 && in.taken() > in.Terms.Seats {
		return ErrNoRoom
	}
	terms := in.Roster(Claims{})
	game, err := protocol.ParseGame(terms)
	if err == nil && !protocol.TakesWitness(game) {
		err = fmt.Errorf("%s takes no witness, since its dealer answers every pick", game.Name())
	}
	return errors.Join(err, chain.CheckPlayers(terms.Players))
}

// Roster gives the terms of an opening for those who have come, but for its witness and its date.
func (in Invitation) Roster(claims Claims) chain.Terms {
	terms := chain.Terms{Game: in.Terms.Game, Options: []byte(in.Terms.Options)}
	m := meta.Meta{Hints: in.Terms.Hints, Chances: in.Terms.Chances, Slow: true, Group: claims.Group, Season: claims.Season}
	if !claims.Follows.IsZero() {
		m.Follows = claims.Follows.String()
	}
	isTaken := func(name string) bool {
		return slices.ContainsFunc(terms.Players, func(p chain.Player) bool { return safe.Same(p.Name, name) })
	}
	for _, party := range in.Parties {
		machine := len(m.Seats)
		for _, seat := range party.Seats {
			seat.Name = identity.Distinct(seat.Name, isTaken)
			terms.Players = append(terms.Players, seat.Player)
			m.Seats = append(m.Seats, meta.Seat{Bot: seat.Bot, Machine: machine})
		}
	}
	terms.Meta = m.Encode()
	return terms
}
