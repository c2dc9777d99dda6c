package store

import (
	"errors"
	"os"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
)

func TestANameIsALabel(t *testing.T) {
	h := Home(t.TempDir())
	first, bob := player(t, h, loginName()), player(t, h, "Bob")
	bea, err := first.Rename(" Bea ")
	must(t, err)
	if name, err := h.DefaultName(); name != "Bea" || player(t, h, "bea").Key() != first.Key() || h.Has(first.Name) {
		t.Errorf("the default is %q, %v", name, err)
	}
	if _, err := first.Rename("Cleo"); err == nil || first.Current().Name != "Bea" {
		t.Errorf("a second terminal renamed her again: %v", err)
	}
	if _, err := bea.Rename("BOB"); !errors.Is(err, ErrAnotherPlayer) {
		t.Errorf("taking Bob's name gave %v", err)
	}

	_, err = bob.Rename(first.Name)
	must(t, err)
	if name, _ := h.DefaultName(); name != "Bea" || player(t, h, first.Name).Key() != bob.Key() {
		t.Errorf("after Bob took her old name, the default is %q", name)
	}
	if player(t, h, "Bob").Key() == bob.Key() || len(h.Profiles()) != 3 {
		t.Error("a new Bob is not a new player")
	}
}

func TestAKeyThatWasCopiedAloneIsThePlayer(t *testing.T) {
	ada, h := player(t, Home(t.TempDir()), "Ada"), Home(t.TempDir())
	key, err := os.ReadFile(ada.KeyPath())
	must(t, err, disk.Create(h.path(playersDir, "ada", keyFile), key))
	for range 2 {
		if name, err := h.DefaultName(); err != nil || player(t, h, name).Key() != ada.Key() {
			t.Errorf("the default is %q, %v", name, err)
		}
	}
}

func TestAFriendsLabelFollowsTheirNameUnlessItWasChosenHere(t *testing.T) {
	for name, c := range map[string]struct {
		friend              identity.Friend
		earlier, now, label string
	}{
		"renamed":                       {identity.Friend{Name: "root", Own: "root"}, "", "Bea", "Bea"},
		"the second of a name":          {identity.Friend{Name: "root 2", Own: "root"}, "", "Bea", "Bea"},
		"a nickname":                    {identity.Friend{Name: "Sis", Own: "root"}, "", "Bea", "Sis"},
		"another friend's name":         {identity.Friend{Name: "Eve", Own: "Eve"}, "", "Bob", "Eve"},
		"stored without their own name": {identity.Friend{Name: "root"}, "root", "Bea", "Bea"},
		"the same, with a nickname":     {identity.Friend{Name: "Sis"}, "Bea", "Bea", "Sis"},
	} {
		friends := identity.Friends{c.friend, {Name: "Bob", Key: chain.Key{1}}}
		if friends.Follow(c.now, chain.Key{}, func() string { return c.earlier }); friends[0].Name != c.label {
			t.Errorf("%s: %+v", name, friends[0])
		}
	}
}
