package client

import (
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// Abandon ends a client without a goodbye, and without waiting for anyone.
func (c *Client) Abandon() { c.loop.Stop() }

// Node is the client's network.
func (c *Client) Node() peernet.Node { return c.node }

// Table is that of the latest match.
func (c *Client) Table() *table.Table { return c.latest.Load().table }

// StartAfter is [Start], with no room for anything else between it and what comes first.
type StartAfter func()

func (first StartAfter) apply(c *Client, by actor) error {
	first()
	return Start{}.apply(c, by)
}
