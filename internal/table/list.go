package table

import (
	"context"
	"crypto/ed25519"
	"errors"

	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/p2p"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
)

// List gives the tables that answer on the LAN within a moment. It looks under a
// throwaway key, so it works while the player is at a table.
func List(ctx context.Context, network p2p.Config, circle profile.Circle) ([]Listing, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	t, err := newTable(Config{Profile: &profile.Profile{Name: "visitor", Private: key}, Network: network}, circle)
	if err == nil {
		err = t.start(func(t *Table) error { return t.seek(invite.Invite{}, false) })
	}
	if err != nil {
		return nil, err
	}
	defer t.Close(ctx)
	for !t.View().Search.Complete {
		select {
		case <-t.Changed():
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	if tables := t.View().Search.Tables; len(tables) > 0 {
		return tables, nil
	}
	if obstacle, blocked := t.node.Obstacle(); blocked {
		return nil, errors.New(obstacle)
	}
	return nil, errNoTable
}
