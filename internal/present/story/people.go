package story

import (
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Relation says who a person is to the player.
func Relation(p identity.Person) string {
	switch {
	case p.Relation == identity.Impostor:
		return fmt.Sprintf("WARNING: not the key of your friend %s", p.Friend)
	case p.Relation == identity.Known && p.Friend != p.Name:
		return "your friend " + p.Friend
	case p.Relation == identity.Known:
		return "your friend"
	case p.Relation == identity.YourBot:
		return "your computer"
	case p.Relation == identity.Stranger:
		return "a stranger"
	}
	return string(p.Relation)
}

// Person says who that is, with their key in words.
func Person(p identity.Person) string {
	if p.Bot != "" {
		return fmt.Sprintf("%s (computer, %s)", p.Name, p.Bot)
	}
	who := Relation(p)
	if p.Watching {
		who = "watching, " + who
	}
	return fmt.Sprintf("%s (%s; key words: %s)", p.Name, who, invite.KeyWords(p.Key))
}

// Names lists the players in seats.
func Names(o *chain.Opening, seats protocol.Seats) string {
	var names []string
	for _, seat := range seats.List() {
		names = append(names, o.Name(seat))
	}
	return words.List(names)
}

// Trust says what playing with a witness asks of a player.
func Trust(witness string) string {
	return fmt.Sprintf("%s mixes each roll with the player on turn, so that nobody waits for another's machine. "+
		"Nobody can choose your dice, but a player who controls that machine could choose their own, unseen.", witness)
}
