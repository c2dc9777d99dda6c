// Package history sums up a profile's saved matches.
package history

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/chart"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Entry is one saved match.
type Entry struct {
	store.Saved
	Summary
	// Seat is the profile's own, or protocol.NoSeat.
	Seat int
	// Hosted says that the profile's machine played it for its phones, with no seat of its own.
	Hosted bool
}

// Summary is what an audit of the file found, and what its record adds.
type Summary struct {
	Status  protocol.Status `json:"status"`
	Problem string          `json:"problem,omitempty"`
	Match   chain.Hash      `json:"match,omitzero"`
	Created time.Time       `json:"created,omitzero"`
	Game    string          `json:"game,omitempty"`
	Round   int             `json:"round,omitzero"`
	Players []Player        `json:"players,omitempty"`
	Host    chain.Key       `json:"host,omitzero"`
	Lent    bool            `json:"lent,omitzero"` // the host's seat, to a phone
	// WaitingFor are the seats that it is waiting for, and Choice says that it is for a move.
	WaitingFor protocol.Seats `json:"owing,omitzero"`
	Choice     bool           `json:"choice,omitzero"`
	// Witnessed says that the match has a witness, which it has not dropped.
	Witnessed bool `json:"witnessed,omitzero"`
	// Drop are the players whom the others must vote on before it goes on, and Voted those who have.
	Drop  protocol.Seats `json:"drop,omitzero"`
	Voted protocol.Seats `json:"voted,omitzero"`
	// Result is nil if the file does not decide the match.
	Result *story.OutcomeJSON `json:"outcome,omitzero"`
	// Ending is what the record says of a match that the file does not decide.
	Ending table.Ending `json:"ending,omitempty"`
	// Moved says that our move is made, and waits for the others' machines.
	Moved bool `json:"moved,omitzero"`
	// Fetched says that the file came from another member of a group.
	Fetched bool `json:"fetched,omitzero"`
}

// Player is one seat's part in a match.
type Player struct {
	Name     string    `json:"name"`
	Key      chain.Key `json:"key"`
	Bot      bool      `json:"bot,omitzero"`
	Machine  int       `json:"machine,omitzero"`
	Total    int       `json:"total"`
	Won      bool      `json:"won,omitzero"`
	Complete bool      `json:"complete,omitzero"` // played it out
	Dropped  bool      `json:"dropped,omitzero"`
	// OutAt is the step at which they were dropped or left for good, if they did.
	OutAt    int  `json:"out-at,omitzero"`
	Helped   bool `json:"helped,omitzero"`  // a computer made some of this person's moves
	Decided  bool `json:"decided,omitzero"` // made some moves themselves
	Cheat    bool `json:"cheat,omitzero"`   // was disqualified
	Alone    bool `json:"alone,omitzero"`   // went on with no other machine as a witness
	Yahtzees int  `json:"yahtzees,omitzero"`
	// Faces counts the dice that this player threw, by face from 1.
	Faces [rules.NumFaces]int `json:"faces,omitzero"`
}

// Load lists the saved matches, the latest first. It tells progress how far the audit
// of new ones has got.
func Load(p *store.Profile, progress func(done, total int)) ([]Entry, error) {
	matches, err := p.Matches()
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(matches))
	for i, summary := range sumUp(cachePath(p, "history"), matches, summarize, progress) {
		entries[i] = newEntry(p, matches[i], summary)
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Created.Compare(a.Created) })
	return entries, nil
}

func newEntry(p *store.Profile, saved store.Saved, s Summary) Entry {
	if s.Created.IsZero() {
		s.Created = saved.Modified
	}
	e := Entry{Saved: saved, Summary: s, Seat: s.seatOf(p.Key())}
	e.Hosted = e.Seat == protocol.NoSeat && s.Host == p.Key()
	if e.Seat != protocol.NoSeat && (s.Ending == table.Left || s.Ending == table.Dropped) {
		e.Players = slices.Clone(e.Players)
		e.noteOut(e.Seat, math.MaxInt) // after all who had gone before
	}
	return e
}

func (s Summary) seatOf(key chain.Key) int {
	return slices.IndexFunc(s.Players, func(p Player) bool { return p.Key == key })
}

// machine is the seat that stands for the profile's machine, or protocol.NoSeat.
func (e Entry) machine() int {
	if e.Hosted {
		return 0
	}
	return e.Seat
}

// PlayedBy gives the entries in which someone had a seat, as they would see them.
func PlayedBy(entries []Entry, key chain.Key) (played []Entry) {
	for _, e := range entries {
		if seat := e.seatOf(key); seat != protocol.NoSeat {
			played = append(played, Entry{Saved: e.Saved, Summary: e.Summary, Seat: seat})
		}
	}
	return played
}

// noteOut takes all seats of a machine out of the match.
func (s *Summary) noteOut(seat, step int) {
	for i, p := range s.Players {
		if seat >= 0 && seat < len(s.Players) && p.Machine == s.Players[seat].Machine {
			s.Players[i].OutAt = cmp.Or(p.OutAt, step)
		}
	}
}

func summarize(r audit.Report) Summary {
	record := store.Saved{Path: r.File}.Record()
	s := Summary{Status: r.Status, Result: story.ForScripts(r.Outcome), Fetched: record.Ending == table.Fetched}
	m := r.Decisive()
	if s.Result == nil {
		s.Ending = record.Ending
		s.Moved = record.Waiting != nil
	}
	if r.Problem != nil {
		s.Problem = safe.Line(r.Problem.Reason)
	}
	if m.Opening == nil {
		return s
	}
	game := m.State.Game
	s.Match = m.Opening.ID()
	s.Game = game.Name()
	s.Round = story.Round(m.State)
	s.WaitingFor = r.WaitingFor &^ m.State.Witness
	s.Witnessed = m.State.Witness != 0
	s.Choice = len(m.State.Choices()) > 0
	s.Created, _ = time.Parse(time.RFC3339, m.Opening.Created)
	s.Host = m.Opening.Players[0].Key
	_, s.Lent = meta.LoanOf(m.Opening.Terms)
	people := meta.People(m.Opening.Terms)
	for seat, claim := range meta.Of(m.Opening.Terms).Seats {
		p := Player{
			Name: m.Name(seat), Key: people[seat].Key, Bot: claim.Bot != "", Machine: claim.Machine,
			Total: game.Total(seat), Complete: game.Played(seat) == game.Rounds(), Dropped: !m.State.Seated.Has(seat),
			Helped: record.Handovers.Helped(seat),
		}
		if o := r.Outcome; o != nil {
			p.Won = o.Winners.Has(seat)
			p.Cheat = o.Cheats.Has(seat)
			p.Alone = !p.Dropped && o.EndedAlone()
		}
		s.Players = append(s.Players, p)
	}
	for _, step := range m.Steps {
		before := step.Before
		if len(before.Choices()) > 0 && !record.Handovers.ByComputer(before.Turn, before.Step) {
			s.Players[before.Turn].Decided = true
		}
		for _, seat := range (step.Dropped() & before.Seated).List() {
			s.Players[seat].OutAt = step.Before.Step
		}
	}
	for _, seat := range record.Gone {
		if s.Result == nil {
			s.noteOut(seat, m.State.Step)
		}
	}
	s.noteVote(r, record)
	s.countDice(m, record.Handovers)
	return s
}

func (s *Summary) noteVote(r audit.Report, record table.Record) {
	s.Drop = protocol.SeatsOf(record.Gone...) & r.WaitingFor
	for _, way := range r.Ways {
		if s.Witnessed && way.Drops&s.WaitingFor != 0 {
			s.Drop = way.Drops
			s.Voted = way.Signers
		}
	}
}

func (s *Summary) countDice(m protocol.Match, handovers table.Handovers) {
	for _, step := range m.Steps {
		y, isDice := games.DiceOf(step.After.Game)
		if !isDice || step.Roll == nil || step.Before.Phase != protocol.Playing {
			continue
		}
		player := &s.Players[step.Before.Turn]
		for _, face := range (rules.KeepAll &^ y.Keep).Faces(y.Turn.Dice) {
			player.Faces[face-1]++
		}
		if y.Turn.Dice.IsYahtzee() && !handovers.ByComputer(step.Before.Turn, step.Before.Step) {
			player.Yahtzees++
		}
	}
}

// Outcome is how the match stands for the profile, in a word or two.
func (e Entry) Outcome() string {
	switch {
	case e.Ending == table.Left:
		return "you left"
	case e.Ending == table.Dropped:
		return "dropped"
	case e.Ending == table.CalledOff:
		return "not begun"
	case e.Status == protocol.Unfinished && e.isPlayedOut():
		return "to be signed"
	case e.Result == nil && e.Status == protocol.Unfinished:
		return fmt.Sprintf("round %d", e.Round)
	case e.Result == nil:
		return string(e.Status)
	case e.Hosted:
		return "hosted"
	case e.Seat == protocol.NoSeat && e.Fetched:
		return "missed"
	case e.Seat == protocol.NoSeat:
		return "watched"
	case e.Players[e.Seat].Cheat:
		return "disqualified"
	case len(e.Result.Winners) == 0:
		return "no winner"
	case e.Result.Kind == protocol.ByForfeit && e.Players[e.Seat].Dropped:
		return "forfeited"
	case len(e.Players) == 1:
		return "solo"
	case !e.Players[e.Seat].Won:
		return "lost"
	case len(e.Result.Winners) > 1:
		return "tied"
	}
	return "won"
}

func (e Entry) isPlayedOut() bool {
	return !slices.ContainsFunc(e.Players, func(p Player) bool { return !p.Complete && !p.Dropped })
}

// Scores lists the players and their totals, the winner first, or says why there are none.
func (e Entry) Scores() string {
	players := slices.Clone(e.Players)
	if e.Result != nil || e.Ending == table.Left || e.Ending == table.Dropped {
		slices.SortStableFunc(players, func(a, b Player) int { return compareResults(b, a) })
	}
	var scores []string
	for _, p := range players {
		switch {
		case p.Cheat:
			scores = append(scores, p.Name+" disqualified")
		case p.Dropped && !p.Complete:
			scores = append(scores, fmt.Sprintf("%s %d (dropped)", p.Name, p.Total))
		case p.Alone:
			scores = append(scores, fmt.Sprintf("%s %d (alone)", p.Name, p.Total))
		default:
			scores = append(scores, fmt.Sprintf("%s %d", p.Name, p.Total))
		}
	}
	return cmp.Or(strings.Join(scores, ", "), e.Problem)
}

// Describe is the outcome and the scores.
func (e Entry) Describe() string { return e.Outcome() + ": " + e.Scores() }

// Line is the entry as a row of a list.
func (e Entry) Line() string {
	const outcomeWidth, gameWidth = 13, 8
	return fmt.Sprintf("%s  %s%s%s", e.Created.Local().Format("2006-01-02 15:04"),
		chart.Pad(e.Game, gameWidth), chart.Pad(e.Outcome(), outcomeWidth), e.Scores())
}
