package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"

	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

const standbyFile = "standby.json"

// ErrStandingBy says that a profile has a standby already.
var ErrStandingBy = errors.New("already has a standby running")

// Post is the place of a profile's one standby, or of a home screen. It has the profile whenever no game wants it.
type Post struct {
	profile          *Profile
	running, serving *flock.Flock
	troubled         *flock.Flock // nil while all is well
	held             fs.FileInfo  // of running
	unlogged         []string
	atHome           bool
}

// TakePost makes this process the standby. A game that takes over will listen as network says.
func (p *Profile) TakePost(network peernet.Config) (*Post, error) {
	running, taken, err := p.take(standbyLock)
	if err != nil {
		return nil, err
	} else if !taken {
		return nil, fmt.Errorf("%s %w", p.Name, ErrStandingBy)
	}
	post := &Post{profile: p, running: running, serving: flock.New(p.path(servingLock))}
	post.held, err = os.Stat(running.Path())
	if err := cmp.Or(err, writeDocument(p.path(standbyFile), network),
		os.WriteFile(p.path(troubledLock), nil, 0o600)); err != nil {
		return nil, errors.Join(p.Home.unwritable(err), running.Close())
	}
	post.Report(nil)
	return post, nil
}

// IsOrphaned reports whether the folder has been removed, or replaced by one in which our locks mean nothing.
func (post *Post) IsOrphaned() bool {
	now, err := os.Stat(post.running.Path())
	return errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(now, post.held)
}

// Wanted reports whether a game is waiting for the profile, or a standby for a home screen's turn with it.
func (post *Post) Wanted() bool {
	return post.profile.isHeld(wantedLock) || post.atHome && post.profile.isHeld(standbyLock)
}

// Dismissed reports whether someone has asked the standby to end.
func (post *Post) Dismissed() bool { return !post.atHome && post.profile.isHeld(dismissedLock) }

// Claim locks the profile, unless a game has it or wants it.
func (post *Post) Claim() (claimed bool, err error) {
	if post.Wanted() {
		return false, nil
	}
	if claimed, err = post.serving.TryLock(); !claimed {
		return false, err
	}
	if err = post.profile.tryLock(); err != nil {
		post.Yield()
	}
	if errors.Is(err, ErrInUse) {
		return false, nil
	}
	return err == nil, err
}

// Yield lets go of the profile.
func (post *Post) Yield() {
	post.profile.Unlock()
	_ = post.serving.Close() // the process's end releases it at the latest
}

// Leave gives up the post.
func (post *Post) Leave() {
	post.Yield()
	post.calm()
	if !post.atHome && !post.IsOrphaned() {
		post.profile.ForgetStandby()
	}
	_ = post.running.Close() // the same
}

// Standby reports whether the profile has one, and how it listens.
func (p *Profile) Standby() (network peernet.Config, running bool) {
	if !p.isHeld(standbyLock) {
		return network, false
	}
	network, _ = readDocument[peernet.Config](p.path(standbyFile)) // failing that, as by default
	return network, true
}

// Lent reports whether a game has the profile.
func (p *Profile) Lent() bool { return errors.Is(p.CheckFree(), ErrInUse) }

// DismissStandby asks it to end, and waits until it has.
func (p *Profile) DismissStandby() error {
	dismissed, _, err := p.take(dismissedLock) // if another has it, they are asking too
	if err != nil {
		return err
	}
	defer dismissed.Close()
	for deadline := time.Now().Add(handoverLimit); p.isHeld(standbyLock); time.Sleep(lockRetry) {
		if time.Now().After(deadline) {
			return fmt.Errorf("%s's standby does not answer: end that process", p.Name)
		}
	}
	return nil
}

// Unfinished lists the matches in which another machine may need this one: those that
// are still being played first, and of those the latest. One whose record is lost may turn
// out to be none.
func (p *Profile) Unfinished() []Saved {
	var playing, ended []Saved
	for _, saved := range p.Unsettled() {
		record := saved.Record()
		switch {
		case !record.IsOpen(), record.Opening != nil && meta.Of(record.Opening.Terms).Local():
		case record.Ending == table.NotEnded:
			playing = append(playing, saved)
		default:
			ended = append(ended, saved)
		}
	}
	return append(playing, ended...)
}
