// Package audit reads chain files as people pass them on, and explains the
// verdicts on them.
package audit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/jsonfile"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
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
	// Page is the match's page that held them, if one did.
	Page []byte
	// Copies are the reports on each file alone, after a merge.
	Copies []Report
}

// File audits the file at path, or stdin for "-".
func File(path string, stdin io.Reader) Report {
	r, err := read(path, stdin)
	if err != nil {
		return unreadable(path, err)
	}
	return r
}

var (
	entryField   = regexp.MustCompile(`"prev"\s*:`)
	openingField = regexp.MustCompile(`"type"\s*:\s*"match"`)
)

// read audits a file, unless it cannot be read as a chain.
func read(path string, stdin io.Reader) (Report, error) {
	file, err := jsonfile.Open(path, stdin, jsonfile.Entries)
	if err != nil {
		return Report{}, err
	}
	r := Report{File: path, Notes: file.Notes, Page: file.Page}
	var whole []chain.Line
	flaw := ""
	for _, piece := range file.Pieces {
		r.Lines = append(r.Lines, piece.Line)
		if piece.Flaw == "" {
			whole = append(whole, piece.Line)
		} else if flaw == "" {
			flaw = fmt.Sprintf("line %d cannot be read: %s", piece.Number, piece.Flaw)
		}
	}
	isChain := slices.ContainsFunc(whole, func(line chain.Line) bool {
		// An opening alone among other things is a match's settings, as in a .table file.
		return bytes.Contains(line.Data, []byte(`"sig"`)) && (entryField.Match(line.Data) || !file.Skipped && openingField.Match(line.Data))
	})
	switch {
	case !isChain && flaw != "":
		return r, errors.New(flaw + ". Ask for the file itself, as an attachment")
	case !isChain:
		return r, errors.New("it holds no move of a match, so it is not a chain file. " +
			"`yahtzee history export` makes one, and `yahtzee fair verify` checks GFS records")
	case flaw != "":
		r.Notes = append(r.Notes, words.Sentence(flaw))
		// What only looks like an entry, such as a quotation, does not spoil a chain that lacks nothing.
		if r.Verdict = protocol.Audit(whole); r.Status != protocol.Damaged && r.Status != protocol.Unfinished {
			r.Lines = whole
			return r, nil
		}
	}
	r.Verdict = protocol.Audit(r.Lines)
	return r, nil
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
