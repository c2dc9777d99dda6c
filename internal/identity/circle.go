package identity

import (
	"cmp"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

// Relation is what a key is to the person at this keyboard.
type Relation string

// The relations.
const (
	You      Relation = "you"
	YourBot  Relation = "your-computer"
	Known    Relation = "friend"
	Stranger Relation = "stranger"
	Impostor Relation = "name-clash" // a friend's name, with another key
)

// Recognition is a relation, with the name of the friend that it concerns.
type Recognition struct {
	Relation Relation
	Friend   string
}

// Circle is everyone whom a player knows. The zero value knows nobody.
type Circle struct {
	own     map[chain.Key]Relation
	friends Friends
}

// NewCircle is that of a player with some friends. The others, unless they are friends,
// count as further names of the same person.
func NewCircle(me *Player, friends Friends, others ...*Player) Circle {
	c := Circle{map[chain.Key]Relation{}, friends}
	for _, own := range append(others, me) {
		if own == me || friends.withKey(own.Key()) < 0 {
			c.own[own.Key()] = You
		}
		for n := range chain.MaxPlayers - 1 {
			c.own[chain.KeyOf(own.BotKey(n))] = YourBot
		}
	}
	return c
}

// Recognize goes by the key. The name serves only to warn.
func (c Circle) Recognize(name string, key chain.Key) Recognition {
	if relation, ok := c.own[key]; ok {
		return Recognition{Relation: relation}
	}
	if i := c.friends.withKey(key); i >= 0 {
		return Recognition{Known, c.friends[i].Name}
	}
	if i := c.friends.named(name); i >= 0 {
		return Recognition{Impostor, c.friends[i].Name}
	}
	return Recognition{Relation: Stranger}
}

// Names gives what the friends with some keys are called. It leaves out our own.
func (c Circle) Names(keys []chain.Key) (names []string) {
	for _, key := range keys {
		if known := c.Recognize("", key); known.Relation != You {
			names = append(names, cmp.Or(known.Friend, "a friend"))
		}
	}
	return names
}

// HasNews reports whether a player is one to Meet or to Follow.
func (c Circle) HasNews(name string, key chain.Key) bool {
	i := c.friends.withKey(key)
	return c.own[key] == "" && (i < 0 || cmp.Or(c.friends[i].Own, c.friends[i].Name) != name)
}

// Person is someone at a table, as we know them.
type Person struct {
	Name string
	Key  chain.Key
	Recognition
	Bot      string // a computer player's level
	Keyboard string // whose machine they play on, if not their own
	Phone    bool   // they play on our machine, from one
	Watching bool
}

// Person recognizes one.
func (c Circle) Person(name string, key chain.Key) Person {
	return Person{Name: name, Key: key, Recognition: c.Recognize(name, key)}
}

// Seated recognizes everyone who has a seat.
func (c Circle) Seated(terms chain.Terms) (people []Person) {
	const maxLevelLength = 12
	seats := meta.Of(terms).Seats
	host := meta.Owner(terms, 0)
	for seat, p := range meta.People(terms) {
		person := c.Person(p.Name, p.Key)
		person.Bot = safe.Text(seats[seat].Bot, maxLevelLength)
		owner := host
		if machine := seats[seat].Machine; machine != 0 {
			owner = terms.Players[machine]
		}
		if owner.Key != p.Key {
			person.Keyboard = owner.Name
		}
		people = append(people, person)
	}
	return people
}
