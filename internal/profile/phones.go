package profile

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

const phonesFile = "phones.json"

// maxPhones is how many a profile remembers. The one that sat down longest ago goes first.
const maxPhones = 64

// KnownPhone is a friend's, from which they have played on this machine.
type KnownPhone struct {
	Name string `json:"name"`
	// Token is the SHA-256 of the secret that the phone holds.
	Token chain.Hash `json:"token"`
}

// Page is where a table's page for phones is.
type Page struct {
	Port   int    `json:"port"`
	Secret string `json:"secret"`
}

// Phones lists them, the latest last.
func (p *Profile) Phones() ([]KnownPhone, error) {
	phones, err := readDocument[[]KnownPhone](p.path(phonesFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return phones, err
}

// RememberPhone takes the place of any with the same name, and gives the new list.
func (p *Profile) RememberPhone(phone KnownPhone) ([]KnownPhone, error) {
	phones, err := p.Phones()
	if err != nil {
		return nil, err
	}
	phones = slices.DeleteFunc(phones, func(old KnownPhone) bool { return safe.Fold(old.Name) == safe.Fold(phone.Name) })
	phones = append(phones[max(len(phones)+1-maxPhones, 0):], phone)
	return phones, writeDocument(p.path(phonesFile), phones)
}

// OnPhone is the friend of that name. Their key follows from ours, so they have the
// same one at each visit.
func (p *Profile) OnPhone(name string) *Profile {
	return &Profile{Name: name, Private: p.derive("phone", safe.Fold(name)), Home: p.Home, Phone: true}
}

// phoneFor gives nil if a player is on no phone of ours. A host may have renamed them.
func (p *Profile) phoneFor(player chain.Player) *Profile {
	known, _ := p.Phones() // without the list, the seat's name has to do
	for _, phone := range append(known, KnownPhone{Name: player.Name}) {
		if friend := p.OnPhone(phone.Name); friend.Key() == player.Key {
			return friend
		}
	}
	return nil
}

// Find gives the one with a key, or nil.
func (party Party) Find(key chain.Key) *Profile {
	if i := slices.IndexFunc(party, func(p *Profile) bool { return p.Key() == key }); i >= 0 {
		return party[i]
	}
	return nil
}

// OnPhone reports whether the one with a key is in the party, and on a phone.
func (party Party) OnPhone(key chain.Key) bool {
	return party.Find(key) != nil && party.Find(key).Phone
}
