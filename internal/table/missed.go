package table

import (
	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// keepTalk shows a line that is new, and keeps it for our return and for those who are off.
func (n *notes) keepTalk(note *talk.Note) {
	if n.record.Talk.Lacks(note) {
		n.record.Talk.Keep(*note, !n.Policy.Unattended)
		n.recordStale = true
		n.showTalk(*note, n.standing.State.Step, false)
	}
}

func (n *notes) showTalk(note talk.Note, step int, seen bool) {
	name := safe.Text(note.Name, chain.MaxNameLength) + " (watching)"
	if seat := meta.SeatOf(n.opening, note.Key); seat != 0 {
		name = n.opening.Name(seat.List()[0])
	}
	n.Talk.Add(talk.Line{Name: name, Text: note.Text, Match: n.opening.ID(), Step: step, Seen: seen})
}

// recallTalk shows what was said before, and last what is still unread.
func (n *notes) recallTalk() {
	if n.Policy.Unattended {
		return
	}
	kept := &n.record.Talk
	open := n.standing.State.Step
	for i, note := range kept.Notes {
		if i < len(kept.Notes)-kept.Unread {
			n.showTalk(note, min(note.Step, open), true)
		} else {
			n.showTalk(note, open, false)
		}
	}
	kept.Unread = 0
}

// offerTalk sends a neighbour who has linked what it may have missed.
func (n *notes) offerTalk(neighbour chain.Key) {
	n.mayCatchUp[neighbour] = true
	if len(n.record.Talk.Notes) > 0 && n.standing.Mine != 0 {
		n.mesh.Send(neighbour, frame{Missed: n.record.Talk.Notes}.encode())
	}
}

// catchUp takes the talk that we missed from a seated neighbour. No rate limit applies to
// that talk, so it is taken only once for each link.
func (n *notes) catchUp(neighbour chain.Key, missed []talk.Note) {
	if len(missed) == 0 || len(missed) > talk.MaxKept || !n.mayCatchUp[neighbour] ||
		meta.SeatOf(n.opening, neighbour) == 0 {
		return
	}
	n.mayCatchUp[neighbour] = false
	for _, note := range missed {
		if n.record.Talk.Lacks(&note) && n.admits(neighbour, &note) && note.IsSound(n.opening.ID()) {
			n.keepTalk(&note)
		}
	}
}
