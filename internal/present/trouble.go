package present

import (
	"fmt"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func isReturning(p table.Presence) bool { return p.Returning }

// Trouble says what is holding the match up and what can be done, if anything
// is. howToVote is how this screen takes a vote, such as "Press d", or empty if it takes none.
func Trouble(m *client.Match, howToVote string) string {
	mayVote := m.Offer != 0 && howToVote != ""
	switch {
	case m.Dropped && mayVote:
		return fmt.Sprintf("%s to finish it on your side, without %s.", howToVote, names(m, m.Offer))
	case m.Over():
		return ""
	case m.Mending:
		return "Your file of this match is damaged. " +
			"Fetching what it lost from the others; nothing is signed until it is whole."
	case m.OpenElsewhere && m.Offer == 0:
		return Problem(table.ErrOpenElsewhere)
	case m.UnservedFor() > 0:
		return "No player's machine can be reached. You catch up as soon as one is back. " +
			"If the match is over, ask a player for its file."
	}

	var s words.Lines
	if wait := waitingFor(m); wait != "" {
		s.Say("%s", wait)
		if m.Unsigned != nil && (!m.Meta.Slow || m.Gone() != 0) && m.State.Witness == 0 {
			s.Say("Your move is saved.")
		}
	}
	if m.State.Phase == protocol.Accepting && m.Missing() != 0 && m.State.Witness == 0 {
		s.Say("The match needs everyone to begin.")
		if m.Presence[0].Away {
			s.Say("To play without its host, open a new table.")
		} else {
			s.Say("If they stay away, it is back to the lobby.")
		}
	}
	// Whoever tells two players different things puts those two apart, so neither is suspect.
	if m.Stopped != 0 {
		s.Say("The match has stopped for %s: over proof of cheating, or because someone went on without them.",
			names(m, m.Stopped))
	} else if m.Forked != 0 {
		s.Say("The copies of this match differ, which blames nobody. They are being compared.")
	}
	sayVotes(&s, m)
	if m.Clock.Expired && m.Mine.Has(m.State.Turn) {
		s.Say("Time is up, so the computer finishes %s's turn.", m.Name(m.State.Turn))
	} else if m.Clock.Expired {
		s.Say("Time is up for %s.", m.Name(m.State.Turn))
	}
	if m.Idle != 0 {
		s.Say("The table is waiting for %s's phone.", names(m, m.Idle))
	} else if resting := m.WaitingFor & m.Phones &^ m.Human; resting != 0 && m.As(resting).Break.HoldsTurns() {
		s.Say("%s is on a break, and the turn waits. If that lasts, you can have the computer play it.", names(m, resting))
	}
	if mayVote {
		s.Say("%s to go on without %s.", howToVote, names(m, m.Offer))
	}
	return strings.Join(s, " ")
}

func sayVotes(s *words.Lines, m *client.Match) {
	const maxVotesShown = 2
	for _, vote := range m.Votes[:min(len(m.Votes), maxVotesShown)] {
		s.Say("%s voted to go on without %s.", names(m, vote.Signers), names(m, vote.Drops))
		lacking := m.State.Signing() &^ vote.Drops &^ vote.Signers
		switch {
		case vote.Signers&m.Mine == 0 && vote.Drops == m.Offer && m.State.Witness&^vote.Drops != 0:
			s.Say("If you do not within three days, they can go on without you too.")
		case vote.Signers&m.Mine == 0:
		case lacking == m.State.Witness && lacking != 0:
			s.Say("The witness signs that too, once it has itself waited three days.")
		case m.Voting || m.State.Witness != 0:
			s.Say("That needs %s too.", names(m, lacking))
		}
	}
	if c := m.Consent; c.Drop != 0 {
		s.Say("%s would go on without %s. That needs %s too.", names(m, c.Agreed), names(m, c.Drop), names(m, c.Undecided))
	}
}

func waitingFor(m *client.Match) string {
	if m.State.Witness != 0 {
		return waitingWithWitness(m)
	}
	away := m.Awaited & m.Missing()
	returning := m.Where(isReturning)
	onBreak := m.WaitingFor &^ m.Mine & m.Where(func(p table.Presence) bool { return p.Break.HoldsTurns() })
	choosing := len(m.State.Choices()) > 0
	switch {
	case m.Gone() != 0:
		return names(m, m.Gone()) + " left for good."
	case m.Meta.Slow && m.Unsigned != nil && away != 0:
		return "Your move is saved, and is played once " + withYours(m, away) + ". You can leave."
	case m.Meta.Slow && away != 0 && !choosing:
		return "The dice fall once " + withYours(m, away) + ". Your move is saved, and you can leave."
	case m.Meta.Slow && choosing && m.WaitingFor&(away|onBreak) != 0:
		return "It is " + names(m, m.WaitingFor) + "'s move. You can leave, but each of their rolls needs your game or standby running."
	case onBreak != 0 && choosing:
		return names(m, onBreak) + " is away from the screen, and the turn waits."
	case m.Meta.Slow && away != 0:
		return "The match goes on once " + withYours(m, away) + ". You can leave."
	case m.Meta.Slow:
	case returning != 0:
		return names(m, returning) + " quit, to come back later."
	case away != 0:
		return "Waiting for " + names(m, away) + " to come back."
	case m.Stalled && m.Awaited != 0:
		return "Waiting for " + names(m, m.Awaited) + "."
	}
	return ""
}

// withYours says that the machines of some seats are on when ours is.
func withYours(m *client.Match, seats protocol.Seats) string {
	machines := m.Meta.Machines(seats)
	if machines.Len() == 1 {
		return names(m, machines) + "'s machine and yours are both on"
	}
	return "the machines of " + names(m, machines) + " are on with yours"
}

func names(m *client.Match, seats protocol.Seats) string { return story.Names(m.Opening, seats) }
