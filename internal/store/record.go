package store

import (
	"os"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

const recordSuffix = ".table"

func (s Saved) recordPath() string { return strings.TrimSuffix(s.Path, ChainSuffix) + recordSuffix }

// Record reads the record. One that is lost costs only the addresses, so it
// reads as empty.
func (s Saved) Record() table.Record {
	record, err := readDocument[table.Record](s.recordPath())
	if err != nil {
		return table.Record{}
	}
	return record
}

// Recorded is when the record was last saved, if there is one.
func (s Saved) Recorded() time.Time {
	info, err := os.Stat(s.recordPath())
	if err != nil {
		return time.Unix(0, 0)
	}
	return info.ModTime()
}

// SaveRecord replaces the record.
func (s Saved) SaveRecord(r table.Record) error {
	if r.IsOpen() {
		if err := s.unsettle(); err != nil {
			return err
		}
	}
	return writeDocument(s.recordPath(), r)
}
