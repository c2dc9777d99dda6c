package present

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/fair"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/games"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/internal/talk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// TurnStatus says whose turn it is, or what happens while it is nobody's. The player has the seats in yours.
func TurnStatus(state *protocol.State, yours protocol.Seats, name func(seat int) string) string {
	switch {
	case state.Phase < protocol.Playing:
		return "Rolling for the turn order"
	case state.Phase > protocol.Playing:
		return "Sealing the result"
	case yours == protocol.SeatsOf(state.Turn):
		return "Your turn"
	}
	return name(state.Turn) + "'s turn"
}

// SavedMove names the move that is waiting to be signed, if there is one and it is not about to be.
func SavedMove(m *client.Match) string {
	away := m.Where(func(p table.Presence) bool { return p.Away }) & cmp.Or(m.State.Witness, m.State.Seated)
	if m.Unsigned == nil || away == 0 && !m.Stalled {
		return ""
	}
	if dice, isDice := games.DiceOf(m.State.Game); isDice && m.Unsigned.Type == chain.Score {
		return "Waiting to score " + dice.Set().BoxTitle(m.Unsigned.Box)
	}
	if m.Unsigned.Type == chain.Roll {
		return "Waiting to roll"
	}
	return "Waiting to move"
}

// Presence says in a few words how a phone or a remote seat is reached.
func Presence(m *client.Match, seat int) string {
	p := m.Presence[seat]
	switch {
	case p.Gone, p.Break == talk.Retired:
		return "left"
	case p.Break == talk.TurnsWait:
		return "on a break"
	case p.Break == talk.ComputerPlays:
		return "computer plays"
	case p.Break == talk.OnStandby:
		return "on standby"
	case m.Awake.Has(seat):
		return "phone"
	case m.Phones.Has(seat):
		return "phone asleep"
	case p.Away && m.State.Witness != 0:
		return "offline"
	case p.Away && p.AwayFor == 0:
		return "connecting"
	case p.Away && m.Meta.Slow:
		return "offline"
	case p.Away:
		return "away " + words.Span(p.AwayFor)
	case m.State.Witness != 0:
		return "here"
	case p.Link.Delay == 0:
		return route(p.Link)
	}
	return fmt.Sprintf("%s %d ms", route(p.Link), max(p.Link.Delay.Round(time.Millisecond).Milliseconds(), 1))
}

func route(link peernet.Link) string {
	switch {
	case link.Via:
		return "via others"
	case link.Relayed:
		return "relayed"
	}
	return "direct"
}

// Hurry is how little is left of a turn when the clock begins to call for attention.
const Hurry = 10 * time.Second

// Clock gives the time that is left for the turn, if that is timed.
func Clock(c table.Clock) string {
	if c.Left == 0 && !c.Expired {
		return ""
	}
	return fmt.Sprintf("%d:%02d", c.Left/time.Minute, c.Left%time.Minute/time.Second)
}

// Wins gives a player's tally, once there has been more than one match.
func Wins(v *client.View, key chain.Key) string {
	own := v.Evening[key]
	for _, tally := range v.Evening {
		if tally.Played > 1 && own.Played > 0 {
			return fmt.Sprintf("won %d/%d", own.Won, own.Played)
		}
	}
	return ""
}

// CheckHints fails unless asking the solver is fair play at this table.
func CheckHints(m *client.Match) error {
	if !m.Meta.Hints && !m.Private() {
		return errors.New("hints are off at this table; the host can allow them in the lobby")
	}
	return nil
}

// CheckChances fails unless the chances of winning may be shown at this table.
func CheckChances(m *client.Match) error {
	switch {
	case !coach.IsRace(m.Match):
		return errors.New("there are chances of winning only in a game of dice with a rival")
	case !m.Meta.Chances && !m.Private() && !m.Over():
		return errors.New("the chances are off at this table; the host can show them in the lobby")
	}
	return nil
}

// Tile is what a tile of Mines shows.
type Tile string

// The tiles.
const (
	Hidden Tile = "hidden"
	Safe   Tile = "safe"
	Mine   Tile = "mine"
	Hit    Tile = "hit"
)

// Tiles reads the public state only, which holds no mine that is still hidden.
func Tiles(game protocol.Mines) (tiles [fair.Tiles]Tile) {
	board := game.Board
	for n := range tiles {
		switch {
		case board.Hit && board.Pick == n:
			tiles[n] = Hit
		case board.Mines.Has(n):
			tiles[n] = Mine
		case board.Safe.Has(n):
			tiles[n] = Safe
		default:
			tiles[n] = Hidden
		}
	}
	return tiles
}

// Payouts are the points of each bucket of Plinko.
func Payouts(game protocol.Plinko) (points []int) {
	for bucket := range game.Rows + 1 {
		points = append(points, rules.PlinkoPoints(game.Rows, bucket))
	}
	return points
}
