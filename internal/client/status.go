package client

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
)

// Reach says in a few words how a phone or a remote seat is reached.
func (m *Match) Reach(seat int) string {
	switch s := m.Presence[seat]; {
	case s.Gone:
		return "left"
	case s.Break == talk.TurnsWait:
		return "on a break"
	case s.Break == talk.ComputerPlays:
		return "computer plays"
	case s.Break == talk.OnStandby:
		return "on standby"
	case m.Phones.Has(seat):
		return words.If(m.Awake.Has(seat), "phone", "phone asleep")
	case s.Away && s.AwayFor > 0 && m.Meta.Slow:
		return "offline"
	case s.Away && s.AwayFor == 0:
		return "connecting"
	case s.Away:
		return "away " + words.Span(s.AwayFor)
	case s.Link.Delay == 0:
		return m.route(seat)
	}
	return fmt.Sprintf("%s %d ms", m.route(seat), max(m.Presence[seat].Link.Delay.Round(time.Millisecond).Milliseconds(), 1))
}

// route says which way the link to a seat goes.
func (m *Match) route(seat int) string {
	switch s := m.Presence[seat]; {
	case s.Link.Via:
		return "via others"
	case s.Link.Relayed:
		return "relayed"
	}
	return "direct"
}

// status gives the sentences that are worth knowing at the moment.
func (v *View) status(howToVote string) []string {
	sentences := slices.Clone(v.Notices)
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	switch s := v.Search; {
	case s != nil && s.TooLate:
	case s != nil && s.Asking != nil:
		say("Waiting for %s to let you in.", s.Asking)
	case s != nil && s.Advice != "":
		say("%s", words.Sentence(s.Advice))
	case s != nil && len(s.Tables) == 0:
		say("Looking for the table.")
	case s != nil:
		for i, t := range s.Tables {
			say("Table %d: %s.", i+1, t)
		}
	case v.Room != nil:
		say("The game is %s.", strings.Join(v.Room.Terms(), ", "))
		var names []string
		for _, p := range v.Room.People {
			say("Here: %s.", p)
			names = append(names, p.Name)
		}
		if len(v.Room.Awaited) > 0 {
			say("%s", v.Room.Progress(""))
		} else {
			say("At the table now: %s.", words.List(names))
		}
	case v.Match != nil && v.Match.Eager != 0:
		say("Up for a rematch: %s.", words.Names(v.Match.Match.Opening, v.Match.Eager))
	case v.Match != nil:
		if m := v.Match; m.Ousted && howToVote != "" {
			say("%s", words.Sentence(m.Ending().Error()))
		}
		if trouble := v.Match.Trouble(howToVote); trouble != "" {
			say("%s", trouble)
		}
	}
	if m := v.Match; m != nil && m.Idle != 0 && howToVote != "" {
		say("Type computer to let it play for them until they are back.")
	}
	if m := v.Match; m != nil && !m.Over() {
		for _, seat := range m.Meta.Machines(m.Match.State.Seated &^ m.Mine).List() {
			if !m.Presence[seat].Away {
				say("The link to %s is %s.", m.People[seat].Name, m.route(seat))
			}
		}
	}
	return sentences
}
