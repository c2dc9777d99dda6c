package client

import (
	"fmt"

	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// News is an event in a served match: [Turn], its end, a [Warning], or [Serving], which
// also says that the last warning no longer holds.
type News struct {
	Event
	// View is nil for a warning.
	View *table.View
}

// Against names a match by its game and the other machines' players.
func Against(v *table.View) string {
	return games.Of(v.Match.State.Game).Title + " against " + words.Names(v.Match.Opening, v.Meta.Everyone()&^v.Mine)
}

func (s *Server) tell(m *served, kind Kind, format string, args ...any) {
	v := m.table.View()
	s.report(News{Event{Kind: kind, Match: v.Match.Opening.ID(), File: m.store.File(), Lines: []string{fmt.Sprintf(format, args...)}}, v})
}

// health is what was last reported of a match, if anything was.
type health int

const (
	sound health = iota + 1
	troubled
)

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
		if m.health != troubled {
			m.health = troubled
			problem := words.Sentence(safe.Line(err.Error()))
			line := fmt.Sprintf("Not served: %s. %s", safe.Line(m.store.File()), problem)
			s.report(News{Event: Event{Kind: Warning, File: m.store.File(), Text: problem, Lines: []string{line}}})
		}
		return
	}
	if m.table == nil || m.health == sound {
		return
	}
	// On a full disk, one small write can succeed in the room that another has left.
	if m.health == troubled && s.config.Folder.CheckWritable() != nil {
		return
	}
	m.health, m.retryGap = sound, 0
	v := m.table.View()
	doing := fmt.Sprint("round ", story.Round(v.Match.State))
	if v.Left {
		doing = "to say that you have left"
	}
	s.tell(m, Serving, "Serving %.8s: %s, %s, %s.", v.Match.Opening.ID(), Against(v), doing, m.record.Reach.Words())
}

func (s *Server) reportPlay(m *served, v *table.View) {
	switch state := v.Match.State; {
	case v.MyMove() && m.told != state.Step:
		m.told = state.Step
		who := words.If(meta.SeatOf(v.Match.Opening, s.config.Profile.Key()).Has(state.Turn), "Your", words.Names(v.Match.Opening, protocol.SeatsOf(state.Turn))+"'s")
		s.tell(m, Turn, "%s move in %s.", who, Against(v))
	case v.Over() && !m.ended:
		m.ended = true
		end := (&Match{View: v, File: m.store.File()}).endEvent()
		end.Lines = []string{Against(v) + " is over. " + lastWord(v)}
		s.report(News{end, v})
	}
}

func lastWord(v *table.View) string {
	if o := v.Outcome(); o != nil {
		return story.Outcome(o) + "."
	}
	return words.Sentence((&Match{View: v}).Ending().Error())
}
