package profile

import (
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
)

// Record is what is kept beside a chain file in order to get back to its table.
// None of it is proof of anything, and none of it belongs in a file that is shared.
type Record struct {
	// Opening is a spare copy, without which a damaged first line could not be mended.
	Opening *chain.Opening `json:"opening,omitzero"`
	Ending  Ending         `json:"ending,omitempty"`

	Port  int                    `json:"port,omitzero"` // on which we listened
	Addrs map[chain.Key][]string `json:"addrs,omitempty"`
	Reach peernet.Reach          `json:"reach,omitzero"`
	// Points are the secret names under which the others can be looked up online.
	Points map[chain.Key]chain.Hash `json:"points,omitempty"`

	Code     string      `json:"code,omitempty"` // the host's, for spectators who come later
	Watchers []chain.Key `json:"watchers,omitempty"`
	Gone     []int       `json:"gone,omitempty"`  // seats that said they left for good
	Later    []int       `json:"later,omitempty"` // and those that said they will be back

	Page Page `json:"page,omitzero"` // for phones, if there was one

	Talk talk.Archive `json:"talk,omitzero"`
	// Moved is when a match that is played over days got to its open step.
	Moved Moment `json:"moved,omitzero"`
}

// Moment is a step, and when it opened.
type Moment struct {
	Step int       `json:"step"`
	Time time.Time `json:"time"`
}

// Ending says why a match is no longer ours to play.
type Ending string

// The endings.
const (
	NotEnded    Ending = ""
	Undelivered Ending = "undelivered" // sealed here, but someone may lack a seal
	Complete    Ending = "complete"
	Left        Ending = "left"
	Dropped     Ending = "dropped"
	Cheated     Ending = "cheated"
	Watched     Ending = "watched"
	CalledOff   Ending = "called-off" // someone never accepted it, and the others went back to the lobby
)

const recordSuffix = ".table"

func (s Saved) recordPath() string { return strings.TrimSuffix(s.Path, ChainSuffix) + recordSuffix }

// Record reads the record. One that is lost costs only the addresses, so it
// reads as empty.
func (s Saved) Record() Record {
	record, err := readDocument[Record](s.recordPath())
	if err != nil {
		return Record{}
	}
	return record
}

// SaveRecord replaces the record.
func (s Saved) SaveRecord(r Record) error { return writeDocument(s.recordPath(), r) }

// IsOpen reports whether another player may still need something from us.
func (e Ending) IsOpen() bool { return e == NotEnded || e == Undelivered }
