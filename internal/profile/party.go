package profile

import (
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
)

// Party is the people at one keyboard, and on its phones. The first one's key stands for the machine.
type Party []*Profile

// With gives a party with others, whose profiles it makes on first use.
func (p *Profile) With(names []string) (Party, error) {
	party := Party{p}
	for _, name := range names {
		other, err := p.Home.Profile(name)
		if err != nil {
			return nil, err
		}
		party = append(party, other)
	}
	if chain.CheckPlayers(party.Players()) != nil {
		return nil, errors.New("the people at this keyboard must be at most eight, each with a name of their own")
	}
	return party, nil
}

// Players gives them with fresh nonces.
func (party Party) Players() []chain.Player {
	players := make([]chain.Player, len(party))
	for i, p := range party {
		players[i] = chain.Player{Name: p.Name, Key: p.Key()}
		rand.Read(players[i].Nonce[:])
	}
	return players
}

// BotNumber says which of the profile's computer players has key, or -1.
func (p *Profile) BotNumber(key chain.Key) int {
	for n := range chain.MaxPlayers - 1 {
		if chain.KeyOf(p.BotKey(n)) == key {
			return n
		}
	}
	return -1
}

// KeyFor gives the private key of one who plays on the party's machine. A person who
// is not in the party, as after a restart, joins it.
func (party *Party) KeyFor(player chain.Player) (ed25519.PrivateKey, error) {
	owner := (*party)[0]
	isPlayer := func(p *Profile) bool { return p.Key() == player.Key }
	if p := party.Find(player.Key); p != nil {
		return p.Private, nil
	}
	if n := owner.BotNumber(player.Key); n >= 0 {
		return owner.BotKey(n), nil
	}
	profiles := owner.Home.Profiles()
	if friend := owner.phoneFor(player); friend != nil {
		profiles = []*Profile{friend}
	}
	i := slices.IndexFunc(profiles, isPlayer)
	if i < 0 {
		return nil, fmt.Errorf("the key of %s, who played at this keyboard, is no longer in the data folder", player.Name)
	}
	*party = append(*party, profiles[i])
	return profiles[i].Private, nil
}

// Person is someone at a table, as we know them.
type Person struct {
	Name string
	Key  chain.Key
	Recognition
	Bot      string // a computer player's level
	Keyboard string // whose machine they play on, if not their own
	Phone    bool   // they play on our machine, from one
	Watching bool
}

// Person recognizes one.
func (c Circle) Person(name string, key chain.Key) Person {
	return Person{Name: name, Key: key, Recognition: c.Recognize(name, key)}
}

// Seated recognizes everyone who has a seat.
func (c Circle) Seated(terms chain.Terms) []Person {
	const maxLevelLength = 12
	people := make([]Person, len(terms.Players))
	for seat, s := range meta.Of(terms).Seats {
		people[seat] = c.Person(terms.Players[seat].Name, terms.Players[seat].Key)
		people[seat].Bot = safe.Text(s.Bot, maxLevelLength)
		if s.Machine != seat {
			people[seat].Keyboard = terms.Players[s.Machine].Name
		}
	}
	return people
}

// String says who that is, with their fingerprint.
func (p Person) String() string {
	if p.Bot != "" {
		return fmt.Sprintf("%s (computer, %s)", p.Name, p.Bot)
	}
	return fmt.Sprintf("%s (%s%s, %s)", p.Name, words.If(p.Watching, "watching, ", ""), p.Describe(p.Name), Fingerprint(p.Key))
}
