package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Reach says in a few words how a remote seat is reached.
func (m *Match) Reach(seat int) string {
	switch s := m.Presence[seat]; {
	case s.Gone:
		return "left"
	case s.Away && s.AwayFor == 0:
		return "connecting"
	case s.Away:
		return "away " + words.Span(s.AwayFor)
	case s.Link.Delay == 0:
		return m.route(seat)
	}
	return fmt.Sprintf("%s %d ms", m.route(seat), max(m.Presence[seat].Link.Delay.Round(time.Millisecond).Milliseconds(), 1))
}

// route says which way the link to a seat goes.
func (m *Match) route(seat int) string {
	switch s := m.Presence[seat]; {
	case s.Link.Via:
		return "via others"
	case s.Link.Relayed:
		return "relayed"
	}
	return "direct"
}

// Trouble says what is holding the match up and what can be done, if anything
// is. howToVote is how this screen takes a vote, such as "Press d", or empty if it takes none.
func (m *Match) Trouble(howToVote string) string {
	names := func(seats protocol.Seats) string { return words.Names(m.Match.Opening, seats) }
	var sentences []string
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }

	var gone, away, returning protocol.Seats
	for _, seat := range m.Match.State.Seated.List() {
		if s := m.Presence[seat]; s.Gone {
			gone |= protocol.SeatsOf(seat)
		} else if s.Away && s.Returning {
			returning |= protocol.SeatsOf(seat)
		} else if s.AwayFor > 0 && m.Owing.Has(seat) {
			away |= protocol.SeatsOf(seat)
		}
	}
	switch {
	case m.Over():
		return ""
	case m.Mending:
		return "Your file of this match is damaged. Fetching what it lost from the others; nothing is signed until it is whole."
	case gone != 0:
		say("%s left for good.", names(gone))
	case returning != 0:
		say("%s quit, to come back later.", names(returning))
	case away != 0:
		say("Waiting for %s to come back.", names(away))
	case m.Stalled:
		say("Waiting for %s.", names(m.Owing))
	}
	if m.Match.State.Phase == protocol.Accepting && gone|away|returning != 0 {
		say("The match needs everyone to begin: to play without them, open a new table.")
	}
	if m.Apart != 0 {
		say("%s went another way with this match.", names(m.Apart))
	}
	for _, vote := range m.Votes[:min(len(m.Votes), 2)] {
		say("%s voted to go on without %s.", names(vote.Signers), names(vote.Drops))
	}
	if m.Offer != 0 && howToVote != "" {
		say("%s to go on without %s.", howToVote, names(m.Offer))
		if m.Match.State.Rolling() {
			say("That voids this roll.")
		}
	}
	return strings.Join(sentences, " ")
}

// Ending says why a match that is over was not played to its end, if it was not.
func (m *Match) Ending() error {
	switch {
	case m.Fault != nil && len(m.Fault.Proof) == 0:
		return fmt.Errorf("the match is stopped, because %s. That proves no cheating: was this seat played on another machine?", m.Fault.Reason)
	case m.Fault != nil:
		return fmt.Errorf("the match is stopped, because %s. The signed proof is in the file", m.Fault.Reason)
	case m.Ousted:
		return errors.New("the others went on without you, so you are out of this match")
	}
	return nil
}

// status gives the sentences that are worth knowing at the moment.
func (v *View) status(howToVote string) []string {
	sentences := slices.Clone(v.Notices)
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	switch s := v.Search; {
	case s != nil && s.Asking != nil:
		say("Waiting for %s to let you in.", s.Asking)
	case s != nil && s.Advice != "":
		say("%s", words.Sentence(s.Advice))
	case s != nil && len(s.Tables) == 0:
		say("Looking for the table.")
	case s != nil:
		for i, t := range s.Tables {
			say("Table %d: %s.", i+1, t)
		}
	case v.Room != nil:
		say("The game is %s, %s%s.", games.Of(v.Room.Game).Title, games.Of(v.Room.Game).Rules(), words.If(v.Room.Hints, ", with hints", ""))
		var names []string
		for _, p := range v.Room.People {
			say("Here: %s.", p)
			names = append(names, p.Name)
		}
		say("At the table now: %s.", words.List(names))
	case v.Match != nil && v.Match.Eager != 0:
		say("Up for a rematch: %s.", words.Names(v.Match.Match.Opening, v.Match.Eager))
	case v.Match != nil && v.Match.Trouble(howToVote) != "":
		say("%s", v.Match.Trouble(howToVote))
	}
	if m := v.Match; m != nil && !m.Over() {
		for _, seat := range m.Meta.Machines(m.Match.State.Seated &^ m.Mine).List() {
			if !m.Presence[seat].Away {
				say("The link to %s is %s.", m.People[seat].Name, m.route(seat))
			}
		}
	}
	return sentences
}
