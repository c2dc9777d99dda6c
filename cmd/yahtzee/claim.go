package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// claim locks the profile to play as, or if it is in use, one with another name. The
// screens do both for themselves, at each table.
func (f *folder) claim(ctx context.Context, scripted bool) (*store.Profile, error) {
	name := f.player
	onScreen := !scripted && !given.plain
	p, err := f.openPlayer()
	if err == nil && onScreen {
		err = p.CheckFree()
	} else if err == nil {
		err = p.Lock()
	}
	inUse := errors.Is(err, store.ErrInUse)
	switch {
	case err == nil && f.name != "" && !scripted:
		f.remember(p)
		return p, nil
	case err == nil && f.name == "":
		if err := f.home.CopyName(f.settings.Name); err != nil {
			warn("No copy of your name was kept", err)
		}
		return p, nil
	case !inUse:
		return p, usage(err)
	case scripted && f.name != "":
		return nil, fmt.Errorf("%w: use another name, such as --name %q", err, f.home.FreeName(name))
	case onScreen:
		return p, nil
	}
	if scripted {
		p, failure := f.home.ClaimFree(name)
		if failure == nil {
			say("%v, so this is %s.", err, p.Name)
		}
		return p, failure
	}
	printf("%v. Type another name, or press enter for %s.\n", err, f.home.FreeName(name))
	if other, _ := typed().Line(ctx); other != "" {
		return f.home.Claim(other)
	}
	return f.home.ClaimFree(name)
}

// remember makes p the default, unless this is a guest's second terminal.
func (f *folder) remember(p *store.Profile) {
	err := f.home.Change(func(s *store.Settings) {
		if s.Name == "" || f.home.FreeName(s.Name) == s.Name {
			s.Name = p.Name
		}
	})
	if err != nil {
		warn("The name was not remembered", err)
	}
}

// claimMatch locks a profile that has the match to resume. Of two terminals on
// one machine, each gets its own seat back.
func (f *folder) claimMatch(prefix string,
	choose func(*store.Profile) *history.Entry) (*store.Profile, store.Saved, error) {
	failure := noSuchMatch(prefix)
	if prefix == "" {
		failure = errors.New("there is no unfinished match to resume: `yahtzee history` lists the saved ones")
	}
	if f.name != "" {
		if _, err := f.ownProfile(); err != nil {
			return nil, store.Saved{}, err
		}
	}
	for _, p := range f.profiles() {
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

// findTicket gives the table that the player has last sat down at a witness, unless a match
// wants their move or has moved since.
func (f *folder) findTicket(prefix string, choose func(*store.Profile) *history.Entry) (*store.Profile, *invitation.Ticket) {
	if prefix != "" {
		return nil, nil
	}
	for _, p := range f.profiles() {
		tickets, err := p.Tickets()
		if err != nil {
			warn("Your invitations are left out", err)
		}
		match := choose(p)
		if len(tickets) > 0 && (match == nil || !match.IsPressing() && tickets[0].Made.After(match.Modified)) {
			return p, &tickets[0]
		} else if match != nil {
			break
		}
	}
	return nil, nil
}
