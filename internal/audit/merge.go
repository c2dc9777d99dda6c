package audit

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/present/story"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// maxCopies is twice the copies that a full table leaves behind.
const maxCopies = 2 * chain.MaxPlayers

// Merge audits several players' copies of one match as one file, and notes
// where they part.
func Merge(paths []string, stdin io.Reader) Report {
	report := Report{File: strings.Join(paths, " + ")}
	if len(paths) > maxCopies {
		return unreadable(fmt.Sprint(len(paths), " files"),
			fmt.Errorf("at most %d copies of a match can be merged", maxCopies))
	}
	type place struct {
		file string
		line int
	}
	var (
		lines  []chain.Line
		places []place // by merged line
	)
	for _, path := range paths {
		content, err := read(path, stdin)
		if err != nil {
			return unreadable(path, err)
		}
		report.Copies = append(report.Copies, content)
		for _, note := range content.Notes {
			report.Notes = append(report.Notes, path+": "+note)
		}
		for _, line := range content.Lines {
			places = append(places, place{path, line.Number})
			lines = append(lines, chain.Line{Number: len(places), Data: line.Data})
		}
	}

	report.Verdict = protocol.Audit(lines)
	report.Lines = lines
	if report.Problem == nil { // otherwise it can matter which lines stand together
		seen := map[string]bool{}
		report.Lines = slices.DeleteFunc(lines, func(line chain.Line) bool {
			isRepeat := seen[string(line.Data)]
			seen[string(line.Data)] = true
			return isRepeat
		})
	}
	if p := report.Problem; p != nil && p.Line > 0 {
		report.ProblemFile = places[p.Line-1].file
		p.Line = places[p.Line-1].line
	}
	copies := report.Copies
	longest := 0
	for i, m := range copies {
		if len(m.Steps) > len(copies[longest].Steps) {
			longest = i
		}
	}
	for i, m := range copies {
		if i != longest {
			report.Notes = append(report.Notes, fmt.Sprintf("%s %s.", paths[i], compare(m.Match, copies[longest].Match, paths[longest])))
		}
	}
	return report
}

func compare(m, longer protocol.Match, name string) string {
	if m.Opening == nil || longer.Opening == nil || m.Opening.ID() != longer.Opening.ID() {
		return "does not have the same opening as " + name
	}
	for i, step := range m.Steps {
		if other := longer.Steps[i]; step.After.Head != other.After.Head {
			return fmt.Sprintf("parts from %s at step %d: it has %s, where the other has %s",
				name, i+1, closing(m, step), closing(longer, other))
		}
	}
	if len(m.Steps) < len(longer.Steps) {
		return fmt.Sprintf("agrees with %s as far as it is sound, which is step %d of %d",
			name, len(m.Steps), len(longer.Steps))
	}
	return "holds the same chain as " + name
}

func closing(m protocol.Match, step protocol.Step) string {
	var signers protocol.Seats
	for _, e := range step.Entries {
		signers |= protocol.SeatsOf(e.Seat)
	}
	return fmt.Sprintf("a %s by %s (head %.8s)", step.Entries[0].Type, story.Names(m.Opening, signers), step.After.Head)
}
