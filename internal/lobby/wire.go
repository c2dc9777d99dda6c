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
	Games   []string       `json:"games,omitempty"`  // that the visitor knows
	Opening *chain.Opening `json:"opening,omitzero"` // of an introduction
}

// defaultGames are known to a visitor who names none.
var defaultGames = []string{"yahtzee", "plinko", "mines"}

func (k *knock) knows(game protocol.Game) bool {
	return slices.Contains(k.Games, game.Name()) || len(k.Games) == 0 && slices.Contains(defaultGames, game.Name())
}

type purpose string

const (
	toLook      purpose = "look"
	toPlay      purpose = "play"
	toWatch     purpose = "watch"
	toIntroduce purpose = "introduce"
)

// answer is the host's first frame. Without a refusal, the visitor is in line.
type answer struct {
	Version int         `json:"version"`
	Proof   *chain.Hash `json:"proof,omitzero"`
	Refusal Refusal     `json:"refusal,omitempty"`
	Host    string      `json:"host,omitempty"`
	Game    string      `json:"game,omitempty"`
	Players int         `json:"players,omitzero"`
	Started bool        `json:"started,omitzero"`
	Match   chain.Hash  `json:"match,omitzero"` // that has started; only for the invited
}

// frame is any later frame at the door. A guest sends only notes.
type frame struct {
	Refusal Refusal    `json:"refusal,omitempty"`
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
	// StartsIn counts down, in seconds, to a rematch that all are back for.
	StartsIn int `json:"starts-in,omitzero"`
	// Heirs are the members who may carry a group's table on, if its host goes.
	Heirs []chain.Key `json:"heirs,omitempty"`
	// Vacant says that the host will not play, and has no phone yet for the first seat.
	Vacant bool `json:"vacant,omitzero"`
	// Leader names the phone that starts the match in the place of such a host.
	Leader string `json:"leader,omitempty"`
}

type start struct {
	Opening *chain.Opening         `json:"opening"`
	Addrs   map[chain.Key][]string `json:"addrs,omitempty"`
}

// Refusal is a word, so that no host chooses what a guest's screen says.
type Refusal string

// The refusals.
const (
	NoTable      Refusal = "no-table"
	OtherVersion Refusal = "version"
	WrongCode    Refusal = "wrong-code"
	NeedsCode    Refusal = "needs-code"
	TableFull    Refusal = "full"
	TableStarted Refusal = "started"
	DoorBusy     Refusal = "busy"
	KeyTaken     Refusal = "key-taken"
	BadKnock     Refusal = "malformed"
	Declined     Refusal = "declined"
	Removed      Refusal = "removed"
	HostLeft     Refusal = "closed"
	Moved        Refusal = "moved" // the group has another table
)

func (r Refusal) Error() string { return fmt.Sprintf("the host refused us (%.20q)", string(r)) }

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
	if chain.CheckPlayers(r.Terms.Players) != nil || r.Terms.Players[0].Key != host || r.Terms.Witness != nil ||
		r.Leader != "" && chain.CheckName(r.Leader) != nil ||
		len(r.Watchers) > policy.MaxWatchers || len(r.Heirs) > 2*chain.MaxPlayers ||
		slices.ContainsFunc(r.Watchers, func(p chain.Player) bool { return chain.CheckName(p.Name) != nil }) ||
		len(r.Awaited) > 2*chain.MaxPlayers || slices.ContainsFunc(r.Awaited, func(name string) bool {
		return chain.CheckName(name) != nil
	}) {
		return errBadRoster
	}
	_, err := protocol.ParseGame(r.Terms)
	return err
}
