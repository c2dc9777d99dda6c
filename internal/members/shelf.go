package members

import (
	"bytes"
	"crypto/sha256"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
)

// shelf is the results that we have, and can offer.
type shelf struct {
	results []season.Result // also those that do not count, since a player is not yet known as a member
	// Until the folder has been gone through once, there is no list.
	taking, taken bool

	listing []byte // the endings of those that count, as JSON
	digest  chain.Hash
	edition int
	// serving is the match that was last asked for, which is asked for in parts.
	serving struct {
		head    chain.Hash
		content []byte
	}
}

// takeStock goes through the folder in the background, the first time that it is called.
func (l *Links) takeStock() {
	s := &l.shelf
	if s.taking {
		return
	}
	s.taking = true
	g := l.group
	playing := l.own.Load().playing
	g.Matches = slices.DeleteFunc(slices.Clone(g.Matches), func(match chain.Hash) bool { return match == playing })
	l.loop.Tasks.Go(func() {
		results := l.Folder.Results(g)
		l.loop.Post(l.loop.Context, func() {
			s.taken = true
			s.add(l.group, results...)
		})
	})
}

func (s *shelf) add(g group.Group, results ...season.Result) {
	s.results = season.Distinct(slices.Concat(results, s.results))
	s.list(g)
}

func (s *shelf) list(g group.Group) {
	if !s.taken {
		return
	}
	endings := []season.Ending{}
	for _, r := range s.results {
		if r.BelongsTo(g) {
			endings = append(endings, r.Ending)
		}
	}
	listing, _ := json.Marshal(endings) // of hashes and numbers, which always fit
	if !bytes.Equal(listing, s.listing) {
		s.listing = listing
		s.digest = sha256.Sum256(listing)
		s.edition++
	}
}

// lacking gives those of some endings that we have no equal of.
func (s *shelf) lacking(endings []season.Ending) []season.Ending {
	held := map[chain.Hash]season.Ending{}
	for _, r := range s.results {
		held[r.Match] = r.Ending
	}
	return slices.DeleteFunc(endings, func(e season.Ending) bool {
		ours, found := held[e.Match]
		return found && ours.Compare(e) <= 0
	})
}

// content gives our list by its digest, or the file of one of its matches by the head of that.
func (l *Links) content(name chain.Hash) []byte {
	s := &l.shelf
	switch name {
	case s.digest:
		return s.listing
	case s.serving.head:
		return s.serving.content
	}
	i := slices.IndexFunc(s.results, func(r season.Result) bool { return r.Head == name && r.BelongsTo(l.group) })
	if i < 0 {
		return nil
	}
	content, err := l.Folder.ReadResult(s.results[i])
	l.warn(err)
	s.serving.head = name
	s.serving.content = content
	return content
}
