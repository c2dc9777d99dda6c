package history

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// LatestUnfinished gives the match that resuming would take up, or nil. Failing
// one in play, it is the latest if another player may lack its last seal, or if its
// file shows that the others went on without us.
func LatestUnfinished(p *profile.Profile) *Entry {
	matches, _ := p.Matches() // Load reports a folder that cannot be read
	matches = append(matches, slices.DeleteFunc(p.LostMatches(), func(s profile.Saved) bool { return !s.Mendable() })...)
	slices.SortStableFunc(matches, func(a, b profile.Saved) int { return b.Modified.Compare(a.Modified) })
	var last *Entry
	for i, saved := range matches {
		if !saved.Exists() {
			return new(newEntry(p, saved, Summary{Status: protocol.Damaged, Problem: "its file is gone, and the others have a copy"}))
		}
		ending := saved.Record().Ending
		if ending != profile.NotEnded && (ending != profile.Undelivered && ending != profile.Dropped || i > 0) {
			continue
		}
		switch e := newEntry(p, saved, summarize(audit.File(saved.Path, nil))); {
		case ending == profile.Undelivered:
			last = &e
		case ending == profile.Dropped:
			if e.Resumable() && (e.Status == protocol.Disputed || e.Seat != protocol.NoSeat && e.Players[e.Seat].Dropped) {
				last = &e
			}
		case e.Resumable():
			return &e
		}
	}
	return last
}

// Resumable reports whether the profile has a seat in a match that could go on.
// A damaged file may be mended from the others' copies.
func (e Entry) Resumable() bool {
	if e.Match == (chain.Hash{}) {
		return e.Status == protocol.Damaged && e.Record().Opening != nil
	}
	return e.Seat != protocol.NoSeat && e.Ending != profile.CalledOff && (e.Status == protocol.Unfinished || e.Status == protocol.Damaged || e.Status == protocol.Disputed)
}

// Find gives the saved match whose ID starts with prefix, or for an empty one
// the latest. It reports false if there is none.
func Find(p *profile.Profile, prefix string) (profile.Saved, bool, error) {
	matches, err := p.Matches()
	if err != nil {
		return profile.Saved{}, false, err
	}
	return pick(matches, prefix)
}

// FindToResume is Find for a match to go on with. For an empty prefix that is the
// latest unfinished one. Failing those it gives one whose chain file is lost.
func FindToResume(p *profile.Profile, prefix string) (profile.Saved, bool, error) {
	saved, found, err := Find(p, prefix)
	if err != nil || found && prefix != "" {
		return saved, found, err
	}
	if prefix == "" {
		if latest := LatestUnfinished(p); latest != nil {
			return latest.Saved, true, nil
		}
	}
	return pick(p.LostMatches(), prefix)
}

func pick(matches []profile.Saved, prefix string) (profile.Saved, bool, error) {
	matches = slices.DeleteFunc(matches, func(s profile.Saved) bool { return !s.HasPrefix(prefix) })
	switch {
	case len(matches) == 0:
		return profile.Saved{}, false, nil
	case len(matches) > 1 && prefix != "":
		return profile.Saved{}, false, fmt.Errorf("%d matches start with %q: give more of the ID, as `yahtzee history` shows it", len(matches), prefix)
	}
	return matches[0], true, nil
}

// Export copies a chain file to path, or into it if it is a folder, and returns
// where. It overwrites nothing.
func Export(saved profile.Saved, path string) (string, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, ExportName(saved))
	}
	content, err := saved.Read()
	if err != nil {
		return "", err
	}
	if err := disk.Create(path, content); errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s is already there: choose another name", path)
	} else if err != nil {
		return "", fmt.Errorf("cannot write %s: %w", path, err)
	}
	return path, nil
}

// ExportName is the name that a chain file is given for passing on.
func ExportName(saved profile.Saved) string {
	return "yahtzee-" + saved.ShortID() + profile.ChainSuffix
}
