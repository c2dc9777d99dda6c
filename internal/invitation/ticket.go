package invitation

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// maxTickets is how many tables one player can wait at.
const maxTickets = 32

// Ticket is what a player keeps of a table that they wait at. It is on disk before the witness has its nonces.
type Ticket struct {
	Witness invite.Invite `json:"witness"`
	// Pass proves that we have the witness's own link, if we do.
	Pass chain.Hash `json:"pass,omitzero"`
	Address
	// A table with a code has these.
	Code   invite.Code `json:"code,omitzero"`
	Secret chain.Hash  `json:"secret,omitzero"`

	Terms   Terms      `json:"terms"`
	Party   Party      `json:"party"`
	Follows chain.Hash `json:"follows,omitzero"`
	Made    time.Time  `json:"made"`
	// Closed says that the witness no longer has the table, and that the player has yet to be told.
	Closed bool `json:"closed,omitzero"`
	// Match is the one on which the nonces are spent. They serve no other.
	Match chain.Hash `json:"match,omitzero"`
}

// ID is the same for all tickets to one table.
func (t Ticket) ID() chain.Hash {
	parts := []string{t.Witness.Host.String(), t.Point.String()}
	for _, key := range t.For {
		parts = append(parts, key.String())
	}
	return sha256.Sum256(chain.Text("ticket", parts...))
}

// Link leads a friend to the table, and is empty for one that has no code.
func (t Ticket) Link() string {
	if len(t.For) > 0 {
		return ""
	}
	return t.Witness.ToTable(t.Code).Link()
}

// ErrOtherMatch refuses an opening.
var ErrOtherMatch = errors.New("the witness has opened a match that is not the one you sat down to, so it was not accepted")

// Confirm says why the ticket's owner must not accept a table's opening, if so. It must have their
// terms and their nonces, and only machines that were expected or that prove the code.
func (t Ticket) Confirm(in Invitation) error {
	o := in.Opening
	isStranger := func(p Party) bool {
		return len(t.For) == 0 && !invite.Secret(t.Secret).Proves(p.Proof, invite.Guest, t.Witness.Host, p.Key())
	}
	switch {
	case o.Witness == nil || o.Witness.Key != t.Witness.Host,
		!t.Match.IsZero() && t.Match != o.ID(),
		!in.Is(t.Address) || in.Terms != t.Terms || !in.IsComplete(),
		!in.Seats(t.Party) || slices.ContainsFunc(in.Parties, isStranger):
		return ErrOtherMatch
	}
	m := meta.Of(o.Terms)
	claims := Claims{Group: m.Group, Season: m.Season}
	_ = claims.Follows.UnmarshalText([]byte(m.Follows)) // most follow none
	shown := in.Roster(claims)
	shown.Witness = o.Witness
	if protocol.CheckOffer(o, shown, nil) != nil {
		return ErrOtherMatch
	}
	return nil
}

// Tickets are all of a player's, the latest first.
type Tickets []Ticket

// Find gives the one with an ID, or nil.
func (all Tickets) Find(id chain.Hash) *Ticket {
	if i := slices.IndexFunc(all, func(t Ticket) bool { return t.ID() == id }); i >= 0 {
		return &all[i]
	}
	return nil
}

// Keep adds a ticket, or replaces the one to its table.
func (all *Tickets) Keep(t Ticket) error {
	if old := all.Find(t.ID()); old != nil {
		*old = t
		return nil
	}
	if len(*all) >= maxTickets {
		return fmt.Errorf("%d invitations of yours are waiting, which is the limit: withdraw one from the home screen", maxTickets)
	}
	*all = append(*all, t)
	slices.SortStableFunc(*all, func(a, b Ticket) int { return b.Made.Compare(a.Made) })
	return nil
}

// Remove takes out the one with an ID.
func (all *Tickets) Remove(id chain.Hash) {
	*all = slices.DeleteFunc(*all, func(t Ticket) bool { return t.ID() == id })
}

// Check says why tickets that were read from a file cannot be used.
func (all Tickets) Check() error {
	for _, t := range all {
		if err := (Invitation{Address: t.Address, Terms: t.Terms, Parties: []Party{t.Party}}).Check(); err != nil {
			return err
		}
	}
	return nil
}
