package solver

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"math"
)

// numQuantiles is how many values stand for the points still to come.
const numQuantiles = 64

// widths are their chances. They narrow towards both ends, where the values lie far
// apart: equal ones would lose the rare games with several jokers.
var widths = func() (widths [numQuantiles]float64) {
	const evenPart = 0.3
	below := func(i int) float64 {
		even := float64(i) / numQuantiles
		return evenPart*even + (1-evenPart)*(1-math.Cos(math.Pi*even))/2
	}
	for i := range widths {
		widths[i] = below(i+1) - below(i)
	}
	return widths
}()

// quantiles holds those values in ascending order, each as its rise over the last.
type quantiles [numQuantiles]uint8

// Odds knows, for every card, how the rest of the game may go under the best play for
// points. It is too large to keep in memory, and reads what it needs from a file.
//
// The file has a header line, the quantiles of each distinct state from the fullest
// cards to the empty one, and the CRC-32 of both.
type Odds struct {
	*Table
	header []byte
	firsts []int32 // the index of each row's first quantiles
	count  int
	file   io.ReaderAt
}

func newOdds(t *Table) *Odds {
	o := &Odds{Table: t, firsts: make([]int32, t.numRows())}
	// The empty card's value depends on every rule, so it tells one game from another.
	o.header = fmt.Appendf(nil, "crypto-yahtzee odds 1 %d\n", t.valuesOf(state{})[0])
	for filled := t.numLines; filled >= 0; filled-- {
		for _, row := range t.layer(filled) {
			o.firsts[t.row(row)] = int32(o.count)
			o.count += len(t.distinct[row.filled%numUpperMasks])
		}
	}
	return o
}

func (o *Odds) index(st state) int {
	return int(o.firsts[o.row(st)]) + int(o.ranks[st.filled%numUpperMasks][st.upper])
}

// OpenOdds checks what [Table.WriteOdds] wrote. It gives nil for a file that is damaged,
// or of other rules.
func (t *Table) OpenOdds(file io.ReaderAt) *Odds {
	o := newOdds(t)
	sum := crc32.NewIEEE()
	end := int64(len(o.header) + o.count*numQuantiles)
	header := make([]byte, len(o.header))
	stored := make([]byte, crc32.Size)
	_, headerErr := file.ReadAt(header, 0)
	_, storedErr := file.ReadAt(stored, end)
	if headerErr != nil || storedErr != nil || !bytes.Equal(header, o.header) {
		return nil
	}
	if _, err := io.Copy(sum, io.NewSectionReader(file, 0, end)); err != nil ||
		sum.Sum32() != binary.BigEndian.Uint32(stored) {
		return nil
	}
	o.file = file
	return o
}

func (o *Odds) read(st state, q *quantiles) {
	if _, err := o.file.ReadAt(q[:], int64(len(o.header)+o.index(st)*numQuantiles)); err != nil {
		// A disk that fails in play must not stop the match, and the mean is still known.
		*q = quantiles{uint8(min(o.toCome(st), maxRise))}
	}
}
