package phones

import (
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// Registry is the phones of one machine. It is for one goroutine at a time.
type Registry struct {
	owner  *store.Profile
	known  List
	claims []claim
	// By token, these count the pages that are open, and say when the last one was.
	pages    map[chain.Hash]int
	lastHere map[chain.Hash]time.Time
	lead     chain.Key
}

type claim struct {
	Phone
	made time.Time
}

// Load reads the phones that a player's machine knows.
func (r *Registry) Load(owner *store.Profile) error {
	r.owner = owner
	r.pages = map[chain.Hash]int{}
	r.lastHere = map[chain.Hash]time.Time{}
	return r.adopt(owner.Phones())
}

func (r *Registry) adopt(known []identity.KnownPhone, err error) error {
	if err != nil {
		return err
	}
	r.known = nil
	for _, k := range known {
		player := r.owner.OnPhone(k.Name)
		if k.Owner {
			player = r.owner.OnOwnPhone()
		}
		r.known = append(r.known, Phone{Name: player.Name, Key: player.Key(), TokenHash: k.Token})
	}
	return nil
}

// List says which phones there are, and which of them are in a party.
func (r *Registry) List(party identity.Party) (list List) {
	for _, p := range r.known {
		p.Seated = party.OnPhone(p.Key)
		p.Here = r.pages[p.TokenHash] > 0
		p.Around = p.Here || time.Since(r.lastHere[p.TokenHash]) < lockPatience
		list = append(list, p)
	}
	if i := r.leaderIn(list, party); i >= 0 {
		list[i].Leads = true
	}
	for _, c := range r.claims {
		list = append(list, c.Phone)
	}
	return list
}

// leaderIn is the place of the phone that has the lead. While that is not around, it is the
// first of the party that is, so that a phone in a pocket strands nobody.
func (r *Registry) leaderIn(list List, party identity.Party) int {
	if r.lead.IsZero() {
		return -1
	}
	place := func(key chain.Key) int { return slices.IndexFunc(list, func(p Phone) bool { return p.Key == key }) }
	places := []int{place(r.lead)}
	for _, p := range party.Phones() {
		places = append(places, place(p.Key()))
	}
	for _, i := range places {
		if i >= 0 && list[i].Around {
			return i
		}
	}
	return places[0]
}

// KeepLeader gives the lead to the first phone of a party, unless one of them has it.
func (r *Registry) KeepLeader(party identity.Party) {
	if phones := party.Phones(); len(phones) == 0 {
		r.lead = chain.Key{}
	} else if !party.OnPhone(r.lead) {
		r.lead = phones[0].Key()
	}
}

// PassLead gives it to the phone with a key.
func (r *Registry) PassLead(key chain.Key) { r.lead = key }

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
		if _, isKnown := r.known.Holding(token); isKnown {
			r.lastHere[hash] = time.Now()
		}
	}
}

// Remember gives a name to the phone with a token, as its latest.
func (r *Registry) Remember(friend *identity.Player, token Token) error {
	return r.remember(Phone{Name: friend.Name, Key: friend.Key(), TokenHash: token.hash()})
}

func (r *Registry) remember(p Phone) error {
	r.lastHere[p.TokenHash] = time.Now()
	return r.adopt(r.owner.RememberPhone(identity.KnownPhone{Name: p.Name, Token: p.TokenHash, Owner: p.Key == r.owner.Key()}))
}

// Claim has a phone wait for the table's yes to a name that another has had.
func (r *Registry) Claim(friend *identity.Player, token Token) error {
	r.Withdraw(token)
	if len(r.claims) >= maxClaims {
		return errors.New("too many phones are waiting for the table's yes: try again in a minute")
	}
	p := Phone{Name: friend.Name, Key: friend.Key(), Asking: true, TokenHash: token.hash()}
	r.claims = append(r.claims, claim{p, time.Now()})
	return nil
}

// Withdraw gives up any claim of the phone with a token.
func (r *Registry) Withdraw(token Token) {
	r.claims = slices.DeleteFunc(r.claims, func(c claim) bool { return c.IsHeldBy(token) })
}

// Settle hands a name over to a phone that claims it, and to no other that does, or refuses to.
func (r *Registry) Settle(claimant Phone, yes bool) error {
	r.claims = slices.DeleteFunc(r.claims, func(c claim) bool { return c.Phone == claimant || yes && c.Key == claimant.Key })
	if !yes {
		return nil
	}
	return r.remember(claimant)
}

// ExpireClaims forgets those that nobody has answered.
func (r *Registry) ExpireClaims() {
	r.claims = slices.DeleteFunc(r.claims, func(c claim) bool { return time.Since(c.made) > claimPatience })
}
