package profile

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// matchFiles are those of one match in a backup, by their suffix.
type matchFiles map[string]storedFile

func (r *Restored) mergeMatches(b *Backup) error {
	stem, files := "", matchFiles{}
	err := readBackup(b.file, func(name string, file storedFile) error {
		name, inMatches := strings.CutPrefix(name, matchesDir+"/")
		if !inMatches {
			return nil
		}
		parts := matchFile.FindStringSubmatch(name)
		if parts[1] != stem {
			if err := r.mergeMatch(stem, files); err != nil {
				return err
			}
			stem, files = parts[1], matchFiles{}
		}
		files[parts[2]] = file
		return nil
	})
	if err != nil {
		return err
	}
	return r.mergeMatch(stem, files)
}

// mergeMatch keeps the copy that is further on. It never puts the lines of two together,
// since a move that was never sent would then stand beside the one that was.
func (r *Restored) mergeMatch(stem string, theirs matchFiles) (err error) {
	base := r.path(matchesDir, stem)
	if backedUp, found := theirs[ChainSuffix]; found {
		err = r.mergeChain(Saved{Path: base + ChainSuffix}, backedUp, theirs)
	}
	for suffix, file := range theirs {
		if _, missing := os.Stat(base + suffix); err == nil && errors.Is(missing, fs.ErrNotExist) {
			err = writeStored(base+suffix, file)
		}
	}
	if err != nil {
		return fmt.Errorf("the backup is only partly restored: %w. Nothing is lost, and restoring it again goes on from here", err)
	}
	return nil
}

func (r *Restored) mergeChain(s Saved, theirs storedFile, files matchFiles) error {
	ours, err := readStored(s.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		r.Added++
		return nil
	case err != nil:
		return err
	case bytes.Equal(ours.content, theirs.content):
		r.Kept++
		delete(files, spareSuffix)
		record, _ := readStored(s.recordPath()) // one that is lost is the older
		return s.mergeRecord(files, files[recordSuffix].modified.After(record.modified))
	case !isFurther(theirs.content, ours.content):
		r.Kept++
		delete(files, spareSuffix)
		return errors.Join(s.keepOther(theirs, ours), s.mergeRecord(files, false))
	}
	r.Advanced++
	if err := s.keepOther(ours, theirs); err != nil {
		return err
	}
	if err := os.Remove(s.sparePath()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := s.mergeRecord(files, true); err != nil {
		return err
	}
	return writeStored(s.Path, theirs)
}

// isFurther reports whether one copy of a match can take another's place without shortening it.
func isFurther(theirs, ours []byte) bool {
	status := func(file []byte) protocol.Status {
		lines, _ := chain.Split(file) // a line that is cut off was never sent
		return protocol.Audit(lines).Status
	}
	if s := status(theirs); s == protocol.Damaged || s == protocol.Unsupported {
		return false
	}
	ahead := lastStep(theirs) - lastStep(ours)
	switch status(ours) {
	case protocol.Finished, protocol.Cheated, protocol.Unsupported:
		return false
	case protocol.Damaged:
		return ahead >= 0
	}
	return ahead > 0 || isPartOf(ours, theirs)
}

func lastStep(file []byte) (step int) {
	for line := range bytes.Lines(file) {
		if e, err := chain.ParseEntry(line); err == nil {
			step = max(step, e.Step)
		}
	}
	return step
}

func isPartOf(part, whole []byte) bool {
	wholeLines, _ := chain.Split(whole) // a line that is cut off was never sent
	partLines, _ := chain.Split(part)
	known := map[string]bool{}
	for _, line := range wholeLines {
		known[string(line.Data)] = true
	}
	return !slices.ContainsFunc(partLines, func(line chain.Line) bool { return !known[string(line.Data)] })
}

// keepOther sets the copy that is not used aside, if it has anything that the other lacks.
func (s Saved) keepOther(other, used storedFile) error {
	if isPartOf(other.content, used.content) {
		return nil
	}
	return writeStored(fmt.Sprintf("%s.other-%.4x", s.Path, sha256.Sum256(other.content)), other)
}

// mergeRecord takes one record, with what only the other can know.
func (s Saved) mergeRecord(files matchFiles, preferTheirs bool) error {
	other, err := parseDocument[Record](s.recordPath(), files[recordSuffix].content)
	if err != nil {
		return nil // one that is missing or spoiled costs only the addresses
	}
	record := s.Record()
	if preferTheirs || record.Opening == nil {
		record, other = other, record
	} else if len(other.Handovers) == 0 && other.Waiting == nil {
		return nil
	}
	if s.isAtStepOf(other.Waiting, files[ChainSuffix].content) {
		record.Waiting = cmp.Or(record.Waiting, other.Waiting)
	}
	all := slices.Concat(record.Handovers, other.Handovers)
	slices.SortFunc(all, func(a, b Handover) int { return cmp.Or(a.Step-b.Step, a.Seat-b.Seat) })
	record.Handovers = slices.Compact(all)
	return s.SaveRecord(record)
}

// isAtStepOf reports whether neither copy has gone past a waiting move.
func (s Saved) isAtStepOf(w *WaitingMove, theirs []byte) bool {
	ours, err := s.Read()
	return w != nil && err == nil && max(lastStep(ours), lastStep(theirs)) < w.Step
}

// writeStored keeps the file's time, by which matches are listed.
func writeStored(path string, file storedFile) error {
	if err := disk.Replace(path, file.content); err != nil {
		return err
	}
	return os.Chtimes(path, time.Time{}, file.modified)
}
