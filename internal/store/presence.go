package store

import (
	"context"
	"errors"
	"os"

	"github.com/gofrs/flock"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
)

// sightingsFile is how the process that has the profile tells any home screen what it sees.
const sightingsFile = "around.json"

// Sightings are by group.
type Sightings map[chain.Hash]Sighting

// Sighting is who is on in a group.
type Sighting struct {
	Around group.Around `json:"around"`
	// Results differs whenever a match has come to count.
	Results int `json:"results"`
}

// ReportSightings replaces the last ones.
func (post *Post) ReportSightings(seen Sightings) {
	path := post.profile.path(sightingsFile)
	if len(seen) == 0 || writeDocument(path, seen) != nil {
		_ = os.Remove(path) // nobody is shown, and sitting down still finds them
	}
}

// Sightings are those of the standby or the home screen that has the profile, if one has.
func (p *Profile) Sightings() Sightings {
	if !p.IsServed() {
		return nil
	}
	seen, _ := readDocument[Sightings](p.path(sightingsFile)) // there is no file while nobody is on
	return seen
}

// IsServed reports whether a standby or a home screen has the profile.
func (p *Profile) IsServed() bool { return p.isHeld(servingLock) }

// TakeHomePost is for a home screen. Any number can, and a standby goes before them all.
func (p *Profile) TakeHomePost() (*Post, error) {
	open := flock.New(p.path(homeLock))
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	if _, err := open.TryRLockContext(ctx, lockRetry); err != nil {
		return nil, p.Home.unwritable(err)
	}
	held, err := os.Stat(open.Path())
	if err != nil {
		return nil, errors.Join(p.Home.unwritable(err), open.Close())
	}
	// The post has a profile of its own, whose lock is not that of this process's tables.
	return &Post{profile: p.named(p.Name), running: open, serving: flock.New(p.path(servingLock)), held: held, atHome: true}, nil
}

// Attended reports whether a home screen is open.
func (post *Post) Attended() bool {
	if post.atHome {
		return true
	}
	probe := flock.New(post.profile.path(homeLock), flock.SetFlag(os.O_RDWR))
	defer probe.Close()
	free, err := probe.TryLock()
	return err == nil && !free // one that does not exist is not held
}
