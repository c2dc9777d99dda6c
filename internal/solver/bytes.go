package solver

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/rules"
)

const (
	tableHeader = "crypto-yahtzee solver 2\n"
	wordBytes   = 4
)

// MaxBytes is more than [Table.Bytes] ever gives.
const MaxBytes = 2 * wordBytes * numUppers << rules.MaxBoxes

// Bytes gives a header line, the table as little-endian 32-bit words, and the
// CRC-32 of both.
func (t *Table) Bytes() []byte {
	data := slices.Grow([]byte(tableHeader), wordBytes*len(t.values)+crc32.Size)
	for _, value := range t.values {
		data = binary.LittleEndian.AppendUint32(data, value)
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// FromBytes gives nil for data that is damaged, or of other rules.
func FromBytes(data []byte, set *rules.Set) *Table {
	end := len(tableHeader) + wordBytes*scoresheetOf(set).numRows()*numUppers
	if len(data) != end+crc32.Size || !bytes.HasPrefix(data, []byte(tableHeader)) ||
		crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil
	}
	t := newTable(set)
	for i := range t.values {
		t.values[i] = binary.LittleEndian.Uint32(data[len(tableHeader)+wordBytes*i:])
	}
	if !t.agreesWithRules() {
		return nil
	}
	return t
}

// agreesWithRules plays a game that meets jokers and both bonuses, and checks at
// each turn that the table's value follows from its next ones. A table that was
// solved under other rules does not.
func (t *Table) agreesWithRules() bool {
	const tolerance = 1e-4
	var card rules.Card
	for turn := range t.numLines {
		p := t.Plan(card)
		face := turn%rules.NumFaces + 1
		if math.Abs(p.Options(rules.Turn{})[0].Expected-t.Expected(card)) > tolerance {
			return false
		}
		last := rules.Turn{Dice: rules.Dice{face, face, face, face, face}, Rolls: rules.RollsPerTurn}
		card, _ = t.set.Score(card, last.Dice, p.Options(last)[0].Box) // the plan gave us that box
	}
	return true
}
