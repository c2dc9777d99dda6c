package chain

import (
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
)

// Type says what an entry does, and so which fields it has.
type Type string

// The entries of every game.
const (
	Accept Type = "accept"
	Reveal Type = "reveal"
	Seal   Type = "seal"
	Drop   Type = "drop"
)

// The moves of Yahtzee.
const (
	Roll  Type = "roll"
	Score Type = "score"
)

// The move of Plinko.
const Ball Type = "ball"

// The moves of Mines: the player's, and the dealer's.
const (
	Stake  Type = "stake"
	Pick   Type = "pick"
	Cash   Type = "cash"
	Deal   Type = "deal"
	Answer Type = "answer"
)

// shapes lists the fields of each type in canonical order.
var shapes = map[Type][]string{
	Accept: shape("next"),
	Reveal: shape("seed", "salt", "next"),
	Seal:   shape("totals"),
	Drop:   shape("seats", "next"),
	Roll:   shape("keep", "seed", "salt", "next"),
	Score:  shape("box", "points"),
	Ball:   shape("seed", "salt", "next"),
	Stake:  shape("seed", "salt", "next"),
	Pick:   shape("tile"),
	Cash:   shape(),
	Deal:   shape("commitment"),
	Answer: shape("mine"),
}

func shape(further ...string) []string {
	return slices.Sorted(slices.Values(append(further, "step", "seat", "type", "prev", "sig")))
}

// Reveals reports whether entries of this type open a commitment.
func (t Type) Reveals() bool { return slices.Contains(shapes[t], "seed") }

// Commits reports whether entries of this type commit to the following roll.
func (t Type) Commits() bool { return slices.Contains(shapes[t], "next") }

// Entry is any line of a chain after the opening. Fields that its Type does
// not have are ignored.
type Entry struct {
	Step int
	Seat int
	Type Type
	Prev Hash // the head after the step before
	Sig  Signature

	Seed Seed // opens the seat's commitment for the current roll
	Salt Salt
	Next Hash // the seat's commitment for the following roll

	Totals []int // seal
	Seats  []int // drop

	Keep   []int  // roll
	Box    string // score; unchecked, because naming no box is cheating and not damage
	Points int    // score

	Tile       int  // pick
	Commitment Hash // deal
	Mine       bool // answer
}

// Signed is an entry whose signature is known to be good for one match. It
// must not be changed.
type Signed struct {
	Entry
	id Hash
}

// ID identifies the entry. It leaves out the signature, of which a signer can
// make many.
func (s Signed) ID() Hash { return s.id }

func (o *Opening) entryText(e *Entry) []byte {
	return e.appendJSON(append(make([]byte, 0, typicalBytes), o.entryPrefix...), false)
}

// EntryID gives the ID that e has in this match, whoever signed it.
func (o *Opening) EntryID(e Entry) Hash { return sha256.Sum256(o.entryText(&e)) }

// Sign signs e for this match with the key of its seat.
func (o *Opening) Sign(e Entry, key ed25519.PrivateKey) Signed {
	text := o.entryText(&e)
	e.Sig = Sign(key, text)
	return Signed{e, sha256.Sum256(text)}
}

// Verify checks that e's seat signed it for this match.
func (o *Opening) Verify(e Entry) (Signed, error) {
	if e.Seat < 0 || e.Seat >= o.Seats() {
		return Signed{}, fmt.Errorf("the match has no seat %d", e.Seat)
	}
	text := o.entryText(&e)
	if !o.At(e.Seat).Key.Verify(text, e.Sig) {
		return Signed{}, errors.New("its signature fails, so it was changed after signing or is from another match")
	}
	return Signed{e, sha256.Sum256(text)}, nil
}
