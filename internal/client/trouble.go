package client

import (
	"fmt"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

func (m *Match) names(seats protocol.Seats) string { return words.Names(m.Match.Opening, seats) }

// seated are the players still in the match whose presence passes a test.
func (m *Match) seated(test func(table.Presence) bool) (seats protocol.Seats) {
	for _, seat := range m.Match.State.Seated.List() {
		if test(m.Presence[seat]) {
			seats |= protocol.SeatsOf(seat)
		}
	}
	return seats
}

func (m *Match) gone() protocol.Seats { return m.seated(func(p table.Presence) bool { return p.Gone }) }

// Trouble says what is holding the match up and what can be done, if anything
// is. howToVote is how this screen takes a vote, such as "Press d", or empty if it takes none.
func (m *Match) Trouble(howToVote string) string {
	switch {
	case m.Ousted && m.Offer != 0 && howToVote != "":
		return fmt.Sprintf("%s to finish it on your side, without %s.", howToVote, m.names(m.Offer))
	case m.Over():
		return ""
	case m.Mending:
		return "Your file of this match is damaged. Fetching what it lost from the others; nothing is signed until it is whole."
	case m.OpenElsewhere && m.Offer == 0:
		return words.Sentence(table.ErrOpenElsewhere.Error())
	case m.UnservedFor() > 0:
		return "No player's machine can be reached. You catch up as soon as one is back. If the match is over, ask a player for its file."
	}
	var sentences []string
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if wait := m.waitingFor(); wait != "" {
		say("%s", wait)
		if m.Waiting != nil && (!m.Meta.Slow || m.gone() != 0) {
			say("Your move is saved.")
		}
	}
	if m.Match.State.Phase == protocol.Accepting && m.seated(func(p table.Presence) bool { return p.AwayFor > 0 }) != 0 {
		say("The match needs everyone to begin. %s", words.If(m.Presence[0].Away,
			"To play without its host, open a new table.", "If they stay away, it is back to the lobby."))
	}
	// Whoever tells two players different things puts those two apart, so neither is suspect.
	if m.Stopped != 0 {
		say("The match has stopped for %s: over proof of cheating, or because someone went on without them.", m.names(m.Stopped))
	} else if m.Apart != 0 {
		say("The copies of this match differ, which blames nobody. They are being compared.")
	}
	for _, vote := range m.Votes[:min(len(m.Votes), 2)] {
		say("%s voted to go on without %s.", m.names(vote.Signers), m.names(vote.Drops))
		if m.Voting && vote.Signers&m.Mine != 0 {
			say("That needs %s too.", m.names(m.Match.State.Seated&^vote.Drops&^vote.Signers))
		}
	}
	if m.consent.offer != 0 {
		say("%s would go on without %s. That needs %s too.", m.names(m.consent.agreed), m.names(m.consent.offer), m.names(m.undecided))
	}
	if m.Idle != 0 {
		say("The table is waiting for %s's phone.", m.names(m.Idle))
	}
	if m.Offer != 0 && howToVote != "" {
		say("%s to go on without %s.", howToVote, m.names(m.Offer))
	}
	return strings.Join(sentences, " ")
}

func (m *Match) waitingFor() string {
	returning := m.seated(func(p table.Presence) bool { return p.Returning })
	onBreak := m.Owing &^ m.Mine & m.seated(func(p table.Presence) bool { return p.Break.HoldsTurns() })
	choosing := len(m.Match.State.Choices()) > 0
	switch away := m.Awaited & m.seated(func(p table.Presence) bool { return p.AwayFor > 0 }); {
	case m.gone() != 0:
		return m.names(m.gone()) + " left for good."
	case m.Meta.Slow && m.Waiting != nil && away != 0:
		return "Your move is saved, and is played once " + m.withYours(away) + ". You can leave."
	case m.Meta.Slow && away != 0 && !choosing:
		return "The dice fall once " + m.withYours(away) + ". Your move is saved, and you can leave."
	case m.Meta.Slow && choosing && m.Owing&(away|onBreak) != 0:
		return "It is " + m.names(m.Owing) + "'s move. You can leave, and come back when it suits you."
	case onBreak != 0 && choosing:
		return m.names(onBreak) + " is away from the screen, and the turn waits."
	case m.Meta.Slow && away != 0:
		return "The match goes on once " + m.withYours(away) + ". You can leave."
	case m.Meta.Slow:
	case returning != 0:
		return m.names(returning) + " quit, to come back later."
	case away != 0:
		return "Waiting for " + m.names(away) + " to come back."
	case m.Stalled && m.Awaited != 0:
		return "Waiting for " + m.names(m.Awaited) + "."
	}
	return ""
}

// SavedMove names the move that is waiting to be signed, if there is one and it is not about to be.
func (m *Match) SavedMove() string {
	if m.Waiting == nil || m.seated(func(p table.Presence) bool { return p.Away }) == 0 && !m.Stalled {
		return ""
	}
	if dice, isDice := games.DiceOf(m.Match.State.Game); isDice && m.Waiting.Type == chain.Score {
		return "Waiting to score " + dice.Set().BoxTitle(m.Waiting.Box)
	}
	return words.If(m.Waiting.Type == chain.Roll, "Waiting to roll", "Waiting to move")
}

// withYours says that the machines of some seats are on when ours is.
func (m *Match) withYours(seats protocol.Seats) string {
	machines := m.Meta.Machines(seats)
	if machines.Len() == 1 {
		return m.names(machines) + "'s machine and yours are both on"
	}
	return "the machines of " + m.names(machines) + " are on with yours"
}

// DropQuestion says what voting for the offer would mean.
func (m *Match) DropQuestion() string {
	names := m.names(m.Offer)
	text := fmt.Sprintf("Go on without %s? That is permanent: it cannot be taken back, and they cannot return to this match.", names)
	switch returning := m.Offer & m.seated(func(p table.Presence) bool { return p.Returning }); {
	case m.Ousted:
		text = fmt.Sprintf("Finish the match without %s? That is permanent. Each side then has only its own claim, and the two files together are disputed.", names)
	case m.Offer&^m.gone() == 0:
		text = names + " left for good. " + text
	case returning != 0:
		text = m.names(returning) + " meant to come back. " + text
	}
	if m.Match.State.Rolling() {
		text += " It voids this roll."
	}
	// They could not say whether this copy of the match is the latest.
	if m.Offer&^m.gone()&m.seated(func(p table.Presence) bool { return p.Unseen }) != 0 && !m.Ousted {
		text += " Say no if you have played on from another computer, or this is an old backup: going back would count as cheating."
	}
	return text
}

// Ending says why a match that is over was not played to its end, if it was not.
func (m *Match) Ending() error {
	switch {
	case m.Fault != nil && len(m.Fault.Proof) == 0:
		return fmt.Errorf("the match is stopped, because %s. That proves no cheating: was this seat played on another machine?", m.Fault.Reason)
	case m.Fault != nil:
		return fmt.Errorf("the match is stopped, because %s. The signed proof is in the file", m.Fault.Reason)
	case m.Ousted:
		drop := m.Ouster
		return fmt.Errorf("%s went on without you in round %d, so you are out of this match. Your file holds the signed drop, in step %d",
			words.If(m.Meta.Machines(drop.After.Seated).Len() > 1, "the others", m.names(drop.After.Seated)), story.Round(drop.Before), drop.Before.Step)
	}
	return nil
}

// CanRematch reports whether [Client.Rematch] is open to the player.
func (m *Match) CanRematch() bool { return lobby.CanRematch(m.Standing) }
