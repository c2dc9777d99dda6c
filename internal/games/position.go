package games

import (
	"fmt"
	"strconv"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Position is all that differs between games, outside the protocol.
type Position interface {
	// Value is that of the game's option, and Rules says it in words.
	Value() string
	Rules() string
	// HowToPlay gives the rules, a paragraph at a time.
	HowToPlay() []string
	// Scorecard has a row for each thing that is scored, but not the total.
	Scorecard(seats int) []Row

	// Tell words the step of play that led here. Most only prepare another, and give nothing.
	Tell(o *chain.Opening, step protocol.Step) Telling
	// Draws says how the numbers of the roll that led here became its result.
	Draws(stream *fair.Stream) []string

	// Prompt tells the player on turn what they can type.
	Prompt(s *protocol.State) string
	// Read gives the move that they typed. Whether it is legal is for the protocol to say.
	Read(s *protocol.State, verb, rest string) (protocol.Move, error)
	// Warning is what to ask before a move that is seldom meant, or else empty.
	Warning(seat int, m protocol.Move) string
	// Choose gives a computer's move. It fails only if tables does.
	Choose(level Level, turn Turn, tables Tables) (protocol.Move, error)
}

// Telling is one closed step, in words and for scripts.
type Telling struct {
	Text string
	// Minor marks a step within a turn, which a table shows and need not log.
	Minor bool
	// Feat marks something to celebrate.
	Feat bool
	Facts
}

// Facts are what scripts are told of a step. Their names are a promise.
type Facts struct {
	Event string `json:"-"` // its name

	Roll   *int       `json:"roll,omitzero"`
	Seat   *int       `json:"seat,omitzero"`
	Dice   rules.Dice `json:"dice,omitzero"`
	Box    string     `json:"box,omitzero"`
	Points *int       `json:"points,omitzero"`

	Path   []int `json:"path,omitzero"`
	Bucket *int  `json:"bucket,omitzero"`
	Tile   *int  `json:"tile,omitzero"`
	Mine   *bool `json:"mine,omitzero"`
	Mines  []int `json:"mines,omitzero"`

	Seats  []int `json:"seats,omitzero"`
	Voided *bool `json:"voided,omitzero"`
}

// Row is one line of a scorecard, with a cell for each seat.
type Row struct {
	Title string
	Cells []string
	// Bonus marks a row that nobody plays, and Pace says in a few cells how each is doing for it.
	Bonus bool
	Pace  []string
}

// NewRow asks cell for each seat.
func NewRow(title string, seats int, cell func(seat int) string) Row {
	r := Row{Title: title, Cells: make([]string, seats)}
	for seat := range r.Cells {
		r.Cells[seat] = cell(seat)
	}
	return r
}

// roundRows is the scorecard of a game in which each round gives some points.
func roundRows(title string, game protocol.Game, seats int, points func(seat, round int) int) (rows []Row) {
	for round := range game.Rounds() {
		rows = append(rows, NewRow(fmt.Sprint(title, " ", round+1), seats, func(seat int) string {
			if round >= game.Played(seat) {
				return ""
			}
			return strconv.Itoa(points(seat, round))
		}))
	}
	return rows
}

// bigWin is what counts as a feat in a game with a stake.
const bigWin = 4 * rules.Stake

// gain is the points that the player on turn made in a step.
func gain(step protocol.Step) int {
	return step.After.Game.Total(step.Before.Turn) - step.Before.Game.Total(step.Before.Turn)
}

// Below narrates one call of [fair.Stream.Below].
func Below(stream *fair.Stream, n int, meaning func(value int) string) (lines []string) {
	for {
		word := stream.Word()
		value, ok := fair.Reduce(word, n)
		sum := fmt.Sprintf("word %08x = %10d, over %d gives %d", word, word, 1<<32/int64(n), value)
		if ok {
			return append(lines, sum+": "+meaning(value))
		}
		lines = append(lines, sum+": too high, so it is skipped")
	}
}
