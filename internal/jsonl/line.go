package jsonl

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/client"
	"github.com/crypto-yahtzee/yahtzee/internal/lines"
	"github.com/crypto-yahtzee/yahtzee/protocol"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// line is what a program writes. Its Move says which other fields count.
type line struct {
	Step  *int       `json:"step"`
	Move  chain.Type `json:"move"`
	Keep  []int      `json:"keep"`
	Box   string     `json:"box"`
	Tile  *int       `json:"tile"`
	Text  string     `json:"text"`
	Seats []int      `json:"seats"`
}

// talk is the one move that is no entry of the chain.
const talk chain.Type = "talk"

// parse gives the intent of a line. The match is nil in a lobby.
func parse(text string, m *client.Match) (client.Intent, error) {
	if len(text) >= lines.MaxBytes {
		return nil, fmt.Errorf("a line must be shorter than %d bytes", lines.MaxBytes)
	}
	var l line
	// A misspelt "keep" would otherwise roll all five.
	if err := json.Unmarshal([]byte(text), &l, json.RejectUnknownMembers(true)); err != nil {
		return nil, unreadable(err)
	}
	switch {
	case l.Move == talk:
		return client.Say{Text: l.Text}, nil
	case m == nil:
		return nil, errors.New("no match has begun: wait for a turn event")
	case l.Step == nil:
		return nil, errors.New(`the line has no "step": copy it from the event that it answers`)
	case *l.Step != m.State.Step:
		return nil, fmt.Errorf("step %d is not open: the match is at step %d", *l.Step, m.State.Step)
	case l.Move == chain.Drop:
		return l.vote(m.Offer)
	case !m.WantsMove():
		return nil, client.ErrNotYourMove
	}
	move, err := l.choice(m.State)
	return client.Move{Step: *l.Step, Move: move, Sure: true}, err
}

func unreadable(err error) error {
	wrong, isJSON := errors.AsType[*json.SemanticError](err)
	switch {
	case !isJSON || wrong.JSONPointer == "":
		return errors.New(`the line is not one JSON object, such as {"step":3,"move":"roll"}`)
	case errors.Is(err, json.ErrUnknownName):
		return fmt.Errorf("a line has no field %.40q", wrong.JSONPointer.LastToken())
	}
	return fmt.Errorf("the value at %.40q is of the wrong type", wrong.JSONPointer)
}

func (l line) vote(offered protocol.Seats) (client.Intent, error) {
	slices.Sort(l.Seats)
	if offered == 0 || !slices.Equal(l.Seats, offered.List()) {
		return nil, errors.New(`no drop of those "seats" is on offer: wait for an offer event`)
	}
	return client.VoteToDrop{Seats: offered}, nil
}

// choice gives the move of a line. Whether it keeps the rules is for the protocol to say.
func (l line) choice(state *protocol.State) (move protocol.Move, err error) {
	if !slices.Contains(state.Choices(), l.Move) {
		return move, fmt.Errorf(`%.40q is no move here: "move" is one of %q`, l.Move, state.Choices())
	}
	move.Type = l.Move
	switch l.Move {
	case chain.Roll:
		slices.Sort(l.Keep)
		move.Keep, err = rules.KeepOf(l.Keep...)
	case chain.Score:
		move.Box, err = state.Game.(protocol.Yahtzee).Set().ParseBox(l.Box)
	case chain.Pick:
		if l.Tile == nil {
			return move, errors.New(`a pick needs a "tile"`)
		}
		move.Tile = *l.Tile
	}
	return move, err
}
