package store

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/disk"
)

// settledFile lists, one to a line, the matches that wait for nothing, so that looking for
// those that do need not open every record. Without it that only takes longer.
const settledFile = ".settled"

func readSettled(playerDir string) []string {
	content, _ := disk.Read(filepath.Join(playerDir, settledFile), maxDocumentBytes) // see above
	return strings.Fields(string(content))
}

func writeSettled(playerDir string, ids []string) error {
	return disk.Replace(filepath.Join(playerDir, settledFile), []byte(strings.Join(ids, "\n")+"\n"))
}

// Unsettled lists the matches that may be waiting for something, the most recently played first.
// Among them are those whose chain file is gone, if their record says that they were not over.
func (p *Profile) Unsettled() (matches []Saved) {
	ids := readSettled(p.dir)
	seen := make(map[string]bool, len(ids))
	for _, id := range ids {
		seen[id] = true
	}
	for _, name := range p.matchFileNames() {
		suffix := filepath.Ext(name)
		id := strings.TrimSuffix(name, suffix)
		if suffix != ChainSuffix && suffix != recordSuffix || seen[id] {
			continue
		}
		seen[id] = true
		s := Saved{Path: p.path(matchesDir, id+ChainSuffix)}
		if info, err := os.Stat(s.Path); err == nil {
			matches = append(matches, Saved{s.Path, info.Size(), info.ModTime()})
		} else if s.isLost() && s.mendable() {
			matches = append(matches, s.datedByRecord())
		}
	}
	slices.SortFunc(matches, func(a, b Saved) int { return cmp.Or(latestFirst(a, b), strings.Compare(a.Path, b.Path)) })
	return matches
}

// matchFileNames leaves them unsorted, since sorting is half the time of a long list.
func (p *Profile) matchFileNames() []string {
	dir, err := os.Open(p.path(matchesDir))
	if err != nil {
		return nil // Matches reports a folder that cannot be read
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(-1) // the same
	return names
}

// Settle leaves some matches out of [Profile.Unsettled], until one is played again.
func (p *Profile) Settle(matches []Saved) {
	if len(matches) == 0 {
		return
	}
	ids := readSettled(p.dir)
	for _, s := range matches {
		ids = append(ids, s.ShortID())
	}
	_ = writeSettled(p.dir, ids) // without it, the next time is slower
}

func (s Saved) unsettle() error {
	playerDir := filepath.Dir(filepath.Dir(s.Path))
	ids := readSettled(playerDir)
	if !slices.Contains(ids, s.ShortID()) {
		return nil
	}
	return writeSettled(playerDir, slices.DeleteFunc(ids, func(id string) bool { return id == s.ShortID() }))
}

// Mark differs whenever a file of the profile has come, gone or been replaced, one of some
// matches has grown, or a standby has started or ended. It takes no longer for many matches.
func (p *Profile) Mark(watched []Saved) string {
	mark := fmt.Sprint(modified(p.dir), modified(p.path(matchesDir)))
	for _, lock := range []string{standbyLock, servingLock, troubledLock} {
		mark += strconv.FormatBool(p.isHeld(lock))
	}
	for _, s := range watched {
		mark += modified(s.Path).String()
	}
	return mark
}

// modified is zero for a file that is not there.
func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
