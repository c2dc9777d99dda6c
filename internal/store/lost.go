package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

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
	files, _ := os.ReadDir(p.path(matchesDir)) // Matches reports a folder that cannot be read
	for _, file := range files {
		id, isRecord := strings.CutSuffix(file.Name(), recordSuffix)
		s := Saved{Path: p.path(matchesDir, id+ChainSuffix)}
		if !isRecord || s.Exists() {
			continue
		}
		if record := s.Record(); record.Opening == nil || record.Ending != table.NotEnded {
			continue
		}
		for _, path := range []string{s.recordPath(), s.sparePath()} {
			if info, err := os.Stat(path); err == nil && info.ModTime().After(s.Modified) {
				s.Modified = info.ModTime()
			}
		}
		lost = append(lost, s)
	}
	slices.SortStableFunc(lost, latestFirst)
	return lost
}

// MatchesAndMendable lists the saved matches with the lost ones that could be fetched
// again, the most recently played first.
func (p *Profile) MatchesAndMendable() []Saved {
	matches, _ := p.Matches() // the history reports a folder that cannot be read
	matches = append(matches, slices.DeleteFunc(p.LostMatches(), func(s Saved) bool { return !s.mendable() })...)
	slices.SortStableFunc(matches, latestFirst)
	return matches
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
