package client

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// slowStart passes before a guest wonders whether the match is still on.
const slowStart = 2 * time.Second

var errNobodyToWatch = errors.New("no player of this match can be reached any more: ask one of them for its file")

// noteProgress does what the evening needs as its match begins, stalls or ends. An
// error ends the evening.
func (c *Client) noteProgress() error {
	c.closePreviousIfServed()
	m := c.match
	if m == nil {
		return nil
	}
	m.view = m.table.View()
	v := m.view
	if !m.met && v.Match.State.Phase != protocol.Accepting {
		m.met = true
		c.meetFriends()
	}
	if o := v.Outcome(); o != nil && !m.decided {
		m.decided = true
		c.countResult(o)
		c.lobby.MatchDecided(v.Standing, v.Watchers)
	}
	if m.decided {
		c.lobby.WentHome(c.wentHome())
	}
	if limit := c.config.Policy.SilentHost; limit > 0 && v.UnservedFor() >= limit {
		return errNobodyToWatch
	}
	c.warning = cmp.Or(c.voteIfAgreed(), c.warning)
	c.watchStart()
	return nil
}

func (c *Client) countResult(o *protocol.Outcome) {
	for seat, p := range c.match.people {
		tally := c.evening[p.Key]
		if tally.Played++; o.Winners.Has(seat) {
			tally.Won++
		}
		c.evening[p.Key] = tally
	}
}

// watchStart gets everyone back to the lobby if the match cannot begin.
func (c *Client) watchStart() {
	m := c.match
	phase, waited := m.view.Match.State.Phase, c.config.Clock().Sub(m.opened)
	switch {
	case phase >= protocol.Playing || m.view.Over() || m.view.Mending || c.node == nil:
		m.endFollowing()
	case m.stopFollowing == nil && waited >= slowStart:
		var ctx context.Context
		ctx, m.stopFollowing = context.WithCancel(c.loop.Context)
		c.lobby.FollowHost(ctx, m.view.Match.Opening, m.view.Mine == 0)
	case phase == protocol.Accepting && waited >= c.config.Policy.Start:
		c.lobby.Reopen()
	}
}

func (m *match) endFollowing() {
	if m.stopFollowing != nil {
		m.stopFollowing()
	}
}

// wentHome are the players who have said goodbye, or have not been heard from for a while.
func (c *Client) wentHome() (keys []chain.Key) {
	for seat, p := range c.match.view.Presence {
		if p.Gone || p.Returning || p.AwayFor >= c.config.Policy.Away {
			keys = append(keys, c.match.people[seat].Key)
		}
	}
	return keys
}

// meetFriends remembers the others, whose accepts have proved their keys, and their new names.
func (c *Client) meetFriends() {
	isNew, id := c.match.view.Restored == 0, c.match.view.Match.Opening.ID() // an older match has older names
	people := slices.DeleteFunc(slices.Clone(c.match.people), func(p profile.Person) bool {
		return p.Bot != "" || !c.circle.HasNews(p.Name, p.Key) || p.Relation == profile.Known && !isNew
	})
	if len(people) == 0 {
		return
	}
	err := c.config.Folder.ChangeFriends(func(friends *profile.Friends) error {
		for _, p := range people {
			friends.Meet(p.Name, p.Key)
			friends.Follow(p.Name, p.Key, func() string { return c.config.Profile.EarlierName(p.Key, id) })
		}
		return nil
	})
	c.warning = cmp.Or(err, c.warning)
	c.circle, _ = c.config.Folder.Circle() // a failure was noted just above
}
