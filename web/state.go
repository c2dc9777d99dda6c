package web

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/story"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// The types here, in match.go and in boards.go are all that a page is sent. page/types.js repeats them.

const maxTalkShown = 30

type state struct {
	// Machine is the player whose machine serves the page.
	Machine string `json:"machine"`
	Closed  bool   `json:"closed"`
	Me      *me    `json:"me"`
	Game    *game  `json:"game"`
	// With neither of these, the machine is still looking for the table.
	Lobby    *room     `json:"lobby"`
	Match    *match    `json:"match"`
	Talk     []line    `json:"talk"`
	Question *question `json:"question"`
}

type me struct {
	Name   string `json:"name"`
	Key    string `json:"key"` // in words
	Seated bool   `json:"seated"`
	Asking bool   `json:"asking"`
}

type game struct {
	Title   string   `json:"title"`
	Rules   string   `json:"rules"`
	HowTo   []string `json:"howTo"`
	WhyFair []string `json:"whyFair"`
}

type room struct {
	People   []person `json:"people"`
	Progress string   `json:"progress"`
	Awaited  bool     `json:"awaited"` // the rematch waits for this phone
}

type person struct {
	Name string `json:"name"`
	Role string `json:"role"`
}

// line is one of talk or of the log.
type line struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
	Text   string `json:"text"`
}

type question struct {
	ID   int    `json:"id"`
	Text string `json:"text"`
	Yes  string `json:"yes"`
}

func (s *server) stateOf(u client.Update, token client.Token, closed bool) state {
	st, phone := state{Machine: u.Machine, Closed: closed}, client.Phone{}
	if p := u.PhoneOf(token); p != nil {
		phone, st.Me = *p, &me{p.Name, invite.KeyWords(p.Key), p.Seated, p.Asking}
	}
	for _, l := range u.Talk[max(len(u.Talk)-maxTalkShown, 0):] {
		st.Talk = append(st.Talk, line{l.Number, l.Name, l.Text})
	}
	if q := u.Confirmation(); q != nil && phone.Seated && q.IsFor(phone) {
		st.Question = &question{q.ID, q.Text, words.Sentence(q.Yes)}
	}
	switch {
	case u.Search != nil:
	case u.Room != nil:
		st.Game, st.Lobby = gameOf(u.Room.Game), roomOf(u.Room, phone)
	case u.Match != nil:
		var seat protocol.Seats
		if phone.Seated {
			seat = meta.SeatOf(u.Match.Match.Opening, phone.Key)
		}
		st.Game, st.Match = gameOf(u.Match.Match.State.Game), s.matchOf(u.Match.As(seat), u.View)
		st.Match.MyMove = st.Match.MyMove && u.InFlight == nil
	}
	return st
}

func gameOf(g protocol.Game) *game {
	return &game{games.Of(g).Title, games.Of(g).Rules(), games.Of(g).HowToPlay(), story.WhyFair}
}

func roomOf(r *lobby.Room, phone client.Phone) *room {
	seen := *r
	seen.Hosting = false
	shown := &room{Progress: seen.Progress(""), Awaited: phone.Seated && slices.Contains(r.Awaited, phone.Name)}
	for i, p := range r.People {
		role := words.If(i == 0, "host", "")
		switch {
		case slices.Contains(r.Awaited, p.Name):
			role = "not back yet"
		case p.Key == phone.Key:
			role = "you"
		case p.Bot != "":
			role = "computer, " + p.Bot
		case p.Watching:
			role = "watching"
		case p.Keyboard != "":
			role = "on " + p.Keyboard + "'s machine"
		}
		shown.People = append(shown.People, person{p.Name, role})
	}
	return shown
}
