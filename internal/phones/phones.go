// Package phones knows which phone is whose, and which have a table's page open.
package phones

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

const (
	maxClaims = 4
	// claimPatience is how long a phone waits for the table's yes.
	claimPatience = 2 * time.Minute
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
	// Asking says that it claims a name that another phone has had, and waits for a yes.
	Asking    bool
	TokenHash chain.Hash
}

// List is a snapshot of phones.
type List []Phone

// Holding gives the phone that holds a token.
func (l List) Holding(token Token) (Phone, bool) {
	return l.first(func(p Phone) bool { return p.TokenHash == token.hash() })
}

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

// Registry is the phones of one machine. It is for one goroutine at a time.
type Registry struct {
	owner  *store.Profile
	known  List
	claims []claim
	pages  map[chain.Hash]int // that are open, by token
}

type claim struct {
	Phone
	made time.Time
}

// Load reads the phones that a player's machine knows.
func (r *Registry) Load(owner *store.Profile) error {
	r.owner = owner
	r.pages = map[chain.Hash]int{}
	return r.adopt(owner.Phones())
}

func (r *Registry) adopt(known []identity.KnownPhone, err error) error {
	if err != nil {
		return err
	}
	r.known = nil
	for _, k := range known {
		r.known = append(r.known, Phone{Name: k.Name, Key: r.owner.OnPhone(k.Name).Key(), TokenHash: k.Token})
	}
	return nil
}

// List says which phones there are, and which of them are in a party.
func (r *Registry) List(party identity.Party) (list List) {
	for _, p := range r.known {
		p.Seated = party.OnPhone(p.Key)
		p.Here = r.pages[p.TokenHash] > 0
		list = append(list, p)
	}
	for _, c := range r.claims {
		list = append(list, c.Phone)
	}
	return list
}

// Attend counts a page that has been opened or closed.
func (r *Registry) Attend(token Token, open bool) {
	hash := token.hash()
	switch {
	case open:
		r.pages[hash]++
	case r.pages[hash] > 1:
		r.pages[hash]--
	default:
		delete(r.pages, hash)
	}
}

// Remember gives a name that no phone has had to the one with a token.
func (r *Registry) Remember(name string, token Token) error { return r.remember(name, token.hash()) }

func (r *Registry) remember(name string, tokenHash chain.Hash) error {
	return r.adopt(r.owner.RememberPhone(identity.KnownPhone{Name: name, Token: tokenHash}))
}

// Claim has a phone wait for the table's yes to a name that another has had.
func (r *Registry) Claim(friend *identity.Player, token Token) error {
	if len(r.claims) >= maxClaims {
		return errors.New("too many phones are waiting for the table's yes: try again in a minute")
	}
	p := Phone{Name: friend.Name, Key: friend.Key(), Asking: true, TokenHash: token.hash()}
	r.claims = append(r.claims, claim{p, time.Now()})
	return nil
}

// Settle hands a name over to a phone that claims it, or refuses to.
func (r *Registry) Settle(claimant Phone, yes bool) error {
	r.claims = slices.DeleteFunc(r.claims, func(c claim) bool { return c.Phone == claimant })
	if !yes {
		return nil
	}
	return r.remember(claimant.Name, claimant.TokenHash)
}

// ExpireClaims forgets those that nobody has answered.
func (r *Registry) ExpireClaims() {
	r.claims = slices.DeleteFunc(r.claims, func(c claim) bool { return time.Since(c.made) > claimPatience })
}
