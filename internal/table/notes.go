package table

import (
	"crypto/ed25519"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// hear takes a note. A seat passes notes between the other seats and the spectators.
func (t *Table) hear(neighbour chain.Key, n *talk.Note) {
	state := t.standing.Match.State
	seat := meta.SeatOf(t.opening, n.Key)
	fromWatcher := slices.Contains(t.record.Watchers, neighbour)
	if fromWatcher && n.Key != neighbour || !t.admits(neighbour, n) {
		return
	}
	if !t.config.Talk.Accept(n, t.opening.ID(), seat != 0) {
		return
	}
	switch n.Kind {
	case talk.Said:
		t.keepTalk(n)
	case talk.Away:
		t.presence.breaks[seat.List()[0]] = talk.Break(n.Text)
	case talk.Keep:
		if t.meta.With(seat).Has(state.Turn) {
			t.keep = *n
		}
	case talk.Leave:
		t.hearGoodbye(neighbour, n)
	case talk.Later:
		t.noteGoodbyes(t.saidGone(), t.saidLater()|seat&t.remote())
	case talk.Rematch:
		t.eager |= seat
	}
	if fromWatcher {
		t.tell(frame{Note: n})
	}
	t.sendEach(t.record.Watchers, frame{Note: n})
}

// admits reports whether a note that a neighbour hands us is from someone at this match.
func (t *Table) admits(neighbour chain.Key, n *talk.Note) bool {
	// The host knows who was let in to watch. A spectator has only the seats' word for it.
	watching := slices.Contains(t.record.Watchers, n.Key) || neighbour == t.host() || t.standing.Mine == 0
	return n.Step != talk.LobbyStep && (meta.SeatOf(t.opening, n.Key) != 0 || watching && n.Kind == talk.Said)
}

// announce signs a note, and hears it like any other.
func (t *Table) announce(n talk.Note) { t.announceAs(t.config.Self, n) }

// announceAs signs as one of our seats, or else as the machine.
func (t *Table) announceAs(author chain.Key, n talk.Note) {
	var signed *talk.Note
	if i := slices.IndexFunc(t.config.Keys, func(k ed25519.PrivateKey) bool { return chain.KeyOf(k) == author }); i >= 0 {
		signed = t.config.Talk.SignAs(t.config.Keys[i], n, t.opening.ID())
	} else {
		signed = t.config.Talk.Sign(n, t.opening.ID())
	}
	t.tell(frame{Note: signed})
	t.hear(signed.Key, signed)
}

// Announce tells the others a note from one who plays on this machine.
func (t *Table) Announce(author chain.Key, n talk.Note) error {
	return t.do(func() error {
		t.announceAs(author, n)
		return nil
	})
}
