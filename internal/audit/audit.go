// Package audit reads chain files as people pass them on, and explains the
// verdicts on them.
package audit

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonfile"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// Unreadable is the status of a file that is missing, over a limit, or no chain
// file at all.
const Unreadable protocol.Status = "unreadable"

// Report is the verdict on one file, or on several copies read as one.
type Report struct {
	File string
	protocol.Verdict
	// Notes say what reading passed over, and how merged copies compare.
	Notes []string
	// ProblemFile is the copy that Problem.Line is in, after a merge.
	ProblemFile string
	// Lines are all that was audited.
	Lines []chain.Line
}

// File audits the file at path, or stdin for "-".
func File(path string, stdin io.Reader) Report {
	content, err := read(path, stdin)
	if err != nil {
		return unreadable(path, err)
	}
	return Report{File: path, Verdict: protocol.Audit(content.Lines), Notes: content.Notes, Lines: content.Lines}
}

func read(path string, stdin io.Reader) (jsonfile.File, error) {
	content, err := jsonfile.Open(path, stdin)
	switch {
	case err != nil || slices.ContainsFunc(content.Lines, resemblesEntry):
		return content, err
	case len(content.Lines) == 0:
		return content, errors.New("it holds no whole JSON object, so it is not a chain file")
	case bytes.Contains(content.Lines[0].Data, []byte("GFS/")):
		return content, errors.New("it holds GFS records and no chain: check those with `yahtzee fair verify`")
	}
	return content, errors.New("it holds other JSON, with no entry of a match, so it is not a chain file")
}

func resemblesEntry(line chain.Line) bool {
	_, err := chain.ParseEntry(line.Data)
	return err == nil || errors.Is(err, chain.ErrOpening) || bytes.Contains(line.Data, []byte(`"sig"`))
}

func unreadable(path string, err error) Report {
	return Report{File: path, Verdict: protocol.Verdict{
		Status: Unreadable, Problem: &protocol.Problem{Reason: err.Error(), Seat: protocol.NoSeat},
	}}
}

// Expand replaces each folder among paths by the chain files under it. A folder
// with none, or one that cannot be read, stays in the list to be reported.
func Expand(paths []string) (files []string) {
	for _, path := range paths {
		before := len(files)
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			// The separator makes a link to a folder count as the folder.
			_ = filepath.WalkDir(path+string(filepath.Separator), func(found string, _ fs.DirEntry, err error) error {
				if err != nil || strings.EqualFold(filepath.Ext(found), store.ChainSuffix) && isRegular(found) {
					files = append(files, found)
				}
				return nil
			})
		}
		if len(files) == before {
			files = append(files, path)
		}
	}
	return files
}

// isRegular keeps a walk from waiting for ever on a pipe.
func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular()
}

const relaxedGCPercent = 400

// Files audits paths on all cores, and yields the reports in order. Only a few
// are held at a time.
func Files(paths []string, stdin io.Reader) iter.Seq[Report] {
	return func(yield func(Report) bool) {
		// So little is live that the collector would otherwise run for every other file.
		defer debug.SetGCPercent(debug.SetGCPercent(relaxedGCPercent))
		var pending []chan Report
		window := 2 * runtime.GOMAXPROCS(0)
		for next := 0; next < len(paths) || len(pending) > 0; pending = pending[1:] {
			for ; next < len(paths) && len(pending) < window; next++ {
				path := paths[next]
				result := make(chan Report, 1)
				go func() { result <- File(path, stdin) }()
				pending = append(pending, result)
			}
			if !yield(<-pending[0]) {
				return
			}
		}
	}
}
