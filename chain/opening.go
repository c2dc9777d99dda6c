package chain

import (
	"bytes"
	"cmp"
	"crypto/ed25519"
	"crypto/sha256"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The limits of a table.
const (
	MaxPlayers    = 8
	MaxNameLength = 24 // in code points
)

const openingType Type = "match"

// ErrUnsupported marks a match that may be sound, but needs another program.
var ErrUnsupported = errors.New("this program does not know")

// Player is one seat of a match.
type Player struct {
	Name  string `json:"name"`
	Key   Key    `json:"key"`
	Nonce Nonce  `json:"nonce"`
}

// Terms are what the players agree to by accepting a match.
type Terms struct {
	Game    string             `json:"game"`
	Options stdjson.RawMessage `json:"options"` // an object, which the game interprets
	Created string             `json:"created"` // RFC 3339, unchecked
	Meta    map[string]string  `json:"meta"`    // no verdict depends on it
	Players []Player           `json:"players"` // indexed by seat
	// Witness has the seat after the players, and plays no turns. Its name is that of whoever runs it.
	Witness *Player `json:"witness,omitzero"`
}

// Seats counts the players and any witness.
func (t Terms) Seats() int {
	if t.Witness != nil {
		return len(t.Players) + 1
	}
	return len(t.Players)
}

// At gives the player or the witness in a seat.
func (t Terms) At(seat int) Player {
	if seat == len(t.Players) {
		return *t.Witness
	}
	return t.Players[seat]
}

// SeatOf gives the seat that has a key, or -1.
func (t Terms) SeatOf(key Key) int {
	for seat := range t.Seats() {
		if t.At(seat).Key == key {
			return seat
		}
	}
	return -1
}

// Name is what a seat is called in a sentence.
func (t Terms) Name(seat int) string {
	if seat == len(t.Players) {
		return WitnessName(t.Witness.Name)
	}
	return t.Players[seat].Name
}

// WitnessName marks a witness as one, whatever it calls itself.
func WitnessName(runBy string) string { return runBy + "'s witness" }

// heading gives the version of an opening with these terms, and the seat that signs it.
func (t Terms) heading() (version, seat uint32) {
	if t.Witness != nil {
		return WitnessedVersion, uint32(len(t.Players))
	}
	return Version, 0
}

// CheckSeats says why these players and this witness cannot share a table, if so.
func (t Terms) CheckSeats() error {
	if err := CheckPlayers(t.Players); err != nil || t.Witness == nil {
		return err
	}
	switch {
	case t.Seats() > MaxPlayers:
		return fmt.Errorf("a match with a witness has at most %d players", MaxPlayers-1)
	case t.SeatOf(t.Witness.Key) < len(t.Players):
		return errors.New("the witness has a player's key")
	}
	return cmp.Or(CheckName(t.Witness.Name), t.Witness.Key.Check())
}

// Opening is the first entry of a chain, with a good signature from its witness, or else from seat 0.
// It must not be changed.
type Opening struct {
	Terms
	id          Hash
	line        []byte
	entryPrefix []byte // of the text that is signed for each entry
}

type openingJSON struct {
	Terms
	Version uint32     `json:"version"`
	Step    uint32     `json:"step"`
	Seat    uint32     `json:"seat"`
	Type    Type       `json:"type"`
	Sig     *Signature `json:"sig,omitzero"`
}

func (o openingJSON) canonical() ([]byte, error) {
	data, err := json.Marshal(o)
	if err != nil {
		return nil, err
	}
	err = (*jsontext.Value)(&data).Canonicalize()
	return data, err
}

// Open signs the terms with the key of their witness, or else of seat 0.
func Open(terms Terms, key ed25519.PrivateKey) (*Opening, error) {
	o := openingJSON{Terms: terms, Type: openingType}
	o.Version, o.Seat = terms.heading()
	body, err := o.canonical()
	if err != nil {
		return nil, err
	}
	o.Sig = new(Sign(key, Text("match", string(body))))
	line, err := o.canonical()
	if err != nil {
		return nil, err
	}
	return ParseOpening(line)
}

// ParseOpening reads an opening in any JSON spelling and checks its players and
// its signature. For another version, the error wraps [ErrUnsupported].
func ParseOpening(data []byte) (*Opening, error) {
	if len(data) > MaxLineBytes {
		return nil, fmt.Errorf("it is longer than %d bytes", MaxLineBytes)
	}
	var probe struct {
		Version jsontext.Value `json:"version"`
		Witness jsontext.Value `json:"witness"`
	}
	if json.Unmarshal(data, &probe) != nil {
		return nil, errNotJSON
	}
	v, err := strconv.ParseUint(string(probe.Version), 10, 31)
	if known := v == Version || v == WitnessedVersion && probe.Witness != nil; err == nil && !known {
		return nil, fmt.Errorf("%w version %d of the protocol", ErrUnsupported, v)
	}

	errShape := errors.New("it does not have exactly the fields of an opening entry, each well formed")
	var o openingJSON
	if json.Unmarshal(data, &o) != nil || o.Sig == nil || jsontext.Value(o.Options).Kind() != '{' {
		return nil, errShape
	}
	// A field that is missing, null or unknown does not survive the round trip.
	given := jsontext.Value(data).Clone()
	line, err := o.canonical()
	if err != nil || given.Canonicalize() != nil || !bytes.Equal(line, given) {
		return nil, errShape
	}
	if version, seat := o.heading(); o.Version != version || o.Step != 0 || o.Seat != seat || o.Type != openingType {
		return nil, errors.New("an opening entry is of type match, at step 0, by seat 0 or in version 2 by its witness")
	}
	if err := o.CheckSeats(); err != nil {
		return nil, err
	}

	sig := *o.Sig
	o.Sig = nil
	body, err := o.canonical()
	if err != nil {
		return nil, err
	}
	text := Text("match", string(body))
	if !o.At(int(o.Seat)).Key.Verify(text, sig) {
		return nil, errors.New("its signature fails, so it was changed after signing")
	}
	id := Hash(sha256.Sum256(text))
	return &Opening{o.Terms, id, line, Text("entry", id.String(), "")}, nil
}

// ID is the match ID.
func (o *Opening) ID() Hash { return o.id }

// MarshalJSON gives the opening's canonical JSON.
func (o *Opening) MarshalJSON() ([]byte, error) { return bytes.Clone(o.line), nil }

// UnmarshalJSON is [ParseOpening].
func (o *Opening) UnmarshalJSON(data []byte) error {
	parsed, err := ParseOpening(data)
	if err == nil {
		*o = *parsed
	}
	return err
}

// CheckPlayers says why these players cannot share a table, if so.
func CheckPlayers(players []Player) error {
	if len(players) < 1 || len(players) > MaxPlayers {
		return fmt.Errorf("a match has 1 to %d players, not %d", MaxPlayers, len(players))
	}
	for seat, p := range players {
		for _, err := range []error{CheckName(p.Name), p.Key.Check()} {
			if err != nil {
				return fmt.Errorf("seat %d: %w", seat, err)
			}
		}
		for other, q := range players[:seat] {
			if p.Name == q.Name || p.Key == q.Key {
				return fmt.Errorf("seats %d and %d have the same name or key", other, seat)
			}
		}
	}
	return nil
}

// CheckName says why name cannot be a player's, if so. A name that passes holds
// nothing that a terminal would obey.
func CheckName(name string) error {
	if n := utf8.RuneCountInString(name); n < 1 || n > MaxNameLength {
		return fmt.Errorf("a name has 1 to %d characters", MaxNameLength)
	}
	if !utf8.ValidString(name) {
		return errors.New("a name must be UTF-8 text")
	}
	for _, r := range name {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return fmt.Errorf("a name cannot hold the control character %U", r)
		}
	}
	return nil
}
