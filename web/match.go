package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const maxLogShown = 12

type match struct {
	ID     chain.Hash `json:"id"`
	Step   int        `json:"step"`
	Round  int        `json:"round"`
	Rounds int        `json:"rounds"`
	Rolls  int        `json:"rolls"` // that have been verified
	Seat   int        `json:"seat"`  // the phone's, or -1
	Turn   int        `json:"turn"`  // or -1
	MyMove bool       `json:"myMove"`
	Break  talk.Break `json:"break"`
	Status string     `json:"status"`
	Notes  []string   `json:"notes"`
	Log    []line     `json:"log"`

	Players []player `json:"players"` // by seat
	Order   []int    `json:"order"`
	Rows    []row    `json:"rows"`

	// One of these is the board.
	Dice   *dice   `json:"dice"`
	Plinko *plinko `json:"plinko"`
	Mines  *mines  `json:"mines"`

	Drop   *drop   `json:"drop"`
	Idle   string  `json:"idle"` // who the computer may stand in for
	Result *result `json:"result"`
}

type player struct {
	Name   string `json:"name"`
	Total  int    `json:"total"`
	Rank   int    `json:"rank"` // 0 for one who is out
	Chance string `json:"chance"`
	Tag    string `json:"tag"` // only if something is amiss
	Wins   string `json:"wins"`
}

type row struct {
	Title   string   `json:"title"`
	Bonus   bool     `json:"bonus"`
	Cells   []string `json:"cells"`
	Pace    []string `json:"pace"`
	Preview *preview `json:"preview"`
}

type drop struct {
	Seats    protocol.Seats `json:"seats"`
	Names    string         `json:"names"`
	Question string         `json:"question"`
}

type result struct {
	Headline string `json:"headline"`
	Won      bool   `json:"won"`
	Ranked   bool   `json:"ranked"`
	Rematch  bool   `json:"rematch"`
	Eager    []int  `json:"eager"`
}

func (s *server) matchOf(m *client.Match, v *client.View) *match {
	state := m.State
	opening := m.Opening
	shown := &match{
		ID:      opening.ID(),
		Step:    state.Step,
		Round:   story.Round(state),
		Rounds:  state.Game.Rounds(),
		Rolls:   story.Rolls(m.Match),
		Seat:    append(m.Human.List(), protocol.NoSeat)[0],
		Turn:    protocol.NoSeat,
		MyMove:  m.WantsMove(),
		Break:   m.Break,
		Status:  cmp.Or(present.SavedMove(m), present.TurnStatus(state, m.Human, m.Name)),
		Log:     logOf(m.Match),
		Players: s.playersOf(m, v),
		Order:   story.Order(state),
	}
	if m.Over() {
		shown.Status = "The result"
		shown.Result = resultOf(m)
	} else if state.Phase == protocol.Playing {
		shown.Turn = state.Turn
	}
	if trouble := present.Trouble(m, ""); trouble != "" {
		shown.Notes = append(shown.Notes, trouble)
	}
	if m.Human != 0 && m.Offer != 0 {
		shown.Drop = &drop{m.Offer, story.Names(opening, m.Offer), present.DropQuestion(m)}
	}
	if m.Human != 0 {
		shown.Idle = story.Names(opening, m.Idle)
	}
	for _, r := range games.Of(state.Game).Scorecard(len(opening.Players)) {
		shown.Rows = append(shown.Rows, row{Title: r.Title, Bonus: r.Bonus, Cells: r.Cells, Pace: r.Pace})
	}
	shown.addBoard(m)
	return shown
}

func (s *server) playersOf(m *client.Match, v *client.View) []player {
	state := m.State
	players := make([]player, len(m.People))
	chances := coach.Chances{}
	known := false
	if present.CheckChances(m) == nil && !m.Over() {
		chances, known = s.chances(state)
	}
	places := story.Ranking(m.Outcome())
	if places == nil {
		places = story.Standings(state)
	}
	for _, place := range places {
		who := m.People[place.Seat]
		presence := m.Presence[place.Seat]
		p := player{Name: who.Name, Total: place.Total, Rank: place.Rank, Tag: place.Out}
		asleep := (m.Phones &^ m.Awake).Has(place.Seat)
		if p.Tag == "" && !m.Over() && (presence.Away || presence.Break != talk.NoBreak || asleep) {
			p.Tag = present.Presence(m, place.Seat)
		}
		if known && place.Rank > 0 {
			p.Chance = coach.Percent(chances[place.Seat], state)
		}
		p.Wins = present.Wins(v, who.Key)
		players[place.Seat] = p
	}
	return players
}

// chances has the odds built behind the game, if no screen has asked for them yet.
func (s *server) chances(state *protocol.State) (coach.Chances, bool) {
	chances, known := s.client.Coach.Chances(state)
	if !known && s.preparing.CompareAndSwap(false, true) {
		go func() {
			defer s.preparing.Store(false)
			s.client.Coach.Prepare(s.closing, games.Master, state.Game)
		}()
	}
	return chances, known
}

// logOf gives the latest things that happened, the oldest first.
func logOf(m protocol.Match) (log []line) {
	for n := len(m.Steps) - 1; n >= 0 && len(log) < maxLogShown; n-- {
		if told := story.Tell(m, m.Steps[n]); told.Text != "" && !told.Minor {
			if told.Feat {
				told.Text += "!"
			}
			log = append(log, line{Number: n, Text: told.Text})
		}
	}
	slices.Reverse(log)
	return log
}

func resultOf(m *client.Match) *result {
	r := &result{Rematch: m.CanRematch(), Eager: m.Eager.List()}
	o := m.Outcome()
	if o != nil {
		r.Ranked = len(story.Ranking(o)) > 0
		r.Headline = words.Sentence(story.Outcome(o))
		r.Won = r.Ranked && o.Winners&m.Human != 0
	}
	if err := present.Ending(m.View); err != nil {
		r.Headline = strings.TrimSpace(r.Headline + " " + present.Problem(err))
	}
	return r
}
