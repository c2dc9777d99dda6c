// Package client is one player's evening at a table, for any front end. It joins a lobby
// to the table of each match, takes an [Intent], and gives a [View].
//
// After each intent, and each change in the lobby or at the table, it advances and then
// takes a snapshot. Only advancing changes anything.
package client

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/loop"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/members"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/server"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// heartbeat is how often the passing of time alone can change the view.
const heartbeat = time.Second

// Config is who sits down, and how.
type Config struct {
	machine.Machine
	// With are other people at this keyboard.
	With []string
	// Web says that the table has a page for phones from the start.
	Web bool
	// PublicURL is that of a proxy in front of the page, if there is one.
	PublicURL string
	// Seatless says that the machine hosts for its phones, and has no player at its keyboard.
	Seatless  bool
	ServePage func(*Client, table.Page) (Page, error)
	// Stretch takes the place of [invite.Code.Stretch], if it is set.
	Stretch func(invite.Code) invite.Secret
}

// Client is safe for concurrent use. Its Config must not be changed.
type Client struct {
	Config
	node     peernet.Node   // nil if everyone is at this keyboard
	server   *server.Server // of the player's other matches, if any are ours to serve
	loop     *loop.Loop
	talk     *talk.Log
	nameFlag string
	latest   atomic.Pointer[published]

	// The rest belongs to the loop.
	lobby       *lobby.Lobby
	members     *members.Links // of the table's group, once it has one
	match       *match
	previous    *table.Table // of the match before, while a spectator lacks its end
	groupsSaved time.Time    // when the lobby's groups were
	calledOff   bool
	evening     map[chain.Key]table.Tally
	questions   questions
	page        Page
	phones      phones.Registry
	elsewhere   []server.News
	warning     error
	err         error
}

// published is what other goroutines see of the loop.
type published struct {
	view     *View
	table    *table.Table // of the view's match
	members  *members.Links
	replaced chan struct{} // closed once there is a later view
}

// Do carries out an intent of the player at the keyboard. When it returns, the view shows
// that the intent was taken. A move may not be stored yet: see [Match.InFlight].
func (c *Client) Do(intent Intent) error {
	return c.loop.Do(func() error {
		refusal := intent.apply(c, c.keyboard())
		return cmp.Or(refusal, c.step())
	})
}

// View is the latest snapshot.
func (c *Client) View() *View { return c.latest.Load().view }

// Watch gives the latest snapshot, and a channel that is closed once there is a later one.
func (c *Client) Watch() (*View, <-chan struct{}) {
	latest := c.latest.Load()
	return latest.view, latest.replaced
}

// step advances, and publishes a snapshot. An error ends the evening.
func (c *Client) step() error {
	c.fail(c.advance())
	next := &published{view: c.snapshot(), members: c.members, replaced: make(chan struct{})}
	if c.match != nil {
		next.table = c.match.table
	}
	close(c.latest.Swap(next).replaced)
	return c.err
}

func (c *Client) fail(err error) { c.err = cmp.Or(c.err, err) }
func (c *Client) warn(err error) { c.warning = cmp.Or(err, c.warning) }

// Close ends the evening. If a match is over, it first waits a bounded time for the
// others to hold its end too, and any matches of the group that they missed; ctx can cut that short.
func (c *Client) Close(ctx context.Context) {
	if t := c.latest.Load().table; t != nil {
		t.Close(ctx)
		_ = c.loop.Do(c.step) // so that the view shows how it was left, unless the evening has ended
	}
	if latest := c.latest.Load(); latest.members != nil && latest.table != nil && latest.view.Match.Over() {
		latest.members.Close(ctx)
	}
	c.loop.Stop()
}

func (c *Client) cleanUp() {
	if c.page != nil {
		c.page.Close()
	}
	c.lobby.Close()
	c.retireMatch()
	c.closePrevious()
	c.linkGroup(chain.Hash{})
	c.loop.Tasks.Wait()
	c.server.Close()
	machine.Disconnect(c.node)
}
