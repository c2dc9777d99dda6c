package web

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/phones"

	"github.com/go-json-experiment/json"
)

// heartbeat lets a page tell a quiet table from a lost connection.
const heartbeat = 2 * time.Second

func (s *server) stream(w http.ResponseWriter, r *http.Request) {
	token := s.tokenOf(r)
	s.attend(token, true)
	defer s.attend(token, false)
	s.streamFor(w, r, token)
}

// streamTelevision shows no seat, even in a browser that has one.
func (s *server) streamTelevision(w http.ResponseWriter, r *http.Request) { s.streamFor(w, r, "") }

// streamFor sends the whole state as a server-sent event whenever that changes, so a page
// that has missed some has nothing to catch up on.
func (s *server) streamFor(w http.ResponseWriter, r *http.Request, token phones.Token) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the events back
	control := http.NewResponseController(w)
	beat := time.Tick(heartbeat)

	send := func(event string, data []byte) bool {
		err := control.SetWriteDeadline(time.Now().Add(requestPatience))
		_, writeErr := fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event, data)
		return errors.Join(err, writeErr, control.Flush()) == nil
	}
	var sent []byte
	for {
		closed := s.closing.Err() != nil
		view, changed := s.client.Watch()
		data, err := json.Marshal(s.stateOf(view, token, closed))
		if err != nil || !bytes.Equal(data, sent) && !send("state", data) || closed {
			return
		}
		sent = data
		select {
		case <-changed:
		case <-s.closing.Done():
		case <-r.Context().Done():
			return
		case <-beat:
			if !send("beat", []byte("0")) {
				return
			}
		}
	}
}

func (s *server) attend(token phones.Token, open bool) {
	_ = s.client.Do(client.Attend{Token: token, Open: open}) // it fails only once the evening has ended
}
