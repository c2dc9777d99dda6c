// Package phones knows which phone is whose, and which have a table's page open.
package phones

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
)

const (
	maxClaims = 4
	// claimPatience is how long a phone waits for the table's yes.
	claimPatience = 2 * time.Minute
	// lockPatience is how long a phone counts as around once its page has closed.
	lockPatience = 20 * time.Second
)

// Token is the secret by which a phone is known.
type Token string

// NewToken is for a phone that sits down.
func NewToken() Token { return Token(rand.Text()) }

func (t Token) hash() chain.Hash { return sha256.Sum256([]byte(t)) }

// Phone is a friend's, that this machine knows or is asked to.
type Phone struct {
	Name string
	Key  chain.Key
	// Seated says that it has a seat in the next match, and Here that its page is open.
	Seated, Here bool
	// Around says that it is here, or has only just been.
	Around bool
	// Leads says that it decides for a host who has no seat.
	Leads bool
	// Asking says that it claims a name that another phone has had, and waits for a yes.
	Asking    bool
	TokenHash chain.Hash
}

// Word tells apart two phones that ask for one name. Both the phone and whoever is asked show it.
func (p Phone) Word() string {
	words := invite.Words()
	return words[int(binary.BigEndian.Uint16(p.TokenHash[:]))%len(words)]
}

// List is a snapshot of phones.
type List []Phone

// Holding gives the phone that holds a token. One that has had several names goes by the one that
// is seated, or else by the latest.
func (l List) Holding(token Token) (Phone, bool) {
	hash := token.hash()
	own := slices.DeleteFunc(slices.Clone(l), func(p Phone) bool { return p.TokenHash != hash })
	slices.Reverse(own)
	if seated, found := own.first(func(p Phone) bool { return p.Seated }); found {
		return seated, true
	}
	return own.first(func(Phone) bool { return true })
}

// IsHeldBy reports whether the phone has a token.
func (p Phone) IsHeldBy(token Token) bool { return p.TokenHash == token.hash() }

// Leader gives the phone that leads, if one does.
func (l List) Leader() (Phone, bool) { return l.first(func(p Phone) bool { return p.Leads }) }

// WithKey gives the phone that has last played under a key.
func (l List) WithKey(key chain.Key) (Phone, bool) {
	return l.first(func(p Phone) bool { return p.Key == key && !p.Asking })
}

// Claimant gives the first phone that is waiting for a yes.
func (l List) Claimant() (Phone, bool) {
	return l.first(func(p Phone) bool { return p.Asking })
}

func (l List) first(wanted func(Phone) bool) (Phone, bool) {
	if i := slices.IndexFunc(l, wanted); i >= 0 {
		return l[i], true
	}
	return Phone{}, false
}
