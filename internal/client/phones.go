package client

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

const (
	maxClaims = 4
	// claimPatience is how long a phone waits for the table's yes.
	claimPatience = 2 * time.Minute
)

// Page serves a table to phones.
type Page interface {
	URL() string
	Place() profile.Page
	// Close gives the phones the last view.
	Close()
}

// Token is the secret by which a phone is known.
type Token string

func (t Token) hash() chain.Hash { return sha256.Sum256([]byte(t)) }

// Phone is a friend's, that this machine knows or is asked to.
type Phone struct {
	Name string
	Key  chain.Key
	// Seated says that it has a seat in the next match, and Here that its page is open.
	Seated, Here bool
	// Asking says that it claims a name that another phone has had, and waits for a yes.
	Asking bool
	token  chain.Hash
}

// phones is the client's side of the page.
type phones struct {
	page   Page
	known  []Phone
	claims []claim
	open   map[chain.Hash]int // pages, by token
}

type claim struct {
	Phone
	made time.Time
}

func (p *phones) close() {
	if p.page != nil {
		p.page.Close()
	}
}

// OpenPage lets phones come to the table, if they cannot yet.
func (c *Client) OpenPage() error { return c.do(func() error { return c.openPage(profile.Page{}) }) }

func (c *Client) openPage(at profile.Page) error {
	if c.phones.page != nil {
		return nil
	}
	known, err := c.config.Profile.Phones()
	if err != nil {
		return err
	}
	c.notePhones(known)
	page, err := c.config.ServePage(c, c.config, at)
	if err != nil {
		return fmt.Errorf("the page for phones cannot be served: %w", err)
	}
	c.phones.page, c.phones.open = page, map[chain.Hash]int{}
	return nil
}

func (c *Client) notePhones(known []profile.KnownPhone) {
	c.phones.known = nil
	for _, k := range known {
		c.phones.known = append(c.phones.known, Phone{Name: k.Name, Key: c.config.Profile.OnPhone(k.Name).Key(), token: k.Token})
	}
}

// showPhones puts the page and its phones in a view.
func (c *Client) showPhones(v *View) {
	if c.phones.page == nil {
		return
	}
	v.URL = c.phones.page.URL()
	c.phones.claims = slices.DeleteFunc(c.phones.claims, func(cl claim) bool { return c.config.Clock().Sub(cl.made) > claimPatience })
	for _, p := range c.phones.known {
		p.Seated, p.Here = c.party.OnPhone(p.Key), c.phones.open[p.token] > 0
		v.phones = append(v.phones, p)
	}
	for _, cl := range c.phones.claims {
		v.phones = append(v.phones, cl.Phone)
	}
}

// PhoneOf gives the phone that holds a token, or nil.
func (v *View) PhoneOf(token Token) *Phone {
	if i := slices.IndexFunc(v.phones, func(p Phone) bool { return p.token == token.hash() }); i >= 0 {
		return &v.phones[i]
	}
	return nil
}

// Attend notes that a phone's page is open, until leave is called.
func (c *Client) Attend(token Token) (leave func()) {
	count := func(change int) {
		c.loop.Post(c.loop.Context, func() {
			if c.phones.open[token.hash()] += change; c.phones.open[token.hash()] == 0 {
				delete(c.phones.open, token.hash())
			}
		})
	}
	count(1)
	return func() { count(-1) }
}

// SitDown seats a phone under a name, and gives the token that it is to hold from now on.
// For a name that another phone has had, it only asks the table.
func (c *Client) SitDown(token Token, name string) (next Token, err error) {
	name = strings.Join(strings.Fields(name), " ")
	if err := chain.CheckName(name); err != nil || safe.Fold(name) == "" {
		return token, cmp.Or(err, errors.New("type a name"))
	}
	err = c.do(func() (err error) {
		next, err = c.sitDown(token, c.config.Profile.OnPhone(name))
		return err
	})
	return cmp.Or(next, token), err
}

func (c *Client) sitDown(token Token, friend *profile.Profile) (Token, error) {
	own, fresh := c.View().PhoneOf(token), Token(rand.Text())
	isKnown := c.party.OnPhone(friend.Key()) || c.circle.Recognize(friend.Name, friend.Key()).Relation == profile.Known
	if i := slices.IndexFunc(c.phones.known, func(p Phone) bool { return p.Key == friend.Key() }); i >= 0 {
		friend.Name, isKnown = c.phones.known[i].Name, true
	}
	switch {
	case own != nil && own.Key == friend.Key() && own.Asking:
		return token, nil
	case own != nil && own.Key == friend.Key():
		return token, c.lobby.Seat(friend)
	case own != nil && own.Seated:
		return token, fmt.Errorf("this phone has %s's seat already", own.Name)
	case !isKnown && c.config.Profile.Home.Has(friend.Name):
		return token, fmt.Errorf("%s is a player of this machine: choose another name", friend.Name)
	case isKnown && len(c.phones.claims) >= maxClaims:
		return token, errors.New("too many phones are waiting for the table's yes: try again in a minute")
	case isKnown:
		c.phones.claims = append(c.phones.claims, claim{Phone{Name: friend.Name, Key: friend.Key(), Asking: true, token: fresh.hash()}, c.config.Clock()})
		return fresh, nil
	}
	if err := c.lobby.Seat(friend); err != nil {
		return token, err
	}
	if err := c.rememberPhone(friend.Name, fresh.hash()); err != nil {
		return token, errors.Join(err, c.lobby.Unseat(friend.Key()))
	}
	return fresh, nil
}

func (c *Client) rememberPhone(name string, token chain.Hash) error {
	known, err := c.config.Profile.RememberPhone(profile.KnownPhone{Name: name, Token: token})
	if err == nil {
		c.notePhones(known)
	}
	return err
}

// answerClaim hands a name over to a new phone, or refuses to.
func (c *Client) answerClaim(p Phone, yes bool) error {
	c.phones.claims = slices.DeleteFunc(c.phones.claims, func(cl claim) bool { return cl.token == p.token })
	if !yes {
		return nil
	}
	if err := c.rememberPhone(p.Name, p.token); err != nil {
		return err
	}
	_ = c.lobby.Seat(c.config.Profile.OnPhone(p.Name)) // if there is no seat now, the phone hears why when it asks again
	return nil
}
