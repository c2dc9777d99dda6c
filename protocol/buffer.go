package protocol

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// buffer holds entries that are not stored. Each seat has its own share of it,
// so a flood from one seat crowds out only that seat's entries.
type buffer [chain.MaxPlayers][]chain.Signed

// add holds e. A full share gives up the entry that is needed last.
func (b *buffer) add(e chain.Signed) {
	share := b[e.Seat]
	if holds(share, e.ID()) {
		return
	}
	at, _ := slices.BinarySearchFunc(share, e.Step+1, func(held chain.Signed, step int) int { return held.Step - step })
	share = slices.Insert(share, at, e)
	b[e.Seat] = share[:min(len(share), bufferShare)]
}

// at lists the entries held for one step.
func (b *buffer) at(step int) (entries []chain.Signed) {
	for _, share := range b {
		for _, e := range share {
			if e.Step == step {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// forget lets go of the entries up to and including step.
func (b *buffer) forget(step int) {
	for seat, share := range b {
		b[seat] = slices.DeleteFunc(share, func(e chain.Signed) bool { return e.Step <= step })
	}
}
