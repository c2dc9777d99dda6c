// Package rules is official Yahtzee, and Yatzy, Kniffel and Yacht: dice, boxes,
// scorecards, turns and jokers. It knows nothing of where dice come from.
//
// Every type is a small value, and a move returns a new one. An illegal move
// returns an error that is worded for the player who tried it.
package rules

import (
	"errors"
	"strconv"
	"strings"
)

// The size of a roll.
const (
	NumDice  = 5
	NumFaces = 6
)

// Dice holds the faces, 1 to 6, from left to right. The zero value is a cup
// that has not been rolled.
type Dice [NumDice]int

// String gives the faces with spaces between them.
func (d Dice) String() string {
	faces := make([]string, NumDice)
	for i, face := range d {
		faces[i] = strconv.Itoa(face)
	}
	return strings.Join(faces, " ")
}

// IsYahtzee reports whether the dice are five of a kind.
func (d Dice) IsYahtzee() bool {
	return d[0] != 0 && d == Dice{d[0], d[0], d[0], d[0], d[0]}
}

func (d Dice) valid() bool {
	for _, face := range d {
		if face < 1 || face > NumFaces {
			return false
		}
	}
	return true
}

// tally counts the dice that show each face, and is indexed by face.
type tally [NumFaces + 1]int

func (d Dice) tally() (t tally) {
	for _, face := range d {
		t[face]++
	}
	return t
}

func (t tally) sum() (sum int) {
	for face, count := range t {
		sum += face * count
	}
	return sum
}

func (t tally) longestRun() (longest int) {
	run := 0
	for _, count := range t {
		run++
		if count == 0 {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// Keep is the set of dice that stay when the others are rolled: bit i is the
// die at position i.
type Keep uint8

// KeepAll keeps every die, which leaves nothing to roll.
const KeepAll Keep = 1<<NumDice - 1

// KeepOf keeps the dice at the given positions, which must ascend from 0 to 4.
func KeepOf(positions ...int) (Keep, error) {
	var k Keep
	last := -1
	for _, position := range positions {
		if position <= last || position >= NumDice {
			return 0, errors.New("kept dice must be positions 0 to 4, in ascending order")
		}
		k = k.Toggle(position)
		last = position
	}
	return k, nil
}

// Has reports whether the die at position stays.
func (k Keep) Has(position int) bool { return k>>position&1 == 1 }

// Toggle keeps the die at position, or lets it go.
func (k Keep) Toggle(position int) Keep { return k ^ 1<<position }

// Positions lists the kept positions in ascending order.
func (k Keep) Positions() []int {
	positions := []int{}
	for position := range NumDice {
		if k.Has(position) {
			positions = append(positions, position)
		}
	}
	return positions
}

// Faces lists what the kept dice show, from left to right.
func (k Keep) Faces(d Dice) []int {
	faces := k.Positions()
	for i, position := range faces {
		faces[i] = d[position]
	}
	return faces
}
