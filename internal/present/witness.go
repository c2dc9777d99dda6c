package present

import (
	"fmt"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// needsMachines is what a match over days asks of its players if it has no witness.
const needsMachines = "Without a witness, every roll needs all players' machines on at once, so leave a standby running."

// Trust says what a room's witness asks of a player.
func Trust(r lobby.Room) string { return story.Trust(chain.WitnessName(r.Witness.Name)) }

// WhoseWitness says what is known of who runs it.
func WhoseWitness(r lobby.Room) string {
	return fmt.Sprintf("The witness says that %s runs it. Its key words: %s.", r.Witness.Name, invite.KeyWords(r.Witness.Key))
}

// Offer says whose table a guest is asked to, and to what.
func Offer(r lobby.Room) string {
	offer := fmt.Sprintf("%s invites you to %s.", story.Person(r.People[0]), strings.Join(Terms(r.Rules), ", "))
	var others []string
	for _, p := range r.People[1:] {
		others = append(others, p.Name+" ("+Role(r, p)+")")
	}
	if others != nil {
		offer += " Also there: " + words.List(others) + "."
	}
	return offer
}

// Awaiting says who has yet to come to a table at a witness.
func Awaiting(r lobby.Room) string {
	missing := words.List(r.Absent)
	if r.Target > 0 {
		missing = words.Count(r.Target-r.Seats, "more player")
	}
	return "The witness keeps this table for " + missing + ". You can leave, and look in later."
}

// Ticket is how a home screen offers a table that the player waits at.
func Ticket(t invitation.Ticket, circle identity.Circle) (label, detail string) {
	switch {
	case t.Closed:
		label = "An invitation has closed"
	case len(t.For) > 0:
		label = "You have asked " + words.Few(circle.Names(t.For))
	default:
		label = "An invitation is open"
	}
	return label, games.Of(games.Nearest(t.Terms.Game, "")).Title + ", since " + t.Made.Local().Format("2 Jan, 15:04")
}

// waitingWithWitness is [waitingFor] in a match whose witness is seated.
func waitingWithWitness(m *client.Match) string {
	witness := m.State.Witness
	others := m.WaitingFor &^ m.Mine &^ witness
	switch {
	case m.Missing() != 0:
		return witnessIsOff(m)
	case m.Stalled && (m.Unheard|m.WaitingFor)&witness != 0:
		return "Waiting for " + names(m, witness) + "."
	case m.Gone()&(m.WaitingFor|m.Offer) != 0:
		return names(m, m.Gone()) + " left for good."
	case !m.VisitIsOver():
		return ""
	case m.State.Phase < protocol.Playing:
		return "The roll to go first waits for " + names(m, m.Meta.Machines(others)) + " to look in. You can leave."
	case m.State.Phase == protocol.Sealing:
		return "The result is final once it is signed by " + names(m, m.Meta.Machines(others)) + ", on looking in. You can leave."
	}
	return "It is " + names(m, others) + "'s move. The witness is up to date, so you can leave."
}

func witnessIsOff(m *client.Match) string {
	var s words.Lines
	s.Say("%s does not answer, so nothing moves.", names(m, m.State.Witness))
	if m.Unsigned != nil {
		s.Say("Your move is saved here, and is played when your game next reaches it.")
	}
	if m.Offer == 0 && !m.Voting {
		s.Say("If it is gone for good, all players can go on without it once they are on together.")
	}
	return strings.Join(s, " ")
}

// visitEvent tells a script that it can go.
func visitEvent(m *client.Match) Event {
	e := Event{Kind: Waiting, Match: m.Opening.ID(), Step: m.State.Step}
	e.Seats = m.WaitingFor.List()
	if o := m.Result(); o != nil {
		e.Totals = m.State.Totals()
		e.Winners = o.Winners.List()
		e.Lines.Say("%s.", story.Outcome(o))
	}
	return e
}
