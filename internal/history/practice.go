package history

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/coach"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

const exercisesAtASitting = 10

// Practice is the profile's worst decisions, to be made again.
type Practice struct {
	Exercises []coach.Exercise
	profile   *store.Profile
}

// ErrNothingToPractise is what a player without mistakes is told.
var ErrNothingToPractise = errors.New("there is nothing to practise yet: " +
	"that takes a past match of dice in which a decision of yours gave points away")

func exerciseID(match chain.Hash, step int) string { return fmt.Sprintf("%.16s %d", match, step) }

// Practise picks the costliest decisions, and last those that have been got right since.
// It takes none from a match that friends are still playing.
func Practise(p *store.Profile, c *coach.Coach, progress func(done, total int)) (*Practice, error) {
	entries, err := Load(p, progress)
	if err != nil {
		return nil, err
	}
	type candidate struct {
		decision
		path   string
		solved int
	}
	var candidates []candidate
	solved := readCache[int](cachePath(p, "practised"))
	entries = slices.DeleteFunc(entries, func(e Entry) bool {
		return e.Resumable() && e.Ending == table.NotEnded && e.urgency() < 2
	})
	for _, l := range Lessons(p, c, entries, progress) {
		for _, d := range l.Worst {
			candidates = append(candidates, candidate{d, l.Path, solved[exerciseID(l.Match, d.Step)]})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(a.solved-b.solved, cmp.Compare(b.Cost, a.Cost))
	})

	practice := &Practice{profile: p}
	for _, pick := range candidates[:min(len(candidates), exercisesAtASitting)] {
		review, _ := reviewOf(p, c, audit.File(pick.path, nil))
		if review != nil && review.Moments[pick.Step].Turn.Rolls > 0 {
			practice.Exercises = append(practice.Exercises, review.Exercise(review.Moments[pick.Step]))
		}
	}
	if len(practice.Exercises) == 0 {
		return nil, ErrNothingToPractise
	}
	return practice, nil
}

// Solved notes that an exercise was got right at the first try.
func (p *Practice) Solved(e coach.Exercise) {
	path := cachePath(p.profile, "practised")
	solved := readCache[int](path)
	solved[exerciseID(e.Match.Opening.ID(), e.Step)]++
	writeCache(path, solved)
}
