// Package identity is who people are: their keys and names, and whom they know. It has no files.
package identity

import (
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/sha256"
	"strconv"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// Player is someone whose private key is on this machine.
type Player struct {
	Name    string
	Private ed25519.PrivateKey
	// Phone marks a friend who plays here from one.
	Phone bool
}

// Key is the public key.
func (p *Player) Key() chain.Key { return chain.KeyOf(p.Private) }

// BotKey is the key of the player's nth computer player.
func (p *Player) BotKey(n int) ed25519.PrivateKey { return p.derive("bot", strconv.Itoa(n)) }

func (p *Player) derive(kind, name string) ed25519.PrivateKey {
	seed, err := hkdf.Key(sha256.New, p.Private.Seed(), nil, string(chain.Text(kind, name)), ed25519.SeedSize)
	if err != nil {
		panic(err) // only for a length that is out of range
	}
	return ed25519.NewKeyFromSeed(seed)
}

// BotNumber says which of the player's computer players has key, or -1.
func (p *Player) BotNumber(key chain.Key) int {
	for n := range chain.MaxPlayers - 1 {
		if chain.KeyOf(p.BotKey(n)) == key {
			return n
		}
	}
	return -1
}

// OnPhone is the friend of that name. Their key follows from ours, so they have the
// same one at each visit.
func (p *Player) OnPhone(name string) *Player {
	return &Player{Name: name, Private: p.derive("phone", safe.Fold(name)), Phone: true}
}

// OnOwnPhone is the player themselves, at a table that their machine hosts without a seat.
func (p *Player) OnOwnPhone() *Player { return &Player{Name: p.Name, Private: p.Private, Phone: true} }
