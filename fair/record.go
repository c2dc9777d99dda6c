package fair

import (
	stdjson "encoding/json"
	"errors"

	"github.com/go-json-experiment/json"
)

const (
	spec    = "GFS/1.0"
	profile = "single-player"
)

// Record is one round in the form in which GFS verifiers exchange it. Marshal it
// as JSON; [Verify] takes it from there.
type Record struct {
	Spec       string             `json:"spec"`
	Profile    string             `json:"profile"`
	Game       string             `json:"game"`
	Params     map[string]int     `json:"params"`
	ServerSeed string             `json:"serverSeed,omitempty"` // absent until revealed
	Commitment string             `json:"commitment"`
	ClientSeed string             `json:"clientSeed"`
	Nonce      int64              `json:"nonce"`
	Cursor     int                `json:"cursor"`
	Result     stdjson.RawMessage `json:"result"` // a Fall, or the tiles of the mines
	At         int64              `json:"at"`     // Unix milliseconds
}

// Play makes the record of a round of "plinko" with that many rows, or of "mines"
// with that many mines. It leaves At to the caller.
func Play(game string, value int, seeds Seeds) (Record, error) {
	param, err := ParamOf(game)
	if err == nil {
		err = errors.Join(param.Check(value), seeds.Check())
	}
	if err != nil {
		return Record{}, err
	}
	r := Record{
		Spec: spec, Profile: profile, Game: game, Params: map[string]int{param.Name: value},
		ServerSeed: seeds.Server, Commitment: seeds.Commitment(), ClientSeed: seeds.Client, Nonce: seeds.Nonce,
	}
	stream := seeds.Stream()
	if param == plinkoRows() {
		r.Result, err = json.Marshal(stream.Plinko(value))
	} else {
		r.Result, err = json.Marshal(stream.Mines(value))
	}
	r.Cursor = stream.Cursor()
	return r, err
}
