package present

import (
	"fmt"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
)

// JoinCommand is what friends run to join with the code.
func JoinCommand(in lobby.Invite) string {
	if in.AtWitness {
		return "yahtzee join " + in.Link
	}
	return "yahtzee join " + in.Code + in.Reach.Flags()
}

// Wish says what an asker is asking for.
func Wish(a lobby.Asker) string {
	switch {
	case a.Watching:
		return "asks to watch"
	case a.Party > 1:
		return fmt.Sprintf("asks for %d seats", a.Party)
	}
	return "asks to play"
}

// Listing says whose a table is, and how far it has got.
func Listing(t lobby.Listing) string { return story.Person(t.Host) + ", " + AboutTable(t) }

// AboutTable is a [Listing] without the host.
func AboutTable(t lobby.Listing) string {
	about := t.Game + ", " + words.Count(t.Players, "player")
	if t.Started {
		about += ", started"
	}
	return about
}

// Terms are the game, its rules, and what the host has turned on.
func Terms(r lobby.Rules) []string {
	game := games.Of(r.Game)
	terms := []string{game.Title, game.Rules()}
	_, coached := games.DiceOf(r.Game)
	if coached && r.Hints {
		terms = append(terms, "with hints")
	}
	if coached && r.Chances {
		terms = append(terms, "with chances")
	}
	if r.Slow {
		terms = append(terms, "over days")
	}
	if r.Clock != 0 {
		terms = append(terms, clockInWords(r.Clock))
	}
	return terms
}

func clockInWords(clock time.Duration) string {
	if clock > time.Minute && clock%time.Minute == 0 {
		return words.Span(clock) + " a turn"
	}
	return fmt.Sprintf("%.0f s a turn", clock.Seconds())
}

// Progress says what the match is waiting for. howToStart is how this screen starts it, if it can.
func Progress(r lobby.Room, howToStart string) string {
	seats := words.Count(r.Seats, "player")
	switch {
	case r.IsAtWitness():
		return Awaiting(r)
	case r.Vacant:
		return "Waiting for the first phone, which leads the table."
	case r.Target > 0:
		return fmt.Sprintf("%d of %d seats taken. The match starts when all are.", r.Seats, r.Target)
	case r.StartsIn > 0 && r.Hosting && howToStart != "":
		return fmt.Sprintf("All are back. %s to start now, or it starts in %d s.", howToStart, r.StartsIn)
	case r.StartsIn > 0:
		return fmt.Sprintf("All are back. The match starts in %d s.", r.StartsIn)
	case len(r.Awaited) > 0:
		back := 0
		for _, p := range r.People[:r.Seats] {
			if p.Bot == "" && !slices.Contains(r.Awaited, p.Name) {
				back++
			}
		}
		return fmt.Sprintf("%s back for a rematch. Waiting for %s.", words.Count(back, "player"), words.List(r.Awaited))
	case r.Hosting && howToStart != "":
		return fmt.Sprintf("%s. %s when everyone is here.", seats, howToStart)
	}
	return fmt.Sprintf("%s. Waiting for %s to start.", seats, r.Leader)
}

// Role says in a word or two who a person in a room is.
func Role(r lobby.Room, p identity.Person) string {
	switch {
	case Alarming(p):
		return "OTHER KEY!"
	case slices.Contains(r.Awaited, p.Name):
		return "not back"
	case p.Phone && p.Name == r.Leader:
		return "leads"
	case p.Phone:
		return "on a phone"
	case p.Bot != "":
		return p.Bot + " bot"
	case p.Watching && p.Key == r.Host.Key && p.Relation == identity.You:
		return "the table"
	case p.Watching:
		return "watching"
	case p.Keyboard != "":
		return "with " + p.Keyboard
	case p.Relation == identity.Known && p.Friend == p.Name:
		return "✓ friend"
	case p.Relation == identity.Known:
		return "✓ " + p.Friend
	}
	return Relation(p)
}

// Relation says who a person is to the player. Family is no stranger, so it says new.
func Relation(p identity.Person) string {
	if p.Relation == identity.Stranger {
		return "new"
	}
	return story.Relation(p)
}

// Alarming reports whether a person has a friend's name and another key. One on our own phones always has.
func Alarming(p identity.Person) bool { return p.Relation == identity.Impostor && !p.Phone }
