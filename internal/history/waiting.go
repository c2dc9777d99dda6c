package history

import (
	"iter"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/profile"
	"github.com/crypto-yahtzee/yahtzee/internal/words"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

// maxWaiting is how many unfinished matches are audited to see whose move it is.
const maxWaiting = 32

// unfinished yields the matches that could go on, the latest first. Last comes the very
// latest if it is over, but another player may lack its last seal, or its file shows
// that the others went on without us.
func unfinished(p *profile.Profile) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		var last []Entry
		for i, saved := range p.MatchesAndMendable() {
			ending := saved.Record().Ending
			if ending != profile.NotEnded && (ending != profile.Undelivered && ending != profile.Dropped || i > 0) {
				continue
			}
			switch e := Look(p, saved); {
			case ending == profile.Undelivered, ending == profile.Dropped && e.showsOurDrop():
				last = append(last, e)
			case ending == profile.NotEnded && e.Resumable() && !yield(e):
				return
			}
		}
		for _, e := range last {
			yield(e)
		}
	}
}

// Look audits one saved match.
func Look(p *profile.Profile, saved profile.Saved) Entry {
	if !saved.Exists() {
		return newEntry(p, saved, Summary{Status: protocol.Damaged, Problem: "its file is gone, and the others have a copy"})
	}
	return newEntry(p, saved, summarize(audit.File(saved.Path, nil)))
}

func (e Entry) showsOurDrop() bool {
	return e.Seat != protocol.NoSeat && (e.Status == protocol.Disputed || e.Status == protocol.Unfinished && e.Players[e.Seat].Dropped)
}

// LatestUnfinished gives the match that a script would resume, or nil.
func LatestUnfinished(p *profile.Profile) *Entry {
	for e := range unfinished(p) {
		return &e
	}
	return nil
}

// Waiting lists the unfinished matches as a person would want them: those in which
// friends wait for us, then the others with people, then the rest.
func Waiting(p *profile.Profile) (entries []Entry) {
	for e := range unfinished(p) {
		if entries = append(entries, e); len(entries) == maxWaiting {
			break
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.urgency() - b.urgency() })
	return entries
}

// MostPressing is the first of [Waiting], or nil.
func MostPressing(p *profile.Profile) *Entry {
	if waiting := Waiting(p); len(waiting) > 0 {
		return &waiting[0]
	}
	return nil
}

func (e Entry) urgency() int {
	switch people := e.names(func(seat int, p Player) bool { return seat != e.Seat && !p.Bot }); {
	case e.Result != nil || e.Ending != profile.NotEnded:
		return 3
	case people == "" && e.Status != protocol.Damaged:
		return 2
	case !e.needsUs():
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
	return slices.ContainsFunc(e.Owing.List(), func(seat int) bool { return e.Players[seat].Machine == e.Seat })
}

// Prompt says in a few words what an unfinished match is waiting for.
func (e Entry) Prompt() string {
	rivals := e.names(func(seat int, p Player) bool { return seat != e.Seat && !p.Dropped })
	switch {
	case e.Status != protocol.Unfinished || e.Ending != profile.NotEnded || e.urgency() > 1:
		return "Resume"
	case !e.needsUs():
		return "Waiting for " + e.names(func(seat int, _ Player) bool { return e.Owing.Has(seat) })
	case e.Choice:
		return "Your move against " + rivals
	}
	return "Go on against " + rivals
}

// Resumable reports whether the profile has a seat in a match that could go on.
// A damaged file may be mended from the others' copies.
func (e Entry) Resumable() bool {
	if e.Match == (chain.Hash{}) {
		return e.Status == protocol.Damaged && e.Record().Opening != nil
	}
	return e.Seat != protocol.NoSeat && e.Ending != profile.CalledOff && (e.Status == protocol.Unfinished || e.Status == protocol.Damaged || e.Status == protocol.Disputed)
}
