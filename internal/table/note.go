package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// note is something said at a table. It is signed, so that whoever passes it on
// cannot forge it, but it is no part of the chain.
type note struct {
	Kind noteKind        `json:"kind"`
	Key  chain.Key       `json:"key"`
	Name string          `json:"name"` // believed only of a spectator, who has no seat; in a lobby, the audience
	Seq  int64           `json:"seq"`  // rises, so that a note cannot be played again
	Text string          `json:"text,omitempty"`
	Step int             `json:"step,omitzero"`
	Keep rules.Keep      `json:"keep,omitzero"`
	Sig  chain.Signature `json:"sig"`
}

type noteKind string

const (
	talkNote    noteKind = "talk"
	keepNote    noteKind = "keep"    // the dice being picked in Step
	leaveNote   noteKind = "leave"   // for good
	laterNote   noteKind = "later"   // leaving, to come back
	rematchNote noteKind = "rematch" // wanted
)

// Line is one line of table talk.
type Line struct {
	Number int // from 1, over the evening
	Name   string
	Text   string
	Match  chain.Hash // zero in the lobby
	Step   int        // that was open at the time
}

type talk struct {
	lines   []Line
	seq     int64
	talkers map[chain.Key]*talker
	own     *rate.Limiter
}

func newTalk() talk {
	return talk{talkers: map[chain.Key]*talker{}, own: rate.NewLimiter(talkPerSecond, talkBurst)}
}

type talker struct {
	seq  int64
	pace *rate.Limiter
}

func (n *note) text(scope chain.Hash) []byte {
	return chain.Text("note", scope.String(), string(n.Kind), n.Key.String(), strconv.FormatInt(n.Seq, 10),
		strconv.Itoa(n.Step), strconv.Itoa(int(n.Keep)), n.Name, n.Text)
}

func (t *Table) sign(n note, scope chain.Hash) *note {
	t.talk.seq = max(t.talk.seq+1, time.Now().UnixMilli())
	return signNote(n, t.config.Profile, scope, t.talk.seq)
}

func signNote(n note, by *profile.Profile, scope chain.Hash, seq int64) *note {
	n.Key, n.Name, n.Seq = by.Key(), cmp.Or(n.Name, by.Name), seq
	n.Sig = chain.Sign(by.Private, n.text(scope))
	return &n
}

// believe reports whether a note is signed, new, and within the limits. One who
// has a seat is always heard; others only while there is room to track them.
func (k *talk) believe(n *note, scope chain.Hash, seated bool) bool {
	who := k.talkers[n.Key]
	if who == nil {
		// Delays bunch notes up, so a listener allows more than a speaker does.
		who = &talker{pace: rate.NewLimiter(talkPerSecond, 2*talkBurst)}
	}
	if n.Seq <= who.seq || chain.CheckName(n.Name) != nil || utf8.RuneCountInString(n.Text) > MaxTalkLength ||
		!seated && k.talkers[n.Key] == nil && len(k.talkers) >= maxTalkers || !n.Key.Verify(n.text(scope), n.Sig) {
		return false
	}
	who.seq, k.talkers[n.Key] = n.Seq, who
	return n.Kind != talkNote || who.pace.Allow()
}

func (k *talk) add(line Line) {
	line.Number, line.Text = 1, safe.Text(line.Text, MaxTalkLength)
	if n := len(k.lines); n > 0 {
		line.Number = k.lines[n-1].Number + 1
	}
	k.lines = append(k.lines[max(len(k.lines)+1-maxTalkLines, 0):], line)
}

// hear takes a note in a match. The host passes notes between the seats and its
// spectators.
func (m *match) hear(neighbour chain.Key, n *note) {
	opening, state := m.standing.Match.Opening, m.standing.Match.State
	seat := slices.IndexFunc(m.people, func(p Person) bool { return p.Key == n.Key })
	fromWatcher := slices.Contains(m.record.Watchers, neighbour)
	// Only the host knows who was let in to watch, so the others take its word.
	admitted := seat >= 0 || n.Kind == talkNote && (fromWatcher || neighbour == m.people[0].Key || neighbour == m.t.config.Profile.Key())
	if fromWatcher && n.Key != neighbour || !admitted || n.Step == lobbyStep || !m.t.talk.believe(n, opening.ID(), seat >= 0) {
		return
	}
	switch n.Kind {
	case talkNote:
		name := n.Name + " (watching)"
		if seat >= 0 {
			name = m.people[seat].Name
		}
		m.t.talk.add(Line{Name: name, Text: n.Text, Match: opening.ID(), Step: state.Step})
	case keepNote:
		if m.meta.With(protocol.SeatsOf(seat)).Has(state.Turn) {
			m.keep = *n
		}
	case leaveNote:
		if !slices.Contains(m.record.Gone, seat) {
			m.record.Gone, m.recordStale = append(m.record.Gone, seat), true
		}
	case laterNote:
		m.presence.returning |= m.meta.With(protocol.SeatsOf(seat))
	case rematchNote:
		m.eager |= protocol.SeatsOf(seat)
	}
	if fromWatcher {
		m.tell(meshFrame{Note: n})
	}
	m.tellWatchers(meshFrame{Note: n})
}

// announce signs a note, and hears it like any other.
func (m *match) announce(n note) {
	signed := m.t.sign(n, m.standing.Match.Opening.ID())
	m.tell(meshFrame{Note: signed})
	m.hear(signed.Key, signed)
}

// Say sends a line of table talk.
func (t *Table) Say(text string) {
	t.post(func() { t.complain(t.say(strings.TrimSpace(text))) })
}

func (t *Table) say(text string) error {
	switch {
	case text == "":
		return nil
	case utf8.RuneCountInString(text) > MaxTalkLength:
		return fmt.Errorf("a line of talk has at most %d characters", MaxTalkLength)
	case !t.talk.own.Allow():
		return errors.New("that was too fast: wait a second, then say it again")
	}
	text = safe.Text(text, MaxTalkLength)
	switch l, v := t.lobby, t.visit; {
	case l != nil && l.entered:
		signed := t.signInLobby(text, l.roster())
		if t.hearInLobby(signed, l.roster()) {
			l.tell(encode(lobbyFrame{Note: signed}))
		}
	case v != nil && v.roster != nil && !v.lostSince.IsZero():
		return errors.New("that was not sent, since the host is out of reach")
	case v != nil && v.roster != nil:
		v.conn.Send(encode(lobbyFrame{Note: t.signInLobby(text, *v.roster)})) // the host sends it back
	case t.match != nil:
		t.match.announce(note{Kind: talkNote, Text: text, Step: t.match.standing.Match.State.Step})
	}
	return nil
}

// ShowKeep lets the others see which dice the player is picking in step.
func (t *Table) ShowKeep(step int, keep rules.Keep) {
	t.inMatch(func(m *match) error {
		m.announce(note{Kind: keepNote, Step: step, Keep: keep})
		return nil
	})
}
