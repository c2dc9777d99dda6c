package protocol

import (
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// Game is the position of the game that a match plays: [Yahtzee], [Plinko] or
// [Mines]. It is a value that no method changes. With only its options set, it is a game
// that is yet to begin.
type Game interface {
	// Name is the opening entry's "game".
	Name() string
	// Rounds is how many turns each seat gets.
	Rounds() int
	// Played is how many turns seat has finished.
	Played(seat int) int
	// Total is seat's score so far.
	Total(seat int) int

	// options is the opening entry's "options".
	options() string
	// moves lists the types of entry that the game adds to the common ones.
	moves() []chain.Type
	// fewestSeats is how many players it takes. With fewer left, the match is sealed.
	fewestSeats() int
	// duty says who owes what in the open step of s.
	duty(s *State) duty
	// draft fills in the game's own fields of an entry that duty allows.
	draft(s *State, m Move, own Share) chain.Entry
	// play takes in an entry that duty allows, or says which rule it breaks.
	play(s *State, e chain.Entry) (Game, error)
	// rolled takes in the numbers, once every share of the roll is revealed.
	rolled(s *State, r *Roll) Game
	// voided takes back what a drop interrupts. The state is that before the
	// drop, and staying are the seats that are left.
	voided(s *State, staying Seats) Game
}

// duty is what the open step asks for, when it closes the usual way.
type duty struct {
	seats Seats
	// Either every seat's program signs an entry of this type unasked…
	automatic chain.Type
	// …or the player chooses among these.
	choices []chain.Type
}

// Move is a player's choice. Only the fields of its Type count.
type Move struct {
	Type chain.Type `json:"type"`
	Keep rules.Keep `json:"keep,omitzero"` // chain.Roll
	Box  rules.Box  `json:"box,omitzero"`  // chain.Score
	Tile int        `json:"tile,omitzero"` // chain.Pick
}

// Options gives the "options" of an opening entry that plays g.
func Options(g Game) []byte { return []byte(g.options()) }

// games reads the options of each game, by name.
var games = map[string]func(options []byte) (Game, error){
	Yahtzee{}.Name():     parseYahtzee,
	rules.Yatzy.Name():   parseKin(rules.Yatzy),
	rules.Kniffel.Name(): parseKin(rules.Kniffel),
	rules.Yacht.Name():   parseKin(rules.Yacht),
	Plinko{}.Name():      parsePlinko,
	Mines{}.Name():       parseMines,
}

// ParseGame gives the game that terms call for. Its error wraps
// [chain.ErrUnsupported].
func ParseGame(terms chain.Terms) (Game, error) {
	parse, known := games[terms.Game]
	if !known {
		return nil, fmt.Errorf("%w the game %.40q", chain.ErrUnsupported, terms.Game)
	}
	game, err := parse(terms.Options)
	if err != nil {
		return nil, fmt.Errorf("%w the %s options %.80q", chain.ErrUnsupported, terms.Game, string(terms.Options))
	}
	if terms.Witness != nil && !TakesWitness(game) {
		return nil, fmt.Errorf("%w %s with a witness", chain.ErrUnsupported, terms.Game)
	}
	return game, nil
}

// TakesWitness reports whether a game can be played with one. Mines needs its dealer for every pick.
func TakesWitness(g Game) bool {
	_, isMines := g.(Mines)
	return !isMines
}

func parseOptions[T any](options []byte) (parsed T, err error) {
	err = json.Unmarshal(options, &parsed, json.RejectUnknownMembers(true))
	return parsed, err
}
