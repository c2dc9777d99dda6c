package table

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// hear takes a note. The host passes notes between the seats and its spectators.
func (t *Table) hear(neighbour chain.Key, n *talk.Note) {
	state, players := t.standing.Match.State, t.opening.Players
	seat := slices.IndexFunc(players, func(p chain.Player) bool { return p.Key == n.Key })
	fromWatcher := slices.Contains(t.record.Watchers, neighbour)
	// Only the host knows who was let in to watch, so the others take its word.
	admitted := seat >= 0 || n.Kind == talk.Said && (fromWatcher || neighbour == players[0].Key || neighbour == t.config.Self)
	if fromWatcher && n.Key != neighbour || !admitted || n.Step == talk.LobbyStep {
		return
	}
	if !t.config.Talk.Accept(n, t.opening.ID(), seat >= 0) {
		return
	}
	switch n.Kind {
	case talk.Said:
		name := n.Name + " (watching)"
		if seat >= 0 {
			name = players[seat].Name
		}
		t.config.Talk.Add(talk.Line{Name: name, Text: n.Text, Match: t.opening.ID(), Step: state.Step})
	case talk.Keep:
		if t.meta.With(protocol.SeatsOf(seat)).Has(state.Turn) {
			t.keep = *n
		}
	case talk.Leave:
		if !slices.Contains(t.record.Gone, seat) {
			t.record.Gone, t.recordStale = append(t.record.Gone, seat), true
		}
	case talk.Later:
		t.presence.returning |= t.meta.With(protocol.SeatsOf(seat))
	case talk.Rematch:
		t.eager |= protocol.SeatsOf(seat)
	}
	if fromWatcher {
		t.tell(frame{Note: n})
	}
	t.tellWatchers(frame{Note: n})
}

// announce signs a note, and hears it like any other.
func (t *Table) announce(n talk.Note) {
	signed := t.config.Talk.Sign(n, t.opening.ID())
	t.tell(frame{Note: signed})
	t.hear(signed.Key, signed)
}

// Announce tells the others a note.
func (t *Table) Announce(n talk.Note) error {
	return t.loop.Do(func() error {
		t.announce(n)
		return nil
	})
}

// LeaveForGood tells the others not to wait, and takes the match off the list of
// those to resume. Close the table after it.
func (t *Table) LeaveForGood() error {
	return t.loop.Do(func() error {
		if !over(t.standing) && t.standing.Mine != 0 {
			t.announce(talk.Note{Kind: talk.Leave})
			t.record.Ending, t.recordStale = profile.Left, true
		}
		return nil
	})
}
