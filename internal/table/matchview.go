package table

import (
	"errors"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/p2p"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// MatchView is a match in play, or over.
type MatchView struct {
	protocol.Standing
	Meta meta.Meta
	File string
	// ResumeCommand is how to come back to the match, if it can go on.
	ResumeCommand string
	// Restored is how many steps had closed when we sat down.
	Restored int
	Seats    []SeatView
	// Human are the seats whose moves the person at this keyboard chooses.
	Human protocol.Seats
	// Keep are the dice that another machine's player is picking just now.
	Keep *rules.Keep
	// Stalled says that an entry which needs nobody's choice is slow in coming.
	Stalled bool
	// Offer are the seats that VoteToDrop would name, if it is time to offer that.
	Offer protocol.Seats
	// Eager are those who have asked for a rematch.
	Eager []string
}

// SeatView is a seat and how it is reached.
type SeatView struct {
	Person
	Remote bool
	Link   p2p.Link
	Away   bool
	// AwayFor is in whole seconds.
	AwayFor   time.Duration
	Gone      bool // has left for good
	Returning bool // has said that they will be back
}

// Over reports whether nothing more will be played here.
func (m *MatchView) Over() bool { return over(m.Standing) }

func over(s protocol.Standing) bool {
	return s.Match.State.Phase == protocol.Sealed || s.Fault != nil || s.Ousted
}

// MyMove reports whether the table is waiting for the person at this keyboard.
func (m *MatchView) MyMove() bool { return awaitsChoice(m.Standing, m.Human) }

func awaitsChoice(s protocol.Standing, seats protocol.Seats) bool {
	return !over(s) && !s.Mending && len(s.Match.State.Choices()) > 0 && s.Owing&seats != 0
}

// missesSomeone reports whether a player who is needed is away.
func (m *MatchView) missesSomeone() bool {
	return !m.Over() && slices.ContainsFunc(m.Match.State.Seated.List(), func(seat int) bool { return m.Seats[seat].AwayFor > 0 })
}

// ErrNoHints is the answer to asking for a hint where HintsAllowed is false.
var ErrNoHints = errors.New("hints are off at this table; the host can allow them in the lobby")

// HintsAllowed reports whether asking the solver is fair play at this table.
func (m *MatchView) HintsAllowed() bool { return m.Meta.Hints || m.Meta.Local() }

func (m *match) view(now time.Time) *MatchView {
	s := m.standing
	v := &MatchView{Standing: s, Meta: m.meta, File: m.file.Path, Restored: m.restored, Human: s.Mine, Offer: m.offer(now)}
	for seat, p := range m.people {
		sv := SeatView{Person: p, Remote: !s.Mine.Has(seat), Gone: m.gone().Has(seat), Returning: m.presence.returning.Has(seat)}
		sv.Link, _ = m.link(seat)
		if since := m.presence.awaySince[seat]; !since.IsZero() {
			sv.Away, sv.AwayFor = true, now.Sub(since).Truncate(time.Second)
		}
		if _, isBot := m.bots[seat]; isBot {
			v.Human &^= protocol.SeatsOf(seat)
		}
		if m.eager.Has(seat) {
			v.Eager = append(v.Eager, p.Name)
		}
		v.Seats = append(v.Seats, sv)
	}
	if !over(s) && m.record.Ending == profile.NotEnded {
		v.ResumeCommand = m.t.resumeCommand + m.record.Reach.Flags()
	}
	if m.keep.Step == s.Match.State.Step {
		v.Keep = new(m.keep.Keep)
	}
	v.Stalled = len(s.Match.State.Choices()) == 0 && now.Sub(m.presence.stepSince) >= stallPatience
	return v
}
