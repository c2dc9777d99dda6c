package web

import (
	"cmp"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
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

func (s *server) stateOf(v *client.View, token phones.Token, closed bool) state {
	st := state{Machine: s.client.Profile.Name, Closed: closed}
	phone, known := v.Phones.Holding(token)
	if known {
		st.Me = &me{phone.Name, invite.KeyWords(phone.Key), phone.Seated, phone.Asking}
	}
	for _, l := range v.Talk[max(len(v.Talk)-maxTalkShown, 0):] {
		st.Talk = append(st.Talk, line{l.Number, l.Name, l.Text})
	}
	if q := v.Questions.Confirmation(); phone.Seated && q.IsFor(phone.Key) {
		asked := present.Ask(v, q)
		st.Question = &question{q.ID, asked.Text, words.Sentence(asked.Yes)}
	}
	switch {
	case v.Stage == lobby.InRoom:
		st.Game = gameOf(v.Room.Game, v)
		st.Lobby = roomOf(v.Room, phone)
	case v.Stage == lobby.AtMatch && v.Match != nil:
		var seat protocol.Seats
		if phone.Seated {
			seat = meta.SeatOf(v.Match.Opening, phone.Key)
		}
		st.Game = gameOf(v.Match.State.Game, v)
		st.Match = s.matchOf(v.Match.As(seat), v)
	}
	return st
}

func gameOf(g protocol.Game, v *client.View) *game {
	return &game{games.Of(g).Title, games.Of(g).Rules(), games.Of(g).HowToPlay(), story.WhyFair(v.HasWitness())}
}

func roomOf(r lobby.Room, phone phones.Phone) *room {
	shown := &room{Progress: present.Progress(r, ""), Awaited: phone.Seated && slices.Contains(r.Awaited, phone.Name)}
	for _, p := range r.People {
		p.Recognition = identity.Recognition{} // whom the machine's owner knows is not for a phone
		role := cmp.Or(present.Role(r, p), "guest")
		switch {
		case slices.Contains(r.Awaited, p.Name):
		case p.Key == phone.Key:
			role = "you"
		case p.Key == r.People[0].Key:
			role = "host"
		}
		shown.People = append(shown.People, person{p.Name, role})
	}
	return shown
}
