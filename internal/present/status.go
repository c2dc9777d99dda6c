package present

import (
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// Notices are what any screen shows at its foot.
func Notices(v *client.View) []string {
	notices := words.Lines(slices.Clone(v.Hindrances))
	if v.Match != nil && v.Match.Reach.Far() && !v.Reach.Far() && v.MissesSomeone() {
		notices.Say("This match was played beyond the LAN. To reach the others there: %s", resumeCommand(v))
	}
	if v.Stage == lobby.InRoom && v.Invite.NeedsLink && !v.Group.IsShared() {
		notices.Say("Friends in other homes need the link, and not the four words.")
	}
	if v.Room.Slow && !v.Room.IsAtWitness() {
		notices.Say(needsMachines)
	}
	if v.CalledOff {
		notices.Say("The match could not begin without everyone, so you are back in the lobby.")
	}
	if v.Departed != "" {
		notices.Say("%s has left, and the table goes on without them.", v.Departed)
	}
	if v.Overruled {
		notices.Say("%s opened the table first, and so chooses the game and the computer players.", v.Host.Name)
	}
	switch v.Line {
	case lobby.Reconnecting:
		notices.Say("The connection to %s is lost. Connecting again…", v.Host.Name)
	case lobby.Silent:
		notices.Say("%s does not answer, and their machine may be asleep. You get back in as soon as it wakes.", v.Host.Name)
	}
	return notices
}

// resumeCommand is how to come back to a view's match.
func resumeCommand(v *client.View) string {
	command := "yahtzee resume" + v.NameFlag + v.Match.Reach.Flags()
	if v.PublicURL != "" {
		command += " --web-url " + v.PublicURL
	}
	return command
}

// status is all that a screen would show at a glance, for a front end that has only lines.
func status(v *client.View, howToVote string) []string {
	s := words.Lines(Notices(v))
	switch {
	case v.Stage == lobby.Searching:
		saySearch(&s, v.Search, v.Host)
	case v.Stage == lobby.InRoom:
		sayRoom(&s, v.Room)
	case v.Match != nil:
		sayMatch(&s, v.Match, howToVote)
	}
	return s
}

func saySearch(s *words.Lines, search lobby.Search, host identity.Person) {
	switch {
	case search.TooLate:
	case search.Offer != nil:
		s.Say("%s", Offer(*search.Offer))
		s.Say("%s", WhoseWitness(*search.Offer))
	case search.AtWitness && search.Obstacle == nil:
		s.Say("Calling the witness.")
	case search.ForGroup && search.Obstacle == nil:
		s.Say("Looking for your group's table.")
	case search.Asking:
		s.Say("Waiting for %s to let you in.", story.Person(host))
	case search.Obstacle != nil:
		s.Say("%s", Problem(search.Obstacle))
	case len(search.Tables) == 0:
		s.Say("Looking for the table.")
	default:
		for i, t := range search.Tables {
			s.Say("Table %d: %s.", i+1, Listing(t))
		}
	}
}

func sayRoom(s *words.Lines, r lobby.Room) {
	s.Say("The game is %s.", strings.Join(Terms(r.Rules), ", "))
	var names []string
	for _, p := range r.People {
		if p.Watching && slices.Contains(r.Awaited, p.Name) {
			continue
		}
		s.Say("Here: %s.", story.Person(p))
		names = append(names, p.Name)
	}
	if r.IsAtWitness() {
		s.Say("%s", Trust(r))
	}
	if len(r.Awaited) > 0 || r.IsAtWitness() {
		s.Say("%s", Progress(r, ""))
	} else {
		s.Say("At the table now: %s.", words.List(names))
		if len(r.Absent) > 0 {
			s.Say("Not here: %s.", words.List(r.Absent))
		}
	}
	if r.StartsIn > 0 {
		s.Say("All are back, and the match starts in a few seconds unless the host changes something.")
	}
}

func sayMatch(s *words.Lines, m *client.Match, howToVote string) {
	if m.Eager != 0 {
		s.Say("Up for a rematch: %s.", names(m, m.Eager))
		return
	}
	if m.Dropped && howToVote != "" {
		s.Say("%s", Problem(Ending(m.View)))
	}
	if trouble := Trouble(m, howToVote); trouble != "" {
		s.Say("%s", trouble)
	}
	if m.MyMove() && m.Clock.Running && m.Clock.Left <= Hurry {
		s.Say("%s left for your turn.", words.Span(Hurry))
	}
	if m.Idle != 0 && howToVote != "" {
		s.Say("Type computer to let it play for them until they are back.")
	}
	for _, seat := range m.Meta.Machines(m.State.Seated &^ m.Mine).List() {
		p := m.Presence[seat]
		name := m.People[seat].Name
		switch {
		case p.Away || m.Over():
		case m.State.Witness != 0 && p.Break == talk.NoBreak:
			s.Say("%s is here too.", name)
		case p.Break == talk.Retired:
			s.Say("%s has left, and the computer fills in their card.", name)
		case p.Break == talk.ComputerPlays:
			s.Say("%s is on a break, and the computer plays their turns.", name)
		case p.Break == talk.TurnsWait:
			s.Say("%s is on a break. Your rolls go on.", name)
		default:
			s.Say("The link to %s is %s.", name, route(p.Link))
		}
	}
}

// Farewell says, of a table that has been closed, how its match goes on.
func Farewell(v *client.View, hasStandby bool) []string {
	if v.Room.IsAtWitness() && v.Err == nil {
		return []string{"The witness keeps your seat. To look in: yahtzee resume" + v.NameFlag}
	}
	m := v.Match
	if m == nil {
		return nil
	}
	var s words.Lines
	if m.Left && m.Untold == 0 {
		s.Say("You have left the match for good.")
	}
	if m.Untold != 0 {
		how := "Your next networked match tells them, and so does: yahtzee standby"
		if hasStandby {
			how = "Your standby tells them."
		}
		s.Say("%s could not be told yet that you have left. %s", names(m, m.Untold), how)
	}
	if v.Err != nil || !m.Resumable {
		return s
	}
	s.Say("The match is saved. To go on with it: %s", resumeCommand(v))
	switch {
	case m.Meta.Local() || m.Mine == 0:
	case m.State.Witness != 0 && (m.Unsigned != nil || !m.Settled) && !hasStandby:
		s.Say("The witness was not reached, so it may lack your last move until you next open the game.")
	case m.State.Witness != 0:
	case hasStandby:
		s.Say("Your standby keeps it going. To end that: yahtzee standby --stop")
	default:
		s.Say("For the others to roll meanwhile: yahtzee standby")
	}
	return s
}
