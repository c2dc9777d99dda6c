package table

import (
	"crypto/ed25519"
	"crypto/rand"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// botNames are old words for the faces of a die.
var botNames = [chain.MaxPlayers - 1]string{"Ace", "Deuce", "Trey", "Cater", "Cinque", "Sice", "Pip"}

// players are the people at this keyboard, with fresh nonces.
func (t *Table) players() []chain.Player {
	players := make([]chain.Player, len(t.party))
	for i, p := range t.party {
		players[i] = chain.Player{Name: p.Name, Key: p.Key()}
		rand.Read(players[i].Nonce[:])
	}
	return players
}

// botNumber says which of our computer players has key, or -1.
func (t *Table) botNumber(key chain.Key) int {
	for n := range botNames {
		if chain.KeyOf(t.config.Profile.BotKey(n)) == key {
			return n
		}
	}
	return -1
}

// keysFor gives our private keys for the seats on our machine.
func (t *Table) keysFor(o *chain.Opening, seats protocol.Seats) (keys []ed25519.PrivateKey, err error) {
	for _, seat := range seats.List() {
		player := o.Players[seat]
		if n := t.botNumber(player.Key); n >= 0 {
			keys = append(keys, t.config.Profile.BotKey(n))
			continue
		}
		hasKey := func(p *profile.Profile) bool { return p.Key() == player.Key }
		if !slices.ContainsFunc(t.party, hasKey) {
			profiles := t.config.Profile.Home.Profiles()
			i := slices.IndexFunc(profiles, hasKey)
			if i < 0 {
				return nil, fmt.Errorf("the key of %s, who played at this keyboard, is no longer in the data folder", player.Name)
			}
			t.party = append(t.party, profiles[i])
		}
		keys = append(keys, t.party[slices.IndexFunc(t.party, hasKey)].Private)
	}
	return keys, nil
}

func botLabel(level string) string {
	const maxLevelLength = 12
	return safe.Text(level, maxLevelLength)
}
