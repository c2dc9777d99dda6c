package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// Exists reports whether the chain file may be there: it is not known to be gone.
func (s Saved) Exists() bool {
	_, err := os.Stat(s.Path)
	return !errors.Is(err, fs.ErrNotExist)
}

// LostMatches lists the unfinished matches whose chain file is gone, the latest first.
func (p *Profile) LostMatches() (lost []Saved) {
	for _, name := range p.matchFileNames() {
		id, isRecord := strings.CutSuffix(name, recordSuffix)
		if s := (Saved{Path: p.path(matchesDir, id+ChainSuffix)}); isRecord && s.isLost() {
			lost = append(lost, s.datedByRecord())
		}
	}
	slices.SortStableFunc(lost, latestFirst)
	return lost
}

func (s Saved) isLost() bool {
	if s.Exists() {
		return false
	}
	record := s.Record()
	return record.Opening != nil && record.Ending == table.NotEnded
}

// datedByRecord gives a lost match the time of the files that are left.
func (s Saved) datedByRecord() Saved {
	s.Modified = slices.MaxFunc([]time.Time{modified(s.recordPath()), modified(s.sparePath())}, time.Time.Compare)
	return s
}

// mendable reports whether another machine has a copy of the match.
func (s Saved) mendable() bool {
	opening := s.Record().Opening
	return opening != nil && !meta.Of(opening.Terms).Local()
}

// lostLine makes a file count as damaged to its end, so that nothing is signed
// until every other seat has said what it holds.
const lostLine = "This file was deleted, and is being fetched again from the other players.\n"

// RecreateIfLost puts a stub in the place of a deleted chain file, to be mended
// like any damaged one.
func (s Saved) RecreateIfLost() error {
	if s.Exists() {
		return nil
	}
	if !s.mendable() {
		return fmt.Errorf("%s was deleted, and no other machine has a copy. "+
			"Put the file back from the trash, or delete %s to forget the match", s.Path, s.recordPath())
	}
	return disk.Create(s.Path, append(chain.Format(s.Record().Opening, nil), lostLine...))
}
