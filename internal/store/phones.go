package store

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/identity"
)

const phonesFile = "phones.json"

// maxPhones is how many a profile remembers. The one that sat down longest ago goes first.
const maxPhones = 64

// Phones lists them, the latest last.
func (p *Profile) Phones() ([]identity.KnownPhone, error) {
	phones, err := readDocument[[]identity.KnownPhone](p.path(phonesFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return phones, err
}

// RememberPhone takes the place of any of the same player, and gives the new list.
func (p *Profile) RememberPhone(phone identity.KnownPhone) ([]identity.KnownPhone, error) {
	phones, err := p.Phones()
	if err != nil {
		return nil, err
	}
	phones = slices.DeleteFunc(phones, phone.Replaces)
	phones = append(phones[max(len(phones)+1-maxPhones, 0):], phone)
	return phones, writeDocument(p.path(phonesFile), phones)
}
