package table

import (
	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
)

// keepTalk shows a line that is new, and keeps it for our return and for those who are off.
func (t *Table) keepTalk(n *talk.Note) {
	if t.record.Talk.Lacks(n) {
		t.record.Talk.Keep(*n, !t.config.Policy.Unattended)
		t.recordStale = true
		t.showTalk(*n, t.standing.Match.State.Step, false)
	}
}

func (t *Table) showTalk(n talk.Note, step int, seen bool) {
	name := safe.Text(n.Name, chain.MaxNameLength) + " (watching)"
	if seat := meta.SeatOf(t.opening, n.Key); seat != 0 {
		name = words.Names(t.opening, seat)
	}
	t.config.Talk.Add(talk.Line{Name: name, Text: n.Text, Match: t.opening.ID(), Step: step, Seen: seen})
}

// recallTalk shows what was said before, and last what is still unread.
func (t *Table) recallTalk() {
	if t.config.Policy.Unattended {
		return
	}
	kept, open := &t.record.Talk, t.standing.Match.State.Step
	for i, n := range kept.Notes {
		if i < len(kept.Notes)-kept.Unread {
			t.showTalk(n, min(n.Step, open), true)
		} else {
			t.showTalk(n, open, false)
		}
	}
	kept.Unread = 0
}

// offerTalk sends a neighbour who has linked what it may have missed.
func (t *Table) offerTalk(neighbour chain.Key) {
	t.mayCatchUp[neighbour] = true
	if len(t.record.Talk.Notes) > 0 && t.standing.Mine != 0 {
		t.mesh.Send(neighbour, frame{Missed: t.record.Talk.Notes}.encode())
	}
}

// catchUp takes that from a seat, once for each link, since no rate holds it back.
func (t *Table) catchUp(neighbour chain.Key, missed []talk.Note) {
	if len(missed) == 0 || len(missed) > talk.MaxKept || !t.mayCatchUp[neighbour] || meta.SeatOf(t.opening, neighbour) == 0 {
		return
	}
	t.mayCatchUp[neighbour] = false
	for _, n := range missed {
		if t.record.Talk.Lacks(&n) && t.admits(neighbour, &n) && n.IsSound(t.opening.ID()) {
			t.keepTalk(&n)
		}
	}
}
