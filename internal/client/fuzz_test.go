package client_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	. "github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// fuzzed runs one input on the network and the clock in memory.
func fuzzed(t *testing.T, test func(world)) {
	synctest.Test(t, func(t *testing.T) { test(world{t, newNetwork(0).connect}) })
}

// fillIn gives an input what no fuzzer could guess: a key for $KEY and so on.
func fillIn(data []byte, key, other chain.Key) []byte {
	return []byte(strings.NewReplacer("$KEY", key.String(), "$OTHER", other.String(), "$HASH", chain.Hash{1}.String(),
		"$NONCE", strings.Trim(string(encode(chain.Nonce{1})), `"`)).Replace(string(data)))
}

// checkHarmless fails if anything that a player would be told could move their terminal.
func (p *player) checkHarmless() {
	time.Sleep(time.Second)
	v, events := present.Follow(p.Client, "").Next()
	for _, e := range events {
		for _, line := range e.Lines {
			if line != safe.Line(line) {
				p.t.Errorf("%s would be shown %q", p.name(), line)
			}
		}
	}
	for _, q := range v.Questions {
		if text := present.Ask(v, q).Text; text != safe.Line(text) {
			p.t.Errorf("%s would be asked %q", p.name(), text)
		}
	}
}

// FuzzDoor has a stranger say its lines at a real host's door, and then as a host to a real guest.
func FuzzDoor(f *testing.F) {
	const eve = `{"name":"Eve","key":"$KEY","nonce":"$NONCE"}`
	f.Add([]byte(`{"version":1,"purpose":"play","players":[` + eve + `]}` + "\n" + `{"note":{"kind":"talk","key":"$KEY"}}`))
	f.Add([]byte(`{"version":1,"purpose":"watch","proof":"$HASH","players":[` + eve + `]}`))
	f.Add([]byte(`{"version":1,"host":"Eve\u001b"}` + "\n" + `{"roster":{"lobby":"$HASH","terms":{"game":"yacht","options":{},` +
		`"players":[` + eve + `],"meta":{"bot.0":"\u001b"}}}}` + "\n" + `{"start":{}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzzed(t, func(w world) {
			ada, eve := w.player("Ada").host(0), w.player("Eve")
			say := func(c peernet.Conn) {
				for line := range bytes.Lines(fillIn(data, eve.key(), ada.key())) {
					c.Send(line)
					time.Sleep(time.Second)
					ada.checkHarmless()
					if q := ada.View().Questions.Door(); q.ID != 0 {
						ada.must(ada.Do(Answer{q.ID, true}))
					}
				}
				c.Close()
			}
			stranger := eve.intrude(ada)
			conn, err := stranger.Knock(t.Context(), ada.key())
			eve.must(err)
			say(conn)
			w.player("Bob").join(ada.invite()).await("the lobby", inLobby)

			said := make(chan struct{})
			var visited atomic.Bool
			stranger.OpenDoor(func(c peernet.Conn) {
				if !visited.Swap(true) {
					say(c)
					close(said)
				}
			})
			cleo := w.player("Cleo").join(invite.Invite{Host: eve.key()})
			cleo.checkHarmless()
			<-said
			cleo.checkHarmless()
		})
	})
}

// FuzzMesh has one who holds a seat's key send a frame, and a note that is properly signed, to a real table.
func FuzzMesh(f *testing.F) {
	f.Add([]byte(`{"receipt":{"step":1,"head":"$HASH"},"watchers":["$KEY"]}`), []byte(`{"kind":"talk","text":"\u001b[2J"}`))
	f.Add([]byte(`{"missed":[{"kind":"talk","key":"$OTHER","name":"Ada","text":"forged","seq":1}]}`), []byte(`{"kind":"away","text":"x"}`))
	f.Add([]byte(`{"entries":[{"type":"drop","step":3,"seat":0}]}`), []byte(`{"kind":"keep","step":3,"keep":255}`))
	f.Fuzz(func(t *testing.T, frame, note []byte) {
		fuzzed(t, func(w world) {
			players := w.seatAll("Ada", "Eve")
			ada, eve := players[0], players[1]
			opening := ada.View().Match.Opening
			eve.Abandon()
			forger := eve.intrude(ada)
			mesh := forger.mesh(opening)
			<-forger.up
			mesh.Tell(fillIn(frame, eve.key(), ada.key()))
			var n talk.Note
			if json.Unmarshal(note, &n) == nil {
				signed := talk.NewLog("Eve", eve.config.Profile.Private).Sign(n, opening.ID())
				mesh.Tell(fmt.Appendf(nil, `{"note":%s}`, encode(signed)))
			}

			ada.checkHarmless()
			v := ada.View()
			if v.Err != nil || v.Match.Fault != nil || v.Match.Dropped {
				t.Errorf("with no signed entry, Ada's match ended: %s", describe(v))
			}
			if slices.ContainsFunc(v.Talk, func(l talk.Line) bool { return l.Name == "Ada" }) {
				t.Errorf("Ada's talk was forged: %+v", v.Talk)
			}
		})
	})
}
