package group

import (
	"cmp"
	"crypto/ed25519"
	"crypto/sha256"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
)

func keyOf(name string) ed25519.PrivateKey {
	seed := sha256.Sum256([]byte(name))
	return ed25519.NewKeyFromSeed(seed[:])
}

func public(name string) chain.Key { return chain.KeyOf(keyOf(name)) }

// opening is of a new match that the first of some people hosts, in a group or with a zero ID in none.
func opening(t *testing.T, id chain.Hash, names ...string) *chain.Opening {
	t.Helper()
	terms := chain.Terms{Game: "yahtzee", Options: []byte("{}"), Meta: meta.Meta{Group: id, Season: 1}.Encode()}
	for _, name := range names {
		terms.Players = append(terms.Players, identity.Party{{Name: name, Private: keyOf(name)}}.Players()...)
	}
	o, err := chain.Open(terms, keyOf(names[0]))
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// play notes a match in Ada's groups.
func (all *List) play(t *testing.T, o *chain.Opening) *Group {
	t.Helper()
	g, err := all.Play(public("Ada"), o, time.Now())
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestTheSamePeopleAreTheSameGroupWhoeverHosts(t *testing.T) {
	var all List
	first := all.play(t, opening(t, chain.Hash{}, "Ada", "Bob", "Cleo")).ID
	pair := all.play(t, opening(t, chain.Hash{}, "Ada", "Bob")).ID
	if g := all.play(t, opening(t, chain.Hash{}, "Cleo", "Ada", "Bob")); g.ID != first || len(g.Matches) != 2 || all[1].ID != pair {
		t.Errorf("%+v", all)
	}
	if all.play(t, opening(t, chain.Hash{}, "Ada")) != nil || all.play(t, opening(t, chain.Hash{}, "Bob", "Cleo")) != nil {
		t.Error("a match alone, or one that was watched, makes a group")
	}
	all.play(t, opening(t, pair, "Ada", "Dora"))
	spare := chain.Hash{1}
	if id, _ := all.For(opening(t, chain.Hash{}, "Ada", "Bob").Players, spare); id != spare {
		t.Error("a match of the first two goes to a group that has grown since, and so to Dora")
	}
	if id, _ := all.For(opening(t, chain.Hash{}, "Ada", "Dora", "Bob").Players, spare); id != pair {
		t.Error("all three at a new table are not their group")
	}
}

func TestNobodyGetsIntoAHouseholdByNamingIt(t *testing.T) {
	var all List
	ours := Household(public("Ada"))
	if g := all.play(t, opening(t, ours, "Eve", "Ada")); g.ID == ours {
		t.Error("a host has founded its guest's household")
	}
	if all.play(t, opening(t, all[0].ID, "Ada")) != nil {
		t.Error("a match on one machine counts for a group of two")
	}
	if g := all.play(t, opening(t, ours, "Ada")); !g.IsActive() || g.IsShared() {
		t.Errorf("the household is %+v", g)
	}
	if all[0].Remove(public("Ada")); !all.play(t, opening(t, ours, "Ada")).IsActive() {
		t.Error("a household that was left has no season ever again")
	}
}

func TestOnlyAMemberLetsAnyoneIn(t *testing.T) {
	var all List
	old := opening(t, chain.Hash{}, "Ada", "Bob", "Cleo")
	g := all.play(t, old)
	id := g.ID
	g.Remove(public("Cleo"))
	for _, o := range []*chain.Opening{old, opening(t, id, "Eve", "Ada"), opening(t, id, "Cleo", "Ada"), opening(t, id, "Bob", "Ada", "Cleo")} {
		if all.play(t, o); all[0].Company() != "Bob" {
			t.Errorf("after a match that %s hosts, the group is with %s", o.Players[0].Name, all[0].Company())
		}
	}
	for _, o := range []*chain.Opening{opening(t, id, "Eve", "Dora"), opening(t, id, "Bob", "Finn"), opening(t, chain.Hash{1}, "Bob", "Dora"), nil} {
		if _, isNew := all[0].Newcomer(public("Dora"), o); isNew {
			t.Errorf("Dora gets in by %+v", o)
		}
	}
	if all.play(t, opening(t, id, "Ada", "Cleo")).Company() != "Bob and Cleo" {
		t.Error("a host cannot take back one who was removed")
	}
}

func TestAWitnessLetsNobodyIn(t *testing.T) {
	var all List
	id := all.play(t, opening(t, chain.Hash{}, "Ada", "Bob")).ID
	terms := opening(t, id, "Ada", "Eve").Terms
	terms.Witness = &chain.Player{Name: "Eve", Key: public("Eve's witness")}
	o, err := chain.Open(terms, keyOf("Eve's witness"))
	if err != nil {
		t.Fatal(err)
	}
	if _, isNew := all[0].Newcomer(public("Eve"), o); isNew || all.play(t, o) != nil || all[0].Company() != "Bob" {
		t.Errorf("the group is with %s", all[0].Company())
	}
}

func TestCopiesMergeToTheSameInAnyOrder(t *testing.T) {
	names := []string{"Ada", "Bob", "Cleo", "Dora"}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		copies := make([]Details, 3)
		for i := range copies {
			d := &copies[i]
			for range 6 {
				name := names[random.IntN(len(names))]
				errs := []func() error{
					func() error { return d.Rename(name) },
					func() error { return d.BeginSeasonAfter(d.Season) },
					func() error { return d.Add(Member{Key: public(name), Name: name}) },
					func() error { d.setRemoved(public(name), random.IntN(2) == 0); return nil },
				}
				if err := errs[random.IntN(len(errs))](); err != nil {
					t.Fatal(err)
				}
			}
		}
		var forward, backward Details
		for i := range copies {
			if err := cmp.Or(forward.merge(copies[i]), backward.merge(copies[len(copies)-1-i])); err != nil {
				t.Fatal(err)
			}
		}
		if !reflect.DeepEqual(forward, backward) {
			t.Fatalf("%+v and %+v", forward, backward)
		}
	}
}

func TestNoCountMakesAMemberUnremovable(t *testing.T) {
	theirs := Details{Season: 1, Members: []Member{{Key: public("Eve"), Name: "Eve", Edition: lastEdition}}}
	ours := Details{Season: 1, Members: slices.Clone(theirs.Members)}
	ours.Remove(public("Eve"))
	if err := ours.merge(theirs); err != nil || ours.Has(public("Eve")) {
		t.Errorf("%+v, %v", ours, err)
	}
	theirs.Members[0].Edition++
	for _, bad := range []Details{theirs, {Season: 1, Name: "\x1b[2J"}, {}, {Season: 1, Members: []Member{{Name: "Nobody"}}}} {
		if bad.Check() == nil {
			t.Errorf("%+v passes", bad)
		}
	}
}

func TestAGroupIsPickedAsPeopleNameIt(t *testing.T) {
	var all List
	if err := all.play(t, opening(t, chain.Hash{}, "Ada", "Bob", "Cleo")).Rename("  Friday   dice "); err != nil {
		t.Fatal(err)
	}
	all.play(t, opening(t, chain.Hash{}, "Ada", "Bob"))
	all.play(t, opening(t, chain.Hash{}, "Ada", "Cleo", "Dora"))
	for text, want := range map[string]string{
		"": "Cleo and Dora", "FRIDAY DICE": "Friday dice", "fri": "Friday dice", "bob": "Bob", "Cleo, Bob": "Friday dice",
		"dora and cleo": "Cleo and Dora", all[2].ID.String()[:8]: "Friday dice", "Cleo": "could be Cleo and Dora (", "Eve": "no group",
	} {
		if g, err := all.Pick(text); err == nil && g.Title() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %q, %v", text, g.Title(), err)
		}
	}
}
