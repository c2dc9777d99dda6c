package table

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// View is a snapshot of a table. All text in it is safe to print.
type View struct {
	// Err says why the table has ended, if it has.
	Err error
	// The first of these that is set is where the player is.
	Search *SearchView
	Lobby  *LobbyView
	Match  *MatchView

	// Invite is the host's, at a networked table.
	Invite *Invite
	// Askers are waiting for the host's yes or no, the first in line first.
	Askers    []Asker
	Talk      []Line
	Notices   []string
	Complaint Complaint
	// Wins counts each player's wins in the Matches finished at this table.
	Wins    map[chain.Key]int
	Matches int
}

// Invite is what a host hands to friends.
type Invite struct {
	Code, Link string
	Command    string // that joins with the code
	// Early says that the link is about to get a relay, and is better not sent yet.
	Early bool
}

// Complaint is the latest intent that was refused, or other trouble that does
// not end the table. Count tells a new one from the last.
type Complaint struct {
	Count int
	Err   error
}

// Person is someone at a table, as we know them.
type Person struct {
	Name string
	Key  chain.Key
	profile.Recognition
	Bot      string // a computer player's level
	Keyboard string // whose machine they play on, if not their own
	Watching bool
}

// Asker is a request to come in.
type Asker struct {
	Person
	Party  int // the people at their keyboard, themselves included
	ticket int
}

// Wish says what is being asked for.
func (a Asker) Wish() string {
	switch {
	case a.Watching:
		return "asks to watch"
	case a.Party > 1:
		return fmt.Sprintf("asks for %d seats", a.Party)
	}
	return "asks to play"
}

// SearchView is a guest on the way to a lobby.
type SearchView struct {
	Tables []Listing // on the LAN, when browsing
	// Complete says that all the tables which were found have had the time to answer.
	Complete bool
	// Asking is the host whose answer we are waiting for, if any.
	Asking *Person
	// Direct says that we have a code, a link or a host, and are not browsing.
	Direct bool
	// Far says that the search goes beyond the LAN.
	Far      bool
	Watching bool
	Invite   invite.Invite
	Elapsed  time.Duration
	// Advice is set once the search has taken too long.
	Advice string
}

// Listing is a table that was found.
type Listing struct {
	Host    Person
	Game    string
	Players int
	Started bool
}

// LobbyView is a table before its match.
type LobbyView struct {
	Hosting bool
	Game    protocol.Game
	Hints   bool
	People  []Person // the seats in order, then the spectators
	Seats   int
	Target  int // the match starts when this many seats are taken; 0 if the host says when
	Rematch bool
}

func (t *Table) snapshot(now time.Time) *View {
	v := &View{
		Err: t.err, Talk: slices.Clip(t.talk.lines), Complaint: t.complaint,
		Wins: maps.Clone(t.wins), Matches: t.matches,
	}
	if t.visit != nil {
		v.Search, v.Lobby = t.visit.view()
	}
	if t.lobby != nil {
		v.Invite, v.Askers = t.lobby.invite, t.lobby.waiting()
		v.Lobby = cmp.Or(t.lobby.view(), v.Lobby)
	}
	if t.match != nil {
		v.Match = t.match.view(now)
	}
	// Once everyone is here, how they might have been found is of no interest.
	if t.node != nil && (v.Match == nil || v.Lobby != nil || v.Match.missesSomeone()) {
		v.Notices = t.node.Notices()
		if v.Match != nil && t.match.record.Reach.Far() && !t.config.Network.Far() {
			v.Notices = append(v.Notices, "This match was played beyond the LAN. To reach the others there: "+v.Match.ResumeCommand)
		}
	}
	if t.visit != nil && !t.visit.lostSince.IsZero() {
		v.Notices = append(v.Notices, t.visit.absence(now))
	}
	return v
}

func (t *Table) person(name string, key chain.Key) Person {
	return Person{Name: name, Key: key, Recognition: t.circle.Recognize(name, key)}
}

func (t *Table) seated(terms chain.Terms) []Person {
	people := make([]Person, len(terms.Players))
	for seat, s := range meta.Of(terms).Seats {
		p := t.person(terms.Players[seat].Name, terms.Players[seat].Key)
		p.Bot = botLabel(s.Bot)
		if s.Machine != seat {
			p.Keyboard = terms.Players[s.Machine].Name
		}
		people[seat] = p
	}
	return people
}
