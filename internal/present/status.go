package present

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// sentences collects what there is to say.
type sentences []string

func (s *sentences) say(format string, args ...any) { *s = append(*s, fmt.Sprintf(format, args...)) }

// Notices are what any screen shows at its foot.
func Notices(v *client.View) []string {
	notices := sentences(slices.Clone(v.Hindrances))
	if v.Match != nil && v.Match.Reach.Far() && !v.Reach.Far() && v.MissesSomeone() {
		notices.say("This match was played beyond the LAN. To reach the others there: %s", ResumeCommand(v))
	}
	if v.CalledOff {
		notices.say("The match could not begin without everyone, so you are back in the lobby.")
	}
	switch v.Line {
	case lobby.Reconnecting:
		notices.say("The connection to %s is lost. Connecting again…", v.Host.Name)
	case lobby.Silent:
		notices.say("%s does not answer, and their machine may be asleep. You get back in as soon as it wakes.", v.Host.Name)
	}
	return notices
}

// ResumeCommand is how to come back to a view's match.
func ResumeCommand(v *client.View) string {
	return "yahtzee resume" + v.NameFlag + v.Match.Reach.Flags()
}

// status is all that a screen would show at a glance, for a front end that has only lines.
func status(v *client.View, howToVote string) []string {
	s := sentences(Notices(v))
	switch {
	case v.Stage == lobby.Searching:
		s.search(v.Search, v.Host)
	case v.Stage == lobby.InRoom:
		s.room(v.Room)
	case v.Match != nil:
		s.match(v.Match, howToVote)
	}
	return s
}

func (s *sentences) search(search lobby.Search, host identity.Person) {
	switch {
	case search.TooLate:
	case search.Asking:
		s.say("Waiting for %s to let you in.", story.Person(host))
	case search.Obstacle != nil:
		s.say("%s", Problem(search.Obstacle))
	case len(search.Tables) == 0:
		s.say("Looking for the table.")
	default:
		for i, t := range search.Tables {
			s.say("Table %d: %s.", i+1, Listing(t))
		}
	}
}

func (s *sentences) room(r lobby.Room) {
	s.say("The game is %s.", strings.Join(Terms(r.Rules), ", "))
	var names []string
	for _, p := range r.People {
		s.say("Here: %s.", story.Person(p))
		names = append(names, p.Name)
	}
	if len(r.Awaited) > 0 {
		s.say("%s", Progress(r, ""))
	} else {
		s.say("At the table now: %s.", words.List(names))
	}
}

func (s *sentences) match(m *client.Match, howToVote string) {
	if m.Eager != 0 {
		s.say("Up for a rematch: %s.", names(m, m.Eager))
		return
	}
	if m.Dropped && howToVote != "" {
		s.say("%s", Problem(Ending(m.View)))
	}
	if trouble := Trouble(m, howToVote); trouble != "" {
		s.say("%s", trouble)
	}
	if m.Idle != 0 && howToVote != "" {
		s.say("Type computer to let it play for them until they are back.")
	}
	for _, seat := range m.Meta.Machines(m.State.Seated &^ m.Mine).List() {
		p, name := m.Presence[seat], m.People[seat].Name
		switch {
		case p.Away || m.Over():
		case p.Break == talk.ComputerPlays:
			s.say("%s is on a break, and the computer plays their turns.", name)
		case p.Break == talk.TurnsWait:
			s.say("%s is on a break. Your rolls go on.", name)
		default:
			s.say("The link to %s is %s.", name, route(p.Link))
		}
	}
}

// Farewell says, of a table that has been closed, how its match goes on.
func Farewell(v *client.View, hasStandby bool) []string {
	m := v.Match
	if m == nil {
		return nil
	}
	var s sentences
	if m.Untold != 0 {
		how := "Your next networked match tells them, and so does: yahtzee standby"
		if hasStandby {
			how = "Your standby tells them."
		}
		s.say("%s could not be told yet that you have left. %s", names(m, m.Untold), how)
	}
	if v.Err != nil || !m.Resumable {
		return s
	}
	s.say("The match is saved. To go on with it: %s", ResumeCommand(v))
	switch {
	case m.Meta.Local() || m.Mine == 0:
	case hasStandby:
		s.say("Your standby keeps it going. To end that: yahtzee standby --stop")
	default:
		s.say("For the others to roll meanwhile: yahtzee standby")
	}
	return s
}
