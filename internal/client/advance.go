package client

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// slowStart passes before a guest wonders whether the match is still on.
const slowStart = 2 * time.Second

// ErrNobodyToWatch ends the evening of a spectator who has nobody to ask.
var ErrNobodyToWatch = errors.New("no player of this match can be reached any more")

// advance does all that the evening needs just now. An error ends it.
func (c *Client) advance() error {
	c.closePreviousIfServed()
	c.phones.ExpireClaims()
	if c.match != nil {
		if err := c.followMatch(); err != nil {
			return err
		}
	}
	c.followLeader()
	if err := c.followLobby(); err != nil {
		return err
	}
	c.tellGroup()
	v := c.lobby.View()
	if v.Search.TooLate && c.Folder().Store(v.Search.Missed).Exists() {
		return lobby.TableStarted // it is the player's own match, to resume and not to watch
	}
	c.questions.update(v, c.matchView(), c.phoneList())
	return nil
}

// followMatch notes that the match has begun, moved, stalled or ended.
func (c *Client) followMatch() error {
	m := c.match
	v := m.table.View()
	m.view = v
	if v.Err != nil {
		return v.Err
	}
	if limit := c.Policy.SilentHost; limit > 0 && v.UnservedFor() >= limit {
		return ErrNobodyToWatch
	}
	onTurn := protocol.SeatsOf(v.State.Turn) & v.Mine
	if m.inFlight != v.State.Step || !v.As(onTurn).MyMove() {
		m.inFlight = noStep
	}
	if !m.met && v.State.Phase != protocol.Accepting {
		m.met = true
		c.meetFriends()
		c.joinGroup()
	}
	c.forgetWitness()
	if outcome := v.Outcome(); outcome != nil && !m.decided {
		m.decided = true
		c.countResult(outcome)
		if c.members != nil {
			c.members.Count(outcome, m.file)
		}
		c.lobby.MatchDecided(v.Standing, v.Watchers)
	}
	if m.decided {
		c.lobby.WentHome(c.wentHome())
	}
	c.warn(c.voteIfAgreed())
	c.watchStart()
	return nil
}

func (c *Client) countResult(o *protocol.Outcome) {
	for seat, p := range c.match.people {
		tally := c.evening[p.Key]
		tally.Played++
		if o.Winners.Has(seat) {
			tally.Won++
		}
		c.evening[p.Key] = tally
	}
}

// watchStart gets everyone back to the lobby if the match cannot begin.
func (c *Client) watchStart() {
	m := c.match
	phase := m.view.State.Phase
	waited := time.Since(m.opened)
	switch {
	case phase >= protocol.Playing || m.view.Over() || m.view.Mending || c.node == nil || m.view.Meta.Witness != 0:
		m.endFollowing()
	case m.stopFollowing == nil && waited >= slowStart:
		var ctx context.Context
		ctx, m.stopFollowing = context.WithCancel(c.loop.Context)
		c.lobby.FollowHost(ctx, m.view.Opening, m.view.Mine == 0)
	case phase == protocol.Accepting && waited >= c.Policy.Start:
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
	for seat, p := range c.match.view.Opening.Players {
		if is := c.match.view.Presence[seat]; is.Gone || is.Returning || is.AwayFor >= c.Policy.Away {
			keys = append(keys, p.Key)
		}
	}
	return keys
}

// meetFriends remembers the others, whose accepts have proved their keys, and their new names.
func (c *Client) meetFriends() {
	isNew := c.match.view.Restored == 0
	id := c.match.view.Opening.ID() // an older match has older names
	people := slices.Clone(c.match.people)
	if host := meta.Owner(c.match.view.Opening.Terms, 0); host.Key != people[0].Key {
		people = append(people, c.lobby.Circle.Person(host.Name, host.Key))
	}
	people = slices.DeleteFunc(people, func(p identity.Person) bool {
		return p.Bot != "" || !c.lobby.Circle.HasNews(p.Name, p.Key) || p.Relation == identity.Known && !isNew
	})
	if len(people) == 0 {
		return
	}
	err := c.Folder().ChangeFriends(func(friends *identity.Friends) error {
		for _, p := range people {
			friends.Meet(p.Name, p.Key)
			friends.Follow(p.Name, p.Key, func() string { return c.Profile.EarlierName(p.Key, id) })
		}
		return nil
	})
	c.warn(err)
	c.lobby.Circle, _ = c.Folder().Circle() // a failure was noted just above
}
