package protocol

import (
	"errors"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

const (
	plinkoRounds = 5
	// Three of the highest payouts are as many as a number in an entry can hold.
	minesRounds = 3
)

// ledger is the score of a game in which each round gives some points.
type ledger struct {
	points [chain.MaxPlayers][max(plinkoRounds, minesRounds)]int32
	played [chain.MaxPlayers]uint8
}

// Played is how many rounds seat has finished.
func (l ledger) Played(seat int) int { return int(l.played[seat]) }

// Points is what seat made in a round, from 0.
func (l ledger) Points(seat, round int) int { return int(l.points[seat][round]) }

// Total is seat's score so far.
func (l ledger) Total(seat int) (total int) {
	for _, points := range l.points[seat] {
		total += int(points)
	}
	return total
}

func (l *ledger) settle(seat, points int) {
	l.points[seat][l.played[seat]] = int32(points)
	l.played[seat]++
}

// parseSideGame reads the options of a GFS game: its parameter, and the payouts.
func parseSideGame(name string, options []byte) (int, error) {
	param, _ := fair.ParamOf(name)
	parsed, err := parseOptions[map[string]uint32](options)
	if err != nil || len(parsed) != 2 || parsed["payouts"] != rules.PayoutVersion {
		return 0, errors.New("other options, or other payouts")
	}
	return int(parsed[param.Name]), param.Check(int(parsed[param.Name]))
}
