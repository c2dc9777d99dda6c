package chain

import (
	"crypto/sha256"
	"strconv"
)

// The versions of the protocol that this package speaks. An opening has the second if it has a witness.
const (
	Version          = 1
	WitnessedVersion = 2
)

// textPrefix is the same in both versions, since keys are derived with it.
const textPrefix = "crypto-yahtzee/1 "

// Text is T(tag, args…), the form of everything that is hashed or signed. The
// tag keeps a signature made for one purpose from serving another.
func Text(tag string, args ...string) []byte {
	size := len(textPrefix) + len(tag)
	for _, arg := range args {
		size += 1 + len(arg)
	}
	text := append(append(make([]byte, 0, size), textPrefix...), tag...)
	for _, arg := range args {
		text = append(append(text, '\n'), arg...)
	}
	return text
}

// Head is the hash of a step, from the entries that closed it in seat order.
func Head(closers []Signed) Hash {
	ids := make([]string, len(closers))
	for i, e := range closers {
		ids[i] = e.ID().String()
	}
	return sha256.Sum256(Text("step", ids...))
}

// Commitment binds a seat to its seed for one roll. It names the seat so that
// nobody can echo another's commitment and then its seed.
func Commitment(match Hash, roll, seat int, salt Salt, seed Seed) Hash {
	return sha256.Sum256(Text("commit", match.String(), strconv.Itoa(roll),
		strconv.Itoa(seat), salt.String(), seed.String()))
}

// RollKey mixes the seeds of a roll, in seat order. It takes nothing
// that could be picked after a seed is seen.
func RollKey(match Hash, roll int, seeds []Seed) Hash {
	args := []string{match.String(), strconv.Itoa(roll)}
	for _, seed := range seeds {
		args = append(args, seed.String())
	}
	return sha256.Sum256(Text("roll", args...))
}
