package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
	"github.com/crypto-yahtzee/yahtzee/protocol"
)

const groupsFile = "groups.json"

// Groups reads the profile's groups. Until there is a file of them, they follow from its matches.
func (p *Profile) Groups() (group.List, error) {
	all, err := p.readGroups()
	if !errors.Is(err, fs.ErrNotExist) {
		return all, err
	}
	if matches, err := p.Matches(); len(matches) == 0 {
		return nil, err
	}
	// If they cannot be saved, they follow from the matches again next time.
	_ = p.ChangeGroups(func(derived *group.List) error {
		all = *derived
		return nil
	})
	return all, nil
}

func (p *Profile) readGroups() (group.List, error) {
	path := p.path(groupsFile)
	all, err := readDocument[group.List](path)
	if err != nil {
		return nil, err
	}
	if err := all.Check(); err != nil {
		return nil, fmt.Errorf("%s cannot be used, since %w: mend it, or move it away to start afresh", path, err)
	}
	return all, nil
}

// ChangeGroups edits the profile's groups. A file that cannot be read is left as it is.
func (p *Profile) ChangeGroups(edit func(*group.List) error) error {
	path := p.path(groupsFile)
	var derived group.List
	if p.GroupsSaved().IsZero() { // before taking the lock, since it can be slow
		derived = p.groupsOfMatches()
	}
	return whileLocked(path, func() error {
		all, err := p.readGroups()
		if errors.Is(err, fs.ErrNotExist) {
			all = derived
		} else if err != nil {
			return err
		}
		if err := edit(&all); err != nil {
			return err
		}
		return writeDocument(path, all)
	})
}

// ChangeGroup edits one of them.
func (p *Profile) ChangeGroup(id chain.Hash, edit func(*group.Group) error) error {
	return p.ChangeGroups(func(all *group.List) error { return all.Change(id, edit) })
}

// RemoveMember takes someone out of a group, or the player themselves.
func (p *Profile) RemoveMember(id chain.Hash, key chain.Key) error {
	return p.ChangeGroup(id, func(g *group.Group) error {
		g.Remove(key)
		if key == g.Self {
			g.Left = time.Now().UTC().Truncate(time.Second)
		}
		return nil
	})
}

// GroupsSaved is when they last were, if ever.
func (p *Profile) GroupsSaved() time.Time { return modified(p.path(groupsFile)) }

func (p *Profile) groupsOfMatches() (all group.List) {
	matches, _ := p.Matches() // the history reports a folder that cannot be read
	var fetched []*chain.Opening
	for _, saved := range slices.Backward(matches) {
		record := saved.Record()
		if record.Opening == nil || record.Ending == table.CalledOff {
			continue
		}
		if record.Ending == table.Fetched {
			fetched = append(fetched, record.Opening)
			continue
		}
		// A match beyond a group's limits stays in the history.
		if g, _ := all.Play(p.Key(), record.Opening, saved.Modified); g != nil {
			g.Way = group.Way{Reach: record.Reach, Port: record.Port}
			g.Addrs = record.Addrs
			g.Witness = record.Witness
		}
	}
	for _, opening := range fetched {
		id, _ := group.Of(opening.Terms)
		if g := all.Find(id); g != nil {
			_ = g.Hold(opening.ID()) // the same
		}
	}
	return all
}

// groupCopy is the place of a group's ending of a match, where our own file has another or none.
func (p *Profile) groupCopy(match chain.Hash) Saved {
	return Saved{Path: fmt.Sprintf("%s.group-%.4x", p.SavedAs(match).Path, match[:])}
}

// GroupFiles lists the files of a group's matches.
func (p *Profile) GroupFiles(g group.Group) (files []Saved) {
	for _, match := range g.Matches {
		for _, saved := range []Saved{p.SavedAs(match), p.groupCopy(match)} {
			if info, err := os.Stat(saved.Path); err == nil {
				files = append(files, Saved{saved.Path, info.Size(), info.ModTime()})
			}
		}
	}
	return files
}

// KeepResult stores a match from another member, and says where. It never touches a file that was played here.
func (p *Profile) KeepResult(m protocol.Match) (string, error) {
	saved := p.SavedAs(m.Opening.ID())
	if record := saved.Record(); record.Ending != table.Fetched && (saved.Exists() || record.Opening != nil) {
		path := p.groupCopy(m.Opening.ID()).Path
		return path, disk.Replace(path, m.Format())
	}
	// The record comes first, or a crash would leave a match to resume.
	if err := saved.SaveRecord(table.Record{Opening: m.Opening, Ending: table.Fetched}); err != nil {
		return "", err
	}
	return saved.Path, disk.Replace(saved.Path, m.Format())
}
