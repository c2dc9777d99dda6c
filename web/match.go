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

// maxTurnsShown is enough for all that one player can have missed.
const maxTurnsShown = chain.MaxPlayers + 1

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
	Turns  []turn     `json:"turns"` // the latest that were finished, the oldest first
	Clock  *clock     `json:"clock"`
	Hints  bool       `json:"hints"`
	// Alone says that all seats are on the machine that serves the page, so that no other checks it.
	Alone bool `json:"alone"`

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

type turn struct {
	Step   int    `json:"step"`
	Seat   int    `json:"seat"`
	Points int    `json:"points"` // with any bonus
	Row    int    `json:"row"`    // of the card
	Text   string `json:"text"`
	Feat   bool   `json:"feat"`
}

type clock struct {
	Left    string  `json:"left"`
	Share   float64 `json:"share"` // of the whole time
	Running bool    `json:"running"`
	Hurry   bool    `json:"hurry"`
}

type player struct {
	Name   string `json:"name"`
	Total  int    `json:"total"`
	Rank   int    `json:"rank"` // 0 for one who is out
	Chance string `json:"chance"`
	Tag    string `json:"tag"` // only if something is amiss
	Wins   string `json:"wins"`
	Bonus  *bonus `json:"bonus"`
}

type row struct {
	Title   string   `json:"title"`
	Bonus   bool     `json:"bonus"`
	Cells   []string `json:"cells"`
	Preview *preview `json:"preview"`
}

type drop struct {
	Seats    protocol.Seats `json:"seats"`
	Names    string         `json:"names"`
	Question string         `json:"question"`
}

type result struct {
	Note    string `json:"note"` // on what grounds, unless it was simply played out
	Ranked  bool   `json:"ranked"`
	Title   string `json:"title"`
	Winners []int  `json:"winners"`
	Rematch bool   `json:"rematch"`
	Eager   []int  `json:"eager"`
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
		Turns:   turnsOf(m.Match),
		Alone:   m.Meta.Local() && m.Mine != 0,
		Players: s.playersOf(m, v),
		Order:   story.Order(state),
	}
	if m.Over() {
		shown.Status = "The result"
		shown.Result = resultOf(m)
	} else if state.Phase == protocol.Playing {
		shown.Turn = state.Turn
	}
	if left := present.Clock(m.Clock); left != "" {
		shown.Clock = &clock{left, m.Clock.Left.Seconds() / m.Meta.Clock.Seconds(), m.Clock.Running, m.Clock.Left <= present.Hurry}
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
		shown.Rows = append(shown.Rows, row{Title: r.Title, Bonus: r.Bonus, Cells: r.Cells})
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
	} else if v.Seatless && coach.IsRace(m.Match) {
		s.prepareOdds(state.Game) // for the turning point, which the television shows at the finish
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
			p.Tag = strings.TrimPrefix(present.Presence(m, place.Seat), "phone ")
		}
		if known && place.Rank > 0 {
			p.Chance = coach.Percent(chances[place.Seat], state)
		}
		p.Wins = present.Wins(v, who.Key)
		players[place.Seat] = p
	}
	return players
}

func (s *server) chances(state *protocol.State) (coach.Chances, bool) {
	s.prepareOdds(state.Game)
	return s.client.Coach.Chances(state)
}

// prepareOdds has them built behind the game, if no screen has asked for them yet.
func (s *server) prepareOdds(game protocol.Game) {
	if !s.client.Coach.Ready(games.Master, game) && s.preparing.CompareAndSwap(false, true) {
		go func() {
			defer s.preparing.Store(false)
			s.client.Coach.Prepare(s.closing, games.Master, game)
		}()
	}
}

func turnsOf(m protocol.Match) (turns []turn) {
	for _, step := range slices.Backward(m.Steps) {
		seat := step.Before.Turn
		before, after := step.Before.Game, step.After.Game
		if step.Before.Phase != protocol.Playing || after.Played(seat) == before.Played(seat) {
			continue
		}
		told := story.Tell(m, step)
		turns = append(turns, turn{
			Step:   step.Before.Step,
			Seat:   seat,
			Points: after.Total(seat) - before.Total(seat),
			Row:    rowFilledBy(step, len(m.Opening.Players)),
			Text:   told.Text,
			Feat:   told.Feat,
		})
		if len(turns) == maxTurnsShown {
			break
		}
	}
	slices.Reverse(turns)
	return turns
}

func rowFilledBy(step protocol.Step, seats int) int {
	seat := step.Before.Turn
	before := games.Of(step.Before.Game).Scorecard(seats)
	for i, row := range games.Of(step.After.Game).Scorecard(seats) {
		if !row.Bonus && row.Cells[seat] != before[i].Cells[seat] {
			return i
		}
	}
	return 0
}

func resultOf(m *client.Match) *result {
	r := &result{Title: "No winner", Rematch: m.CanRematch(), Eager: m.Eager.List()}
	o := m.Outcome()
	if r.Ranked = len(story.Ranking(o)) > 0; r.Ranked {
		r.Title = story.Win(o)
		r.Winners = o.Winners.List()
	}
	if o != nil && story.Outcome(o) != r.Title {
		r.Note = words.Sentence(story.Outcome(o))
	}
	if err := present.Ending(m.View); err != nil {
		r.Note = strings.TrimSpace(r.Note + " " + present.Problem(err))
	}
	return r
}
