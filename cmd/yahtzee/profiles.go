package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// profiles lists those in which to look for something: the one that --name gives,
// or else all, the default one first. It creates none.
func (e *env) profiles() []*store.Profile {
	all, name := e.home.Profiles(), safe.Fold(e.player)
	i := slices.IndexFunc(all, func(p *store.Profile) bool { return safe.Fold(p.Name) == name })
	switch {
	case e.name != "" && i < 0:
		return nil
	case e.name != "":
		return all[i : i+1]
	case i > 0:
		all[0], all[i] = all[i], all[0]
	}
	return all
}

// ownProfile gives the profile for a command that is about one.
func (e *env) ownProfile() (*store.Profile, error) {
	if existing := e.profiles(); len(existing) == 1 && e.name == "" && e.settings.Name == "" {
		return existing[0], nil // made by a script, which leaves no name remembered
	}
	if e.name != "" && !e.home.Has(e.name) {
		return nil, usagef("nobody called %.40q has played here; `yahtzee id --name NAME` makes a new player", e.name)
	}
	p, err := e.home.Profile(e.player)
	return p, usage(err)
}

// openPlayer gives the profile to act as. It says so if that makes another player beside those who are here.
func (e *env) openPlayer() (*store.Profile, error) {
	isAnother := !e.home.Has(e.player) && len(e.home.Profiles()) > 0
	p, err := e.home.Profile(e.player)
	if err == nil && isAnother {
		e.notice = p.Name + " is a new player, with a new key and no history. To change a player's name instead: yahtzee id rename"
		say("%s", e.notice)
	}
	return p, err
}

// circle is whom the player knows, for commands that must work without a key.
func (e *env) circle() (circle identity.Circle) {
	if profiles := e.profiles(); len(profiles) > 0 && e.player != "" {
		var err error
		var others []*identity.Player
		for _, p := range profiles[1:] {
			others = append(others, &p.Player)
		}
		if circle, err = profiles[0].Circle(others...); err != nil {
			say("Friends are not shown: %s", safe.Line(err.Error()))
		}
	}
	return circle
}

// findMatch gives a saved match by the start of its ID, or the latest.
func (e *env) findMatch(prefix string) (store.Saved, error) {
	if e.player == "" && prefix == "" {
		return store.Saved{}, usagef("without the settings it is unclear whose latest match is meant: give --name, or a match")
	}
	for _, p := range e.profiles() {
		if saved, found, err := history.Find(p, prefix); found || err != nil {
			return saved, usage(err)
		}
	}
	return store.Saved{}, noSuchMatch(prefix)
}

func noSuchMatch(prefix string) error {
	if prefix == "" {
		return usagef("there is no saved match yet: play one, or name a file")
	}
	if _, err := os.Lstat(prefix); err == nil {
		return usagef("%.100q is a file, and this takes the ID of a saved match, as `yahtzee history` lists them", prefix)
	}
	return usagef("there is no file or saved match %.100q: `yahtzee history` lists the matches", prefix)
}

// claimMatch locks a profile that has the match to resume. Of two terminals on
// one machine, each gets its own seat back.
func (e *env) claimMatch(prefix string, choose func(*store.Profile) *history.Entry) (*store.Profile, store.Saved, error) {
	failure := noSuchMatch(prefix)
	if prefix == "" {
		failure = errors.New("there is no unfinished match to resume: `yahtzee history` lists the saved ones")
	}
	if e.name != "" {
		if _, err := e.ownProfile(); err != nil {
			return nil, store.Saved{}, err
		}
	}
	for _, p := range e.profiles() {
		saved, found, err := history.FindToResume(p, prefix, choose)
		if err != nil {
			return nil, saved, usage(err)
		}
		if !found {
			continue
		}
		if err := p.Lock(); errors.Is(err, store.ErrInUse) {
			failure = fmt.Errorf("%w: go on there, or quit it first", err)
			continue
		} else if err != nil {
			return nil, saved, err
		}
		return p, saved, nil
	}
	return nil, store.Saved{}, failure
}
