package web

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"mime"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// This file is what a page asks for when it wants it: a hint, and all that looks back.

const (
	maxMatchesListed = 12
	maxMistakesShown = 5
	// workPatience has room for the first audit of a long history, on a slow machine.
	workPatience = 5 * time.Minute
)

// answer sends what look finds for the phone that asks, or why there is nothing.
func answer[T any](s *server, look func(*http.Request, phones.Phone) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		found, err := look(r, s.asker(w, r))
		if err != nil {
			http.Error(w, present.Problem(err), http.StatusConflict)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.MarshalWrite(w, found) // the page has gone
	}
}

// asker gives the request time, and its phone if the table knows that.
func (s *server) asker(w http.ResponseWriter, r *http.Request) phones.Phone {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(workPatience)) // then it has the usual time
	own, _ := s.client.View().Phones.Holding(s.tokenOf(r))
	if own.Asking {
		return phones.Phone{}
	}
	return own
}

type hint struct {
	Step int        `json:"step"`
	Text string     `json:"text"`
	Keep rules.Keep `json:"keep"`
	Box  *rules.Box `json:"box"` // nil for a roll
}

func (s *server) hint(r *http.Request, own phones.Phone) (hint, error) {
	m := s.client.View().Match
	if m == nil || !seenBy(m, own).MyMove() {
		return hint{}, errors.New("a hint is for your own turn")
	}
	if err := present.CheckHints(m); err != nil {
		return hint{}, err
	}
	advice, err := s.client.Coach.Hint(r.Context(), m.State)
	if err != nil {
		return hint{}, err
	}
	best := advice.Options[0]
	text := words.Sentence(strings.TrimSuffix(games.Describe(best)+" ("+advice.Reason+")", " ()"))
	h := hint{Step: m.State.Step, Text: strings.TrimSpace(text + " " + advice.ToWin), Keep: best.Keep}
	if best.Type == chain.Score {
		h.Box = &best.Box
	}
	return h, nil
}

type standings struct {
	Heading string     `json:"heading"`
	Columns []string   `json:"columns"`
	Rows    []standing `json:"rows"`
	Notes   []string   `json:"notes"`
}

type standing struct {
	Rank  int      `json:"rank"`
	Name  string   `json:"name"`
	Cells []string `json:"cells"`
}

func (s *server) season(*http.Request, phones.Phone) (standings, error) {
	g := s.client.View().Ranked
	if !g.IsActive() {
		return standings{}, errors.New("a season begins with the first match")
	}
	s.lookingBack.Lock()
	defer s.lookingBack.Unlock()
	table := history.Season(history.Reviewed(s.client.Profile, s.client.Coach, g, func(int, int) {}), g.Season)
	shown := standings{Heading: present.SeasonHeading(g, g.Season), Columns: present.SeasonColumns, Notes: present.SeasonNotes(table)}
	for _, row := range table.Rows {
		shown.Rows = append(shown.Rows, standing{row.Rank, row.Name, present.SeasonCells(row)})
	}
	return shown, nil
}

type record struct {
	Lines   []string `json:"lines"`
	Matches []played `json:"matches"`
}

type played struct {
	ID      chain.Hash `json:"id"`
	Created time.Time  `json:"created"`
	Outcome string     `json:"outcome"`
	Scores  string     `json:"scores"`
}

func (s *server) record(_ *http.Request, own phones.Phone) (shown record, err error) {
	s.lookingBack.Lock()
	defer s.lookingBack.Unlock()
	entries, err := s.matchesOf(own)
	if err != nil {
		return shown, err
	}
	stats := history.Tally(entries, nil, identity.Circle{})
	shown.Lines = []string{fmt.Sprintf("%s finished, %d won, %s rolled.",
		words.Count(stats.Finished, "match"), stats.Won, words.Count(stats.Yahtzees, "Yahtzee"))}
	for _, b := range stats.Bests {
		title := games.Of(games.Nearest(b.Game, "")).Title
		shown.Lines = append(shown.Lines, fmt.Sprintf("Best at %s: %d. Mean: %.0f.", title, b.Total, b.Mean))
	}
	for _, e := range entries[:min(len(entries), maxMatchesListed)] {
		shown.Matches = append(shown.Matches, played{e.Match, e.Created, e.Outcome(), e.Scores()})
	}
	return shown, nil
}

// matchesOf are those that a phone has played to a result, the latest first.
func (s *server) matchesOf(own phones.Phone) ([]history.Entry, error) {
	if own.Key.IsZero() {
		return nil, errors.New("that is for those who have played at this table")
	}
	entries, err := history.Load(s.client.Profile, func(int, int) {})
	// Anyone at the table can sit down as the machine's owner, whose matches at the keyboard are not theirs to see.
	isOwner := own.Key == s.client.Profile.Key()
	isHidden := func(e history.Entry) bool { return e.Result == nil || isOwner && (!e.Lent || e.Seat != 0) }
	return slices.DeleteFunc(history.PlayedBy(entries, own.Key), isHidden), err
}

// matchFor audits the match of a request: the one that is on show if it is over, or one of the phone's own.
func (s *server) matchFor(r *http.Request, own phones.Phone) (audit.Report, error) {
	id := r.PathValue("match")
	if m := s.client.View().Match; m != nil && m.Over() && m.Opening.ID().String() == id {
		return audit.File(m.File, nil), nil
	}
	entries, err := s.matchesOf(own)
	i := slices.IndexFunc(entries, func(e history.Entry) bool { return e.Match.String() == id })
	if i < 0 {
		return audit.Report{}, cmp.Or(err, errors.New("you have finished no such match here"))
	}
	return audit.File(entries[i].Path, nil), nil
}

type review struct {
	Decider string     `json:"decider"`
	Turning string     `json:"turning"`
	Players []reviewed `json:"players"` // by seat; none for a game without decisions
	// Seat and Mistakes are those of the phone that asks, the costliest first.
	Seat     int      `json:"seat"`
	Mistakes []string `json:"mistakes"`
}

type reviewed struct {
	Name      string  `json:"name"`
	Total     int     `json:"total"`
	Luck      float64 `json:"luck"`
	GivenAway float64 `json:"givenAway"`
	Remark    string  `json:"remark"`
}

func (s *server) review(r *http.Request, own phones.Phone) (review, error) {
	s.lookingBack.Lock()
	defer s.lookingBack.Unlock()
	report, err := s.matchFor(r, own)
	if err != nil {
		return review{}, err
	}
	m := report.Decisive()
	shown := review{Decider: s.client.Coach.Decider(r.Context(), report.Outcome), Seat: protocol.NoSeat}
	if !coach.HasReview(m) {
		return shown, nil
	}
	judged, err := s.client.Coach.Review(r.Context(), m)
	if err != nil {
		return shown, err
	}
	for seat, player := range meta.People(m.Opening.Terms) {
		p := judged.Players[seat]
		_, luck, skill := p.Rounded(0)
		shown.Players = append(shown.Players, reviewed{player.Name, p.Total, luck, math.Abs(skill), p.LuckInWords()})
		if player.Key == own.Key {
			shown.Seat = seat
			shown.Mistakes = inWords(p.Mistakes)
		}
	}
	race, err := s.client.Coach.Race(r.Context(), m)
	if race != nil {
		shown.Turning = race.TurningPoint()
	}
	return shown, err
}

func inWords(mistakes []coach.Moment) (lines words.Lines) {
	for _, m := range mistakes[:min(len(mistakes), maxMistakesShown)] {
		lines.Say("Round %d, with %v: to %s was %.1f points better than to %s.",
			m.Round, m.Turn.Dice, games.Describe(m.Best), m.Cost(), games.Describe(m.Chosen))
	}
	return lines
}

// matchPage is a download, since its script would not run under this server's policy.
func (s *server) matchPage(w http.ResponseWriter, r *http.Request) {
	own := s.asker(w, r)
	s.lookingBack.Lock()
	report, err := s.matchFor(r, own)
	var page []byte
	if err == nil {
		page, err = MatchPage(r.Context(), report, s.client.Coach)
	}
	s.lookingBack.Unlock()
	if err != nil {
		http.Error(w, present.Problem(err), http.StatusConflict)
		return
	}
	name := history.ExportName(store.Saved{Path: report.File}.ShortID(), history.PageSuffix)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, _ = w.Write(page) // the phone has gone
}
