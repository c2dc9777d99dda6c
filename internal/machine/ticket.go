package machine

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// errSeatedElsewhere refuses a match for which another copy of the data folder has the ticket.
var errSeatedElsewhere = errors.New("you sat down to that match on another computer: " +
	"play it there, or bring it here with `yahtzee backup` and `yahtzee restore`")

// Redeem turns the ticket to a table that has opened into a saved match, or finds that it has.
// The nonces are bound to the match first, so that no crash leaves them free for another.
func (m Machine) Redeem(id chain.Hash, in invitation.Invitation, reach peernet.Reach) (Store, error) {
	saved := m.Folder().Store(in.Opening.ID())
	var ticket invitation.Ticket
	err := m.Folder().ChangeTickets(func(all *invitation.Tickets) error {
		t := all.Find(id)
		if t == nil || !in.Seats(t.Party) {
			return errSeatedElsewhere
		}
		if err := t.Confirm(in); err != nil {
			return err
		}
		t.Match = in.Opening.ID()
		ticket = *t
		return nil
	})
	switch {
	case errors.Is(err, errSeatedElsewhere) && saved.Exists():
		return saved, m.Discard(id) // its link was given again
	case errors.Is(err, errSeatedElsewhere), errors.Is(err, invitation.ErrOtherMatch):
		return nil, errors.Join(err, m.Discard(id))
	case err != nil:
		return nil, err
	}
	if err := begin(saved, ticket, in, reach); err != nil {
		return nil, fmt.Errorf("the match cannot be saved, so it was not started: %w", err)
	}
	return saved, m.Discard(id)
}

// begin leaves alone what an earlier try has written.
func begin(saved Store, t invitation.Ticket, in invitation.Invitation, reach peernet.Reach) error {
	if err := saved.Create(in.Opening); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if saved.Record().Opening != nil {
		return nil
	}
	record := table.Record{Opening: in.Opening, Witness: t.Witness, Reach: reach, Addrs: map[chain.Key][]string{}}
	for _, p := range in.Parties {
		if p.Key() != t.Party.Key() {
			record.Addrs[p.Key()] = p.Addrs
		}
	}
	return saved.SaveRecord(record)
}

// Discard gives up a ticket.
func (m Machine) Discard(id chain.Hash) error {
	return m.Folder().ChangeTickets(func(all *invitation.Tickets) error {
		all.Remove(id)
		return nil
	})
}
