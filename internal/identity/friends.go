package identity

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

const maxFriends = 10000

// Friend is a key, and what its owner is called here.
type Friend struct {
	Name string    `json:"name"`
	Key  chain.Key `json:"key"`
	// Own is what they called themselves at our latest table, if that is known.
	Own string `json:"own,omitempty"`
}

// Friends have distinct keys and distinct names.
type Friends []Friend

func (f Friends) withKey(key chain.Key) int {
	return slices.IndexFunc(f, func(friend Friend) bool { return friend.Key == key })
}

func (f Friends) named(name string) int {
	folded := safe.Fold(name)
	return slices.IndexFunc(f, func(friend Friend) bool { return safe.Fold(friend.Name) == folded })
}

// Meet remembers a key from a table. A newcomer never takes a friend's name.
func (f *Friends) Meet(name string, key chain.Key) { f.Include(Friend{name, key, name}) }

// Include adds a friend whose key is new, under a name that is free.
func (f *Friends) Include(friend Friend) {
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
	friend := &f[i]
	before := f[i].Own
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
