package table

import (
	"errors"
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Resume takes up a saved match with the same seats.
func Resume(config Config, saved profile.Saved) (*Table, error) {
	content, err := saved.Read()
	if err != nil {
		return nil, err
	}
	record := saved.Record()
	lines, _ := chain.Split(content)
	if opening, err := protocol.FindOpening(lines); err == nil {
		record.Opening = opening
	} else if record.Opening == nil {
		return nil, fmt.Errorf("%s cannot be resumed: %w", saved.Path, err)
	}
	if record.Ending == profile.Left {
		record.Ending = profile.NotEnded
	}
	config.With, config.Network.Port = nil, record.Port

	return open(config, func(t *Table) error {
		local := meta.Of(record.Opening.Terms).Local()
		if !local || record.Ending == profile.Watched {
			if err := t.connect(); err != nil {
				return err
			}
			for key, addrs := range record.Addrs {
				t.node.Remember(key, addrs)
			}
		}
		if err := t.takeUp(saved, content, record); err != nil {
			return err
		}
		if local && t.match.standing.Mending {
			return fmt.Errorf("%s is damaged, and no other machine has a copy to mend it from. "+
				"It was left as it is; `yahtzee audit` shows the line", saved.Path)
		}
		if code, err := invite.ParseCode(record.Code); err == nil && t.node != nil {
			return t.match.takeChair(code) // for spectators
		}
		return nil
	})
}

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
