package lobby

import (
	"cmp"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Stage is where a player is.
type Stage int

// The stages.
const (
	AtMatch   Stage = iota // the lobby is out of sight
	Searching              // a guest is on the way to a lobby
	InRoom
)

// View is a snapshot of a lobby. All text in it is safe to print.
type View struct {
	Stage  Stage
	Search Search // while Searching
	Room   Room   // while InRoom

	// Invite is a host's, if there is a network.
	Invite Invite
	// Askers are waiting for the host's yes or no, the first in line first.
	Askers []Asker

	// Host is a guest's, once it has answered. Line says how it is reached.
	Host identity.Person
	Line Line
	// Departed is the name of a host who has left, while the rest carry on.
	Departed string
	// Overruled says that the player chose a game for their group, and another had opened its table.
	Overruled bool
}

// Line is the state of a guest's connection to the host.
type Line int

// The states.
const (
	Connected Line = iota
	Reconnecting
	Silent // for so long that the host may be asleep
)

// Invite is what a host hands to friends.
type Invite struct {
	Code, Link string
	Reach      peernet.Reach
	// Early says that the link is about to get a relay, and is better not sent yet.
	Early bool
	// NeedsLink says that friends in other homes can come, by the link and not by the code.
	NeedsLink bool
	// AtWitness says that the code alone finds nothing.
	AtWitness bool
}

// Asker is a request to come in.
type Asker struct {
	identity.Person
	Party  int // the people at their keyboard, themselves included
	Ticket int
}

// Search is a guest on the way to a lobby.
type Search struct {
	Tables []Listing // on the LAN, when browsing
	// Asking says that we are waiting for the host's answer.
	Asking bool
	// TooLate says that the host's match, which is Missed, has started and can only be watched.
	TooLate bool
	Missed  chain.Hash
	// Direct says that we have a code, a link or a host, and are not browsing.
	Direct bool
	// ForGroup says that it is for the table of the player's group, which they open if there is none.
	ForGroup bool
	// AtWitness says that it is for a witness. Offer is the table there, until the player has agreed to it.
	AtWitness bool
	Offer     *Room
	// Far says that the search goes beyond the LAN.
	Far     bool
	Invite  invite.Invite
	Elapsed time.Duration
	// Obstacle is the likeliest reason, once the search has taken too long.
	Obstacle error
}

// Listing is a table that was found.
type Listing struct {
	Host    identity.Person
	Game    string
	Players int
	Started bool
}

// Room is a table before its match.
type Room struct {
	Rules
	Hosting bool
	// Host is whose machine has the table, and Leader the name of whoever starts its match.
	Host   identity.Person
	Leader string
	// Vacant says that the table is waiting for its first phone.
	Vacant   bool
	People   []identity.Person // the seats in order, then the spectators
	Seats    int
	Target   int  // the match starts when this many seats are taken; 0 if the host says when
	Watching bool // we have no seat
	// Awaited names those who are not back for a rematch yet. A host, and its phones, are among the People all the same.
	Awaited []string
	// StartsIn counts down, in seconds, to a rematch that all are back for.
	StartsIn int
	// Absent names the members of the player's group who are not here.
	Absent []string
	// Witness keeps the table, if one does. Its name is that of whoever runs it.
	Witness identity.Person
}

// IsAtWitness reports whether the table waits at one.
func (r Room) IsAtWitness() bool { return !r.Witness.Key.IsZero() }

// View changes nothing.
func (l *Lobby) View() View {
	v := l.stageView()
	if !slices.ContainsFunc(v.Room.People, func(p identity.Person) bool { return p.Name == l.departed }) {
		v.Departed = l.departed
	}
	return v
}

func (l *Lobby) stageView() (v View) {
	if l.waiter != nil {
		return l.waiter.view()
	}
	if l.guest != nil {
		v = l.guest.view()
	} else if l.isLooking() {
		v.Stage = Searching
		v.Search = Search{Direct: true, ForGroup: true, Far: l.Reach.Far(), Elapsed: time.Since(l.lookingSince)}
	}
	h := l.host
	if h == nil {
		return v
	}
	v.Invite = h.invite
	v.Askers = h.waiting()
	if h.entered {
		v.Stage = InRoom
		v.Room = l.room(h.roster())
		v.Room.Hosting = true
		for _, key := range l.notBack { // so that one who has gone home can be removed
			v.Room.People = append(v.Room.People, identity.Person{Name: l.Party.Find(key).Name, Key: key, Phone: true, Watching: true})
		}
	}
	return v
}

func (g *guest) view() View {
	v := View{Host: g.hostPerson, Line: g.line()}
	if g.roster != nil {
		v.Stage = InRoom
		v.Room = g.room(*g.roster)
		v.Room.Watching = g.invite.Watch
		v.Overruled = g.ownSetup.Chosen && (v.Room.Rules != g.ownSetup.Rules || len(g.ownSetup.Bots) > 0)
		return v
	}
	v.Stage = Searching
	v.Search = Search{
		Tables:   g.tables,
		Asking:   g.hasFoundHost(),
		TooLate:  g.tooLate,
		Missed:   g.missed,
		Direct:   !g.browsing(),
		ForGroup: g.hasGroup(),
		Far:      g.Reach.Far(),
		Invite:   g.invite,
		Elapsed:  time.Since(g.began),
	}
	if !g.hasFoundHost() {
		v.Search.Obstacle = g.advice
	}
	return v
}

func (g *guest) line() Line {
	switch {
	case g.lostSince.IsZero():
		return Connected
	case time.Since(g.lostSince) < lanPatience:
		return Reconnecting
	}
	return Silent
}

// room shows a roster that has passed its checks.
func (l *Lobby) room(r roster) Room {
	game, _ := protocol.ParseGame(r.Terms) // that was one of the checks
	room := Room{
		Rules:    rulesOf(game, meta.Of(r.Terms)),
		People:   l.Circle.Seated(r.Terms),
		Seats:    len(r.Terms.Players),
		Target:   r.Target,
		Awaited:  r.Awaited,
		StartsIn: min(r.StartsIn, int(rematchPause.Seconds())),
		Absent:   l.absent(r),
	}
	host := meta.Owner(r.Terms, 0)
	room.Host = l.Circle.Person(host.Name, host.Key)
	room.Leader = cmp.Or(r.Leader, host.Name)
	if room.Vacant = r.Vacant; r.Vacant {
		room.People = room.People[1:]
		room.Seats--
	}
	watchers := r.Watchers
	if !slices.ContainsFunc(room.People, func(p identity.Person) bool { return p.Key == host.Key }) {
		watchers = append(slices.Clip(watchers), host)
	}
	for i, p := range room.People {
		room.People[i].Phone = l.Party.OnPhone(p.Key)
	}
	for _, w := range watchers {
		p := l.Circle.Person(w.Name, w.Key)
		p.Watching = true
		room.People = append(room.People, p)
	}
	return room
}
