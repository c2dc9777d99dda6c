package table

import (
	"errors"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// chair is the seat whose machine hosts a rematch: the lowest that stayed.
func (m *match) chair() int { return m.meta.Seats[m.standing.Match.State.Seated.List()[0]].Machine }

// takeChair gives a table that has no lobby one like that which opened the match.
func (m *match) takeChair(code invite.Code) error {
	game, _ := protocol.ParseGame(m.standing.Match.Opening.Terms)
	setup := Setup{Game: game, Hints: m.meta.Hints}
	for _, seat := range m.standing.Mine.List() {
		if m.t.botNumber(m.people[seat].Key) >= 0 {
			setup.Bots = append(setup.Bots, coach.Level(m.meta.Seats[seat].Bot))
		}
	}
	if err := m.t.openLobby(setup, code); err != nil {
		return err
	}
	m.t.lobby.seating, m.t.lobby.entered = false, false
	return nil
}

// prepareRematch reopens the lobby behind the result, so that it does not
// matter who asks for a rematch first.
func (m *match) prepareRematch() {
	if m.t.config.Auto || !m.standing.Mine.Has(m.chair()) {
		return
	}
	if m.t.lobby == nil {
		if err := m.takeChair(invite.NewCode()); err != nil {
			m.t.complain(err)
			return
		}
	}
	l := m.t.lobby
	l.reopen()
	l.follows, l.regulars, l.setup.Players = m.standing.Match.Opening.ID().String(), map[chain.Key]bool{}, 0
	for _, key := range m.record.Watchers {
		l.regulars[key] = false
	}
	for _, seat := range m.meta.Machines(m.remote()).List() {
		l.regulars[m.people[seat].Key] = m.standing.Match.State.Seated.Has(seat)
	}
}

// Rematch goes back to the lobby of a finished match. The next match starts when
// all its players have done so, or when the host says.
func (t *Table) Rematch() {
	t.inMatch(func(m *match) error {
		switch {
		case !m.ended:
			return errors.New("a rematch needs a finished match")
		case t.lobby != nil:
			t.lobby.entered = true
		case t.visit == nil:
			t.setOut(&visit{invite: invite.Invite{Host: m.people[m.chair()].Key}, watch: m.standing.Mine == 0, rematch: true})
		}
		m.announce(note{Kind: rematchNote})
		return nil
	})
}
