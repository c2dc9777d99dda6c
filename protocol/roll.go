package protocol

import (
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
)

// Share is one seat's part in one roll.
type Share struct {
	Seat int
	Seed chain.Seed
	Salt chain.Salt
	// For is the roll number to which its commitment is bound. With a witness, a share can wait for a later roll.
	For int
}

// Commitment is what the seat signed before any share of this roll was shown.
func (s Share) Commitment(match chain.Hash, roll int) chain.Hash {
	return chain.Commitment(match, roll, s.Seat, s.Salt, s.Seed)
}

// Roll is a complete set of shares, which fixes a stream of numbers.
type Roll struct {
	Match  chain.Hash
	Number int
	Shares []Share // in seat order
	Key    chain.Hash
}

func newRoll(match chain.Hash, number int, shares []Share) *Roll {
	shares = slices.SortedFunc(slices.Values(shares), func(a, b Share) int { return a.Seat - b.Seat })
	seeds := make([]chain.Seed, len(shares))
	for i, share := range shares {
		seeds[i] = share.Seed
	}
	return &Roll{match, number, shares, chain.RollKey(match, number, seeds)}
}

// Seeds names the GFS stream from which the roll's numbers are drawn.
func (r *Roll) Seeds() fair.Seeds {
	return fair.Seeds{Server: r.Key.String(), Client: r.Match.String(), Nonce: int64(r.Number)}
}

// origin is where in a chain a commitment was made: the prev and the seats of
// the entry that carries it.
type origin struct {
	prev chain.Hash
	way  Seats
}

// commitment is a seat's standing promise of a share.
type commitment struct {
	origin
	roll int // to which it is bound
	hash chain.Hash
}

// deriveShare makes a share from the private key, so that the key and the chain
// are all that resuming needs. The origin goes in so that a share revealed on
// one branch of a match says nothing about any other branch.
func deriveShare(key ed25519.PrivateKey, match chain.Hash, seat, roll int, at origin) Share {
	dropped := strings.Trim(fmt.Sprint(at.way.List()), "[]")
	info := chain.Text("share", strconv.Itoa(roll), at.prev.String(), dropped)
	share := Share{Seat: seat, For: roll}
	secret, err := hkdf.Key(sha256.New, key.Seed(), match[:], string(info), len(share.Seed)+len(share.Salt))
	if err != nil {
		panic(err) // only for a length that is out of range
	}
	copy(share.Salt[:], secret[copy(share.Seed[:], secret):])
	return share
}
