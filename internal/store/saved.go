package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

const (
	matchesDir = "matches"
	// ChainSuffix ends the name of every chain file.
	ChainSuffix = ".jsonl"
	spareSuffix = ".signed"
	// shortIDLength is how much of a match ID names its file.
	shortIDLength = 12
)

// Saved is a match in a profile.
type Saved struct {
	Path     string // of the chain file
	Size     int64
	Modified time.Time
}

// ShortID is the start of the match ID.
func (s Saved) ShortID() string { return strings.TrimSuffix(filepath.Base(s.Path), ChainSuffix) }

// HasPrefix reports whether the match ID may start with prefix.
func (s Saved) HasPrefix(prefix string) bool {
	return strings.HasPrefix(s.ShortID(), strings.ToLower(prefix[:min(len(prefix), shortIDLength)]))
}

// Matches lists the saved matches, the most recently played first.
func (p *Profile) Matches() ([]Saved, error) {
	files, err := os.ReadDir(p.path(matchesDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var matches []Saved
	for _, file := range files {
		if !strings.HasSuffix(file.Name(), ChainSuffix) {
			continue
		}
		if info, err := file.Info(); err == nil {
			matches = append(matches, Saved{p.path(matchesDir, file.Name()), info.Size(), info.ModTime()})
		}
	}
	slices.SortStableFunc(matches, latestFirst)
	return matches, nil
}

func latestFirst(a, b Saved) int { return b.Modified.Compare(a.Modified) }

// SavedAs gives the place of a match in this profile, whether or not it is there.
func (p *Profile) SavedAs(match chain.Hash) Saved {
	return Saved{Path: p.path(matchesDir, match.String()[:shortIDLength]+ChainSuffix)}
}

// Create starts the chain file of a new match. It never touches an existing one.
func (s Saved) Create(o *chain.Opening) error { return disk.Create(s.Path, chain.Format(o, nil)) }

// Read gives the content of the chain file.
func (s Saved) Read() ([]byte, error) { return disk.Read(s.Path, chain.MaxFileBytes) }

// Writer keeps a chain file up to date during play.
type Writer struct {
	Saved
	file, spare *os.File // open for appending, once needed
}

// Writer gives a way to keep the match up to date.
func (s Saved) Writer() *Writer { return &Writer{Saved: s} }

// File is the path of the chain file.
func (w *Writer) File() string { return w.Path }

func (w *Writer) open() (err error) {
	if w.file == nil {
		w.file, err = os.OpenFile(w.Path, os.O_WRONLY|os.O_APPEND, 0)
	}
	return err
}

// Append adds lines to the chain file.
func (w *Writer) Append(lines []byte) error {
	if err := w.open(); err != nil {
		return err
	}
	_, err := w.file.Write(lines)
	return err
}

// Sync returns once all of the chain file is on disk.
func (w *Writer) Sync() error {
	if err := w.open(); err != nil {
		return err
	}
	return w.file.Sync()
}

func (s Saved) sparePath() string { return strings.TrimSuffix(s.Path, ChainSuffix) + spareSuffix }

// KeepSpare adds to the second copy of what this profile has signed. It is only
// for mending the chain file, and so is worth neither a sync nor an error.
func (w *Writer) KeepSpare(lines []byte) {
	if w.spare == nil {
		w.spare, _ = os.OpenFile(w.sparePath(), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	}
	_, _ = w.spare.Write(append([]byte("\n"), lines...)) // a torn line must not spoil the next
}

// ReplaceSpare swaps in new content for the second copy.
func (w *Writer) ReplaceSpare(content []byte) error {
	if err := w.Close(); err != nil {
		return err
	}
	return disk.Replace(w.sparePath(), content)
}

// Spare gives the second copy, as lines to put before the chain file.
func (s Saved) Spare() []byte {
	data, _ := disk.Read(s.sparePath(), chain.MaxFileBytes)
	return append(data, '\n')
}

// DropSpare removes the second copy, once nothing more will be signed.
func (w *Writer) DropSpare() {
	_ = w.spare.Close()
	w.spare = nil
	_ = os.Remove(w.sparePath())
}

// Replace swaps in new content, unless the file has it already.
func (w *Writer) Replace(content []byte, aside table.Aside) error {
	old, err := w.Read()
	if err == nil && bytes.Equal(old, content) {
		return nil
	}
	if aside != table.KeepNothing && err == nil {
		if err := disk.Replace(fmt.Sprintf("%s.%s-%d", w.Path, aside, time.Now().Unix()), old); err != nil {
			return err
		}
	}
	// Windows cannot rename over an open file, and elsewhere the handle would be the old file's.
	if err := w.Close(); err != nil {
		return err
	}
	return disk.Replace(w.Path, content)
}

// Close lets go of the files. The Writer can still be used.
func (w *Writer) Close() (err error) {
	for _, file := range []*os.File{w.file, w.spare} {
		if file != nil {
			err = errors.Join(err, file.Close())
		}
	}
	w.file = nil
	w.spare = nil
	return err
}
