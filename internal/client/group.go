package client

import (
	"cmp"
	"crypto/ed25519"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/members"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
)

// Again sits down at a group's table, the way that the group goes. It opens the table with setup, if nobody else has.
func Again(g group.Group, setup lobby.Setup) Opener {
	return func(config Config) (*Client, error) {
		config.Network = g.Way.Onto(config.Network)
		config.Network.Reach = g.Witness.Reach(config.Network.Reach)
		connect := config.Connect
		config.Connect = func(key ed25519.PrivateKey, network peernet.Config) (peernet.Node, error) {
			node, err := connect(key, network)
			return node, g.Way.Explain(err)
		}
		config.Seatless = g.IsSeatless() && len(config.With) == 0
		config.Web = config.Web || g.IsHousehold() || config.Seatless
		return arrival{networked: true, setUp: func(c *Client) error {
			c.linkGroup(g.ID)
			// A relay is typed once, even if nobody comes tonight.
			way := group.WayOf(c.Network, c.node.Port())
			c.members.Change(func(saved *group.Group) error {
				saved.Way = way
				saved.UseWitness(g.Witness)
				return nil
			})
			return c.meetGroup(g, setup)
		}}.open(config)
	}
}

// joinGroup notes a match that everyone has accepted in its group, and makes that the table's.
func (c *Client) joinGroup() {
	opening := c.match.view.Opening
	if id, _ := group.Of(opening.Terms); id.IsZero() || c.match.view.Mine == 0 {
		return
	}
	var joined chain.Hash
	var refused error
	c.warn(c.Folder().ChangeGroups(func(all *group.List) error {
		var g *group.Group
		if g, refused = all.Play(c.Profile.Key(), opening, time.Now()); g == nil {
			return nil
		}
		joined = g.ID
		if g.Latest.ID() == opening.ID() && c.node != nil {
			c.noteWay(g)
		}
		return nil
	}))
	c.warn(refused)
	if joined == group.Household(c.Profile.Key()) && c.groupView().IsShared() {
		joined = c.members.Group // or a visitor who sits out a match would take the host for gone
	}
	c.linkGroup(joined)
}

// noteWay keeps a way beyond the LAN through an evening on it, for the members who are far away.
func (c *Client) noteWay(g *group.Group) {
	far := g.Way.Reach
	g.Way = group.WayOf(c.Network, c.node.Port())
	g.Way.Reach = cmp.Or(g.Way.Reach, far)
	g.UseWitness(c.match.witness)
	for _, m := range g.Others() {
		g.NoteAddrs(m.Key, c.node.AddrsOf(m.Key))
	}
}

// linkGroup makes a group the table's, or for a zero ID none.
func (c *Client) linkGroup(id chain.Hash) {
	switch {
	case c.members != nil && c.members.Group == id:
		c.members.Refresh()
		return
	case c.members != nil:
		c.members.Stop()
		c.members = nil
	}
	if !id.IsZero() {
		c.members = members.Open(members.Config{
			Group:   id,
			Folder:  c.Folder(),
			Node:    c.node,
			Reach:   c.Network.Reach,
			Changed: c.loop.Wake,
		})
	}
}

func (c *Client) groupView() members.View {
	if c.members == nil {
		return members.View{}
	}
	return *c.members.View()
}

// seasonGroup is the one whose season the table plays for.
func (c *Client) seasonGroup() group.Group {
	linked := c.groupView().Group
	home := c.lobby.Company.Groups.Find(group.Household(c.Profile.Key()))
	if home != nil && (c.Seatless || c.match != nil && c.match.view.Meta.Group == home.ID) {
		return *home
	}
	return linked
}

// hearGroup tells the lobby what the members have said, and between matches what any process has saved.
func (c *Client) hearGroup() {
	company := &c.lobby.Company
	v := c.groupView()
	company.Group = v.Group
	company.Around = v.Around
	if c.node == nil && c.page == nil || c.match != nil && !c.match.view.Over() {
		return
	}
	if saved := c.Folder().GroupsSaved(); company.Groups == nil || !saved.Equal(c.groupsSaved) {
		all, err := c.Folder().Groups()
		c.warn(err)
		company.Groups = append(group.List{}, all...)
		c.groupsSaved = saved
	}
	if g := company.Groups.Find(v.ID); g != nil {
		company.Group = *g
	}
}

// tellGroup tells them where we are.
func (c *Client) tellGroup() {
	var playing chain.Hash
	if m := c.match; m != nil && !m.view.Over() {
		playing = m.view.Opening.ID()
	}
	if c.members != nil {
		c.members.Report(c.lobby.Status(), playing)
	}
}
