package history

import (
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/present/words"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// maxAlone is how many unfinished matches against computers alone are offered, the latest first.
// The history has the rest. Every match with other people is offered.
const maxAlone = 32

// unfinished lists the matches that could go on, the latest first. Last comes the very
// latest if it is over, but another player may lack its last seal, or its file shows
// that the others went on without us.
func unfinished(p *store.Profile) []Entry {
	var files, settled []store.Saved
	alone := 0
	lastEnding := table.NotEnded
	all := p.Unsettled()
	for i, saved := range all {
		record := saved.Record()
		if isAlone(record) && record.Ending == table.NotEnded {
			alone++
		}
		switch {
		case i == 0 && (record.Ending == table.Undelivered || record.Ending == table.Dropped):
			files = append(files, saved)
			lastEnding = record.Ending
		case record.Ending == table.NotEnded && (alone <= maxAlone || !isAlone(record)):
			files = append(files, saved)
		case !record.IsOpen() || isAlone(record):
			settled = append(settled, saved)
		}
	}
	var entries, last []Entry
	for i, summary := range sumUp(cachePath(p, "waiting"), files, summarize, func(int, int) {}) {
		e := newEntry(p, files[i], summary)
		if !e.Exists() {
			e = Look(p, e.Saved)
		}
		switch {
		case i == 0 && lastEnding != table.NotEnded:
			if lastEnding == table.Undelivered || e.showsOurDrop() {
				last = append(last, e)
			}
		case e.Resumable():
			entries = append(entries, e)
		case e.Status == protocol.Finished && e.Record().Opening == nil:
			settled = append(settled, e.Saved)
		}
	}
	// The very latest stays, or an older match would be taken for it.
	p.Settle(slices.DeleteFunc(settled, func(s store.Saved) bool { return s.Path == all[0].Path }))
	return append(entries, last...)
}

func isAlone(record table.Record) bool {
	if record.Opening == nil {
		return false
	}
	seats := meta.Of(record.Opening.Terms).Seats
	return !slices.ContainsFunc(seats[1:], func(s meta.Seat) bool { return s.Bot == "" })
}

// Look audits one saved match.
func Look(p *store.Profile, saved store.Saved) Entry {
	if !saved.Exists() {
		return newEntry(p, saved, Summary{Status: protocol.Damaged, Problem: "its file is gone, and the others have a copy"})
	}
	return newEntry(p, saved, summarize(audit.File(saved.Path, nil)))
}

func (e Entry) showsOurDrop() bool {
	return e.Seat != protocol.NoSeat && (e.Status == protocol.Disputed ||
		e.Status == protocol.Unfinished && e.Players[e.Seat].Dropped)
}

// LatestUnfinished gives the match that a script would resume, or nil.
func LatestUnfinished(p *store.Profile) *Entry {
	if entries := unfinished(p); len(entries) > 0 {
		return &entries[0]
	}
	return nil
}

// Waiting lists the unfinished matches as a person would want them: those in which
// friends wait for us, then the others with people, then the rest.
func Waiting(p *store.Profile) []Entry {
	entries := unfinished(p)
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.urgency() - b.urgency() })
	return entries
}

// MostPressing is the first of [Waiting], or nil.
func MostPressing(p *store.Profile) *Entry {
	if waiting := Waiting(p); len(waiting) > 0 {
		return &waiting[0]
	}
	return nil
}

// IsPressing reports whether other people wait for us in a match.
func (e Entry) IsPressing() bool { return e.urgency() == 0 }

func (e Entry) urgency() int {
	people := e.names(func(seat int, p Player) bool { return seat != e.Seat && !p.Bot })
	switch {
	case e.Result != nil || e.Ending != table.NotEnded:
		return 3
	case people == "" && e.Status != protocol.Damaged:
		return 2
	case !e.needsUs() && !e.needsOurVote():
		return 1
	}
	return 0
}

func (e Entry) names(wanted func(seat int, p Player) bool) string {
	var names []string
	for seat, p := range e.Players {
		if wanted(seat, p) {
			names = append(names, p.Name)
		}
	}
	return words.List(names)
}

func (e Entry) needsUs() bool {
	return !e.Moved && slices.ContainsFunc(e.WaitingFor.List(), func(seat int) bool {
		return e.Players[seat].Machine == e.machine()
	})
}

func (e Entry) needsOurVote() bool { return e.Drop != 0 && !(e.Drop | e.Voted).Has(e.Seat) }

// Prompt says in a few words what an unfinished match is waiting for.
func (e Entry) Prompt() string {
	rivals := e.names(func(seat int, p Player) bool { return seat != e.Seat && !p.Dropped })
	switch {
	case e.Status != protocol.Unfinished || e.Ending != table.NotEnded || e.urgency() > 1:
		return "Resume"
	case e.Hosted:
		return "Go on with " + rivals
	case e.needsOurVote():
		return "Go on without " + e.names(func(seat int, _ Player) bool { return e.Drop.Has(seat) }) + "?"
	case rivals == "":
		return "Finish alone"
	case e.Witnessed && (e.Moved || e.WaitingFor == 0):
		return "Waiting for the witness"
	case !e.needsUs() && !e.Choice && !e.Witnessed:
		return "Waiting for the machine of " + e.names(func(seat int, _ Player) bool { return e.WaitingFor.Has(seat) })
	case e.Moved:
		return "Your move waits for the machine of " + e.names(func(_ int, p Player) bool {
			return p.Machine != e.Seat && !p.Dropped && !p.Bot
		})
	case !e.needsUs():
		return "Waiting for " + e.names(func(seat int, _ Player) bool { return e.WaitingFor.Has(seat) })
	case e.Choice:
		return "Your move against " + rivals
	}
	return "Go on against " + rivals
}

// Resumable reports whether the profile has a seat in a match that could go on.
// A damaged file may be mended from the others' copies.
func (e Entry) Resumable() bool {
	if e.Match.IsZero() {
		return e.Status == protocol.Damaged && e.Record().Opening != nil
	}
	return e.machine() != protocol.NoSeat && e.Ending != table.CalledOff &&
		(e.Status == protocol.Unfinished || e.Status == protocol.Damaged || e.Status == protocol.Disputed)
}
