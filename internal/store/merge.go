package store

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// matchFiles are those of one match in a backup, by their suffix.
type matchFiles map[string]storedFile

func (r *Restored) mergeMatches(b *Backup) error {
	stem := ""
	files := matchFiles{}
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
			stem = parts[1]
			files = matchFiles{}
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
	}
	ourCopy := matchCopy{ours.content, s.Record()}
	theirCopy := matchCopy{chain: theirs.content}
	// one that is lost costs only the addresses
	theirCopy.record, _ = parseDocument[table.Record](s.recordPath(), files[recordSuffix].content)
	if bytes.Equal(ours.content, theirs.content) || !isFurther(theirs.content, ours.content) {
		r.Kept++
		delete(files, spareSuffix)
		return errors.Join(s.keepOther(theirs, ours), s.mergeRecords(ourCopy, theirCopy))
	}
	r.Advanced++
	if err := s.keepOther(ours, theirs); err != nil {
		return err
	}
	// Our spare copy may know of later moves than either file. It goes only with a way that is given up.
	if statusOf(ours.content) != protocol.Damaged && !isPartOf(ours.content, theirs.content) {
		if err := os.Remove(s.sparePath()); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := s.mergeRecords(theirCopy, ourCopy); err != nil {
		return err
	}
	return writeStored(s.Path, theirs)
}

func statusOf(file []byte) protocol.Status {
	lines, _ := chain.Split(file) // a line that is cut off was never sent
	return protocol.Audit(lines).Status
}

// isFurther reports whether one copy of a match can take another's place without shortening it.
func isFurther(theirs, ours []byte) bool {
	if s := statusOf(theirs); s == protocol.Damaged || s == protocol.Unsupported {
		return false
	}
	ahead := lastStep(theirs) - lastStep(ours)
	switch statusOf(ours) {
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

// matchCopy is a match as one computer has it.
type matchCopy struct {
	chain  []byte
	record table.Record
}

// mergeRecords saves the record of the copy in use, with what only the other can know.
func (s Saved) mergeRecords(used, other matchCopy) error {
	record := used.record
	if record.Opening == nil {
		record = other.record
	}
	if echoing := protocol.SeatsOf(slices.Concat(record.Echoing, other.record.Echoing)...); echoing != 0 {
		record.Echoing = echoing.List()
	}
	if isPartOf(other.chain, used.chain) {
		record.Handovers = record.Handovers.With(other.record.Handovers, lastStep(other.chain))
	}
	if bytes.Equal(other.chain, used.chain) && record.Ending == table.NotEnded {
		record.Waiting = cmp.Or(record.Waiting, other.record.Waiting)
		if left := other.record; left.Ending == table.Left {
			record.Ending = table.Left
			record.Untold = left.Untold
			record.LeftAt = left.LeftAt
			record.Waiting = nil
		}
	}
	if record.Opening == nil || reflect.DeepEqual(record, s.Record()) {
		return nil
	}
	return s.SaveRecord(record)
}

// writeStored keeps the file's time, by which matches are listed.
func writeStored(path string, file storedFile) error {
	if err := disk.Replace(path, file.content); err != nil {
		return err
	}
	return os.Chtimes(path, time.Time{}, file.modified)
}
