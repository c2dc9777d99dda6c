package table

import (
	"crypto/ed25519"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// notes is the part of a table that hears and says what is no part of the chain.
type notes struct {
	*Table
	keep       talk.Note          // the latest that says which dice are being picked
	eager      protocol.Seats     // for a rematch
	mayCatchUp map[chain.Key]bool // has a new link, over which it may send the talk that we missed
}

// hear takes a note. A seat passes notes between the other seats and the spectators.
func (n *notes) hear(neighbour chain.Key, note *talk.Note) {
	state := n.standing.State
	seat := meta.SeatOf(n.opening, note.Key)
	fromWatcher := slices.Contains(n.record.Watchers, neighbour)
	if fromWatcher && note.Key != neighbour || !n.admits(neighbour, note) {
		return
	}
	if !n.Talk.Accept(note, n.opening.ID(), seat != 0) {
		return
	}
	switch note.Kind {
	case talk.Said:
		n.keepTalk(note)
	case talk.Away:
		n.presence.breaks[seat.List()[0]] = talk.Break(note.Text)
	case talk.Keep:
		if n.meta.With(seat).Has(state.Turn) {
			n.keep = *note
		}
	case talk.Leave:
		n.goodbyes.hear(neighbour, note)
	case talk.Later:
		n.goodbyes.note(n.goodbyes.saidGone(), n.goodbyes.saidLater()|seat&n.remote())
	case talk.Rematch:
		n.eager |= seat
	}
	if fromWatcher {
		n.tell(frame{Note: note})
	}
	n.sendEach(n.record.Watchers, frame{Note: note})
}

// admits reports whether a note that a neighbour hands us is from someone at this match.
func (n *notes) admits(neighbour chain.Key, note *talk.Note) bool {
	// The host knows who was let in to watch. A spectator has only the seats' word for it.
	watching := slices.Contains(n.record.Watchers, note.Key) || neighbour == n.host() || n.standing.Mine == 0
	return note.Step != talk.LobbyStep && (meta.SeatOf(n.opening, note.Key) != 0 || watching && note.Kind == talk.Said)
}

// announce signs a note, and hears it like any other.
func (n *notes) announce(note talk.Note) { n.announceAs(n.Self, note) }

// announceAs signs as one of our seats, or else as the machine.
func (n *notes) announceAs(author chain.Key, note talk.Note) {
	var signed *talk.Note
	i := slices.IndexFunc(n.Keys, func(k ed25519.PrivateKey) bool { return chain.KeyOf(k) == author })
	if i >= 0 {
		signed = n.Talk.SignAs(n.Keys[i], note, n.opening.ID())
	} else {
		signed = n.Talk.Sign(note, n.opening.ID())
	}
	n.tell(frame{Note: signed})
	n.hear(signed.Key, signed)
}

// Announce tells the others a note from one who plays on this machine.
func (t *Table) Announce(author chain.Key, note talk.Note) error {
	return t.do(func() error {
		t.notes.announceAs(author, note)
		return nil
	})
}

func (n *notes) announceBreaks() {
	for _, seat := range n.people().List() {
		n.announceAs(n.opening.Players[seat].Key, talk.Note{Kind: talk.Away, Text: string(n.presence.breaks[seat])})
	}
}
