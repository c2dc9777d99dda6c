package profile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

const (
	friendsFile = "friends.json"
	maxFriends  = 10000
)

// Friend is a key, and what its owner is called here.
type Friend struct {
	Name string    `json:"name"`
	Key  chain.Key `json:"key"`
	// Own is what they called themselves at our latest table, if that is known.
	Own string `json:"own,omitempty"`
}

// Friends have distinct keys and distinct names.
type Friends []Friend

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

// Describe puts the recognition of a player with that name into words.
func (r Recognition) Describe(name string) string {
	switch {
	case r.Relation == Impostor:
		return fmt.Sprintf("WARNING: not the key of your friend %s", r.Friend)
	case r.Relation == Known && r.Friend != name:
		return "your friend " + r.Friend
	case r.Relation == Known:
		return "your friend"
	case r.Relation == YourBot:
		return "your computer"
	case r.Relation == Stranger:
		return "a stranger"
	}
	return string(r.Relation)
}

// Circle is everyone whom a profile knows. The zero value knows nobody.
type Circle struct {
	own     map[chain.Key]Relation
	friends Friends
}

// Circle reads the profile's friends. If that fails it knows just itself. The
// others, unless they are friends, count as further names of the same person.
func (p *Profile) Circle(others ...*Profile) (Circle, error) {
	friends, err := p.Friends()
	c := Circle{map[chain.Key]Relation{}, friends}
	for _, own := range append([]*Profile{p}, others...) {
		if own == p || friends.withKey(own.Key()) < 0 {
			c.own[own.Key()] = You
		}
		for n := range chain.MaxPlayers - 1 {
			c.own[chain.KeyOf(own.BotKey(n))] = YourBot
		}
	}
	return c, err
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

// Friends reads the profile's friends.
func (p *Profile) Friends() (Friends, error) {
	friends, err := readDocument[Friends](p.path(friendsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for i := range friends {
		friends[i].Name = safe.Text(friends[i].Name, chain.MaxNameLength) // the file may have been edited
	}
	return friends, err
}

// ChangeFriends edits the profile's friends. A file that cannot be read is left as it is.
func (p *Profile) ChangeFriends(edit func(*Friends) error) error {
	path := p.path(friendsFile)
	return whileLocked(path, func() error {
		friends, err := readDocument[Friends](path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := edit(&friends); err != nil {
			return err
		}
		return writeDocument(path, friends)
	})
}

func (f Friends) withKey(key chain.Key) int {
	return slices.IndexFunc(f, func(friend Friend) bool { return friend.Key == key })
}

func (f Friends) named(name string) int {
	folded := safe.Fold(name)
	return slices.IndexFunc(f, func(friend Friend) bool { return safe.Fold(friend.Name) == folded })
}

// Meet remembers a key from a table. A newcomer never takes a friend's name.
func (f *Friends) Meet(name string, key chain.Key) { f.addNew(Friend{name, key, name}) }

func (f *Friends) addNew(friend Friend) {
	if f.withKey(friend.Key) < 0 && len(*f) < maxFriends {
		friend.Name = Distinct(friend.Name, func(n string) bool { return f.named(n) >= 0 })
		*f = append(*f, friend)
	}
}

// Follow takes the name under which a friend has sat down to a new match, unless they were
// given another here or it is another friend's. earlier gives the name that they had before,
// for a friend of whom that was never noted.
func (f Friends) Follow(name string, key chain.Key, earlier func() string) {
	i := f.withKey(key)
	if i < 0 {
		return
	}
	friend, before := &f[i], f[i].Own
	if before == "" && friend.Name != name {
		before = earlier()
	}
	if before != name && isVariantOf(friend.Name, before) && f.checkFree(name, i) == nil {
		friend.Name = name
	}
	friend.Own = name
}

var variantSuffix = regexp.MustCompile(` \d+$`)

// isVariantOf reports whether label is name, or what [Distinct] makes of it.
func isVariantOf(label, name string) bool {
	return label == name || variantSuffix.ReplaceAllString(label, "") == name
}

// HasNews reports whether a player is one to Meet or to Follow.
func (c Circle) HasNews(name string, key chain.Key) bool {
	i := c.friends.withKey(key)
	return c.own[key] == "" && (i < 0 || cmp.Or(c.friends[i].Own, c.friends[i].Name) != name)
}

// EarlierName is that of a key in the latest match but one, or empty.
func (p *Profile) EarlierName(key chain.Key, except chain.Hash) string {
	matches, _ := p.Matches() // then the friend keeps the name that they have here
	for _, saved := range matches {
		if o := saved.Record().Opening; o != nil && o.ID() != except && meta.SeatOf(o, key) != 0 {
			return o.Players[meta.SeatOf(o, key).List()[0]].Name
		}
	}
	return ""
}

// Add remembers a key that came by another route.
func (f *Friends) Add(name string, key chain.Key) error {
	if i := f.withKey(key); i >= 0 {
		return fmt.Errorf("that key is already your friend %s", (*f)[i].Name)
	}
	if len(*f) >= maxFriends {
		return fmt.Errorf("there is room for %d friends: remove one first", maxFriends)
	}
	if err := f.checkFree(name, -1); err != nil {
		return err
	}
	*f = append(*f, Friend{Name: name, Key: key})
	return nil
}

// Rename changes what a friend is called here.
func (f *Friends) Rename(who, name string) error {
	i, err := f.find(who)
	if err == nil {
		err = f.checkFree(name, i)
	}
	if err == nil {
		(*f)[i].Name = name
	}
	return err
}

// Remove forgets a friend.
func (f *Friends) Remove(who string) error {
	i, err := f.find(who)
	if err == nil {
		*f = slices.Delete(*f, i, i+1)
	}
	return err
}

func (f Friends) checkFree(name string, except int) error {
	if i := f.named(name); i >= 0 && i != except {
		return fmt.Errorf("you already have a friend called %s: pick another name, or remove that one first", f[i].Name)
	}
	return chain.CheckName(name)
}

// find takes a name or a fingerprint.
func (f Friends) find(who string) (int, error) {
	i := f.named(who)
	if i < 0 {
		i = slices.IndexFunc(f, func(friend Friend) bool {
			return Fingerprint(friend.Key) == "SHA256:"+strings.TrimPrefix(who, "SHA256:")
		})
	}
	if i < 0 {
		return 0, fmt.Errorf("you have no friend %.60q: `yahtzee friends` lists them", who)
	}
	return i, nil
}
