package store

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
)

const ticketsFile = "invitations.json"

// Tickets reads those to the tables at which the profile waits.
func (p *Profile) Tickets() (invitation.Tickets, error) {
	path := p.path(ticketsFile)
	all, err := readDocument[invitation.Tickets](path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if err := all.Check(); err != nil {
		return nil, fmt.Errorf("%s cannot be used, since %w: move it away to start afresh", path, err)
	}
	return all, nil
}

// ChangeTickets edits them. A file that cannot be read is left as it is.
func (p *Profile) ChangeTickets(edit func(*invitation.Tickets) error) error {
	return whileLocked(p.path(ticketsFile), func() error {
		all, err := p.Tickets()
		if err != nil {
			return err
		}
		if err := edit(&all); err != nil {
			return err
		}
		return writeDocument(p.path(ticketsFile), all)
	})
}
