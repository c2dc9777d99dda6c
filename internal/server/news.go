package server

import (
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// News is an event in a served match.
type News struct {
	Kind Kind
	File string
	// Problem is why a match is Troubled. The other kinds have the fields after it.
	Problem error
	View    *table.View
	Reach   peernet.Reach
	// Own says that the seat on turn is the player's own, and not that of another at their keyboard.
	Own bool
}

// Kind is what has happened.
type Kind int

// The kinds.
const (
	Serving  Kind = iota + 1 // also that it is no longer Troubled
	Troubled                 // it is not served as it should be
	Turn                     // it waits for a person at this machine
	Ended
)

func (s *Server) tell(m *served, v *table.View, kind Kind) {
	own := (meta.SeatOf(v.Opening, s.Profile.Key()) &^ v.Phones).Has(v.State.Turn)
	s.Report(News{Kind: kind, File: m.store.File(), View: v, Reach: m.record.Reach, Own: own})
}

// trouble says why a match is not served as it should be, if it is not.
func (m *served) trouble() error {
	if m.table == nil {
		return m.err
	}
	v := m.table.View()
	switch {
	case v.OpenElsewhere:
		return table.ErrOpenElsewhere
	case v.RecordErr != nil:
		return fmt.Errorf("the data folder cannot be written to (%w). Free some disk space or mend the folder", v.RecordErr)
	}
	return nil
}

// reportHealth tells of trouble once, however often trying again fails, and of its end.
func (s *Server) reportHealth(m *served) {
	if err := m.trouble(); err != nil {
		if m.health != Troubled {
			m.health = Troubled
			s.Report(News{Kind: Troubled, File: m.store.File(), Problem: err})
		}
		return
	}
	if m.table == nil || m.health == Serving {
		return
	}
	// On a full disk, one small write can succeed in the room that another has left.
	if m.health == Troubled && s.Folder().CheckWritable() != nil {
		return
	}
	m.health = Serving
	m.retryGap = 0
	s.tell(m, m.table.View(), Serving)
}

func (s *Server) reportPlay(m *served, v *table.View) {
	switch {
	case (v.MyMove() || v.State.Witness != 0 && v.Offer != 0) && m.told != v.State.Step:
		m.told = v.State.Step
		s.tell(m, v, Turn)
	case v.Over() && !m.ended:
		m.ended = true
		s.tell(m, v, Ended)
		for _, l := range s.links {
			l.Count(v.Outcome(), m.store.File())
		}
	}
}
