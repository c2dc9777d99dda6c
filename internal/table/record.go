package table

import (
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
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
	// Goodbyes are the notes of those who are gone, for those who were off at the time.
	Goodbyes []talk.Note `json:"goodbyes,omitempty"`
	// Untold are the machines that were off when we left for good.
	Untold []int     `json:"untold,omitempty"`
	LeftAt time.Time `json:"left-at,omitzero"`

	Waiting *WaitingMove `json:"waiting,omitzero"`
	// TooLate says that a move was given up for another computer's, and the player not yet told.
	TooLate bool `json:"too-late,omitzero"`
	// Echoing are the seats whose programs are known to answer a challenge.
	Echoing []int `json:"echoing,omitempty"`

	Handovers Handovers `json:"handovers,omitempty"`
	// Evening is how each player had done at this table before this match.
	Evening map[chain.Key]Tally `json:"evening,omitempty"`

	Page Page `json:"page,omitzero"` // for phones, if there was one
	// Retired are the seats of our phones that have left for good.
	Retired []int `json:"retired,omitempty"`

	Talk talk.Archive `json:"talk,omitzero"`
	// Moved is when a match that is played over days got to its open step.
	Moved Moment `json:"moved,omitzero"`
	// Ballot is for a match with a witness.
	Ballot Ballot `json:"ballot,omitzero"`
	// Witness is the link that leads to the match's, if it has one.
	Witness invite.Invite `json:"witness,omitzero"`
	// Receipts are those that a witness passes on.
	Receipts []protocol.Receipt `json:"receipts,omitempty"`
}

// WaitingMove is one that was made out of touch with the others, and is not signed yet.
type WaitingMove struct {
	Step int           `json:"step"`
	Prev chain.Hash    `json:"prev"`
	Seat int           `json:"seat"`
	Move protocol.Move `json:"move"`
}

// Handover says that from a step on, a computer made a person's moves, or no longer did.
type Handover struct {
	Step     int  `json:"step"`
	Seat     int  `json:"seat"`
	Computer bool `json:"computer"`
}

// Handovers are in the order of their steps.
type Handovers []Handover

// ByComputer reports whether a computer had a person's seat in a step.
func (all Handovers) ByComputer(seat, step int) (computer bool) {
	for _, h := range all {
		if h.Seat == seat && h.Step <= step {
			computer = h.Computer
		}
	}
	return computer
}

// Helped reports whether a computer ever had it.
func (all Handovers) Helped(seat int) bool {
	return slices.ContainsFunc(all, func(h Handover) bool { return h.Seat == seat && h.Computer })
}

// With adds the moves that a computer made on another copy, which goes as far as step last.
func (all Handovers) With(other Handovers, last int) (merged Handovers) {
	steps := []int{last + 1}
	for _, h := range slices.Concat(all, other) {
		steps = append(steps, h.Step)
	}
	slices.Sort(steps)
	for _, step := range steps {
		for seat := range chain.MaxPlayers {
			computer := all.ByComputer(seat, step) || step <= last && other.ByComputer(seat, step)
			if computer != merged.ByComputer(seat, step) {
				merged = append(merged, Handover{step, seat, computer})
			}
		}
	}
	return merged
}

// Tally counts one player's matches at a table.
type Tally struct {
	Won    int `json:"won"`
	Played int `json:"played"`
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
	Fetched     Ending = "fetched"    // from another member of a group, once it was over
	CalledOff   Ending = "called-off" // someone never accepted it, and the others went back to the lobby
)

// Page is where a table's page for phones is.
type Page struct {
	Port   int    `json:"port"`
	Secret string `json:"secret"`
}

// IsOpen reports whether another player may still need something from us.
func (r Record) IsOpen() bool {
	return r.Ending == NotEnded || r.Ending == Undelivered || r.OwesGoodbye()
}

// OwesGoodbye reports whether we have left for good, and someone has yet to hear that.
func (r Record) OwesGoodbye() bool {
	const patience = 30 * 24 * time.Hour // they may never be on again
	return r.Ending == Left && len(r.Untold) > 0 && time.Since(r.LeftAt) < patience
}
