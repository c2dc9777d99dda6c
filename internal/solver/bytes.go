package solver

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

func header(joker rules.Joker) []byte {
	return []byte("crypto-yahtzee solver 1 " + joker.String() + "\n")
}

const wordBytes = 4

// MaxBytes is more than [Table.Bytes] ever gives.
const MaxBytes = 2 * wordBytes * numStates

// Bytes gives a header line, the table as little-endian 32-bit words, and the
// CRC-32 of both.
func (s *Table) Bytes() []byte {
	data := slices.Grow(header(s.joker), wordBytes*numStates+crc32.Size)
	for _, value := range s.values {
		data = binary.LittleEndian.AppendUint32(data, value)
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// FromBytes gives nil for data that is damaged, or of other rules.
func FromBytes(data []byte, joker rules.Joker) *Table {
	header := header(joker)
	end := len(header) + wordBytes*numStates
	if len(data) != end+crc32.Size || !bytes.HasPrefix(data, header) || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil
	}
	s := &Table{joker, make([]uint32, numStates)}
	for i := range s.values {
		s.values[i] = binary.LittleEndian.Uint32(data[len(header)+wordBytes*i:])
	}
	if !s.agreesWithRules() {
		return nil
	}
	return s
}

// agreesWithRules plays a game that meets jokers and both bonuses, and checks at
// each turn that the table's value follows from its next ones. A table that was
// solved under other rules does not.
func (s *Table) agreesWithRules() bool {
	const tolerance = 1e-4
	var card rules.Card
	for turn := range int(rules.NumBoxes) {
		p, face := s.Plan(card), turn%rules.NumFaces+1
		if math.Abs(p.Options(rules.Turn{})[0].Expected-s.Expected(card)) > tolerance {
			return false
		}
		last := rules.Turn{Dice: rules.Dice{face, face, face, face, face}, Rolls: rules.RollsPerTurn}
		card, _ = s.joker.Score(card, last.Dice, p.Options(last)[0].Box)
	}
	return true
}
