// Package plain is the game as lines of text: for screen readers, for dumb
// terminals, and for scripts.
package plain

import (
	"context"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Listener hears what happens at a table, each thing once.
type Listener interface {
	Invited(*table.Invite)
	// Relinked says that the link has changed, as when a network was connected.
	Relinked(*table.Invite)
	Started(*table.MatchView)
	Stepped(*table.MatchView, protocol.Step)
	Said(table.Line)
	Ended(*table.MatchView)
	// Status gets what is worth knowing at the moment, each sentence when it is new.
	Status(sentence string)
}

// follower turns a series of views into calls of a Listener.
type follower struct {
	Listener
	howToVote  string // empty if nothing is read
	link       string // of the invite that was told
	match      *chain.Opening
	steps      int
	ended      bool
	said       int
	complaints int
	told       []string
}

func (f *follower) follow(v *table.View) {
	f.followInvite(v)
	for _, line := range v.Talk {
		if line.Number > f.said {
			f.said = line.Number
			f.Said(line)
		}
	}
	if v.Complaint.Count > f.complaints {
		f.complaints = v.Complaint.Count
		f.Status(story.Sentence(safe.Line(v.Complaint.Err.Error())))
	}
	if v.Match != nil {
		f.followMatch(v.Match)
	}
	now := status(v, f.howToVote)
	for _, sentence := range now {
		if !slices.Contains(f.told, sentence) {
			f.Status(sentence)
		}
	}
	f.told = now
}

func (f *follower) followInvite(v *table.View) {
	switch in := v.Invite; {
	case in == nil || in.Link == f.link || in.Early && v.Match == nil:
	case f.link == "":
		f.link = in.Link
		f.Invited(in)
	case v.Lobby != nil:
		f.link = in.Link
		f.Relinked(in)
	}
}

func (f *follower) followMatch(m *table.MatchView) {
	if m.Match.Opening != f.match {
		f.match, f.steps, f.ended = m.Match.Opening, m.Restored, false
		f.Started(m)
	}
	for ; f.steps < len(m.Match.Steps); f.steps++ {
		f.Stepped(m, m.Match.Steps[f.steps])
	}
	if m.Over() && !f.ended {
		f.ended = true
		f.Ended(m)
	}
}

func status(v *table.View, howToVote string) []string {
	sentences := slices.Clone(v.Notices)
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	switch s := v.Search; {
	case s != nil && s.Asking != nil:
		say("Waiting for %s to let you in.", describe(*s.Asking))
	case s != nil && s.Advice != "":
		say("%s", story.Sentence(s.Advice))
	case s != nil && len(s.Tables) == 0:
		say("Looking for the table.")
	case s != nil:
		for i, t := range s.Tables {
			say("Table %d: %s.", i+1, DescribeTable(t))
		}
	case v.Lobby != nil:
		say("The game is %s, %s%s.", story.Title(v.Lobby.Game), story.Rules(v.Lobby.Game), map[bool]string{true: ", with hints"}[v.Lobby.Hints])
		var names []string
		for _, p := range v.Lobby.People {
			say("Here: %s.", describe(p))
			names = append(names, p.Name)
		}
		say("At the table now: %s.", story.List(names))
	case v.Match != nil && len(v.Match.Eager) > 0:
		say("Up for a rematch: %s.", story.List(v.Match.Eager))
	case v.Match != nil && v.Match.Trouble(howToVote) != "":
		say("%s", v.Match.Trouble(howToVote))
	}
	if m := v.Match; m != nil && !m.Over() {
		for _, seat := range m.Meta.Machines(m.Match.State.Seated &^ m.Mine).List() {
			if s := m.Seats[seat]; !s.Away {
				say("The link to %s is %s.", s.Name, s.Route())
			}
		}
	}
	for _, p := range v.Askers[:min(len(v.Askers), 1)] {
		say("%s %s. Type yes or no.", describe(p.Person), p.Wish())
	}
	return sentences
}

func describe(p table.Person) string {
	if p.Bot != "" {
		return fmt.Sprintf("%s (computer, %s)", p.Name, p.Bot)
	}
	return fmt.Sprintf("%s (%s%s, %s)", p.Name, map[bool]string{true: "watching, "}[p.Watching], p.Describe(p.Name), profile.Fingerprint(p.Key))
}

// DescribeTable says whose a table is and how far it has got.
func DescribeTable(t table.Listing) string {
	return fmt.Sprintf("%s, %s, %s%s", describe(t.Host), t.Game, story.Count(t.Players, "player"), map[bool]string{true: ", started"}[t.Started])
}

// Follow reports a table that needs no input, until its match is over. The
// error says why that was not a sealed result.
func Follow(ctx context.Context, t *table.Table, l Listener) error {
	f := follower{Listener: l}
	for {
		v := t.View()
		f.follow(v)
		switch {
		case v.Err != nil:
			return v.Err
		case v.Match != nil && v.Match.Over():
			return v.Match.Ending()
		}
		select {
		case <-t.Changed():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
