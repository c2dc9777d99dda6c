package lobby

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// This file has the ways to a table that waits at a witness.

// Refusals of a link for the wrong purpose.
var (
	ErrNoWitnessLink = errors.New("that is an invitation to a table, and not the link that `yahtzee witness` prints")
	ErrWitnessLink   = errors.New("that is a witness's own link, which leads to no table: " +
		"open one there with `yahtzee host --witness LINK`, and friends join by the link that this gives")
)

// HostAtWitness opens a table with a code at a witness.
func (l *Lobby) HostAtWitness(witness invite.Invite, setup Setup) error {
	if witness.Kind != invite.OfWitness {
		return ErrNoWitnessLink
	}
	t := l.newTicket(witness, setup.Bots)
	l.giveCode(&t, invite.NewCode())
	t.Terms = termsAtWitness(setup.Rules)
	t.Terms.Seats = max(setup.Players, len(t.Party.Seats)+1)
	return l.offerAtWitness(t)
}

// MeetAtWitness sits down to the next match between machines that have played together. Whoever comes first chooses it.
func (l *Lobby) MeetAtWitness(witness invite.Invite, machines []chain.Key, setup Setup, follows chain.Hash) error {
	t := l.newTicket(witness, setup.Bots)
	t.Address = invitation.For(machines)
	t.Terms = termsAtWitness(setup.Rules)
	t.Follows = follows
	return l.offerAtWitness(t)
}

func (l *Lobby) offerAtWitness(t invitation.Ticket) error {
	if game, _ := protocol.ParseGame(chain.Terms{Game: t.Terms.Game, Options: []byte(t.Terms.Options)}); !protocol.TakesWitness(game) {
		return fmt.Errorf("%s takes no witness, since its dealer answers every pick: choose another game", games.Of(game).Title)
	}
	if max(t.Terms.Seats, len(t.For)+len(t.Party.Seats)-1) > invitation.MaxPlayers {
		return fmt.Errorf("a table with a witness has room for %d players", invitation.MaxPlayers)
	}
	l.wait(t, true)
	return nil
}

// JoinAtWitness sits down at the table of an invite, once the player has agreed to its witness.
func (l *Lobby) JoinAtWitness(in invite.Invite) error {
	switch {
	case in.Kind == invite.OfWitness:
		return ErrWitnessLink
	case in.Watch:
		return errors.New("a table at a witness has no spectators: ask a player for the match's page")
	}
	t := l.newTicket(in, nil)
	l.giveCode(&t, in.Code)
	l.wait(t, in.Agreed)
	return nil
}

// Await looks in at a table that the player has sat down at before. A home screen may have begun its match meanwhile.
func (l *Lobby) Await(t invitation.Ticket) { l.wait(t, true) }

func (l *Lobby) newTicket(witness invite.Invite, bots []games.Level) invitation.Ticket {
	t := invitation.Ticket{Witness: witness, Made: time.Now().UTC()}
	if witness.Kind == invite.OfWitness {
		t.Pass = l.Stretch(witness.Code).Proof(invite.Guest, witness.Host, l.owner().Key())
	}
	for _, p := range l.Party.Players() {
		t.Party.Seats = append(t.Party.Seats, invitation.Seat{Player: p})
	}
	for n, level := range bots {
		bot := identity.Party{{Name: botNames[n], Private: l.owner().BotKey(n)}}
		t.Party.Seats = append(t.Party.Seats, invitation.Seat{Player: bot.Players()[0], Bot: string(level)})
	}
	return t
}

func (l *Lobby) giveCode(t *invitation.Ticket, code invite.Code) {
	secret := l.Stretch(code)
	t.Code = code
	t.Secret = chain.Hash(secret)
	t.Point = secret.MeetingPoint()
	t.Party.Proof = secret.Proof(invite.Guest, t.Witness.Host, l.owner().Key())
}

func termsAtWitness(r Rules) invitation.Terms {
	return invitation.Terms{Game: r.Game.Name(), Options: string(protocol.Options(r.Game)), Hints: r.Hints, Chances: r.Chances}
}

// RematchIsAtWitness reports whether a decided match has kept an honest witness, and two machines to play on.
func RematchIsAtWitness(o *protocol.Outcome) bool {
	return o.Match.State.Witness&^o.Cheats != 0 && len(stayingMachines(o)) > 1
}

func stayingMachines(o *protocol.Outcome) (keys []chain.Key) {
	opening := o.Match.Opening
	for _, seat := range staying(o).List() {
		if key := opening.Players[protocol.MachineOf(opening.Terms, seat)].Key; !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// AskRematchAtWitness leaves the wish for one there.
func (l *Lobby) AskRematchAtWitness(witness invite.Invite, o *protocol.Outcome) error {
	if l.waiter != nil {
		return nil
	}
	opening := o.Match.Opening
	return l.MeetAtWitness(witness, stayingMachines(o), l.setupLike(opening), opening.ID())
}
