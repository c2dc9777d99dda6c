package members

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/season"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const (
	partBytes = 64 << 10
	// maxFetchBytes has room for the largest match, and for the list of a group that is full.
	maxFetchBytes = 4 << 20
	// A part that does not come is asked for after askAgain, and its whole is given up after fetchLimit.
	askAgain   = 500 * time.Millisecond
	fetchLimit = time.Minute
)

// want asks for a part of a list or of a match, by the name that [Links.content] takes.
type want struct {
	Name   chain.Hash `json:"name"`
	Offset int        `json:"offset,omitzero"`
}

// part answers a want. Its Size is that of the whole, and zero if there is no such thing.
type part struct {
	want
	Size int    `json:"size"`
	Data []byte `json:"data"`
}

// fetch is the one thing that is on its way.
type fetch struct {
	from         *peer
	name         chain.Hash
	isList       bool
	content      []byte
	began, asked time.Time
}

func (l *Links) serve(p *peer, w want) {
	content := l.content(w.Name)
	rest := content[min(max(w.Offset, 0), len(content)):]
	p.send(message{Part: &part{w, len(content), rest[:min(len(rest), partBytes)]}})
}

func (l *Links) keepFetching() {
	if f := l.fetch; f != nil && (f.from.heard == nil || l.peers[f.from.key] != f.from) {
		l.fetch = nil
	} else if f != nil && time.Since(f.began) > fetchLimit {
		l.endFetch(nil)
	}
	if l.fetch == nil && l.shelf.taken {
		l.fetch = l.nextFetch()
	}
	if f := l.fetch; f != nil && time.Since(f.asked) >= askAgain {
		f.asked = time.Now()
		f.from.send(message{Want: &want{f.name, len(f.content)}})
	}
}

// nextFetch takes the members in a map's random order, so that none can keep us to themselves.
func (l *Links) nextFetch() *fetch {
	for _, p := range l.peers {
		if p.heard == nil || p.heard.Results.IsZero() {
			continue
		}
		if p.heard.Results == l.shelf.digest {
			p.listed = p.heard.Results
			p.wanted = nil
		}
		if p.heard.Results != p.listed {
			return &fetch{from: p, name: p.heard.Results, isList: true, began: time.Now()}
		}
		p.wanted = l.shelf.lacking(p.wanted)
		for _, e := range p.wanted {
			if e.Match != l.own.Load().playing {
				return &fetch{from: p, name: e.Head, began: time.Now()}
			}
		}
	}
	return nil
}

func (l *Links) takePart(p *peer, got part) {
	f := l.fetch
	if f == nil || f.from != p || got.want != (want{f.name, len(f.content)}) {
		return
	}
	f.content = append(f.content, got.Data...)
	f.asked = time.Time{}
	switch {
	case got.Size > maxFetchBytes:
		l.warn(fmt.Errorf("a member offers a match of over %d MiB, which is not fetched", maxFetchBytes>>20))
		l.endFetch(nil)
	case len(f.content) >= got.Size || len(got.Data) == 0:
		l.endFetch(f.content)
	}
}

// endFetch takes what has come. Whatever that is, it is not asked for again until the member's list changes.
func (l *Links) endFetch(content []byte) {
	f := l.fetch
	p := f.from
	l.fetch = nil
	if f.isList {
		p.listed = f.name
		if err := json.Unmarshal(content, &p.wanted); err != nil {
			p.wanted = nil // it was replaced meanwhile, and their news names the new one
		}
		return
	}
	p.wanted = slices.DeleteFunc(p.wanted, func(e season.Ending) bool { return e.Head == f.name })
	if len(content) > 0 {
		l.warn(l.keep(content))
	}
}

// keep audits a match, and stores it if it counts for the group.
func (l *Links) keep(content []byte) error {
	lines, _ := chain.Split(content) // with a line cut off, it is unfinished
	verdict := protocol.Audit(lines)
	r, err := season.ResultOf(verdict)
	if err == nil && !r.BelongsTo(l.group) {
		err = errors.New("it is not of this group")
	}
	if err != nil {
		return fmt.Errorf("a member sent a match that does not count, since %w", err)
	}
	// It is held first, so that no file is stored beyond the group's limit.
	if len(l.shelf.lacking([]season.Ending{r.Ending})) == 0 || !l.hold(r.Match) {
		return nil
	}
	if r.File, err = l.Folder.KeepResult(verdict.Outcome.Match); err != nil {
		return fmt.Errorf("a match that you missed cannot be saved: %w", err)
	}
	l.shelf.add(l.group, r)
	return nil
}
