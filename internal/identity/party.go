package identity

import (
	"crypto/ed25519"
	"crypto/rand"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// Party is the people at one keyboard, and on its phones. The first one's key stands for the machine.
type Party []*Player

// Players gives them with fresh nonces.
func (party Party) Players() []chain.Player {
	players := make([]chain.Player, len(party))
	for i, p := range party {
		players[i] = chain.Player{Name: p.Name, Key: p.Key()}
		rand.Read(players[i].Nonce[:])
	}
	return players
}

// With adds someone on a phone. The machine's owner stays first.
func (party Party) With(p *Player) Party {
	if p.Key() == party[0].Key() {
		return slices.Concat(Party{p}, party[1:])
	}
	return append(slices.Clip(party), p)
}

// Without takes some phones out. The machine's owner stays, at its keyboard.
func (party Party) Without(keys ...chain.Key) Party {
	isOut := func(p *Player) bool { return slices.Contains(keys, p.Key()) }
	owner := *party[0]
	owner.Phone = owner.Phone && !isOut(&owner)
	return slices.Concat(Party{&owner}, slices.DeleteFunc(slices.Clone(party[1:]), isOut))
}

// Phones are those who play from one.
func (party Party) Phones() Party {
	return slices.DeleteFunc(slices.Clone(party), func(p *Player) bool { return !p.Phone })
}

// Find gives the one with a key, or nil.
func (party Party) Find(key chain.Key) *Player {
	if i := slices.IndexFunc(party, func(p *Player) bool { return p.Key() == key }); i >= 0 {
		return party[i]
	}
	return nil
}

// OnPhone reports whether the one with a key is in the party, and on a phone.
func (party Party) OnPhone(key chain.Key) bool {
	return party.Find(key) != nil && party.Find(key).Phone
}

// KeyFor gives the private key of one of the party or of its computer players, or nil.
func (party Party) KeyFor(key chain.Key) ed25519.PrivateKey {
	if p := party.Find(key); p != nil {
		return p.Private
	}
	if n := party[0].BotNumber(key); n >= 0 {
		return party[0].BotKey(n)
	}
	return nil
}

// KnownPhone is a friend's, from which they have played on this machine.
type KnownPhone struct {
	Name string `json:"name"`
	// Token is the SHA-256 of the secret that the phone holds.
	Token chain.Hash `json:"token"`
	// Owner says that it is the profile's own, and plays under the profile's key.
	Owner bool `json:"owner,omitzero"`
}

// Replaces reports whether an older phone was the same player's.
func (p KnownPhone) Replaces(old KnownPhone) bool {
	return old.Owner == p.Owner && (p.Owner || safe.Same(old.Name, p.Name))
}
