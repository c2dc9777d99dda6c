package web

import (
	"errors"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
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
	Key   chain.Key      `json:"key,omitzero"`
	Rule  string         `json:"rule"`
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
	err := s.follow(w, r, in)
	if _, isTaken := errors.AsType[client.NameTaken](err); isTaken {
		http.Error(w, err.Error(), http.StatusPreconditionRequired)
	} else if err != nil {
		http.Error(w, present.Problem(err), http.StatusConflict)
	} else {
		w.WriteHeader(http.StatusNoContent)
	}
}

func (s *server) follow(w http.ResponseWriter, r *http.Request, in intent) error {
	token := s.tokenOf(r)
	switch in.Do {
	case "sit":
		return s.sitDown(w, r, client.SitDown{Token: token, Fresh: phones.NewToken(), Name: in.Text, Returning: in.Yes})
	case "stop-asking":
		return s.client.Do(client.StopAsking{Token: token})
	}
	wanted, err := in.translate(s.client.View())
	if err != nil {
		return err
	}
	return s.client.Do(client.FromPhone{Token: token, Match: in.Match, Intent: wanted})
}

func (s *server) sitDown(w http.ResponseWriter, r *http.Request, sit client.SitDown) error {
	if err := s.client.Do(sit); err != nil {
		return err
	}
	token := sit.Token
	if _, taken := s.client.View().Phones.Holding(sit.Fresh); taken {
		token = sit.Fresh
	}
	http.SetCookie(w, &http.Cookie{
		Name:     s.cookie,
		Value:    string(token),
		Path:     "/table/",
		MaxAge:   int(cookieLife.Seconds()),
		HttpOnly: true,
		Secure:   s.guard.isEncrypted(r),
		SameSite: http.SameSiteStrictMode,
	})
	return nil
}

func (in intent) translate(v *client.View) (client.Intent, error) {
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
	case "start":
		return client.Start{}, nil
	case "set":
		return setRule(v, in.Rule, in.Text)
	case "bot":
		level, err := games.ParseLevel(in.Text)
		return client.AddBot{Level: level}, err
	case "remove":
		return client.Remove{Key: in.Key}, nil
	case "lead":
		return client.PassLead{To: in.Key}, nil
	}
	return nil, errors.New("the table does not know that: reload the page")
}
