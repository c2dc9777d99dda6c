package client

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/members"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/server"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// View is a snapshot of the evening. It must not be changed, and all text in it that
// others have chosen is safe to print.
type View struct {
	// Err says why the evening has ended, if it has. Warning is the latest trouble that ends nothing.
	Err, Warning error

	lobby.View
	// Match is the latest, if there has been one. It stays while a lobby gathers for a rematch.
	Match *Match
	// CalledOff says that there is a lobby again since a match could not begin.
	CalledOff bool

	// Group is the table's. Its ID is zero until there is one.
	Group members.View

	// Ranked is the group whose season the room is shown: that one, or the household.
	Ranked    group.Group
	Questions Questions
	Talk      []talk.Line
	// Evening counts the matches that each player has finished at this table.
	Evening map[chain.Key]table.Tally
	// Elsewhere is all the news so far of the player's other matches.
	Elsewhere []server.News

	// NameFlag is the --name that picks the player, if one is needed.
	NameFlag string
	// Reach is that of the network, and Hindrances what it has noticed while someone is missing.
	Reach      peernet.Reach
	Hindrances []string

	// URL is that of the page for phones, if there is one.
	URL string
	// Television is that of the page for one, on this machine, and PublicURL that of any proxy.
	Television, PublicURL string
	Phones                phones.List
	// Coming are the phones that have a seat in the next match, if it were to start now.
	Coming []chain.Key
	// Seatless says that the machine hosts for its phones, and has no player at its keyboard.
	Seatless bool
}

// Match is a match in play or over, and who is at it.
type Match struct {
	table.View
	People []identity.Person // by seat
	File   string
	// Reach is the furthest with which it has been played.
	Reach peernet.Reach
	// InFlight says that a move has been played, and is not yet stored and shown.
	InFlight bool
	// Awake are the phones whose page is open, and Idle one that the computer may stand in for.
	Awake, Idle protocol.Seats
	Consent     Consent
}

// As gives the match as one sees it who plays some seats of this machine, or none.
func (m Match) As(seats protocol.Seats) *Match {
	m.View = m.View.As(seats)
	m.Idle &^= seats
	m.Offer = cmp.Or(m.Consent.Drop, m.Offer)
	if seats&m.Consent.Agreed != 0 {
		m.Offer = 0
	}
	return &m
}

// SeatOf is that of the person with a key, if they have one.
func (m *Match) SeatOf(key chain.Key) protocol.Seats { return seatOf(m.People, key) }

// WantsMove reports whether a [Move] would be taken.
func (m *Match) WantsMove() bool { return m.MyMove() && !m.InFlight }

// CanRematch reports whether a [Rematch] would be taken.
func (m *Match) CanRematch() bool { return lobby.CanRematch(m.Standing, m.Result()) }

// snapshot changes nothing.
func (c *Client) snapshot() *View {
	v := &View{
		Err:       c.err,
		Warning:   c.warning,
		View:      c.lobby.View(),
		Match:     c.matchView(),
		CalledOff: c.calledOff,
		Group:     c.groupView(),
		Ranked:    c.seasonGroup(),
		Questions: slices.Clone(c.questions.open),
		Talk:      c.talk.Lines(),
		Evening:   maps.Clone(c.evening),
		Elsewhere: slices.Clip(c.elsewhere),
		NameFlag:  c.nameFlag,
		Reach:     c.Network.Reach,
		Phones:    c.phoneList(),
		Seatless:  c.Seatless,
		PublicURL: c.PublicURL,
	}
	for _, p := range c.lobby.Coming().Phones() {
		v.Coming = append(v.Coming, p.Key())
	}
	v.Warning = cmp.Or(v.Warning, v.Group.Warning)
	if v.Match != nil {
		v.Warning = cmp.Or(v.Match.RecordErr, v.Warning)
	}
	if c.page != nil {
		v.URL = c.page.URL()
		v.Television = c.page.Television()
	}
	if c.node != nil && v.MissesSomeone() {
		v.Hindrances = c.node.Notices()
	}
	return v
}

// HasWitness reports whether the lobby, or else the match, has one.
func (v *View) HasWitness() bool {
	if v.Stage != lobby.AtMatch {
		return v.Search.AtWitness || v.Room.IsAtWitness()
	}
	return v.Match != nil && v.Match.State.Witness != 0
}

// MissesSomeone reports whether anyone has yet to come, or to come back.
func (v *View) MissesSomeone() bool {
	if v.Room.IsAtWitness() {
		return false
	}
	return v.Match == nil || v.Stage == lobby.InRoom || !v.Match.Over() && v.Match.Missing() != 0
}

func (c *Client) matchView() *Match {
	m := c.match
	if m == nil {
		return nil
	}
	return Match{
		View:     *m.view,
		People:   m.people,
		File:     m.file,
		Reach:    m.reach,
		InFlight: m.inFlight != noStep,
		Awake:    c.awakePhones(),
		Idle:     c.idlePhone(),
		Consent:  m.consent,
	}.As(m.view.Human)
}
