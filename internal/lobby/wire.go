package lobby

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/policy"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// knock is a visitor's first frame at the door.
type knock struct {
	Version int            `json:"version"`
	Purpose purpose        `json:"purpose"`
	Players []chain.Player `json:"players,omitempty"` // the visitor, then others at its keyboard
	Proof   *chain.Hash    `json:"proof,omitzero"`    // of the code
	Addrs   []string       `json:"addrs,omitempty"`
	Games   []string       `json:"games,omitempty"` // that the visitor knows
}

// firstGames are known to a visitor who names none.
var firstGames = []string{"yahtzee", "plinko", "mines"}

func (k *knock) knows(game protocol.Game) bool {
	return slices.Contains(k.Games, game.Name()) || len(k.Games) == 0 && slices.Contains(firstGames, game.Name())
}

type purpose string

const (
	toLook  purpose = "look"
	toPlay  purpose = "play"
	toWatch purpose = "watch"
)

// answer is the host's first frame. Without a refusal, the visitor is in line.
type answer struct {
	Version int         `json:"version"`
	Proof   *chain.Hash `json:"proof,omitzero"`
	Refusal refusal     `json:"refusal,omitempty"`
	Host    string      `json:"host,omitempty"`
	Game    string      `json:"game,omitempty"`
	Players int         `json:"players,omitzero"`
	Started bool        `json:"started,omitzero"`
	Match   chain.Hash  `json:"match,omitzero"` // that has started; only for the invited
}

// frame is any later frame at the door. A guest sends only notes.
type frame struct {
	Refusal refusal    `json:"refusal,omitempty"`
	Roster  *roster    `json:"roster,omitzero"`
	Start   *start     `json:"start,omitzero"`
	Note    *talk.Note `json:"note,omitzero"`
}

// roster is what the host would open a match with right now.
type roster struct {
	Lobby    chain.Hash     `json:"lobby"` // random; the scope of its notes
	Terms    chain.Terms    `json:"terms"`
	Watchers []chain.Player `json:"watchers,omitempty"`
	Target   int            `json:"target,omitzero"`
	// Awaited names those who are not back for a rematch yet. The host may be one.
	Awaited []string `json:"awaited,omitempty"`
}

type start struct {
	Opening *chain.Opening         `json:"opening"`
	Addrs   map[chain.Key][]string `json:"addrs,omitempty"`
}

// refusal is a word, so that no host chooses what a guest's screen says.
type refusal string

const (
	noTable      refusal = "no-table"
	otherVersion refusal = "version"
	wrongCode    refusal = "wrong-code"
	needsCode    refusal = "needs-code"
	tableFull    refusal = "full"
	tableStarted refusal = "started"
	doorBusy     refusal = "busy"
	keyTaken     refusal = "key-taken"
	badKnock     refusal = "malformed"
	declined     refusal = "declined"
	removed      refusal = "removed"
	hostLeft     refusal = "closed"
)

var refusals = map[refusal]string{
	noTable:      "that player has no table open for this invite: ask for a new one",
	otherVersion: "the host runs another version of yahtzee: both of you should update to the latest",
	wrongCode:    "the table does not take that code: ask the host to read it out again",
	needsCode:    "this table admits only by code: run `yahtzee join CODE`",
	tableFull:    "the table is full: you can still watch, with `yahtzee join --watch`",
	tableStarted: "that match has already started: watch it with `yahtzee join --watch`, or if you have a seat in it, run `yahtzee resume`",
	doorBusy:     "too many are waiting at that table: try again in a moment",
	keyTaken:     "someone with your key is already at that table: play under another name, with --name",
	badKnock:     "the host could not read our request: both of you should update to the latest version",
	declined:     "the host did not let you in",
	removed:      "the host removed you from the table",
	hostLeft:     "the host has left, so the table is closed",
}

func (r refusal) Error() string {
	if text, known := refusals[r]; known {
		return text
	}
	return fmt.Sprintf("the host refused us (%.20q)", string(r))
}

type message interface{ knock | answer | frame }

func encode[M message](m M) []byte {
	data, err := json.Marshal(m)
	if err != nil {
		panic(err) // all text in a frame has been checked
	}
	return data
}

func receive[M message](c peernet.Conn) (m M, err error) {
	data, err := c.Receive()
	if err == nil && json.Unmarshal(data, &m) != nil {
		err = errors.New("the peer sent something that this version cannot read")
	}
	return m, err
}

var errBadRoster = errors.New("the host's program sent a list of players that is not valid")

func (r *roster) check(host chain.Key) error {
	if chain.CheckPlayers(r.Terms.Players) != nil || r.Terms.Players[0].Key != host || len(r.Watchers) > policy.MaxWatchers ||
		slices.ContainsFunc(r.Watchers, func(p chain.Player) bool { return chain.CheckName(p.Name) != nil }) ||
		len(r.Awaited) > 2*chain.MaxPlayers || slices.ContainsFunc(r.Awaited, func(name string) bool { return chain.CheckName(name) != nil }) {
		return errBadRoster
	}
	_, err := protocol.ParseGame(r.Terms)
	return err
}
