package coach

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/rules"
)

// A cache file is a header line, the table as little-endian 32-bit words, and
// the CRC-32 of both.
func cacheHeader(joker rules.Joker) []byte {
	return []byte("crypto-yahtzee solver 1 " + joker.String() + "\n")
}

const wordBytes = 4

func (s *Solver) save(path string) error {
	data := slices.Grow(cacheHeader(s.joker), wordBytes*numStates+crc32.Size)
	for _, value := range s.table {
		data = binary.LittleEndian.AppendUint32(data, value)
	}
	return disk.Replace(path, binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
}

// load gives nil for a file that is missing, damaged or stale.
func load(path string, joker rules.Joker) *Solver {
	header := cacheHeader(joker)
	end := len(header) + wordBytes*numStates
	data, _ := disk.Read(path, int64(end+crc32.Size))
	if len(data) != end+crc32.Size || !bytes.HasPrefix(data, header) || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil
	}
	s := &Solver{joker, make([]uint32, numStates)}
	for i := range s.table {
		s.table[i] = binary.LittleEndian.Uint32(data[len(header)+wordBytes*i:])
	}
	if !s.agreesWithRules() {
		return nil
	}
	return s
}

// agreesWithRules plays a game that meets jokers and both bonuses, and checks at
// each turn that the table's value follows from its next ones. A table that was
// solved under other rules does not.
func (s *Solver) agreesWithRules() bool {
	const tolerance = 1e-4
	var card rules.Card
	for turn := range int(rules.NumBoxes) {
		p, face := s.plan(card), turn%rules.NumFaces+1
		if math.Abs(p.options(rules.Turn{})[0].Expected-s.Expected(card)) > tolerance {
			return false
		}
		last := rules.Turn{Dice: rules.Dice{face, face, face, face, face}, Rolls: rules.RollsPerTurn}
		card, _ = s.joker.Score(card, last.Dice, p.options(last)[0].Box)
	}
	return true
}
