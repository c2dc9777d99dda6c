package table

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Reach says in a few words how a remote seat is reached.
func (s SeatView) Reach() string {
	switch {
	case s.Gone:
		return "left"
	case s.Away && s.AwayFor == 0:
		return "connecting"
	case s.Away:
		return "away " + story.Span(s.AwayFor)
	case s.Link.Delay == 0:
		return s.Route()
	}
	return fmt.Sprintf("%s %d ms", s.Route(), max(s.Link.Delay.Round(time.Millisecond).Milliseconds(), 1))
}

// Route says which way the link to a seat goes.
func (s SeatView) Route() string {
	switch {
	case s.Link.Via:
		return "via others"
	case s.Link.Relayed:
		return "relayed"
	}
	return "direct"
}

// Trouble says what is holding the match up and what can be done, if anything
// is. howToVote is how this screen takes a vote, such as "Press d", or empty if it takes none.
func (m *MatchView) Trouble(howToVote string) string {
	names := func(seats protocol.Seats) string { return story.Names(m.Match.Opening, seats) }
	var sentences []string
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }

	var gone, away, returning protocol.Seats
	for _, seat := range m.Match.State.Seated.List() {
		if s := m.Seats[seat]; s.Gone {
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
func (m *MatchView) Ending() error {
	switch {
	case m.Fault != nil:
		return fmt.Errorf("the match is stopped, because %s. The signed proof is in the file", m.Fault.Reason)
	case m.Ousted:
		return errors.New("the others went on without you, so you are out of this match")
	}
	return nil
}
