package lobby

import (
	"fmt"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// View is a snapshot of a lobby. All text in it is safe to print.
type View struct {
	// At most one of these is set. With neither, the player is at a match.
	Search *Search
	Room   *Room
	// Invite is the host's, if there is a network.
	Invite *Invite
	// Askers are waiting for the host's yes or no, the first in line first.
	Askers []Asker
	// Notice words a guest's wait for a host to whom the connection is lost, or tells
	// a host of a guest who must update.
	Notice string
}

// Invite is what a host hands to friends.
type Invite struct {
	Code, Link string
	Command    string // that joins with the code
	// Early says that the link is about to get a relay, and is better not sent yet.
	Early bool
}

// Asker is a request to come in.
type Asker struct {
	profile.Person
	Party  int // the people at their keyboard, themselves included
	Ticket int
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

// Search is a guest on the way to a lobby.
type Search struct {
	Tables []Listing // on the LAN, when browsing
	// Asking is the host whose answer we are waiting for, if any.
	Asking *profile.Person
	// TooLate says that this host's match has started, and can only be watched.
	TooLate bool
	// Direct says that we have a code, a link or a host, and are not browsing.
	Direct bool
	// Far says that the search goes beyond the LAN.
	Far     bool
	Invite  invite.Invite
	Elapsed time.Duration
	// Advice is set once the search has taken too long.
	Advice string
}

// Listing is a table that was found.
type Listing struct {
	Host    profile.Person
	Game    string
	Players int
	Started bool
}

// String says whose a table is and how far it has got.
func (t Listing) String() string {
	return fmt.Sprintf("%v, %s, %s%s", t.Host, t.Game, words.Count(t.Players, "player"), words.If(t.Started, ", started", ""))
}

// Room is a table before its match.
type Room struct {
	Hosting  bool
	Game     protocol.Game
	Hints    bool
	Chances  bool
	Slow     bool
	People   []profile.Person // the seats in order, then the spectators
	Seats    int
	Target   int  // the match starts when this many seats are taken; 0 if the host says when
	Watching bool // we have no seat
	// Awaited names those who are not back for a rematch yet. The host is among the People all the same.
	Awaited []string
}

// Terms are the game, its rules, and what the host has turned on.
func (r *Room) Terms() []string {
	_, coached := games.DiceOf(r.Game)
	terms := []string{
		games.Of(r.Game).Title, games.Of(r.Game).Rules(),
		words.If(coached && r.Hints, "with hints", ""), words.If(coached && r.Chances, "with chances", ""), words.If(r.Slow, "over days", ""),
	}
	return slices.DeleteFunc(terms, func(term string) bool { return term == "" })
}

// Progress says what the match is waiting for. howToStart is how the host starts it.
func (r *Room) Progress(howToStart string) string {
	seats := words.Count(r.Seats, "player")
	switch {
	case r.Target > 0:
		return fmt.Sprintf("%d of %d seats taken. The match starts when all are.", r.Seats, r.Target)
	case len(r.Awaited) > 0:
		back := slices.DeleteFunc(slices.Clone(r.People[:r.Seats]), func(p profile.Person) bool { return p.Bot != "" || slices.Contains(r.Awaited, p.Name) })
		return fmt.Sprintf("%s back for a rematch. Waiting for %s.", words.Count(len(back), "player"), words.List(r.Awaited))
	case r.Hosting:
		return fmt.Sprintf("%s. %s when everyone is here.", seats, howToStart)
	}
	return fmt.Sprintf("%s. Waiting for %s to start.", seats, r.People[0].Name)
}

// room shows a roster that has passed its checks.
func (l *Lobby) room(r roster) *Room {
	m := meta.Of(r.Terms)
	room := &Room{People: l.Circle.Seated(r.Terms), Seats: len(r.Terms.Players), Target: r.Target, Hints: m.Hints, Chances: m.Chances, Slow: m.Slow, Awaited: r.Awaited}
	for i, p := range room.People {
		room.People[i].Phone = l.Party.OnPhone(p.Key)
	}
	room.Game, _ = protocol.ParseGame(r.Terms)
	for _, w := range r.Watchers {
		p := l.Circle.Person(w.Name, w.Key)
		p.Watching = true
		room.People = append(room.People, p)
	}
	return room
}
