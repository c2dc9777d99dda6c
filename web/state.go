package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/lobby"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// The types here, in match.go and in boards.go are all that a page is streamed. page/types.js repeats them.

const maxTalkShown = 30

type state struct {
	// Machine is the player whose machine serves the page, and Address where phones find it.
	Machine string `json:"machine"`
	Address string `json:"address"`
	Closed  bool   `json:"closed"`
	// Seatless says that nobody plays at that machine, and that a television is likely to show the table.
	Seatless bool   `json:"seatless"`
	Leader   string `json:"leader"`
	// Phones are those at the table, with any that wait for the next match.
	Phones []phone `json:"phones"`
	Me     *me     `json:"me"`
	Game   *game   `json:"game"`
	// With neither of these, the machine is still looking for the table.
	Lobby *room  `json:"lobby"`
	Match *match `json:"match"`
	// Season changes whenever the group's table may have. It is empty without a group.
	Season   string    `json:"season"`
	Talk     []line    `json:"talk"`
	Question *question `json:"question"`
}

type phone struct {
	Name string    `json:"name"`
	Key  chain.Key `json:"key"`
	// Coming says that it would be in the next match, and Late that it is in none yet.
	Coming bool `json:"coming"`
	Late   bool `json:"late"`
}

type me struct {
	phone
	KeyWords string `json:"keyWords"`
	Seated   bool   `json:"seated"`
	Leads    bool   `json:"leads"`
	// Asking is the word to show while it waits for the table's yes.
	Asking string `json:"asking"`
}

type game struct {
	Title string   `json:"title"`
	Rules string   `json:"rules"`
	HowTo []string `json:"howTo"`
}

type room struct {
	Title    string   `json:"title"`
	Terms    string   `json:"terms"`
	People   []person `json:"people"`
	Progress string   `json:"progress"`
	Awaited  []string `json:"awaited"` // for a rematch
	// Join is what a friend with a terminal types.
	Join string `json:"join"`
	// These are for the phone that leads.
	Settings []setting `json:"settings"`
	Levels   []string  `json:"levels"`
}

type person struct {
	Name string    `json:"name"`
	Key  chain.Key `json:"key"`
	Role string    `json:"role"`
	Seat int       `json:"seat"` // or -1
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
	No   string `json:"no"`
}

func (s *server) stateOf(v *client.View, token phones.Token, closed bool) state {
	leader, _ := v.Phones.Leader()
	st := state{Machine: s.client.Profile.Name, Address: v.URL, Closed: closed, Seatless: v.Seatless, Leader: leader.Name}
	for _, p := range v.Phones {
		if p.Seated {
			st.Phones = append(st.Phones, phoneOf(v, p))
		}
	}
	own, known := v.Phones.Holding(token)
	if known {
		st.Me = &me{phone: phoneOf(v, own), KeyWords: invite.KeyWords(own.Key), Seated: own.Seated, Leads: own.Leads}
		st.Question = questionFor(v, own)
	}
	if own.Asking {
		st.Me.Asking = own.Word()
	}
	for _, l := range v.Talk[max(len(v.Talk)-maxTalkShown, 0):] {
		st.Talk = append(st.Talk, line{l.Number, l.Name, l.Text})
	}
	if g := v.Ranked; g.IsActive() {
		st.Season = fmt.Sprint(g.ID, g.Name, g.Season, v.Group.Results, len(g.Matches), v.Match != nil && v.Match.Over())
	}
	switch {
	case v.Stage == lobby.InRoom:
		st.Game = gameOf(v.Room.Game)
		st.Lobby = roomOf(v, own)
	case v.Stage == lobby.AtMatch && v.Match != nil:
		st.Game = gameOf(v.Match.State.Game)
		st.Match = s.matchOf(seenBy(v.Match, own), v)
	}
	return st
}

func seenBy(m *client.Match, p phones.Phone) *client.Match {
	if !p.Seated {
		return m.As(0)
	}
	return m.As(m.SeatOf(p.Key))
}

func phoneOf(v *client.View, p phones.Phone) phone {
	isLate := v.Stage == lobby.AtMatch && v.Match != nil && v.Match.SeatOf(p.Key) == 0
	return phone{p.Name, p.Key, slices.Contains(v.Coming, p.Key), isLate}
}

func questionFor(v *client.View, p phones.Phone) *question {
	for _, q := range v.Questions {
		if p.Seated && q.IsFor(p, v.Phones) {
			q.Asker.Recognition = identity.Recognition{Relation: identity.Stranger} // whom the machine's owner knows is not for a phone
			asked := present.Ask(v, q)
			return &question{q.ID, asked.Text, label(asked.Yes), label(asked.No)}
		}
	}
	return nil
}

func label(text string) string { return strings.TrimSuffix(words.Sentence(text), ".") }

func gameOf(g protocol.Game) *game {
	return &game{games.Of(g).Title, games.Of(g).Rules(), games.Of(g).HowToPlay()}
}

func roomOf(v *client.View, own phones.Phone) *room {
	r := v.Room
	shown := &room{
		Title:    cmp.Or(v.Ranked.Name, r.Host.Name+"'s table"),
		Terms:    strings.Join(present.Terms(r.Rules), " · "),
		Progress: present.Progress(r, ""),
		Awaited:  r.Awaited,
	}
	if v.Seatless && v.Invite.Code != "" && v.PublicURL == "" {
		shown.Join = present.JoinCommand(v.Invite)
	}
	if own.Leads {
		shown.Settings = settingsOf(r.Rules)
		shown.Levels = games.LevelNames()
	}
	for seat, p := range r.People {
		if p.Watching && p.Key == r.Host.Key && !p.Phone {
			continue // it is the table
		} else if p.Watching {
			seat = protocol.NoSeat
		}
		shown.People = append(shown.People, person{p.Name, p.Key, roleOf(r, p), seat})
	}
	return shown
}

func roleOf(r lobby.Room, p identity.Person) string {
	p.Recognition = identity.Recognition{} // whom the machine's owner knows is not for a phone
	switch {
	case slices.Contains(r.Awaited, p.Name), p.Name == r.Leader && p.Phone:
	case p.Phone:
		return ""
	case p.Key == r.Host.Key:
		return "host"
	}
	return cmp.Or(present.Role(r, p), "terminal")
}
