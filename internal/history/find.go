package history

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/internal/store"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// ErrAmbiguous ends the error for the start of an ID that several matches have.
var ErrAmbiguous = errors.New("give more of the ID, as `yahtzee history` shows it")

// Find gives the saved match whose ID starts with prefix, or for an empty one
// the latest. It reports false if there is none.
func Find(p *store.Profile, prefix string) (store.Saved, bool, error) {
	matches, err := p.Matches()
	if err != nil {
		return store.Saved{}, false, err
	}
	if prefix == "" { // one that was fetched for a group was not played here
		played := slices.IndexFunc(matches, func(s store.Saved) bool { return s.Record().Ending != table.Fetched })
		matches = matches[max(played, 0):]
	}
	return pick(matches, prefix)
}

// FindToResume is Find for a match to go on with. For an empty prefix that is the one
// that choose gives. Failing those it gives one whose chain file is lost.
func FindToResume(p *store.Profile, prefix string, choose func(*store.Profile) *Entry) (store.Saved, bool, error) {
	saved, found, err := Find(p, prefix)
	if err != nil || found && prefix != "" {
		return saved, found, err
	}
	if prefix == "" {
		if chosen := choose(p); chosen != nil {
			return chosen.Saved, true, nil
		}
	}
	return pick(p.LostMatches(), prefix)
}

func pick(matches []store.Saved, prefix string) (store.Saved, bool, error) {
	matches = slices.DeleteFunc(matches, func(s store.Saved) bool { return !s.HasPrefix(prefix) })
	switch {
	case len(matches) == 0:
		return store.Saved{}, false, nil
	case len(matches) > 1 && prefix != "":
		return store.Saved{}, false, fmt.Errorf("%d matches start with %q: %w", len(matches), prefix, ErrAmbiguous)
	}
	return matches[0], true, nil
}
