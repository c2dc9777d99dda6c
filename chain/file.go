package chain

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"
)

// The limits of a chain file. A match of eight is about 1 MiB.
const (
	MaxLineBytes = 16 << 10
	MaxFileBytes = 16 << 20
)

// Line is what should be one entry of a chain file.
type Line struct {
	Number int // from 1
	Data   []byte
}

// Split gives the lines of a chain file that are not blank. A last line that
// has no newline and is not JSON was cut off by a crash, and so was never
// sent: it is left out.
func Split(file []byte) (lines []Line, cutOff bool) {
	number := 0
	for data := range bytes.Lines(file) {
		number++
		trimmed := bytes.TrimSpace(data)
		switch {
		case len(trimmed) == 0:
		case data[len(data)-1] != '\n' && !jsontext.Value(trimmed).IsValid():
			cutOff = true
		default:
			lines = append(lines, Line{number, trimmed})
		}
	}
	return lines, cutOff
}

// Format gives a whole chain file: the opening, then the entries.
func Format(o *Opening, entries []Signed) []byte {
	return Append(append(bytes.Clone(o.line), '\n'), entries...)
}

// Append adds a line of canonical JSON to file for each entry.
func Append(file []byte, entries ...Signed) []byte {
	for i := range entries {
		file = append(entries[i].appendJSON(file, true), '\n')
	}
	return file
}
