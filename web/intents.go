package web

import (
	"errors"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// cookieLife is the longest that browsers allow.
const cookieLife = 400 * 24 * time.Hour

// intent is what a page posts. Its Do says which other fields count.
type intent struct {
	Do    verb           `json:"do"`
	Match chain.Hash     `json:"match"`
	Step  int            `json:"step"`
	Move  chain.Type     `json:"move"`
	Keep  rules.Keep     `json:"keep"`
	Box   rules.Box      `json:"box"`
	Tile  int            `json:"tile"`
	Text  string         `json:"text"`
	Seats protocol.Seats `json:"seats"`
	ID    int            `json:"id"`
	Yes   bool           `json:"yes"`
}

type verb string

// act answers with nothing, or with why not in words.
func (s *server) act(w http.ResponseWriter, r *http.Request) {
	var in intent
	if err := json.UnmarshalRead(http.MaxBytesReader(w, r.Body, maxBodyBytes), &in); err != nil || r.Header.Get("Content-Type") != "application/json" {
		http.Error(w, "The table could not read that. Reload the page.", http.StatusBadRequest)
		return
	}
	if err := s.follow(w, s.tokenOf(r), in); err != nil {
		http.Error(w, words.Sentence(safe.Line(err.Error())), http.StatusConflict)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func (s *server) follow(w http.ResponseWriter, token client.Token, in intent) error {
	switch phone := s.client.Remote(token); in.Do {
	case "sit":
		token, err := s.client.SitDown(token, in.Text)
		if err == nil {
			http.SetCookie(w, &http.Cookie{
				Name: s.cookie, Value: string(token), Path: "/table/", MaxAge: int(cookieLife.Seconds()), HttpOnly: true, SameSite: http.SameSiteStrictMode,
			})
		}
		return err
	case "move":
		if in.Keep > rules.KeepAll {
			return errors.New("there are only five dice")
		}
		return phone.Move(in.Match, client.Move{Step: in.Step, Move: protocol.Move{Type: in.Move, Keep: in.Keep, Box: in.Box, Tile: in.Tile}})
	case "keep":
		return phone.ShowKeep(in.Match, in.Step, in.Keep)
	case "say":
		return phone.Say(in.Text)
	case "break":
		return phone.SetBreak(in.Match, talk.Break(in.Text))
	case "drop":
		return phone.AgreeToDrop(in.Match, in.Seats)
	case "stand-in":
		return phone.StandIn(in.Match)
	case "answer":
		return phone.Answer(in.ID, in.Yes)
	case "rematch":
		return phone.Rematch()
	case "leave":
		return phone.Leave()
	}
	return errors.New("the table does not know that: reload the page")
}
