package web

import (
	"errors"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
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
	if err := json.UnmarshalRead(http.MaxBytesReader(w, r.Body, maxBodyBytes), &in); err != nil ||
		r.Header.Get("Content-Type") != "application/json" {
		http.Error(w, "The table could not read that. Reload the page.", http.StatusBadRequest)
		return
	}
	if err := s.follow(w, s.tokenOf(r), in); err != nil {
		http.Error(w, present.Problem(err), http.StatusConflict)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func (s *server) follow(w http.ResponseWriter, token phones.Token, in intent) error {
	if in.Do == "sit" {
		return s.sitDown(w, token, in.Text)
	}
	wanted, err := in.translate()
	if err != nil {
		return err
	}
	return s.client.Do(client.FromPhone{Token: token, Match: in.Match, Intent: wanted})
}

func (s *server) sitDown(w http.ResponseWriter, token phones.Token, name string) error {
	fresh := phones.NewToken()
	if err := s.client.Do(client.SitDown{Token: token, Fresh: fresh, Name: name}); err != nil {
		return err
	}
	if _, taken := s.client.View().Phones.Holding(fresh); taken {
		token = fresh
	}
	http.SetCookie(w, &http.Cookie{
		Name:     s.cookie,
		Value:    string(token),
		Path:     "/table/",
		MaxAge:   int(cookieLife.Seconds()),
		HttpOnly: true,
		SameSite: http.SameSiteStrictMode,
	})
	return nil
}

func (in intent) translate() (client.Intent, error) {
	switch in.Do {
	case "move":
		if in.Keep > rules.KeepAll {
			return nil, errors.New("there are only five dice")
		}
		move := protocol.Move{Type: in.Move, Keep: in.Keep, Box: in.Box, Tile: in.Tile}
		return client.Move{Step: in.Step, Move: move, Sure: true}, nil // the page has asked, if need be
	case "keep":
		return client.ShowKeep{Step: in.Step, Keep: in.Keep}, nil
	case "say":
		return client.Say{Text: in.Text}, nil
	case "break":
		return client.TakeBreak{Break: talk.Break(in.Text)}, nil
	case "drop":
		return client.VoteToDrop{Seats: in.Seats}, nil
	case "stand-in":
		return client.StandIn{}, nil
	case "answer":
		return client.Answer{ID: in.ID, Yes: in.Yes}, nil
	case "rematch":
		return client.Rematch{}, nil
	case "leave":
		return client.GiveUpSeat{}, nil
	}
	return nil, errors.New("the table does not know that: reload the page")
}
