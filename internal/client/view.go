package client

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// View is a snapshot of the evening, for drawing. All text in it is safe to print,
// and it must not be changed.
type View struct {
	// Err says why the evening has ended, if it has.
	Err error
	// The first of Search, Room and Match that is set is where the player is.
	lobby.View
	Match *Match

	Talk    []talk.Line
	Notices []string
	// Evening counts the matches that each player has finished at this table.
	Evening map[chain.Key]profile.Tally

	// URL is that of the page for phones, if there is one. Machine is whose it is.
	URL, Machine string

	phones    []Phone
	inFlight  *Move
	questions []Question
	warning   error
	elsewhere []string
	replaced  chan struct{} // closed once there is a later view
}

// Match is a match in play or over, and who is at it.
type Match struct {
	*table.View
	People []profile.Person // by seat
	File   string
	// ResumeCommand is how to come back to the match, if it can go on.
	ResumeCommand string

	// Awake are the phones whose page is open, and Idle one that the computer may stand in for.
	Awake, Idle protocol.Seats

	table     *table.Table
	whole     *table.View
	consent   consent
	undecided protocol.Seats
}

// As gives the match as one sees it who plays some seats of this machine, or none.
func (m Match) As(seats protocol.Seats) *Match {
	m.View, m.Idle = m.whole.As(seats), m.Idle&^seats
	if seats&m.consent.agreed != 0 {
		m.Offer = 0
	}
	return &m
}

// View is the latest snapshot.
func (c *Client) View() *View { return c.view.Load() }

// publish makes a new view of the lobby and the table as they are now. An error ends the evening.
func (c *Client) publish() error {
	failure := c.noteProgress()
	v := &View{Evening: maps.Clone(c.evening), warning: c.warning, elsewhere: slices.Clip(c.elsewhere), replaced: make(chan struct{})}
	v.View, v.Err = c.lobby.Flush()
	v.Err = cmp.Or(v.Err, failure)
	if m := c.match; m != nil {
		v.Match = Match{
			People: m.people, File: m.file, Awake: c.phonesHere(), Idle: c.idlePhone(),
			table: m.table, whole: m.view, consent: c.consent, undecided: c.undecided(),
		}.As(m.view.Human)
		v.Err, v.warning = cmp.Or(v.Err, v.Match.Err), cmp.Or(v.Match.RecordErr, v.warning)
		if v.Match.Resumable {
			v.Match.ResumeCommand = c.resumeCommand + m.reach.Flags()
		}
		if c.inFlight != nil && (c.inFlight.Step != v.Match.Match.State.Step || !m.view.As(protocol.SeatsOf(m.view.Match.State.Turn)&m.view.Mine).MyMove()) {
			c.inFlight = nil
		}
	}
	v.Machine = c.config.Profile.Name
	c.showPhones(v)
	v.Talk, v.Notices, v.inFlight, v.questions = c.talk.Lines(), c.notices(v), c.inFlight, c.questions.update(v)
	close(c.view.Swap(v).replaced)
	return v.Err
}

func (c *Client) notices(v *View) (notices []string) {
	// Once everyone is here, how they might have been found is of no interest.
	if c.node != nil && (v.Match == nil || v.Room != nil || v.Match.missesSomeone()) {
		notices = c.node.Notices()
		if v.Match != nil && c.match.reach.Far() && !c.config.Network.Far() {
			notices = append(notices, "This match was played beyond the LAN. To reach the others there: "+v.Match.ResumeCommand)
		}
	}
	return slices.DeleteFunc(append(notices, c.calledOff, v.Notice), func(notice string) bool { return notice == "" })
}

// Wins gives a player's tally, once there has been more than one match.
func (v *View) Wins(key chain.Key) (tally profile.Tally, shown bool) {
	for _, other := range v.Evening {
		shown = shown || other.Played > 1
	}
	return v.Evening[key], shown && v.Evening[key].Played > 0
}

// missesSomeone reports whether a player who is needed is away.
func (m *Match) missesSomeone() bool {
	return !m.Over() && slices.ContainsFunc(m.Match.State.Seated.List(), func(seat int) bool { return m.Presence[seat].AwayFor > 0 })
}

// CheckHints fails unless asking the solver is fair play at this table.
func (m *Match) CheckHints() error {
	if !m.Meta.Hints && !m.Private() {
		return errors.New("hints are off at this table; the host can allow them in the lobby")
	}
	return nil
}

// CheckChances fails unless the chances of winning may be shown at this table.
func (m *Match) CheckChances() error {
	switch {
	case !coach.IsRace(m.Match):
		return errors.New("there are chances of winning only in a game of dice with a rival")
	case !m.Meta.Chances && !m.Private() && !m.Over():
		return errors.New("the chances are off at this table; the host can show them in the lobby")
	}
	return nil
}
