package protocol

import (
	"math/bits"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Seats is a set of seats: bit i is seat i. Combine sets with &, | and &^.
type Seats uint8

// SeatsOf is the set of the given seats. Numbers that are no seat are left out.
func SeatsOf(seats ...int) (set Seats) {
	for _, seat := range seats {
		if seat >= 0 && seat < chain.MaxPlayers {
			set |= 1 << seat
		}
	}
	return set
}

// Has reports whether seat is in the set.
func (s Seats) Has(seat int) bool { return s&SeatsOf(seat) != 0 }

// Len counts the seats.
func (s Seats) Len() int { return bits.OnesCount8(uint8(s)) }

// List gives the seats in ascending order.
func (s Seats) List() []int {
	list := make([]int, 0, s.Len())
	for ; s != 0; s &= s - 1 {
		list = append(list, bits.TrailingZeros8(uint8(s)))
	}
	return list
}
